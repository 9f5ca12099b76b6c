"""Ordinary tables are read with no question, and hopeless ones are refused with their cause."""

import subprocess
import sys

import pytest

from snippets import tables

SCORES = (40, 45, 50, 55, 60)
ROWS = "A,40\nB,45\nC,50\nD,55\nE,60\n"


def chosen(source):
    columns = tables.read(source)
    return columns[tables.default_column(columns)]


def refusal(source):
    with pytest.raises(tables.TableError) as caught:
        tables.read(source)
    return caught.value


@pytest.mark.parametrize(
    "text",
    [
        "40,45,50,55,60",
        "40, 45, 50, 55, 60,",
        "40 45  50 55 60",
        "40\t45\t50\t55\t60",
        "40;45;50;55;60",
        '"40","45","50","55","60"',
        "４０、４５、５０、５５、６０。",
        "４０，４５，５０，５５，６０",
        "４０　４５　５０　５５　６０",
        "40, 45 50 55、60",
        "[40, 45, 50, 55, 60]",
        "x <- c(40,45,50,55,60)",
        "点数：40、45、50、55、60",
        "Class 3 scores: 40, 45, 50, 55, 60",
        "My test scores\n40 45 50 55 60",
        "score,40,45,50,55,60",
        "40 45 50\n55 60",
        "40, 45, 50,\n55, 60",
        "40 45 50 55 60 合計 250",
        "40\r45\r50\r55\r60",
        "40,\n45,\n50,\n55,\n60",
        "40点\n45\n50点\n55 点\n60点",
        "40 cm, 45 cm, 50 cm, 55 cm, 60 cm",
        "40 apples\n45 apples\n50 apples\n55 apples\n60 apples",
        "40bpm\n45bpm\n50bpm\n55bpm\n60bpm",
        "40%\n45%\n50%\n55%\n60%",
        "4e1\n4.5E+01\n+50\n55.\n6.0 × 10^1",
        "Test 1\n40\n45\n50\n55\n60",
        "Maths, first term\nscore\n40\n45\n50\n55\n60",
        "```\n40\n45\n50\n55\n60\n```",
        "sep=;\n# Exported today\n# Source: us\nx\n40\n45\n50\n55\n60",
        "x,y\n1,40\n2,45\n3,50\n4,55\n5,60",
        "month,x\n4,40\n9,45\n10,50\n11,55\n12,60",
        "2024-04-01,40\n2024-04-02,45\n2024-04-03,50\n2024-04-04,55\n2024-04-05,60",
        "P1,40\nP2,45\nP3,50\nP4,55\nP5,60",
        "月,件数\n4月,40\n5月,45\n6月,50\n7月,55\n8月,60",
        "No,組,点数\n3,1,40\n7,1,45\n8,2,50\n11,2,55\n12,2,60",
        "Ann 40, Ben 45, Cai 50, Di 55, Ed 60",
        "Lee, Ann\t40\nRay, Ben\t45\nC\t50\nD\t55\nE\t60",
        'name,score\n"Lee, Ann",40\n"B\nB",45\nC,"50"\nD,55\nE,60',
        "name, score\n" + ROWS.replace(",", ", "),
        "| name | score |\n|---|---|\n" + "".join(f"| x | {x} |\n" for x in SCORES),
        "name,tags,score\n" + ROWS.replace(",", ",a;b,"),
        "name,score\nA\ta,40\nB,45\nC,50\nD,55\nE,60",
        "name,score,note\nA,40\nB,45,late\nC,50\nD,55\nE,60",
        "平田,40\n主計,45\nMax,50\nMin,55\n平 均一,60",
        "A,good,40\nB,average,45\nC,poor,50\nD,good,55\nE,average,60",
        "rating,name,x\nfine,A,40\nfine,B,45\naverage,C,50\nfine,D,55\naverage,E,60",
        "区分,県,x\n" + "".join(f"総数,{row}\n" for row in ROWS.split()),
        "name,score,,,\nA,40,,平均,50\nB,45,,最高,60\nC,50,,,\nD,55,,,\nE,60,,,",
        ROWS,
        ROWS + "Max,60\nMin,40",
        ROWS + "合　計,250\nクラス平均点,50\n標準偏差,7.9\nMean,50\nSD,7.07\nSEM,3.54\nN,5",
        ROWS + "[Grand total],250\nSource: our class,",
        "県,x\n全国,250\n" + ROWS,
        "組,名前,x\n" + "".join(f"1組,{row}\n" for row in ROWS.split()) + "1組,小計,250",
        "sep=;\nname;score\n" + ROWS.replace(",", ";"),
        "生徒,1回目\n" + ROWS,
        "氏名,50m\n" + ROWS,
        "Year,2024\n\nname,class,score\n" + ROWS.replace(",", ",b,"),
        "Teacher,Sato\nDate,2024-04-01\n\nwho,x\n" + ROWS,
    ],
)
def test_ways_of_writing_the_five_scores(text):
    assert chosen(text).values == SCORES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("mark", [",", "\t", ";", "、"])
