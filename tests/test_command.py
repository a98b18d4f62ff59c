import errno
import json
import os
import sys
from pathlib import Path

import pytest
from serving import get, serving

from shrinkage_lib.bundled import NOTEBOOKS
from shrinkage_lib.command import find_lesson, lessons, main

LESSON = "04_lasso_vs_stagewise.ipynb"
needs_links = pytest.mark.skipif(os.name == "nt", reason="Windows restricts symbolic links")


def notebooks_in(folder):
    paths = [*folder.glob("*.ipynb"), *folder.glob("solutions/*.ipynb")]
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def test_copy_brings_the_lessons_and_solutions(tmp_path, capsys):
    main(["copy", str(folder := tmp_path / "new" / "my course")])
    assert notebooks_in(folder) == notebooks_in(NOTEBOOKS)
    assert (folder / "solutions" / LESSON).exists()
    assert "Kept" not in capsys.readouterr().out


def test_copy_keeps_what_exists_and_says_so(tmp_path, capsys):
    (tmp_path / LESSON).write_text("my work")
    main(["copy", str(tmp_path)])
    assert (tmp_path / LESSON).read_text() == "my work"
    assert capsys.readouterr().out.split(":\n")[1].split() == [LESSON]
    assert notebooks_in(tmp_path).keys() == notebooks_in(NOTEBOOKS).keys()


@needs_links
def test_copy_does_not_write_through_a_dangling_link(tmp_path, capsys):
    (tmp_path / LESSON).symlink_to(tmp_path / "gone")
    main(["copy", str(tmp_path)])
    assert not (tmp_path / "gone").exists()
    assert f"{LESSON} (a link to nothing)" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="a link to nothing, not a folder"):
        main(["copy", str(tmp_path / LESSON)])


@pytest.mark.parametrize(
    ("file", "folder", "message"),
    [("a", "a", "a is a file"), ("solutions", "", "solutions is a file"), ("a", "a/b", "cannot")],
)
def test_a_file_in_the_way_is_named(tmp_path, file, folder, message):
    (tmp_path / file).write_text("mine")
    with pytest.raises(SystemExit, match=message):
        main(["copy", str(tmp_path / folder)])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_failed_copy_leaves_no_half_notebook(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "read_bytes", fail)
    with pytest.raises(SystemExit, match="cannot write to .*No space"):
        main(["copy", str(tmp_path)])
    assert not list(tmp_path.rglob("*.ipynb"))


@pytest.mark.parametrize(
    "line", ["copy", "lecture", "a b", "copy a b", "copy a --port 1", "--no-browser a"]
)
def test_a_wrong_form_shows_the_usage_and_does_nothing(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="Usage"):
        main(line.split())
    assert not list(tmp_path.iterdir())


def test_a_lesson_is_found_by_number_or_path(tmp_path):
    assert find_lesson("04") == find_lesson("4") == NOTEBOOKS / LESSON
    (mine := tmp_path / LESSON).touch()
    assert find_lesson(str(mine)) == mine
    for name in ["99", "", "missing.ipynb", str(tmp_path)]:
        with pytest.raises(ValueError, match="neither a lesson .*04"):
            find_lesson(name)


def test_jupyterlab_is_private_and_uses_this_python_whatever_the_configuration(tmp_path):
    with serving(tmp_path) as url:
        assert get(url, "/api/contents", token=False)[0] == 403
        assert f"/lab/tree/{lessons()[0].name}" in url
        listed = {entry["name"] for entry in json.loads(get(url, "/api/contents")[1])["content"]}
        assert listed == set(os.listdir(tmp_path / "my-course")) > {LESSON}
        kernels = json.loads(get(url, "/api/kernelspecs")[1])["kernelspecs"]
        assert [kernel["spec"]["argv"][0] for kernel in kernels.values()] == [sys.executable]
