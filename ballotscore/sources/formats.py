"""Each file format as a grid of text. A new format is a class here and a line in `open_sheet`."""

import io
import json
import re
from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
import polars as pl

from ballotscore.config.models import Source
from ballotscore.errors import listed, quoted, refuse, suggest
from ballotscore.files import decode
from ballotscore.names import fold
from ballotscore.sources import delimited
from ballotscore.sources.archives import Unpacked
from ballotscore.sources.grid import LOOK, Grid, below_header, find_header


class Sheet(Protocol):
    def grid(self, wanted: Sequence[str]) -> Grid:
        """The table whose header best matches the `wanted` column names."""


def open_sheet(path: str, file: Unpacked, spec: Source) -> Sheet:
    if file.data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _Workbook(path, file.data, spec.sheet)
    if file.data.startswith(b"PAR1"):
        return _Named(_parquet(path, file.data))
    text = as_text(path, file.data, spec.encoding)
    if file.suffix in (".json", ".jsonl", ".ndjson") or re.match(r'\s*(\[\s*)?\{\s*"', text):
        return _Named(_json(path, text, spec.records))
    if re.match(r"(?i)\s*<(!doctype|html|\?xml)", text):
        remedy = "Download the data file itself, or save its table as CSV."
        raise refuse(f"{path}, line 1", "this is a web page or XML, not a table.", remedy)
    return _Text(path, text)


def as_text(path: str, data: bytes, encoding: str | None) -> str:
    remedy = "Save the file as UTF-8, or name its encoding, as `encoding: utf-16-le`."
    try:
        text = delimited.one_line_end(decode(data, encoding))
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise refuse(f"{path}, line {line}", f"this is not {encoding} text.", remedy) from error
    if "\0" in text[:4096]:
        raise refuse(f"{path}, line 1", "this is not text: it holds NUL characters.", remedy)
    if not text or text.isspace():
        raise refuse(path, "the file is empty.", "Save or download it again.")
    return text.removesuffix("\x1a")


class _Text:
    def __init__(self, path: str, text: str) -> None:
        self.path, self.text = path, text
        self.top = delimited.first_lines(text)
        self.grids: dict[delimited.Layout, Grid] = {}

    def grid(self, wanted: Sequence[str]) -> Grid:
        layout = delimited.find_layout(self.top, wanted)
        if layout not in self.grids:
            self.grids[layout] = delimited.read_delimited(self.path, self.text, layout)
        return self.grids[layout]


class _Named:
    """A format that names its own columns."""

    def __init__(self, grid: Grid) -> None:
        self.only = grid

    def grid(self, wanted: Sequence[str]) -> Grid:
        return self.only


class _Workbook:
    def __init__(self, path: str, data: bytes, sheet: str | None) -> None:
        import fastexcel

        self.path = path
        try:
            book = fastexcel.read_excel(data)
            names = [name for name in book.sheet_names if not sheet or fold(name) == fold(sheet)]
            self.sheets = {name: self._cells(book, name) for name in names}
        except fastexcel.FastExcelError as error:
            message = f"the workbook cannot be read: {quoted(error)}."
            raise refuse(path, message, "Save it again as .xlsx, without a password.") from error
        if not names:
            names = book.sheet_names
            remedy = f"{suggest(sheet or '', names)}The sheets are {listed(names)}."
            raise refuse(path, f"there is no sheet {quoted(sheet)}.", remedy)

    @staticmethod
    def _cells(book: Any, name: str) -> pl.DataFrame:
        text, numbers = (
            book.load_sheet(name, header_row=None, skip_rows=0, dtypes=kind).to_polars()
            for kind in ("string", "float")
        )
        # As text, a number is cut to nine decimals, which would make a tiny chance a zero.
        return pl.DataFrame(
            number.cast(pl.String).zip_with(((number % 1) != 0).fill_null(False), cell)
            for cell, number in zip(text, numbers, strict=True)
        )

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
            raise refuse(self.path, f"{len(names)} sheets could hold the table.", remedy)
        cells, place = self.sheets[names[0]], headers[names[0]][0]
        rows = np.arange(place + 2, cells.height + 1, dtype=np.uint32)
        return below_header(cells.row(place), cells.slice(place + 1), rows, "row", place + 1)