def test_saved_file_with_title_absence_and_average(encoding, mark, tmp_path):
    text = "期末テスト\n\n生徒,点数\nA,40\nB,45\nC,欠席\nD,50\n\nE,55\nF,60\n平均,50\n"
    (path := tmp_path / "class.csv").write_text(text.replace(",", mark), encoding, newline="\r\n")
    columns, skipped = tables.read(path), ((6, "欠席"), (11, "平均 50"))
    assert columns == {"点数": tables.Column(SCORES, (4, 5, 7, 9, 10), skipped, False, False)}
    assert columns["点数"].reasons == ("missing", "summary")


@pytest.mark.parametrize(
    ("text", "encoding", "name", "values"),
    [
        ("cost\n€9\n€12", "utf-8", "cost", (9, 12)),
        ("差\n▲4\n2", "utf-8", "差", (-4, 2)),
        ("x\n△4\n2", "cp932", "x", (-4, 2)),
        ("élève;coût\nZoë;4,50€\nJosé;7,25€", "cp1252", "coût", (4.5, 7.25)),
        ("x\n" + "1\n" * 150_000 + "▲2", "cp932", "x", (1,) * 150_000 + (-2,)),
    ],
    ids=range(5),
)
def test_files_with_few_clues_to_their_encoding(text, encoding, name, values):
    assert tables.read(text.encode(encoding))[name].values == values


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("−1.5\n－２\nー3\n-.5", (-1.5, -2, -3, -0.5)),
        ("▲7\n△ 2.5\n（3）\n9", (-7, -2.5, -3, 9)),
        ("x\n(£7.50)\n£(2.00)\n-£3.00\n£-4.00\n£ 9.00", (-7.5, -2, -3, -4, 9)),
        ("x\n(5%)\n7%", (-5, 7)),
        ("30 ▲ 7 △2", (30, -7, -2)),
        ("1,234\n980\n12,500.5", (1234, 980, 12500.5)),
        ("price\n1,234\n2,678\n3,001", (1234, 2678, 3001)),
        ('"1,234"\n"5,678"', (1234, 5678)),
        ("A\t₩1,234\nB\t₩5,678", (1234, 5678)),
        ("1,200, 3,400, 980", (1200, 3400, 980)),
        ("1,200円、3,400円", (1200, 3400)),
        ("1,5; 2,5; 3", (1.5, 2.5, 3)),
        ("A;1.234,5\nB;2.000\nC;7", (1234.5, 2000, 7)),
        ("A;1\u202f234,5\nB;0,125", (1234.5, 0.125)),
        ("Test, May\nA;3,5\nB;4,125", (3.5, 4.125)),
        ("1,234円\n5,678円", (1234, 5678)),
        ("1.234\n2.345", (1.234, 2.345)),
        ("1.234\n2\n0.5", (1.234, 2, 0.5)),
        ("95,100,85", (95, 100, 85)),
        ("1.5,2.5", (1.5, 2.5)),
        ("160,171,158,149,180", (160, 171, 158, 149, 180)),
        ("160.5,55\n171.2,60\n158.0,52", (160.5, 171.2, 158)),
        ("1 day\n2 days", (1, 2)),
        ("40\n50\n45\n45", (40, 50, 45, 45)),  # the last equals the mean
        ("1\n0\n0\n1", (1, 0, 0, 1)),  # and here, the sum
        ("0\n3\n-\n1", (0, 3, 1)),
    ],
)
def test_number_formats(text, values):
    assert chosen(text).values == values


@pytest.mark.parametrize("cell", ["NA", "n/a", "欠席", "nan", "#DIV/0!", "-"])
@pytest.mark.parametrize("at", [0, 2, 5])
@pytest.mark.parametrize("layout", ["{}\n", "Ann,{}\n", "{}, "])
def test_a_missing_mark_is_listed_wherever_it_stands(cell, at, layout):
    column = chosen("".join(map(layout.format, [*SCORES[:at], cell, *SCORES[at:]])))
    assert (column.values, column.skipped) == (SCORES, ((at + 1, cell),))


