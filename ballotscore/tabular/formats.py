"""Each file format as a grid of text. A new format is a class here and a line in `open_sheet`."""

import io
import re
from collections.abc import Sequence

import numpy as np
import polars as pl

from ballotscore import limits
from ballotscore.config.models import Source
from ballotscore.errors import quoted, refuse
from ballotscore.files import decode
from ballotscore.tabular import delimited
from ballotscore.tabular.archives import Unpacked
from ballotscore.tabular.foreign import check_readable
from ballotscore.tabular.grid import LOOK, Grid, check_shape
from ballotscore.tabular.layouts import Sheet
from ballotscore.tabular.records import Records, is_json
from ballotscore.tabular.workbooks import Workbook

OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"


def open_sheet(path: str, file: Unpacked, spec: Source) -> Sheet:
    if file.data.startswith((b"PK\x03\x04", OLD_WORKBOOK)):
        return Workbook(path, file.data, spec.sheet)
    if file.data.startswith(b"PAR1"):
        return _Named(_parquet(path, file.data))
    text = as_text(path, file.data, spec.encoding)
    if is_json(file.suffix, text):
        return Records(path, text, spec.records, file.suffix)
    if re.match(r"(?i)\s*<(!doctype|html|\?xml)", text):
        remedy = "Download the data file itself, or save its table as CSV."
        raise refuse(f"{path}, line 1", "this is a web page or XML, not a table.", remedy)
    top, data = delimited.first_lines(text), text.encode(errors="replace")
    return _Text(path, file.data if data == file.data else data, top)  # one copy is enough


def as_text(path: str, data: bytes, encoding: str | None) -> str:
    check_readable(path, data)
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
        self.grids: dict[tuple[delimited.Layout, object], Grid] = {}

    def parts(self) -> list[dict[str, str]]:
        return [{}]

    def grid(self, wanted: Sequence[str], span: tuple[int, int] | None = None) -> Grid:
        data, top, skipped = self.utf8, self.top, 0
        if span:
            lines, skipped = data.split(b"\n")[: span[1] - 1], max(span[0] - 1, 0)
            data, top = b"\n".join([*lines, b""]), [x.decode() for x in lines[skipped:][:LOOK]]
        layout = delimited.find_layout(top, wanted)
        layout = layout._replace(line=layout.line + skipped)
        if (layout, span) not in self.grids:
            self.grids[layout, span] = delimited.read_delimited(self.path, data, layout)
        return self.grids[layout, span]


class _Named:
    """A format that names its own columns."""

    def __init__(self, grid: Grid) -> None:
        self.only = grid

    def parts(self) -> list[dict[str, str]]:
        return [{}]

    def grid(self, wanted: Sequence[str], span: tuple[int, int] | None = None) -> Grid:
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
        while nested := [name for name, own in frame.schema.items() if own == pl.Struct]:
            frame = frame.unnest(nested, separator=".")
        kind = pl.Categorical if frame.estimated_size() > delimited.CODED_FROM else pl.String
        columns = [
            column.cast(pl.String).cast(kind)
            for column in frame
            if not column.dtype.is_nested() and column.dtype != pl.Duration
        ]
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        message = f"the Parquet file cannot be read: {quoted(error)}."
        raise refuse(path, message, "Write or download it again.") from error
    rows = np.arange(1, frame.height + 1, dtype=np.uint32)
    return Grid([column.name for column in columns], columns, rows, "row")
