"""Read an Excel workbook's cells as the text that Excel would show, unrounded."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from typing import Any

import openpyxl

# The public iter_rows pads every gap, and hides whether a formula has a saved result.
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from .cells import NARROW
from .errors import MAX_CELLS, MAX_UNPACKED_BYTES, TableError
from .grid import Grid

# Valid workbooks that openpyxl does not know: Strict ones, empty fills, and Japanese dates.
REWRITES = {
    rb"purl\.oclc\.org/ooxml/(\w+)/": rb"schemas.openxmlformats.org/\1/2006/",
    rb"<fill ?/>|<fill></fill>": rb"<fill><patternFill/></fill>",
    rb'numFmtId="(2[7-9]|3[0-6]|5[0-8])"': rb'numFmtId="14"',
}


def sheets(data: bytes) -> dict[str, Grid]:
    """Return each visible sheet that is not empty."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and other unused parts
            book = openpyxl.load_workbook(_rewritten(data), read_only=True, keep_links=False)
            grids = {s.title: _grid(s) for s in book.worksheets if s.sheet_state == "visible"}
    except TableError:
        raise
    except Exception as error:  # a damaged file can fail anywhere in zip, XML or openpyxl
        raise TableError("not_a_table") from error
    return {title: grid for title, grid in grids.items() if grid.columns}


def _rewritten(data: bytes) -> io.BytesIO:
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(copy := io.BytesIO(), "w") as new,
    ):
        if sum(member.file_size for member in old.infolist()) > MAX_UNPACKED_BYTES:
            raise TableError("too_large")
        for name in old.namelist():
            content = old.read(name)
            for before, after in REWRITES.items():
                content = re.sub(before, after, content)
            new.writestr(name, content)
    return copy


class _Parser(WorkSheetParser):
    """Notes the formulas that sum up their own column, and shows those with no saved result."""

    def __init__(self, source: Any, sheet: Any) -> None:
        book = sheet.parent
        super().__init__(source, sheet._shared_strings, True, book.epoch, book._date_formats)
        self.totals: dict[int, set[int]] = defaultdict(set)

    def parse_cell(self, element: Any) -> dict[str, Any]:
        cell = super().parse_cell(element)
        if element.find(FORMULA_TAG) is not None:
            formula = self.parse_formula(element)
            formula = getattr(formula, "text", formula)  # an array formula is an object
            own = rf"\$?{openpyxl.utils.get_column_letter(cell['column'])}"
            summary = rf"(?<![!\w$]){own}\$?\d+:{own}\$?\d+|SUBTOTAL\(\d+,\w*\[[^\[@]"
            if re.search(summary, str(formula)):
                self.totals[cell["column"] - 1].add(cell["row"])
            if cell["value"] is None and element.get("t") != "str":
                cell["value"] = formula
        return cell


def _grid(sheet: Any) -> Grid:
    numbers: list[int] = []
    filled: dict[int, dict[int, str]] = defaultdict(dict)
    with sheet._get_source() as source:
        parser = _Parser(source, sheet)
        for number, cells in parser.parse():
            if row := {c["column"] - 1: text for c in cells if (text := _text(c, sheet))}:
                numbers.append(number)
            for position, text in row.items():
                filled[position][number] = text
            if len(numbers) * len(filled) > MAX_CELLS:
                raise TableError("too_large")
    columns = {at: [filled[at].get(number, "") for number in numbers] for at in sorted(filled)}
    totals = {at: {i for i, n in enumerate(numbers) if n in s} for at, s in parser.totals.items()}
    return Grid(numbers, columns, decimal=".", totals=totals)


def _text(cell: dict[str, Any], sheet: Any) -> str:
    value = cell["value"]
    if type(value) not in (int, float):
        text = "" if value is None else str(value)
        return text.translate(NARROW).strip().removesuffix(" 00:00:00")
    if cell["style_id"]:
        shown = openpyxl.cell.read_only.ReadOnlyCell(sheet, **cell).number_format
        if "%" in re.sub(r'"[^"]*"|\\.', "", shown):  # a quoted % does not scale
            return f"{value * 100:.15g}%"
    return str(value)