@pytest.mark.parametrize(
    "pair",
    ["1 0", "yes no", "Y N", "はい いいえ", "○ ×", "〇 ✕", "TRUE FALSE", "Pass fail", "有り 無"],
)
@pytest.mark.parametrize("layout", ["{1}\n{0}\nNA\n{0}", "{1}、{0}、、{0}", "ok\n{1}\n{0}\n\n{0}"])
def test_yes_and_no(pair, layout):
    text = layout.format(*pair.split())
    for source in (text, text.encode(), text.replace("✕", "×").encode("cp932")):
        column = chosen(source)
        assert (column.values, column.yes_no, len(column.skipped)) == ((0, 1, 1), True, 1)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a,a,,B\n5,6,7,8\n9,3,2,4", ["a", "a (B)", "C", "B"]),
        ("氏名,欠席,合計\nAnn,5,6\nBen,9,3", ["欠席", "合計"]),
        ("病棟,4月,5月\n東,5,6\n西,9,3", ["4月", "5月"]),
        ("県,2023年,2024年\n甲,5,6\n乙,9,3", ["2023年", "2024年"]),
        ("組,合格\n甲,○\n乙,×", ["合格"]),
        (",前期,\n氏名,国語,数学\n甲,5,6\n乙,9,3", ["国語", "数学"]),
        ("date,time,<b>x</b>\n2024/4/1,9:30,5\n1 May,9:45,7", ["<b>x</b>"]),
        ("40\t45\n50\t55", ["A", "B"]),
    ],
)
def test_column_names(text, names):
    columns = tables.read(text)
    assert list(columns) == names
    assert {len(column.values) for column in columns.values()} == {2}


def test_ids_are_marked_but_a_lone_list_is_data():
    columns = tables.read("出席番号,x,StudentID,paid\n3,1,907,5\n8,2,412,9\n9,3,655,2")
    assert [column.is_id for column in columns.values()] == [True, True, True, False]
    assert tables.default_column(columns) == "paid"
    assert chosen("1 2 3 4") == tables.Column((1, 2, 3, 4), (1, 2, 3, 4), (), False, False)


@pytest.mark.parametrize(
    ("source", "code", "row"),
    [
        ("date\n2024-04-01\n2024-04-02", "no_numbers", 2),
        ("1 Apr\n5 Apr\n9 Apr", "list_or_table", 1),
        ("4月\n5月\n6月", "no_numbers", 2),
        ("id,name\n1,Ann\n2,Ben", "no_numbers", 2),
        ("hello", "no_numbers", 1),
        (" \n", "empty", None),
        (b"", "empty", None),
        (b"%PDF-1.4\n1 0 obj\n2 0 obj", "not_a_table", None),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06", "not_a_table", None),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(range(32)) * 9, "not_a_table", None),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01\x01\0\0\x01\n4\n5", "not_a_table", None),
        (b"PK\x03\x04 cut short", "not_a_table", None),
    ],
)
def test_refusals_name_the_cause_and_the_row(source, code, row):
    error = refusal(source)
    assert (error.code, error.row) == (code, row)
    assert row is None or (f"row {row}" in str(error) and error.text and error.text in str(error))


def test_long_cells_are_shortened_in_messages():
    assert refusal("x" * 500).text == "x" * 39 + "…"


def test_each_limit_is_enforced_and_stated():
    for source in [
        b"1" * (tables.MAX_BYTES + 1),
        "あ" * (tables.MAX_BYTES // 2),
        "x\n" + "7\n" * (tables.MAX_VALUES + 1),
        ("7" + "\t" * 999 + "\n") * (tables.MAX_CELLS // 1000 + 1),
        ("7\t" * (tables.MAX_COLUMNS + 1) + "\n") * 2,
    ]:
        assert refusal(source).code == "too_large"
    for limit in [
        f"{tables.MAX_BYTES // 10**6} MB",
        f"{tables.MAX_CELLS // 10**6} million cells",
        f"{tables.MAX_COLUMNS:,} columns",
        f"{tables.MAX_UNPACKED_BYTES // 10**6} MB",
    ]:
        assert limit in tables.MESSAGES["too_large"] and limit in tables.read.__doc__
    assert len(chosen("x\n" + "7\n" * tables.MAX_VALUES).values) == 1_000_000


def test_text_loads_no_library_for_files():
    code = "import sys; from snippets import tables; tables.read('4 5'); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "snippets.tables" in loaded and not {"openpyxl", "chardet"} & loaded
