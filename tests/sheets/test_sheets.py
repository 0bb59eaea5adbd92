import csv
import io
import struct
import zipfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablegames.engine import Refusal
from tablegames.sheets import ALPHABETS, Column, read_sheet, read_table, write_csv

pytestmark = pytest.mark.filterwarnings("error::UnicodeWarning")

SAMPLES = Path(__file__).parent / "samples"
"""One workbook of our own, as LibreOffice 7.4 saves it in each format."""
COLUMNS = (Column("name", ("pupil",)), Column("group"), Column("score", required=False))
CLASS = [("Zoë", "A", "3"), ("Sam O’Neil", "B", "")]
CSV = "name,group,score\nZoë,A,3\nSam O’Neil,B,\n"


def read(source, **options):
    return [tuple(row.cells.values()) for row in read_table(source, COLUMNS, **options).rows]


def workbook(formats=None, hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cell, number_format in (formats or {}).items():
            sheet[cell].number_format = number_format
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def archive(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return out.getvalue()


def opendocument(rows):
    spaces = " ".join(
        f'xmlns:{part}="urn:oasis:names:tc:opendocument:xmlns:{part}:1.0"'
        for part in ("office", "table", "text")
    )
    table = f"<office:spreadsheet><table:table>{rows}</table:table></office:spreadsheet>"
    content = f"<office:document {spaces}><office:body>{table}</office:body></office:document>"
    return archive({"content.xml": content})


def repeated(text, rows=1, columns=1):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}"><text:p>{text}</text:p>'
        "</table:table-cell></table:table-row>"
    )


def merged(rows, *areas):
    merges = "".join(f'<mergeCell ref="{area}"/>' for area in areas)
    ending = f"</sheetData><mergeCells>{merges}</mergeCells>"
    return rewritten(workbook(One=rows), b"</sheetData>", ending.encode())


def with_a_ring_of_sectors(data):
    """Byte 60 says which sector lists the short ones. The first is to follow itself."""
    start = 512 * (1 + struct.unpack_from("<i", data, 60)[0])
    return data[:start] + bytes(4) + data[start + 4 :]


