"""Excel workbooks, built here with openpyxl."""

import datetime
import io
import tracemalloc
import zipfile

import openpyxl
import pytest

from snippets import tables

CLASS = [["生徒", "点数"], ["A", 40], ["B", "４５"], ["C", 50.5]]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book, edits=()):
    """The file's bytes, after replacing text in its XML where openpyxl cannot write it."""
    plain, edited = io.BytesIO(), io.BytesIO()
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(edited, "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode().replace(" />", "/>").replace("<v></v>", "<v/>")
            for before, after in edits:
                xml = xml.replace(before, after)
            new.writestr(name, xml)
    return edited.getvalue()


def test_names_carry_the_sheet_only_when_several_hold_data():
    book = workbook(notes=[["Read me"]], one=CLASS, two=CLASS)
    assert list(tables.read(saved(book))) == ["one: 点数", "two: 点数"]
    book["two"].sheet_state = "hidden"
    assert tables.read(saved(book)) == {
        "点数": tables.Column((40, 45, 50.5), (2, 3, 4), (), False, False)
    }


def test_errors_and_blanks_are_listed_and_times_and_unsaved_formulas_are_questions():
    rows = [*CLASS, ["D", "#N/A"], ["E", datetime.time(9, 30)], ["F"], ["G", "=B2+1"]]
    data = saved(workbook(one=rows))
    column = tables.read(data)["点数"]
    assert column.skipped == ((5, "#N/A"), (7, ""))
    assert [(q.code, q.text) for q in column.questions] == [
        ("unknown", "09:30:00"),
        ("formula", "=B2+1"),
    ]
    assert tables.read(data, {"B6": "skip", "B8": 41})["点数"].values == (40, 45, 50.5, 41)


def test_an_answer_names_its_sheet():
    data = saved(workbook(one=CLASS, two=[*CLASS, ["D", "late"]]))
    assert tables.read(data)["two: 点数"].questions[0].key == "two!B5: late"
    columns = tables.read(data, {"two!B5": 7, "one!row 2": "skip"})
    assert [column.values for column in columns.values()] == [(45, 50.5), (40, 45, 50.5, 7)]


def test_stored_numbers_raise_no_doubt_about_their_decimal_mark():
    assert tables.read(saved(workbook(one=[["x"], [1.234], [950]])))["x"].values == (1.234, 950)


@pytest.mark.parametrize("number", [14, 27, 31, 36, 50, 58])
def test_built_in_date_formats_are_not_numbers(number):
    book = workbook(one=[["day", "kg"], [45000, 61], [45007, 60]])
    for cell in ("A2", "A3"):
        book["one"][cell].number_format = "mm-dd-yy"
    assert list(tables.read(saved(book, [('numFmtId="14"', f'numFmtId="{number}"')]))) == ["kg"]


@pytest.mark.parametrize(
    "edits",
    [
        [("<fill><patternFill/></fill>", "<fill/>")],
        [
            (f"schemas.openxmlformats.org/{part}/2006/{end}", f"purl.oclc.org/ooxml/{part}/{end}")
            for part, end in [("spreadsheetml", "main"), ("officeDocument", "relationships")]
        ],
    ],
    ids=["empty fill", "strict"],
)
def test_workbooks_that_other_programs_write(edits):
    assert tables.read(saved(workbook(one=CLASS), edits))["点数"].values == (40, 45, 50.5)


@pytest.mark.parametrize("total", ["=AVERAGE(B2:B5)", "=SUBTOTAL(101,Table1[点数])"])
def test_saved_results_are_read_but_not_a_formula_over_its_own_column(total):
    book = workbook(one=[*CLASS, ["D", "=B2+1"], [None, total]])
    edits = [("+1</f><v/>", "+1</f><v>41</v>"), (")</f><v/>", ")</f><v>44.125</v>")]
    column = tables.read(saved(book, edits))["点数"]
    assert (column.values, column.skipped) == ((40, 45, 50.5, 41), ((6, "44.125"),))


def test_nothing_but_unsaved_formulas():
    with pytest.raises(tables.TableError, match="formula “=20.20”, in row 2"):
        _ = tables.read(saved(workbook(one=[["id", "x"], [1, "=20+20"], [2, "=20+25"]])))[
            "x"
        ].values


def test_percentages_and_booleans_read_as_shown():
    book = workbook(one=[["rate", "passed"], [0.07, True], [0.455, False]])
    for cell in ("A2", "A3"):
        book["one"][cell].number_format = "0%"
    columns = tables.read(saved(book))
    assert columns["rate"].values == (7, 45.5)
    assert (columns["passed"].values, columns["passed"].yes_no) == ((1, 0), True)


def test_a_far_away_cell_costs_no_memory():
    book = workbook(one=CLASS)
    book["one"]["XFD1048576"] = 7
    data = saved(book)
    tracemalloc.start()
    columns = tables.read(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert columns["点数"].values == (40, 45, 50.5)
    assert peak < 3_000_000


def test_a_wrong_declared_range_loses_no_rows():
    data = saved(workbook(one=CLASS), [('ref="A1:B4"', 'ref="A1:B2"')])
    assert tables.read(data)["点数"].values == (40, 45, 50.5)


@pytest.mark.parametrize(
    ("size", "code"), [(10, "not_a_table"), (tables.MAX_UNPACKED_BYTES + 1, "too_large")]
)
def test_other_archives_are_refused(size, code):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", bytes(size))
    with pytest.raises(tables.TableError) as caught:
        tables.read(data.getvalue())
    assert caught.value.code == code
