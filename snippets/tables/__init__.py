"""Read your own data: typed numbers, pasted cells, or a CSV, TSV or Excel file."""

from collections.abc import Mapping
from pathlib import Path

from . import words
from .columns import Column, Reading, align
from .errors import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_UNPACKED_BYTES,
    MAX_VALUES,
    MESSAGES,
    TableError,
)
from .sheets import arrange, load, named_columns, nothing_to_fit

__all__ = [
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_COLUMNS",
    "MAX_UNPACKED_BYTES",
    "MAX_VALUES",
    "MESSAGES",
    "Column",
    "TableError",
    "align",
    "default_column",
    "read",
]


def read(
    source: str | bytes | Path, answers: Mapping[str, str | float] | None = None
) -> dict[str, Column]:
    """Read the columns of numbers or yes/no answers in a text or a file.

    Blanks, words such as NA or 欠席, and totals whose label and arithmetic agree are left out,
    and listed in each column's `skipped`. A unit after each number is dropped, so 45% is 45.
    Anything else in doubt is a question, which that column's `values` raises.

    The limits are 10 MB, a million rows of data, 3 million cells (rows times columns) and
    16,384 columns on a sheet, and 100 MB for an unpacked workbook. A heading is sought in the
    first 100 rows.

    Args:
        source: The text itself, or the bytes or `Path` of a CSV, TSV, text or xlsx file.
        answers: For each question's `key`, one of its `choices`. A cell such as `"B3"` also
            takes a number, and a row such as `"row 3"` takes `"skip"`, `"keep"`, `"heading"` or
            `"stop"`, asked or not. `"skip alike"` extends an answer to the doubts like it, and
            `"skip all"` to all of a column's doubtful cells. With several sheets, write
            `"Sheet2!B3"`.

    Returns:
        The columns that hold values, by name, in file order. An empty or repeated name gets
        its Excel column letter. If several sheets hold data, each name starts with its sheet's.

    Raises:
        TableError: If there is nothing to fit, the data is over a limit, or its layout could be
            read in two ways, like `100,200,300`.

    Examples:
        >>> from snippets import tables
        >>> print(tables.read("40, 45, 50")["A"].values)
        (40.0, 45.0, 50.0)
        >>> score = tables.read("name,score\\nAnn,40\\nBen,absent\\nCai,50\\nMean,45")["score"]
        >>> print(score.values, score.skipped)
        (40.0, 50.0) ((3, 'absent'), (5, 'Mean 45'))
        >>> text = "name,score\\nAnn,40\\nBen,4O\\nCai,50"
        >>> print(tables.read(text)["score"].questions[0].key)
        B3: 4O
        >>> print(tables.read(text, {"B3": 40})["score"].values)
        (40.0, 40.0, 50.0)
    """
    tables = arrange(load(source.read_bytes() if isinstance(source, Path) else source), answers)
    questions = [table.question for table in tables.values() if table.question]
    if len(questions) == len(tables):
        raise questions[0]
    if not any(table.has_data for table in tables.values()):
        raise nothing_to_fit(next(iter(tables.values())))
    places = named_columns(tables).items()
    return {
        name: Reading(table, at).column() for name, (table, at) in places if at in table.offered
    }


def default_column(columns: Mapping[str, Column]) -> str:
    """Suggest a column to show first. With several, check that it is the one you mean.

    Args:
        columns: The result of `read`.

    Returns:
        The name of the first column that varies and is not an ID, a class or a date.
        If there is none, the next best.

    Examples:
        >>> from snippets import tables
        >>> print(tables.default_column(tables.read("No.,score\\n1,40\\n2,45\\n3,50")))
        score
    """

    def drawbacks(name: str) -> tuple[bool, bool, bool]:
        column = columns[name]
        is_group = bool(words.GROUP.fullmatch(name.rpartition(": ")[2]))
        return column.is_id, is_group, not column.questions and len(set(column.values)) < 2

    return min(columns, key=drawbacks)
