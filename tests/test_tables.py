"""Reading files: sources, encodings, layouts and limits."""

import io
import tracemalloc
import zipfile

import numpy as np
import openpyxl
import pytest

from shrinkage_lib import datasets
from shrinkage_lib.bundled import DATA
from shrinkage_lib.tables import limits, load_table, read_table

PLAIN = "area,rooms,price\n1234.5,3,200\n80.25,2,-150\n60,7,1000\n"
ROWS = [["area", "rooms", "price"], [1234.5, 3, 200], [80.25, 2, -150], [60, 7, 1000]]


def assert_plain(data):
    assert [*data.feature_names, data.target_name] == ROWS[0]
    assert np.column_stack([data.X, data.y]).tolist() == ROWS[1:]
    assert data.X.flags.c_contiguous and data.X.dtype == np.float64


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    book.save(file)
    return file.getvalue()


def test_every_kind_of_source(tmp_path):
    content, path = PLAIN.encode(), tmp_path / "homes.csv"
    path.write_bytes(content)
    new = {"name": "homes.csv", "content": memoryview(content)}
    old = {"metadata": {"name": "homes.csv"}, "content": content}
    widget = type("Upload", (), {"value": (new,)})()
    for source in [path, str(path), new, (new,), old, {"homes.csv": old}, widget]:
        assert_plain(data := read_table(source))
        assert data.name == "homes.csv"
    assert_plain(read_table(io.BytesIO(content)))


def test_bundled_files_match_numpy():
    for name, known in [("abalone.txt", datasets.abalone()), ("tecator.csv", datasets.tecator())]:
        data = read_table(DATA / name)
        assert np.array_equal(data.X, known.X) and np.array_equal(data.y, known.y)


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", ",\r\n") + ",,,\n",
        PLAIN.replace(",", " , "),
        PLAIN.replace(",", "   "),
        "# " + PLAIN.replace(",", " "),
        "sep=|\n" + PLAIN.replace(",", "|"),
        "Homes, 2024\n\n" + PLAIN.replace(",", ";").replace(".", ","),
        "Homes,,\nRows,3,\n\n" + PLAIN + "Total,12,1050\nSource: a survey\n",
        PLAIN + "1374.75,12,1050\n",
        PLAIN.replace("price\n", "price\n(m²),(n),($)\n"),
        PLAIN.replace("\n60", "\narea,rooms,price\nSubtotal,5,50\n60"),
        ",area,rooms,price\n0,1234.5,3,200\n1,80.25,2,-150\n2,60,7,1000",
        '"area","rooms","price"\n"1",1234.5,3,200\n"2",80.25,2,-150\n"3",60,7,1000',
        'area,rooms,price\n"1,234.5",３,$200\n80.25,2,($150)\n60,7,"$1,000"',
        "area;rooms;price\n1\u202f234,5;3;200 €\n80,25;2;−150 €\n60;7;1.000 €",
        "area,rooms,price\n1234.5 m²,3,200\n80.25 m²,2,150-\n60 m²,7,1e3",
    ],
)
def test_ways_of_saving_one_table(text):
    assert_plain(read_table(text.encode()))


@pytest.mark.parametrize(
    "names, encoding",
    [
        ("面积,房间,价格", "gbk"),
        ("面積,房間,價格", "big5"),
        ("Größe,Höhe,Preis €", "cp1252"),
        ("Fläche,n,Preis €", "utf-8"),
        ("面积,<b>x</b>,=A1", "utf-8-sig"),
        ("面积,n,price ($) in $1000", "utf-16"),
    ],
)
def test_encodings(names, encoding):
    content = PLAIN.replace("area,rooms,price", names).encode(encoding)
    assert load_table(content).columns == names.split(",")


@pytest.mark.parametrize(
    "content, message, settings, first_row",
    [
        (b"a;b\n1,234;5\n2,345;7", "Row 2.*'a'.*'1,234'.*decimal=", {"decimal": ","}, [1.234]),
        (b"a\tb\n1.234\t5\n2.345\t7", "'1.234'.*decimal=", {"decimal": ","}, [1234]),
        (b"0,1,2\n5,3,8\n1,9,4\n2,2,7", "Row 1.*header=", {"header": 1}, [5, 3]),
        (b"0,1,2\n5,3,8\n1,9,4\n2,2,7", "Row 1.*header=", {"header": False}, [0, 1]),
    ],
)
def test_ambiguity_names_its_argument(content, message, settings, first_row):
    with pytest.raises(ValueError, match=message):
        read_table(content)
    assert read_table(content, **settings).X[0].tolist() == first_row


@pytest.mark.parametrize("header", ["400,410,fat", "2019,2020,2021", "x,X,y"])
def test_headers_of_numbers(header):
    content = f"{header}\n5,3,8\n1,9,4\n2,2,7\n3,1,1".encode()
    assert load_table(content).columns == header.split(",")


