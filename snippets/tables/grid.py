"""Cells in rows and columns, before any of them has a meaning."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import compress, islice, zip_longest

from .errors import MAX_CELLS, TableError


@dataclass
class Grid:
    """The rows that are not empty. An index counts them from 0, and `numbers` as Excel does."""

    numbers: Sequence[int]
    columns: dict[int, list[str]]  # by position from 0, without the empty ones
    widths: list[int] = field(default_factory=list)  # how many fields each line of a text had
    name: str = ""  # a list's title
    decimal: str = ""  # "." in a workbook, and "," where semicolons hint at decimal commas
    totals: dict[int, set[int]] = field(default_factory=dict)  # each column's =SUM(…), by index

    def row(self, index: int) -> dict[int, str]:
        return {at: cells[index] for at, cells in self.columns.items() if cells[index]}

    def line(self, index: int) -> str:
        """The start of a row, to quote."""
        return " ".join(islice(filter(None, (cells[index] for cells in self.columns.values())), 21))

    def index(self, number: int) -> int:
        """The index of the row with this number, or -1 if that row is empty."""
        i = bisect_left(self.numbers, number)
        return i if number in self.numbers[i : i + 1] else -1

    def after_gap(self, index: int) -> bool:
        return index > 0 and self.numbers[index] > self.numbers[index - 1] + 1

    def sideways(self, index: int, heading: int) -> "Grid":
        """One row as a column, with the heading's cells as its labels."""
        across = range(min(self.columns), max(self.columns) + 1)
        rows = [self.row(i) for i in (heading, index) if i >= 0]
        columns = {i: [row.get(at, "") for at in across] for i, row in enumerate(rows)}
        return Grid(range(1, len(across) + 1), columns, decimal=self.decimal)


def from_rows(rows: Iterable[Sequence[str]]) -> Grid:
    """Line up rows of any length. Empty rows keep their numbers, but take no room."""
    rows = list(rows)
    numbers = list(compress(range(1, len(rows) + 1), map(str.strip, map("".join, rows))))
    rows = [rows[number - 1] for number in numbers]
    widths = list(map(len, rows))
    if len(rows) * max(widths, default=0) > MAX_CELLS:
        raise TableError("too_large")
    columns = (list(map(str.strip, cells)) for cells in zip_longest(*rows, fillvalue=""))
    return Grid(numbers, {at: cells for at, cells in enumerate(columns) if any(cells)}, widths)


def letter(position: int) -> str:
    """Return Excel's name for a column counted from 0: A, B, ..., Z, AA."""
    return (letter(position // 26 - 1) if position >= 26 else "") + chr(ord("A") + position % 26)
