"""What is not understood is asked about, and each answer gives the reading that it names."""

import pytest

from snippets import tables

CLASS = "name,x\nA,40\nB,45\nC,52\n"


def converse(text, replies, column=None):
    """Answer each question in turn. Returns the questions' codes and rows, and the values."""
    answers, asked, replies = {}, [], list(replies)
    while True:
        try:
            columns = tables.read(text, answers)
            return asked, list(columns[column or tables.default_column(columns)].values)
        except tables.TableError as question:
            assert replies and question.key, str(question)
            assert question.text in str(question) and f"row {question.row}" in str(question)
            asked.append(f"{question.code} {question.row}")
            answers[question.key] = reply = replies.pop(0)
            assert not isinstance(reply, str) or reply.split()[0] in question.choices


@pytest.mark.parametrize(
    ("text", "asked", "replies", "values"),
    [
        # Text to grid
        ("100,200,300", "comma 1", ["separator"], [100, 200, 300]),
        ("100,200,300", "comma 1", ["number"], [100200300]),
        ("1,234\n5,678", "comma 1", ["number"], [1234, 5678]),
        ("7,234\n5,678", "comma 1", ["separator"], [7, 5]),
        ("price,yen\n950\n1,200\n1,500", "comma 3", ["number"], [950, 1200, 1500]),
        ("Wert\n3,5\n4,25", "comma 2", ["number"], [3.5, 4.25]),
        ("heights\n160,171\n158,149", "comma 2", ["separator"], [160, 158]),
        ("age, height\n30,160\n25,171", "comma 2", ["separator"], [30, 25]),
        ("40,45\n50,55\n60", "comma 1", ["separator"], [40, 50, 60]),
        ("1,200,980,1,500", "comma 1", ["separator"], [1, 200, 980, 1, 500]),
        ("95,100, 80, 70", "comma 1", ["separator"], [95, 100, 80, 70]),
        ("40 45 50\n55 60 65", "list_or_table 1", ["list"], [40, 45, 50, 55, 60, 65]),
        ("40,45,50\n55,60,65", "list_or_table 1", ["list"], [40, 45, 50, 55, 60, 65]),
        ("x\n40\n45 50\n55", "list_or_table 3", ["list"], [40, 45, 50, 55]),
        ("x\n7 234\n950", "list_or_table 2", ["whole"], [7234, 950]),
        ("tall heavy\n160 55\n171 60", "list_or_table 2", ["columns"], [160, 171]),
        ("name x\nAnn Lee 40\nDi 欠席\nBen 45", "list_or_table 2", ["columns"], [40, 45]),
        (
            "Ann 160 55\nBen 60\nCai 158 52",
            "list_or_table 1, unknown 2",
            ["columns", "skip"],
            [160, 158],
        ),
        ('name,x\nA,40\n"B,45\nC,50', "quotes 3", ["text"], [40, 45, 50]),
        ("x;y\n1;2\n3;4\n7;5\nsee\tnote;6", "unknown 5", ["skip"], [1, 3, 7]),
        ('x\n1,200\n1,500\n"see\tnote"\n2,100', "unknown 4", ["skip"], [1200, 1500, 2100]),
        ("name,x\nA,980\nB,1,240\nC,7", "uneven 3", ["skip"], [980, 7]),
        # Summaries with no label, and ticks
        (
            "72\n85\n64\n90\n311\n77.75",
            "total 5, after_summary 6",
            ["skip", "stop"],
            [72, 85, 64, 90],
        ),
        ("72\n85\n65\n\n74", "total 5", ["skip"], [72, 85, 65]),
        (CLASS + "Room 4,45.7", "total 5", ["skip"], [40, 45, 52]),
        (
            "m,x\nA,3\nB,1\nC,2\nQ1,6\nD,2\nE,4\nF,1\nQ2,7",
            "total 5",
            ["skip alike"],
            [3, 1, 2, 2, 4, 1],
        ),
        (CLASS + "Pass mark,60", "mismatch 5", ["skip"], [40, 45, 52]),
        ("name,done\nA,✓\nB,\nC,\nD,✓", "blank 3", ["0 alike"], [1, 0, 0, 1]),
        # Layout
        ("Jan\tFeb\tMar\tTotal\n3\t5\t4\t12", "one_row 2", ["list"], [3, 5, 4]),
        ("age,kg\n31,60", "one_row 2", ["record"], [31]),
        ("No\t1\t2\t3\nx\t40\t45\t52", "heading 1, one_row 2", ["heading", "list"], [40, 45, 52]),
        ("2024\n40\n45", "heading 1", ["heading"], [40, 45]),
        ("2000\n3100\n3400", "heading 1", ["keep"], [2000, 3100, 3400]),
        ("city,2023,2024\nOsaka,5,6\nKobe,9,3", "heading 1", ["heading"], [5, 9]),
        ("mouse,0,3,7\na,21,24,29\nb,20,22,27", "heading 1", ["heading"], [21, 20]),
        ("dose,10,20,30\na,21,24,29\nb,20,22,27", "heading 1", ["heading"], [21, 20]),
        (",1,2\nAnn,5,6\nBen,9,3", "heading 1", ["heading"], [5, 9]),
        ("100m\n14.1\n13.2", "heading 1", ["heading"], [14.1, 13.2]),
        ("61kg\n58\n70", "heading 1, mixed_units 1", ["keep", "number"], [61, 58, 70]),
        ("ca. 40\n45\n52", "heading 1, unknown 1", ["keep", "number"], [40, 45, 52]),
        ("x\n○\nx\n○", "heading 1, unknown 1", ["keep", "0 alike"], [0, 1, 0, 1]),
        ("Year,2024\nTeacher,Sato\n\n" + CLASS, "heading 1", ["skip"], [40, 45, 52]),
        (CLASS + "\nname,y\nA,7\nB,8", "second_heading 6", ["stop"], [40, 45, 52]),
        (CLASS + "\nname,y\nA,7\nB,9", "second_heading 6", ["heading"], [7, 9]),
        (CLASS + "name,x\nD,7", "second_heading 5", ["skip"], [40, 45, 52, 7]),
        (CLASS + "name,2024\nA,7", "second_heading 5", ["stop"], [40, 45, 52]),
        # Cells
        ("A;1,5\nB;1.234", "decimal_mark 2", [","], [1.5, 1234]),
        ("A;1,234\nB;2,345", "decimal_mark 1", [","], [1.234, 2.345]),
        ("x\n3.100\n950\n875", "decimal_mark 2", [","], [3100, 950, 875]),
        ("x\n3.100\n950\n875", "decimal_mark 2", ["."], [3.1, 950, 875]),
        ("x\n3.100 €\n2.950 €", "decimal_mark 2", [","], [3100, 2950]),
        ("A\t1.234\t1,5\nB\t2.980\t2,5", "decimal_mark 1", [","], [1234, 2980]),
        (
            "A\t1,234\nB\t1,23\nC\t5,678",
            "decimal_mark 1, unknown 2",
            [".", 1230],
            [1234, 1230, 5678],
        ),
        ("A\t1.5\nB\t2,5\nC\t3.5", "unknown 2", ["number"], [1.5, 2.5, 3.5]),
        ("17cm\n180mm\n19cm", "mixed_units 2", [18], [17, 18, 19]),
        ("0.4\n45%\n0.5", "mixed_units 2", ["skip"], [0.4, 0.5]),
        ("8000円\n5万円\n9000円", "mixed_units 2", [50000], [8000, 50000, 9000]),
        ("x\n12\n8.5-\n5\n3-", "unknown 3", ["negative alike"], [12, -8.5, 5, -3]),
        ("x\n2\n▲5\n▼3", "unknown 3, unknown 4", ["number", "negative"], [2, 5, -3]),
        ("x\n2\nnone\n1\nnone", "unknown 3", ["0 alike"], [2, 0, 1, 0]),
        ("x\n2\n-\n1", "unknown 3", ["0"], [2, 0, 1]),
        ("x\tcost\na\t$120\nb\t-\nc\t$90", "unknown 3", ["0"], [120, 0, 90]),
        ("x\n9\n<5\n7\n<0.5\n?!\n8", "unknown 3, unknown 6", ["skip alike", "skip"], [9, 7, 8]),
        ("x\n9\n<5\n7\n<0.5\n?!\n8", "unknown 3", ["skip all"], [9, 7, 8]),
        ("x\nyes\nno\n○\nyes", "unknown 4", ["1"], [1, 0, 1, 1]),
        ("score\nforty\n45\n52", "unknown 2", [40], [40, 45, 52]),
        # Summaries
        (CLASS + "Total,140", "mismatch 5", ["skip"], [40, 45, 52]),
        (CLASS + "Total,52", "mismatch 5", ["skip"], [40, 45, 52]),
        (CLASS + "Max,60", "mismatch 5", ["keep"], [40, 45, 52, 60]),
        (CLASS + "平均,45.6", "mismatch 5", ["skip"], [40, 45, 52]),
        ("name,x\n満点,100\nA,40\nB,45", "mismatch 2", ["skip"], [40, 45]),
        (CLASS + "Summe,137", "total 5", ["skip"], [40, 45, 52]),
        ("Japan,6.5\nA,1.1\nB,2.2\nC,3.2", "total 1", ["skip"], [1.1, 2.2, 3.2]),
        ("1 2 3 6", "total 4", ["keep"], [1, 2, 3, 6]),
        (CLASS + ",45.7\n,6", "unlabelled 5", ["skip alike"], [40, 45, 52]),
        (CLASS + "Total,137\nabsent,3\nlate,1", "after_summary 6", ["stop"], [40, 45, 52]),
        (CLASS + "Total,9\nlate,1", "mismatch 5, after_summary 6", ["skip", "stop"], [40, 45, 52]),
        (
            CLASS + "小計,137\nD,1\nE,2\n小計,3\nF,4\n小計,4\n合計,144",
            "after_summary 6",
            ["keep alike"],
            [40, 45, 52, 1, 2, 4],
        ),
    ],
)
def test_question_and_answer(text, asked, replies, values):
    assert converse(text, replies) == (asked.split(", "), values)