def rewritten(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        members = {name: packed.read(name) for name in packed.namelist()}
    assert any(old in content for content in members.values())
    return archive({name: content.replace(old, new) for name, content in members.items()})


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("alphabet", ["", "Greek"])
def test_unicode_needs_no_alphabet_and_heeds_none(encoding, alphabet):
    assert read(CSV.encode(encoding), alphabet=alphabet) == CLASS
    assert read_sheet(CSV.encode(encoding), alphabet=alphabet).alphabet == ""


@pytest.mark.parametrize(
    "name",
    ["Åå", "É", "Zoë", "O’Neil", "O´Brien", "Ó Sé", "Iða", "Guðrún Þórsdóttir", "“a” £5–£6 à 3°"],
)
@pytest.mark.parametrize(("encoding", "alphabet"), [("cp1252", "cp1252"), ("utf-8", "")])
def test_one_western_name_is_enough(name, encoding, alphabet):
    sheet = read_sheet(name.encode(encoding))
    assert (sheet.grid, sheet.alphabet) == ({1: [name]}, alphabet)


def test_the_only_accent_may_come_last_in_a_long_file():
    sheet = read_sheet((f"{'a' * 99}\n" * 5000 + "Zoë\n").encode("cp1252"))
    assert (sheet.grid[5001], sheet.alphabet) == (["Zoë"], "cp1252")


NAMES = {
    "Western European": ("Conceição", "windows-1252"),
    "Central European": ("Dvořák Šťastný", "windows-1250"),
    "Cyrillic": ("Иван", "windows-1251"),
    "Greek": ("Νίκος", "windows-1253"),
    "Turkish": ("Uğur Yılmaz", "windows-1254"),
    "Baltic": ("Bērziņš", "windows-1257"),
    "Hebrew": ("דן", "windows-1255"),
    "Arabic": ("محمد", "windows-1256"),
    "Vietnamese": ("Đăng", "windows-1258"),
    "Thai": ("สมชาย", "tis-620"),
    "Japanese": ("山田ポール", "shift-jis"),
    "Chinese, simplified": ("王芳", "gbk"),
    "Chinese, traditional": ("陳美玲", "big5"),
    "Korean": ("김민준", "euc-kr"),
    "Western European (Mac)": ("Renée", "mac-roman"),
    "Western European (DOS)": ("Müller", "cp850"),
}


@pytest.mark.parametrize("label", ALPHABETS)
def test_a_code_page_is_warned_of_until_it_is_named(label):
    name, encoding = NAMES[label]
    data = f"name,group\n{name},B".encode(encoding)
    with pytest.warns(UnicodeWarning, match="“9B.csv” is not Unicode.*name its alphabet"):
        read(data, name="9B.csv")
    assert read(data, alphabet=label) == read(data, alphabet=ALPHABETS[label]) == [(name, "B", "")]
    assert read_sheet(data, alphabet=label).alphabet == ALPHABETS[label]


def test_letters_lost_from_damaged_unicode_are_warned_of():
    with pytest.warns(UnicodeWarning, match="has lost letters.*Zo\ufffd"):
        read("name,group\nZo\ufffd,A".encode())


def test_an_unknown_alphabet_is_refused_with_the_choices():
    with pytest.raises(Refusal, match=r"no alphabet called “rot13”.*Cyrillic"):
        read(b"Jo,A", alphabet="rot13")


def test_half_an_emoji_is_dropped_since_it_could_not_be_shown():
    assert read("Jo\ud83d,A") == [("Jo", "A", "")]


@pytest.mark.parametrize(
    "text",
    [
        CSV.replace("\n", "\r\n"),
        CSV.replace("\n", "\r"),
        CSV.replace(",", "\t"),
        CSV.replace(",", ";"),
        CSV.replace(",", " , "),
        CSV.replace("\n", ",,\n"),
        "sep=:\n" + CSV.replace(",", ":"),
        "Class 9; term 1, week 2\n\n" + CSV,
        "\n,,,\n,name,,group,score\n,Zoë,,A,3\n,,,\n,Sam O’Neil,,B\n",
        'Score (of 5),notes, GROUP ,Pupil:\n3,"a, b",A,Zoë\n,,B,Sam O’Neil',
        "name,group,score\nZoë,A,3\nname,group,score\nSam O’Neil,B,",
        "```\n| name | group | score |\n|---|:-:|---|\n| Zoë | A | 3 |\n| Sam O’Neil | B | |\n```",
        "Zoë\tA\t3\nSam O’Neil\tB",
        "\tZoë\tA\t3\n\tSam O’Neil\tB\t",
    ],
)
def test_layouts(text):
    assert read(text) == CLASS


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("Li, Ann\t9B\nFox, Al\t9B", ["Li, Ann", "9B"]),
        ("Li, Ann;9B\nFox, Al;9B", ["Li, Ann", "9B"]),
        ("Ann Li;0,5\nAl Fox;1,25", ["Ann Li", "0,5"]),
        ('"Rest","Draw; rest."\n"Run","Gain 2; lose 1"', ["Rest", "Draw; rest."]),
        ("Ann Li\nAl Fox", ["Ann Li"]),
        ("ann@example.org\nal@example.org", ["ann@example.org"]),
    ],
)
def test_the_separator_is_found_without_headings(text, cells):
    assert read_sheet(text).grid[1] == cells


def test_rows_keep_their_true_line_numbers():
    text = 'sep=,\nTitle\n\nname,group\n"two\nlines",A\n# skip\n\nSam,B\n'
    assert [row.line for row in read_table(text, COLUMNS, comment="#").rows] == [5, 9]
    data = workbook(One=[["Title"], [], [None, "name", "group"], [], [None, "Sam", "B"]])
    assert [row.line for row in read_table(data, COLUMNS).rows] == [5]


def test_a_list_of_one_column_keeps_its_commas():
    rows = read_table("name\nSmith, Jo\n", [Column("name")]).rows
    assert [row.cells["name"] for row in rows] == ["Smith, Jo"]


@pytest.mark.parametrize("text", ["name,group\nSmith, Jo,A", "name,group,score,x\nJo,A,2,5,"])
def test_a_row_pushed_along_by_a_comma_is_marked(text):
    assert "more cells" in read_table(text, COLUMNS).rows[0].problem


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (0.07, "0%", "7%"),
        (0.12345, "0.0%", "12.345%"),
        (7, '0"%"', "7%"),
        (0.1 + 0.2, "General", "0.3"),
        (1e-7, "General", "0.0000001"),
        (datetime(2026, 10, 1), "d-mmm", "2026-10-01"),
        ("=1/10", "General", "=1/10"),
    ],
)
def test_workbook_cells_read_as_typed(value, number_format, text):
    data = workbook({"C2": number_format}, One=[["name", "group", "score"], ["Jo", "A", value]])
    assert read(data) == [("Jo", "A", text)]


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_every_kind_of_workbook_reads_alike(kind):
    sheet = read_sheet((SAMPLES / f"class.{kind}").read_bytes())
    assert (sheet.separator, sheet.alphabet) == ("", "")
    assert sheet.grid == {
        1: ["Class 9B"],  # Merged across the table, which follows a hidden sheet.
        3: ["name", "group", "score"],
        4: ["Dvořák", "A", "7%"],  # The name has a note, and the group is merged down three rows.
        5: ["Åå", "A", "7%"],  # The sign is only a label.
        6: ["Two  spaces", "A", "0.1"],  # A formula.
        7: ["Two\nlines", "B", "2026-10-01"],
        8: ["Same", "5", "5"],  # The name is merged into an empty row, and the number across.
        10: ["Blank", "C"],  # A formula whose result is empty.
        11: ["Error", "C", "#DIV/0!"],
        12: ["Twin", "D", "D"],
        13: ["Twin", "D", "D"],
    }


