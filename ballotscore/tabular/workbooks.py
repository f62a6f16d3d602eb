"""A workbook's sheets as text, and the one that holds the table."""

import io
import re
import zipfile
from collections.abc import Sequence
from posixpath import basename
from typing import Any
from xml.etree import ElementTree

import numpy as np
import polars as pl

from ballotscore import limits
from ballotscore.errors import listed, quoted, refuse, suggest
from ballotscore.tabular.archives import DAMAGE
from ballotscore.tabular.grid import LOOK, Grid, Header, below_header, check_shape, find_header
from ballotscore.text.names import fold

_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
_EXTENT = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,7})"')
_MERGED = re.compile(rb'<mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^<>/]*>')


class Workbook:
    def __init__(self, path: str, data: bytes, sheet: str | None) -> None:
        import fastexcel

        self.path = path
        self.grids: dict[object, Grid] = {}
        try:
            book = fastexcel.read_excel(_prepared(path, data) if data[:2] == b"PK" else data)
            names = [name for name in book.sheet_names if not sheet or fold(name) == fold(sheet)]
            merged = _merged_ranges(data) if data[:2] == b"PK" else {}
            self.sheets = {
                name: _unmerged(_cells(book, name), merged.get(name, [])) for name in names
            }
        except (fastexcel.FastExcelError, ElementTree.ParseError, KeyError, *DAMAGE) as error:
            message = f"the workbook cannot be read: {quoted(error)}."
            raise refuse(path, message, "Save it again as .xlsx, without a password.") from error
        if not names:
            names = book.sheet_names
            remedy = f"{suggest(sheet or '', names)}The sheets are {listed(names)}."
            raise refuse(path, f"there is no sheet {quoted(sheet)}.", remedy)

    def parts(self) -> list[dict[str, str]]:
        names = [name for name, cells in self.sheets.items() if cells.height]
        return [{"sheet": name} for name in names] if names[1:] else [{}]

    def grid(self, wanted: Sequence[str], span: tuple[int, int] | None = None) -> Grid:
        name, header = self._choose(wanted)
        cells, skipped = self.sheets[name], 0
        if span:
            cells, skipped = cells.head(min(span[1] - 1, cells.height)), max(span[0] - 1, 0)
            header = find_header(cells.slice(skipped, LOOK).rows(), wanted)
        key, line = (name, header._replace(found=0), span), skipped + header.row + 1
        if key not in self.grids:
            rows = np.arange(line + 1, cells.height + 1, dtype=np.uint32)
            self.grids[key] = below_header(header, cells.slice(line), rows, "row", line)
        return self.grids[key]

    def _choose(self, wanted: Sequence[str]) -> tuple[str, Header]:
        headers = {
            name: find_header(cells.head(LOOK).rows(), wanted)
            for name, cells in self.sheets.items()
            if cells.height
        }
        if not headers:
            raise refuse(self.path, "the sheet is empty.", "Name the one with the data as `sheet`.")
        most = max(header.found for header in headers.values())
        names = [name for name, header in headers.items() if header.found == most]
        if len(names) > 1:
            remedy = f"Set `sheet` to one of {listed(names)}."
            if wanted and not most:
                raise refuse(self.path, f"no sheet has a column {quoted(wanted[0])}.", remedy)
            raise refuse(self.path, f"{len(names)} sheets could hold the table.", remedy)
        return names[0], headers[names[0]]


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


def _merged_ranges(data: bytes) -> dict[str, list[tuple[int, int, int]]]:
    """By sheet: the column, first row and last row of each range, counted from 1."""
    archive, found = zipfile.ZipFile(io.BytesIO(data)), {}
    for name in filter(_SHEET.fullmatch, archive.namelist()):
        if ranges := _MERGED.findall(archive.read(name)):
            found[basename(name)] = [(_column_number(c), int(a), int(b)) for c, a, b in ranges]
    if not found:
        return {}
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    files = {link.get("Id"): basename(link.get("Target", "")) for link in links}
    return {
        sheet.attrib["name"]: found.get(files[link], [])
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        for key, link in sheet.items()
        if key.endswith("}id")
    }


def _unmerged(cells: pl.DataFrame, ranges: list[tuple[int, int, int]]) -> pl.DataFrame:
    """A cell that was merged down a column gives its value to each of those rows."""
    sources: dict[int, Any] = {}
    for column, first, last in ranges:
        if column <= cells.width and 0 < first < last:
            sources.setdefault(column - 1, np.arange(cells.height))[first:last] = first - 1
    return cells.with_columns(cells.to_series(n).gather(rows) for n, rows in sources.items())
