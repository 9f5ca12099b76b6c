"""The limits on a table, the questions that it can raise, and the answers to them."""

import re
from collections.abc import Iterable, Iterator, Mapping

MAX_BYTES = 10_000_000
MAX_VALUES = 1_000_000  # rows under the heading
MAX_CELLS = 3_000_000  # rows times columns, so names and blanks count
MAX_COLUMNS = 16_384  # as in Excel
MAX_UNPACKED_BYTES = 100_000_000

MESSAGES = {
    "too_large": "The data is over the limit: 10 MB, a million rows of data, 3 million "
    "cells, 16,384 columns, or 100 MB for an unpacked workbook. Keep only the rows and columns "
    "that you need.",
    "not_a_table": "This file cannot be read as a table. Save it as CSV or as an Excel workbook "
    "(.xlsx, without a password), or paste the cells.",
    "empty": "There is no data. Type or paste numbers, one per line.",
    "no_numbers": "No column holds numbers or yes/no answers: {where} has “{text}”. Write plain "
    "numbers such as 40 or 1.5, one per line. Dates, times and ranges are not read.",
    "quotes": "The quotation marks in {where} (“{text}”) do not pair up. Are they just text?",
    "comma": "Does a comma in “{text}”, in {where}, separate two values, or is it part of one?",
    "list_or_table": "There are several items in {where} (“{text}”). How should they be read?",
    "one_row": "Only {where} (“{text}”) has data. Are these all values of one kind?",
    "short_heading": "The heading in {where} (“{text}”) has fewer names than the data has "
    "columns. Which columns do the names belong to?",
    "heading": "Is {where} (“{text}”) a heading, or data?",
    "second_heading": "“{text}” in {where} looks like a second heading. Which rows are your data?",
    "uneven": "There are more cells in {where} (“{text}”) than in the heading, so they may have "
    "slipped sideways. Should this row be used as the table shows it?",
    "decimal_mark": "The point or comma in “{text}”, in {where}, could mark decimals or "
    "thousands. Which number is it?",
    "mixed_units": "The unit of “{text}”, in {where}, differs from the rest of its column, and "
    "units are not converted. What should it count as?",
    "formula": "The formula “{text}”, in {where}, has no saved result. Save the file again in "
    "Excel, or say what it should count as.",
    "unknown": "“{text}” in {where} is not clearly a value. What should it count as?",
    "blank": "The cell in {where} is blank, and the rest of its column is all yes or 1. What "
    "should a blank count as?",
    "mismatch": "The label of {where} suggests a total or other summary, but “{text}” does not "
    "match the other rows. Is it data?",
    "total": "“{text}” in {where} is the sum or the mean of other rows. Is it data?",
    "unlabelled": "“{text}” in {where} has no label, unlike the rows above. Is it data?",
    "after_summary": "“{text}” in {where} comes after a summary row. Does the data go on here?",
}
ROW_ANSWERS = ("keep", "skip", "heading", "stop", "keep alike", "skip alike")
KEY = re.compile(
    r"(?:([^:]*)!)?(quotes|comma|spaces|direction|names|decimal [A-Z]+|row |[A-Z]+)(\d*)(?:: (.*))?"
)


def shorten(text: str) -> str:
    text = " ".join(text[:200].split())
    return text if len(text) <= 40 else text[:39] + "…"


class TableError(ValueError):
    """The data cannot be read, or there is a question to answer first.

    Attributes:
        code: The cause, a key of `MESSAGES`.
        row: The row at fault, counted from 1, or `None`.
        text: The cell at fault, shortened, or `""`.
        label: That row's own name, such as a pupil's, or `""`.
        key: For a question, the key under which `read` takes its answer. Otherwise `""`.
        choices: The answers on offer.

    Examples:
        >>> from snippets import tables
        >>> try:
        ...     tables.read("100,200,300")
        ... except tables.TableError as error:
        ...     print(error.code, error.row, error.text)
        ...     print(error.choices)
        ...     answers = {error.key: "separator"}
        comma 1 100,200,300
        ('separator', 'number')
        >>> print(tables.read("100,200,300", answers)["A"].values)
        (100.0, 200.0, 300.0)
    """

    def __init__(self, code: str, row: int | None = None, text: str = "", label: str = "") -> None:
        self.code, self.row, self.text, self.label = code, row, shorten(text), shorten(label)
        self.key = ""
        self.choices: tuple[str, ...] = ()
        super().__init__(code, row, self.text)

    def __str__(self) -> str:
        where = f"row {self.row}" + (f" ({self.label})" if self.label else "")
        how = f" Pass answers={{{self.key!r}: …}} with one of {self.choices}." if self.key else ""
        return MESSAGES[self.code].format(where=where, text=self.text) + how


class Answers:
    """The answers about one sheet. A key that quotes a text lapses when that text changes."""

    def __init__(self, given: Mapping[str, str | float], sheet: str = "") -> None:
        self.prefix = f"{sheet}!" if sheet else ""
        self.given = []
        for key, answer in given.items():
            match = KEY.fullmatch(key)
            if not match or (match[2] == "row " and answer not in ROW_ANSWERS):
                raise ValueError(f"{key!r}: {answer!r} is not an answer that a table can take")
            if (match[1] or "") == sheet:
                self.given.append((match[2], int(match[3] or 0), match[4], str(answer)))

    def about(self, place: str) -> Iterator[tuple[int, str | None, str]]:
        """The row, quoted text and answer for each answer about rows, or about a column's cells."""
        return ((row, text, answer) for at, row, text, answer in self.given if at == place)

    def key(self, place: str, text: str) -> str:
        return f"{self.prefix}{place}: {shorten(text)}"

    def choose(self, place: str, question: TableError, choices: Iterable[str]) -> str:
        """Return the answer to a question, or raise the question if there is none."""
        question.key, question.choices = self.key(place, question.text), tuple(choices)
        for _, text, answer in self.about(place):
            if text in (None, question.text) and answer in question.choices:
                return answer
        raise question
