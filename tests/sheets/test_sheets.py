import csv
import io
import zipfile
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablegames.engine import Refusal
from tablegames.sheets import Column, read_table, write_csv

COLUMNS = (Column("name", ("pupil",)), Column("group"), Column("score", required=False))
CLASS = [("Zoë", "A", "3"), ("Sam O’Neil", "B", "")]
CSV = "name,group,score\nZoë,A,3\nSam O’Neil,B,\n"


def read(source):
    return [tuple(row.cells.values()) for row in read_table(source, COLUMNS).rows]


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


def rewritten(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        members = {name: packed.read(name) for name in packed.namelist()}
    assert any(old in content for content in members.values())
    return archive({name: content.replace(old, new) for name, content in members.items()})


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings(encoding):
    assert read(CSV.encode(encoding)) == CLASS


def test_western_text_opens_as_excel_on_windows_saves_it():
    names = [
        "Conceição",
        "Väätäinen",
        "ÉLODIE",
        "Ó Sé",
        "Weiß",
        "Søren",
        "O‘Neil",
        "O´Brien",
        "Guðrún Þórsdóttir",
        "Sigurður Sæþórsson",
        "Þorsteinn Guðmundsson",
        "“a” £5–£6 à 3°",
    ]
    assert [row[0] for row in read(",A\n".join([*names, ""]).encode("cp1252"))] == names


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Иван", "cp1251"),
        ("Νίκος", "cp1253"),
        ("محمد", "cp1256"),
        ("דן", "cp1255"),
        ("Łukasz", "cp1250"),
        ("Michał", "cp1250"),
        ("Yılmaz", "cp1254"),
        ("Uğur", "cp1254"),
        ("José,Şahin", "cp1254"),
        ("Anđelić", "cp1250"),
        ("Srđan", "cp1250"),
        ("山田", "shift-jis"),
        ("王芳", "gbk"),
        ("김민준", "cp949"),
        ("Zoë", "mac-roman"),
        ("Renée", "mac-roman"),
        ("Zoë", "cp850"),
    ],
)
def test_another_code_page_is_refused_and_not_garbled(name, encoding):
    with pytest.raises(Refusal, match=r"encoding: line 3.*CSV UTF-8"):
        read(f"name,group\nJo,A\n{name},B".encode(encoding))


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
    "old Office file": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "a PDF": b"%PDF-1.7",
    "neither text": bytes(range(256)),
    "OpenDocument": archive({"content.xml": ""}),
    "Numbers": archive({"Index/Document.iwa": ""}),
    "Word document": archive({"word/document.xml": ""}),
    "zip archive": archive({"class.csv": CSV}),
    "damaged": workbook(One=CLASS)[:900],
    "limit of 2 MB": b"a" * 2_000_001,
    "limit of 2,000,000 characters": "a" * 2_000_001,
    "limit is 10,000": "a,b\n" * 10_001,
    "cell of over": "a" * 200_000,
    "limit of 10,000 rows": rewritten(workbook(One=CLASS), b'<row r="2"', b'<row r="10001"'),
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
