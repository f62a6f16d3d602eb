"""A workbook's sheets as text, and the one that holds the table."""

import io
import re
import zipfile
from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from ballotscore import limits
from ballotscore.errors import listed, quoted, refuse, suggest
from ballotscore.tabular.archives import DAMAGE
from ballotscore.tabular.grid import LOOK, Grid, below_header, check_shape, find_header
from ballotscore.text.names import fold

_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
_EXTENT = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,7})"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^<>/]*>')


class Workbook:
    def __init__(self, path: str, data: bytes, sheet: str | None) -> None:
        import fastexcel

        self.path = path
        self.grids: dict[tuple[str, int], Grid] = {}
        try:
            book = fastexcel.read_excel(_prepared(path, data) if data[:2] == b"PK" else data)
            names = [name for name in book.sheet_names if not sheet or fold(name) == fold(sheet)]
            self.sheets = {name: _cells(book, name) for name in names}
        except (fastexcel.FastExcelError, *DAMAGE) as error:
            message = f"the workbook cannot be read: {quoted(error)}."
            raise refuse(path, message, "Save it again as .xlsx, without a password.") from error
        if not names:
            names = book.sheet_names
            remedy = f"{suggest(sheet or '', names)}The sheets are {listed(names)}."
            raise refuse(path, f"there is no sheet {quoted(sheet)}.", remedy)

    def grid(self, wanted: Sequence[str]) -> Grid:
        headers = {
            name: find_header(cells.head(LOOK).rows(), wanted)
            for name, cells in self.sheets.items()
            if cells.height
        }
        if not headers:
            raise refuse(self.path, "the sheet is empty.", "Name the one with the data as `sheet`.")
        most = max(found for _, found in headers.values())
        names = [name for name, (_, found) in headers.items() if found == most]
        if len(names) > 1:
            remedy = f"Set `sheet` to one of {listed(names)}."
            if wanted and not most:
                raise refuse(self.path, f"no sheet has a column {quoted(wanted[0])}.", remedy)
            raise refuse(self.path, f"{len(names)} sheets could hold the table.", remedy)
        name, index = names[0], headers[names[0]][0]
        if (name, index) not in self.grids:
            cells = self.sheets[name]
            rows = np.arange(index + 2, cells.height + 1, dtype=np.uint32)
            body = cells.slice(index + 1)
            self.grids[name, index] = below_header(cells.row(index), body, rows, "row", index + 1)
        return self.grids[name, index]


def _prepared(path: str, data: bytes) -> bytes:
    """The workbook with its error cells as text, as fastexcel would read #REF! as empty."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    mended = {}
    for name in filter(_SHEET.fullmatch, archive.namelist()):
        xml = archive.read(name)
        _check_extent(path, xml)
        if b' t="e"' in xml:
            mended[name] = xml.replace(b' t="e"', b' t="str"')
    if not mended:
        return data
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as out:
        for name in dict.fromkeys(archive.namelist()):
            out.writestr(name, mended.get(name) or archive.read(name))
    return copy.getvalue()


def _check_extent(path: str, xml: bytes) -> None:
    """The reader lays out every cell up to the farthest one, so one stray cell can fill memory."""
    stated = _EXTENT.search(xml, 0, 4096)
    if stated and _column_number(stated[1]) * int(stated[2]) <= limits.GAPS:
        return
    # The stated extent takes in cells that are only formatted.
    letters, rows, cells = set(), 0, 0
    for cell in _FILLED_CELL.finditer(xml):
        letters.add(cell[1])
        rows, cells = max(rows, int(cell[2])), cells + 1
    check_shape(path, rows, max(map(_column_number, letters), default=0), cells)


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number


def _cells(book: Any, name: str) -> pl.DataFrame:
    text, numbers = (
        book.load_sheet(name, header_row=None, skip_rows=0, dtypes=kind).to_polars()
        for kind in ("string", "float")
    )
    # As text, a number is cut to nine decimals, which would make a tiny chance a zero.
    return pl.DataFrame(
        number.cast(pl.String).zip_with(
            (cell.cast(pl.Float64, strict=False) != number).fill_null(False), cell
        )
        for cell, number in zip(text, numbers, strict=True)
    )