def test_cells_merged_only_to_be_wider_add_no_column():
    data = merged([["name", None, "group"], ["Jo", None, "A"]], "A1:B1", "A2:B2")
    assert read(data) == [("Jo", "A", "")]


def test_a_merge_to_the_end_of_the_sheet_fills_only_the_table():
    data = merged([["Jo", "A"], ["Al"]], "B1:XFD1048576")
    assert read(data) == [("Jo", "A", ""), ("Al", "A", "")]


def test_repeated_cells_are_read_and_a_sheetful_of_empty_ones_is_not():
    data = opendocument(repeated("", 3) + repeated("a", 2, 2) + repeated("", 2**20, 2**14))
    assert read_sheet(data).grid == {4: ["a", "a"], 5: ["a", "a"]}


def test_a_formula_gives_its_saved_result():
    data = workbook(One=[["Jo", "A", "=1/10"]])
    assert read(rewritten(data, b"</f><v />", b"</f><v>0.1</v>")) == [("Jo", "A", "0.1")]


def test_a_wrongly_recorded_extent_loses_no_rows():
    assert read(rewritten(workbook(One=CLASS), b'ref="A1:C2"', b'ref="A1:A1"')) == CLASS


def test_the_visible_sheet_with_the_headings_is_chosen():
    header = ["name", "group", "score"]
    old = [header, ["Jo", "A"]]
    data = workbook(hidden=["Old"], Notes=[["Read me"]], Old=old, Now=[header, *CLASS], Empty=[])
    assert read(data) == CLASS
    with pytest.raises(Refusal, match=r"More than one sheet.*“Old”, “Now”"):
        read(workbook(Old=old, Now=[header, *CLASS]))


REFUSED = {
    "no “group” column": "name,score\nJo,3",
    "more than one “group”": "name,group,group\nJo,A,B",
    "Line 2 opens a quotation mark": 'name,group\n"Jo,A\nSam,B',
    "has a password": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "a PDF": b"%PDF-1.7",
    "neither text": bytes(range(256)),
    "web page": b"<html><table><tr><td>Jo</td></tr></table></html>",
    "OpenDocument file, but no spreadsheet": archive({"content.xml": "<letter/>"}),
    "is damaged": with_a_ring_of_sectors((SAMPLES / "class.xls").read_bytes()),
    "Numbers": archive({"Index/Document.iwa": ""}),
    "Word document": archive({"word/document.xml": ""}),
    "zip archive": archive({"class.csv": CSV}),
    "damaged": workbook(One=CLASS)[:900],
    "limit of 2 MB": b"a" * 2_000_001,
    "limit of 2,000,000 characters": "a" * 2_000_001,
    "limit is 10,000": "a,b\n" * 10_001,
    "cell of over": "a" * 200_000,
    "limit of 10,000 rows": rewritten(workbook(One=CLASS), b'<row r="2"', b'<row r="10001"'),
    "10,000 rows": opendocument(repeated("a", rows=10_001)),
    "2,000,000 cells": opendocument(repeated("a", columns=10**12)),
    "limit of 2,000,000 cells": opendocument(repeated("a", 9000, 9000)),
    "over the limit of 2,000,000 cells": merged([["a"] * 100] * 10, *["A1:CV10"] * 2001),
    "20,000,000 characters": opendocument(repeated("a" * 30_000, 100, 100)),
    "limit of 20 MB": archive({"[Content_Types].xml": bytes(20_000_001)}),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_refusals_name_the_cause(reason):
    with pytest.raises(Refusal, match=reason):
        read(REFUSED[reason])


def test_written_text_never_starts_a_formula():
    data = write_csv([["=1+1", "+1", "-1", "@a", "\t=1", -1, 'say "hi", Zoë']])
    assert data.startswith(b'\xef\xbb\xbf"')
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig")))) == [
        ["'=1+1", "'+1", "'-1", "'@a", "'\t=1", "-1", 'say "hi", Zoë']
    ]


cell = st.text('ab=+-@,;|"\t\n é', max_size=8).map(lambda text: f"{text}x".strip())


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(cell, cell, cell), max_size=5))
def test_what_is_written_reads_back(rows):
    assert read(write_csv([("name", "group", "score"), *rows])) == rows