def test_a_guessed_encoding_is_reported_and_can_be_settled():
    content = "城市,y\n1,2\n5,4".encode("gbk")  # too short to tell from Big5
    assert "give encoding=" in repr(read_table(content))
    assert read_table(content, encoding="gbk").feature_names == ["城市"]


def test_blank_and_repeated_names():
    assert load_table(b"a,,a,y\n5,3,8,1\n1,9,4,2").columns == ["a", "column 2", "a (2)", "y"]


@pytest.mark.parametrize(
    "source, message",
    [
        (b"", "empty"),
        (b"a,b\n", "no rows"),
        (b"about 1,2.5,3\n1,4,2\n2,2,7\n3,1,1", "Row 1.*header="),
        (b"a,b\n1,2\n3,4,5\n6,7", "Row 3 has 3 cells"),
        (b"n,b\nAnn,1,234\nBob,2,345", "Row 2 has 3 cells"),
        (b'a,b,c\n1,"x,2\n3,y,4\n5,z,6', "Line 2 opens a quote"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", r"old \.xls"),
        (b"PK\x03\x04 cut short", "not a sound xlsx"),
        (np.random.default_rng(0).bytes(3000), "not text"),
        ("no such file.csv", "Cannot read"),
        ((), "Upload one file"),
    ],
    ids=range(11),
)
def test_bad_files(source, message):
    with pytest.raises(ValueError, match=message):
        read_table(source)


def test_rows_are_numbered_as_in_a_spreadsheet():
    data = read_table(b'Title\n\nk,x,y\n"a\nb",1,2\na b,NA,3\nc,4\n\nc,5,6\nc,8,7\n')
    assert data.row_numbers.tolist() == [4, 8, 9]
    assert data.rows([0, 2]).row_numbers.tolist() == [4, 9]
    assert data.left_out_rows == {
        "above the table": [1],
        "too few cells": [6],
        "missing values in 'x'": [5],
    }


def test_workbooks():
    other = [["x", "y"], [1.234, 1], [2.345, None], [3.456, 2]]
    content = workbook(About=[["A note"]], Homes=[["Homes"], [], *ROWS], Other=other)
    assert_plain(data := read_table(content))
    assert "'Homes' was read" in repr(data)
    for decimal in [None, ","]:
        assert read_table(content, sheet="other", decimal=decimal).X.tolist() == [[1.234], [3.456]]
    with pytest.raises(ValueError, match="no sheet 'z'.*Homes"):
        read_table(content, sheet="z")


def test_random_numbers_survive_every_convention():
    rng = np.random.default_rng(0)
    for _ in range(60):
        values = (rng.normal(size=(8, 3)) * 10.0 ** rng.integers(0, 7, 3)).round(2)
        thousands, mark = [("", "."), (",", "."), (".", ","), (" ", ","), ("", ",")][
            rng.integers(5)
        ]
        style = str.maketrans({",": thousands, ".": mark})
        lines = [";".join(f"{v:,.2f}".translate(style) for v in row) for row in values]
        data = read_table("\n".join(["a;b;c", *lines]).encode())
        assert np.array_equal(np.column_stack([data.X, data.y]), values)


def test_limits_come_before_the_memory(tmp_path, monkeypatch):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(limits.MOST_BYTES + 1)
    many = "\n".join(["k,y", *(f"k{i % 8000},{i}" for i in range(20_000))]).encode()
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="500 MB"):
            read_table(tmp_path / "huge.csv")
        with pytest.raises(ValueError, match="100,000,000 cells.*'k'"):
            read_table(many)
        assert tracemalloc.get_traced_memory()[1] < 50e6
    finally:
        tracemalloc.stop()

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 100_000)
    monkeypatch.setattr(limits, "MOST_BYTES", 50_000)
    with pytest.raises(ValueError, match="unpacked"):
        read_table(packed.getvalue())
    monkeypatch.setattr(limits, "MOST_CELLS", 8)
    for content in [PLAIN.encode(), workbook(Homes=ROWS)]:
        with pytest.raises(ValueError, match="8 cells"):
            load_table(content)


def test_a_clean_table_reads_as_it_does_with_a_note_below():
    clean = b"Title\ng,x,y\n007,1.234,2\n7,nan,3\n7,-999,1\n9007199254740993,2e3,5\n007,4,4\n"
    for content in [clean, clean + b"A note\n"]:
        data = read_table(content, groups="g", missing=-999)
        assert data.X.tolist() == [[1.234], [2000], [4]]
        assert data.groups.tolist() == ["007", "9007199254740993", "007"]
        assert data.row_numbers.tolist() == [3, 6, 7]
