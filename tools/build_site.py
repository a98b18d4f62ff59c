"""Build the lessons and docs into a static site in build/site. A warning fails the build.

python -m tools.build_site [SPHINX OPTIONS]
"""

import shutil
import sys
import tempfile
from pathlib import Path

from sphinx.cmd.build import build_main

ROOT = Path(__file__).parents[1]
SITE = ROOT / "build" / "site"
# The pages keep their places, so that a link works both here and in the repository. The code
# comes along because a page may link to it.
FOLDERS = ["benchmarks", "data", "docs", "notebooks", "shrinkage_lib", "tests", "tools"]


def main(options: list[str]) -> int:
    shutil.rmtree(SITE, ignore_errors=True)
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch) / "source"
        shutil.copytree(ROOT / "tools" / "site", source)
        for name in FOLDERS:
            shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns(".*"))
        for file in filter(Path.is_file, ROOT.iterdir()):
            shutil.copy(file, source)
        strict = ["--fail-on-warning", "--quiet", "--doctree-dir", f"{scratch}/doctrees"]
        # myst-nb puts its working files beside the output, so that is built elsewhere and moved.
        status = build_main([*strict, *options, str(source), f"{scratch}/site"])
        if status == 0:
            shutil.copytree(f"{scratch}/site", SITE)
            print("built", SITE / "index.html")
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
