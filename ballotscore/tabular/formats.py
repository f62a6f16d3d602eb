"""Each file format as a grid of text. A new format is a class here and a line in `open_sheet`."""

import io
import json
import re
from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
import polars as pl

from ballotscore import limits
from ballotscore.config.models import Source
from ballotscore.errors import listed, quoted, refuse, suggest
from ballotscore.files import decode
from ballotscore.tabular import delimited
from ballotscore.tabular.archives import Unpacked
from ballotscore.tabular.grid import Grid, check_shape
from ballotscore.tabular.workbooks import Workbook
from ballotscore.text.names import fold

OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_LINES = (".jsonl", ".ndjson")
_AS_WRITTEN = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str)
_TWO_LINES = re.compile(r"\s*\{[^\n]*\}[ \t]*+(?:\n\s*+(\{)|\s*+$)")
"""A whole object on the first line, and then the start of another or the end of the text."""


class Sheet(Protocol):
    def grid(self, wanted: Sequence[str]) -> Grid:
        """The table whose header best matches the `wanted` column names."""


def open_sheet(path: str, file: Unpacked, spec: Source) -> Sheet:
    if file.data.startswith((b"PK\x03\x04", OLD_WORKBOOK)):
        return Workbook(path, file.data, spec.sheet)
    if file.data.startswith(b"PAR1"):
        return _Named(_parquet(path, file.data))
    text = as_text(path, file.data, spec.encoding)
    if is_json(file.suffix, text):
        return _Named(_json(path, text, spec.records, file.suffix))
    if re.match(r"(?i)\s*<(!doctype|html|\?xml)", text):
        remedy = "Download the data file itself, or save its table as CSV."
        raise refuse(f"{path}, line 1", "this is a web page or XML, not a table.", remedy)
    top, data = delimited.first_lines(text), text.encode(errors="replace")
    return _Text(path, file.data if data == file.data else data, top)  # one copy is enough


def is_json(suffix: str, text: str) -> bool:
    return suffix in (".json", *_LINES) or bool(re.match(r'\s*((\[\s*)?\{\s*"|\[\s*\]\s*$)', text))


def is_json_lines(suffix: str, text: str) -> bool:
    return bool((first := _TWO_LINES.match(text)) and (first[1] or suffix in _LINES))


def as_text(path: str, data: bytes, encoding: str | None) -> str:
    remedy = "Save the file as UTF-8, or name its encoding, as `encoding: utf-16-le`."
    try:
        text = delimited.one_line_end(decode(data, encoding))
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise refuse(f"{path}, line {line}", f"this is not {encoding} text.", remedy) from error
    if (nul := text.find("\0")) >= 0:
        line = text.count("\n", 0, nul) + 1
        raise refuse(f"{path}, line {line}", "this is not text: it holds NUL characters.", remedy)
    if not text or text.isspace():
        raise refuse(path, "the file is empty.", "Save or download it again.")
    return text.removesuffix("\x1a")


class _Text:
    def __init__(self, path: str, utf8: bytes, top: list[str]) -> None:
        self.path, self.utf8, self.top = path, utf8, top
        self.grids: dict[delimited.Layout, Grid] = {}

    def grid(self, wanted: Sequence[str]) -> Grid:
        layout = delimited.find_layout(self.top, wanted)
        if layout not in self.grids:
            self.grids[layout] = delimited.read_delimited(self.path, self.utf8, layout)
        return self.grids[layout]


class _Named:
    """A format that names its own columns."""

    def __init__(self, grid: Grid) -> None:
        self.only = grid

    def grid(self, wanted: Sequence[str]) -> Grid:
        return self.only


def _parquet(path: str, data: bytes) -> Grid:
    try:
        scan = pl.scan_parquet(io.BytesIO(data))
        height, width = scan.select(pl.len()).collect().item(), len(scan.collect_schema())
        if height * width > limits.PARQUET_CELLS:
            message = f"it has {height * width:,} cells, and the limit is {limits.PARQUET_CELLS:,}."
            raise refuse(path, message, "Split it, or leave out what is not needed.")
        check_shape(path, height, width, height * width)
        frame = scan.collect()
        while nested := [name for name, kind in frame.schema.items() if kind == pl.Struct]:
            frame = frame.unnest(nested, separator=".")
        columns = [
            column.cast(pl.String)
            for column in frame
            if not column.dtype.is_nested() and column.dtype != pl.Duration
        ]
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        message = f"the Parquet file cannot be read: {quoted(error)}."
        raise refuse(path, message, "Write or download it again.") from error
    rows = np.arange(1, frame.height + 1, dtype=np.uint32)
    return Grid([column.name for column in columns], columns, rows, "row")


def parse_json(path: str, text: str, line: int = 0, decoder: json.JSONDecoder | None = None) -> Any:
    try:
        return decoder.decode(text) if decoder else json.loads(text)
    except json.JSONDecodeError as error:
        found = quoted(text[error.pos : error.pos + 30])
        message = f"this is not valid JSON ({error.msg}) at {found}."
        place = f"{path}, line {line or error.lineno}"
        raise refuse(place, message, "Mend it there, or download the file again.") from error
    except RecursionError:
        message = "the JSON is nested past the limit of several hundred levels."
        raise refuse(path, message, "Export the records as a flat list.") from None
    except ValueError:
        raise refuse(path, "a number has thousands of digits.", "Shorten it.") from None


def _json(path: str, text: str, records: str | None, suffix: str) -> Grid:
    if is_json_lines("" if records else suffix, text):
        lines = {n: line for n, line in enumerate(text.split("\n"), 1) if line.strip()}
        items = [parse_json(path, line, n, _AS_WRITTEN) for n, line in lines.items()]
        numbers, unit = list(lines), "line"
    else:
        items = _records(path, parse_json(path, text, decoder=_AS_WRITTEN), records)
        numbers, unit = list(range(1, len(items) + 1)), "record"
    cells: dict[str, list[str | None]] = {}
    for index, item in enumerate(items):
        if not isinstance(item, dict):
            message = f"{quoted(item)} stands where a record with named fields should."
            raise refuse(f"{path}, {unit} {numbers[index]}", message, "Check `records`.")
        pending = [("", item)]
        while pending:
            prefix, fields = pending.pop()
            for key, value in fields.items():
                if isinstance(value, dict):
                    pending.append((f"{prefix}{key}.", value))
                elif not isinstance(value, list):
                    if (column := cells.get(prefix + key)) is None:
                        check_shape(path, len(items), len(cells) + 1, len(text))
                        column = cells[prefix + key] = [None] * len(items)
                    column[index] = str(value).lower() if isinstance(value, bool) else value
    try:
        columns = [pl.Series(name, values, dtype=pl.String) for name, values in cells.items()]
    except (UnicodeError, TypeError) as error:
        message = "a \\u escape stands for half of a character."
        raise refuse(path, message, "Export it again, as UTF-8.") from error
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
    lists = lists or [key for key, item in fields.items() if item == []]
    if len(lists) == 1 and not records:
        return list(fields[lists[0]])
    if fields and all(isinstance(item, dict) for item in fields.values()):
        return [{"key": key, **item} for key, item in fields.items()]
    remedy = f"Set `records` to the list's dotted path. The keys here are {listed(fields)}."
    raise refuse(path, "it is not clear where the list of records is.", remedy)