def test_a_short_heading_names_the_columns_that_the_reader_says():
    text = '"a"\t"b"\n"1"\t17\t65\n"2"\t15\t52\n'
    assert converse(text, ["right"], "b") == (["short_heading 1"], [65, 52])
    assert converse(text, ["left"], "b") == (["short_heading 1"], [17, 15])


@pytest.mark.parametrize(
    "cell",
    ["4O", "<5", "5未満", "inf", "1e999", "約40", "10²", "1_000", "1/2", "9:30", "2024-04-01"]
    + ["5 (retest)", "no", "- 5", "(5", "--5", "40代", "3 May", "2nd", "1万2千", "5-10", "=B2"],
)
def test_an_unknown_cell_is_a_question_about_its_own_column(cell):
    columns = tables.read(f"name\tx\ty\nAnn\t40\t1.5\nBen\t{cell}\t2.5\nCai\t52\t9")
    assert columns["y"].values == (1.5, 2.5, 9)
    with pytest.raises(tables.TableError) as caught:
        _ = columns["x"].values
    assert (caught.value.row, caught.value.text, caught.value.label) == (3, cell, "Ben")


def test_an_answer_lapses_when_the_text_that_it_quotes_changes():
    answers = {"B3: <5": "skip", "row 4: C 52": "skip"}
    assert tables.read("name,x\nA,40\nB,<5\nC,52\nD,7", answers)["x"].values == (40, 7)
    assert tables.read(CLASS.replace("52", "53"), answers)["x"].values == (40, 45, 53)


def test_rows_can_be_left_out_restored_and_made_the_heading_unasked():
    text = CLASS + "D,NA\nTotal,137"
    column = tables.read(text, {"row 2": "skip"})["x"]
    assert (column.values, column.reasons) == ((45, 52), ("answer", "missing", "summary"))
    assert tables.read(text, {"row 6": "keep", "B5": 0})["x"].values == (40, 45, 52, 0, 137)
    assert tables.read(text, {"row 5": "keep"})["x"].questions[0].text == "NA"
    column = tables.read(CLASS + "D,9\nE,3", {"row 3": "heading"})["45"]
    assert (column.values, column.skipped) == ((52, 9, 3), ((2, "40"),))


@pytest.mark.parametrize("answers", [{"Row 2": "skip"}, {"row 2": "drop"}, {"b2": 4}])
def test_a_mistyped_answer_is_refused(answers):
    with pytest.raises(ValueError, match="not an answer"):
        tables.read(CLASS, answers)
