"""From a text or a file to its tables, one for each sheet."""

from collections.abc import Mapping

from . import text
from .errors import MAX_BYTES, Answers, TableError
from .grid import Grid, letter
from .table import Table

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932", "cp1252"]
Loaded = str | dict[str, Grid]


def load(source: str | bytes) -> Loaded:
    """The part of reading that no answer changes. Only a file needs the libraries."""
    if len(source.encode(errors="replace") if isinstance(source, str) else source) > MAX_BYTES:
        raise TableError("too_large")
    if isinstance(source, str):
        return source
    if source.startswith(b"PK\x03\x04"):
        from . import workbook

        return workbook.sheets(source)
    import chardet

    found = chardet.detect(
        source, max_bytes=MAX_BYTES, include_encodings=ENCODINGS, no_match_encoding="cp932"
    )
    try:
        return source.decode(found["encoding"] or "binary")
    except (LookupError, UnicodeDecodeError) as error:
        raise TableError("not_a_table") from error


def arrange(loaded: Loaded, answers: Mapping[str, str | float] | None) -> dict[str, Table]:
    """Return the sheets that hold data, or all of them if none does."""
    answers = answers or {}
    grids = {"": text.split(loaded, Answers(answers))} if isinstance(loaded, str) else loaded
    if not any(grid.columns for grid in grids.values()):
        raise TableError("empty")
    tables = {
        title: Table(grid, Answers(answers, title if len(grids) > 1 else ""))
        for title, grid in grids.items()
    }
    return {title: table for title, table in tables.items() if table.has_data} or tables


def named_columns(tables: Mapping[str, Table]) -> dict[str, tuple[Table, int]]:
    """Every column's table and position, under a name that no other column has."""
    places: dict[str, tuple[Table, int]] = {}
    for title, table in tables.items():
        for position in table.grid.columns:
            name = f"{title}: " * (len(tables) > 1) + table.name(position)
            while name in places:
                name += f" ({letter(position)})"
            places[name] = table, position
    return places


def nothing_to_fit(table: Table) -> TableError:
    """Point to the cell that was most likely meant as data."""
    index = min(table.top + 1, len(table.grid.numbers) - 1)
    cell = max(
        table.grid.row(index).values(), key=lambda s: (not s.isdigit(), s[0].isdigit()), default=""
    )
    return TableError("no_numbers", table.grid.numbers[index], cell)