def _parquet(path: str, data: bytes) -> Grid:
    try:
        frame = pl.read_parquet(io.BytesIO(data))
        while nested := [name for name, kind in frame.schema.items() if kind == pl.Struct]:
            frame = frame.unnest(nested, separator=".")
        columns = [
            column.cast(pl.String)
            for column in frame
            if not column.dtype.is_nested() and column.dtype != pl.Duration
        ]
    except pl.exceptions.PolarsError as error:
        message = f"the Parquet file cannot be read: {quoted(error)}."
        raise refuse(path, message, "Write or download it again.") from error
    rows = np.arange(1, frame.height + 1, dtype=np.uint32)
    return Grid([column.name for column in columns], columns, rows, "row")


def parse_json(path: str, text: str, line: int = 0, **options: Any) -> Any:
    try:
        return json.loads(text, **options)
    except json.JSONDecodeError as error:
        found = quoted(text[error.pos : error.pos + 30])
        message = f"this is not valid JSON ({error.msg}) at {found}."
        place = f"{path}, line {line or error.lineno}"
        raise refuse(place, message, "Mend it there, or download the file again.") from error
    except RecursionError:
        message = "the JSON is nested past the limit of several hundred levels."
        raise refuse(path, message, "Export the records as a flat list.") from None


def _json(path: str, text: str, records: str | None) -> Grid:
    as_written = {"parse_float": str, "parse_int": str, "parse_constant": str}
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    by_line = all(re.fullmatch(r"\s*\{.*\}\s*", line) for _, line in lines[:2])
    if by_line and (len(lines) > 1 or path.lower().endswith(("jsonl", "ndjson"))):
        decoder = json.JSONDecoder(**as_written)  # type: ignore[arg-type]
        items = [parse_json(path, line, n, cls=lambda: decoder) for n, line in lines]
        numbers, unit = [n for n, _ in lines], "line"
    else:
        items = _records(path, parse_json(path, text, **as_written), records)
        numbers, unit = list(range(1, len(items) + 1)), "record"
    cells: dict[str, list[str | None]] = {}
    for place, item in enumerate(items):
        if not isinstance(item, dict):
            message = f"{quoted(item)} stands where a record with named fields should."
            raise refuse(f"{path}, {unit} {numbers[place]}", message, "Check `records`.")
        pending = [("", item)]
        while pending:
            prefix, fields = pending.pop()
            for key, value in fields.items():
                if isinstance(value, dict):
                    pending.append((f"{prefix}{key}.", value))
                elif value is not None and not isinstance(value, list):
                    if (column := cells.get(prefix + key)) is None:
                        column = cells[prefix + key] = [None] * len(items)
                    column[place] = value if isinstance(value, str) else str(value).lower()
    columns = [pl.Series(values, dtype=pl.String) for values in cells.values()]
    return Grid(list(cells), columns, np.array(numbers, dtype=np.uint32), unit)


def _records(path: str, value: Any, records: str | None) -> list[Any]:
    """The list of records. A mapping of records gives each one the field `key`."""
    for step in records.split(".") if records else ():
        inside = dict(enumerate(value)) if isinstance(value, list) else value
        keys = {fold(str(key)): key for key in inside} if isinstance(inside, dict) else {}
        if fold(step) not in keys:
            names = [str(key) for key in keys.values()]
            remedy = f"{suggest(step, names)}At that level there are {listed(names) or 'no keys'}."
            raise refuse(path, f"`records` names {quoted(step)}, which is not there.", remedy)
        value = inside[keys[fold(step)]]
    if isinstance(value, list):
        return value
    fields = value if isinstance(value, dict) else {}
    lists = [k for k, v in fields.items() if isinstance(v, list) and v and isinstance(v[0], dict)]
    if len(lists) == 1 and not records:
        return list(fields[lists[0]])
    if fields and all(isinstance(item, dict) for item in fields.values()):
        return [{"key": key, **item} for key, item in fields.items()]
    remedy = f"Set `records` to the list's dotted path. The keys here are {listed(fields)}."
    raise refuse(path, "it is not clear where the list of records is.", remedy)
