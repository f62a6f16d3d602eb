"""CSV and its relatives: any usual separator and line end, with titles above the header."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np
import polars as pl

from ballotscore.election import Bools
from ballotscore.errors import quoted, refuse
from ballotscore.tabular.grid import (
    LOOK,
    Grid,
    Header,
    below_header,
    check_shape,
    column_key,
    find_header,
)

_SEPARATORS = "\t;|,"
_SAMPLE = 1 << 20
CODED_FROM = 1 << 25
"""In a file of more bytes, cells are held as codes, which take a fifth of the memory."""


class Layout(NamedTuple):
    separator: str
    header: Header
    line: int
    """The line on which the header ends."""


def one_line_end(text: str) -> str:
    # Python's csv module, used carelessly on Windows, ends each line with CR CR LF.
    for end in ("\r\r\n", "\r\n", "\r") if "\r" in text else ():
        text = text.replace(end, "\n")
    return text


def first_lines(text: str) -> list[str]:
    return text[:_SAMPLE].split("\n", LOOK)[:LOOK]


def find_layout(lines: list[str], wanted: Sequence[str]) -> Layout:
    """The separator and header that show most `wanted` columns, or else the evenest rows."""
    options = []
    sample = "".join(lines)
    separators = [s for s in _SEPARATORS if s in sample] or [","]
    # R's write.table separates by spaces, and quotes its names unless told not to.
    spaced = '" "' in sample or not any(s in line for s in _SEPARATORS for line in lines[:1])
    for separator in separators + [" "] * spaced:
        rows, ends = _split(lines, separator)
        if _has_row_names(rows, lines):
            rows[0].insert(0, "row")
        header = find_header(rows, wanted)
        layout = Layout(separator, header._replace(found=0), ends[header.row] if rows else 1)
        width, sizes = len(header.names), Counter(len(row) for row in rows[header.row :] if row)
        if separator == " " and (len(sizes) > 1 or sizes.total() < 2):
            continue
        if wanted and header.found == len(set(map(column_key, wanted))):
            return layout
        options.append(
            ((header.found, sizes[width] * (width > 1), separator != " ", width), layout)
        )
    return max(options, key=lambda option: option[0])[1]


def _has_row_names(rows: list[list[str]], lines: list[str]) -> bool:
    """R starts each row with its name or number, for which the header has no cell."""
    body = [row for row in rows[1:] if row]
    if (
        not body
        or any(len(row) != len(rows[0]) + 1 for row in body)
        or not any(r[-1] for r in body)
    ):
        return False
    names = [row[0] for row in body]
    quoted_names = lines[0].startswith('"') and all(x.startswith('"') for x in lines[1:] if x)
    counted = names == [str(n) for n in range(1, len(body) + 1)] and len(body) > 1
    return counted or (quoted_names and len(set(names)) == len(names) and len(rows[0]) > 1)


def _split(lines: list[str], separator: str) -> tuple[list[list[str]], list[int]]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    rows, ends = [], []
    try:
        for row in islice(reader, LOOK):
            rows.append(row)
            ends.append(reader.line_num)
    except csv.Error:
        pass  # the rows before the fault are enough to find the header by
    return rows, ends


def read_delimited(path: str, data: bytes, layout: Layout) -> Grid:
    """`data` is UTF-8 with one kind of line end."""
    height = data.count(b"\n") + (not data.endswith(b"\n")) - layout.line
    check_shape(path, height, len(layout.header.names), len(data))
    body = None
    with suppress(pl.exceptions.PolarsError):
        body = _parse(data, layout)
    # polars keeps a quote that follows a space, and lets a stray one swallow rows.
    if body is None or body.height < height or (layout.separator != " " and b' "' in data):
        _check_quotes(path, data.decode(), layout, failed=body is None)
    assert body is not None
    lines = np.arange(layout.line + 1, layout.line + 1 + body.height, dtype=np.uint32)
    if body.height < height:
        inside = pl.sum_horizontal(pl.all().cast(pl.String).str.count_matches("\n", literal=True))
        lines += body.select(inside.cum_sum().shift(fill_value=0)).to_series().to_numpy()
    grid = below_header(layout.header, body, lines, "line", layout.line)
    return replace(grid, short=_short_rows(grid, data, layout))


def _short_rows(grid: Grid, data: bytes, layout: Layout) -> tuple[tuple[int, int], ...]:
    """Rows that end early. People leave off empty cells at the end, so not every one is a fault.

    It is one if the row lacks a column that all full rows fill, and is the odd one out or ends in
    a cell that could belong further right.
    """
    used = [index for index, column in enumerate(grid.columns) if column.null_count() < len(column)]
    if not used or not grid.columns[used[-1]].has_nulls():
        return ()
    text = pl.Series([data.decode()]).str.split("\n").explode().gather(grid.lines - 1)
    bare = text.str.replace_all('"[^"]*"', "")
    sizes = bare.str.count_matches(layout.separator, literal=True).to_numpy() + 1
    cells = pl.DataFrame(grid.columns).select(pl.all().is_not_null()).to_numpy()
    # A cell that spans lines hides the end of its row.
    rows = (cells.sum(axis=1) > 1) & ~bare.str.contains('"', literal=True).to_numpy()
    full = rows & (sizes >= min(sizes[rows].max(initial=0), len(grid.header)))
    needed = np.flatnonzero(cells[full].all(axis=0)).max(initial=0)
    short = np.flatnonzero(rows & ~full & ~cells[:, needed:].any(axis=1)).tolist()
    odd = full.sum() >= 3 and len(short) <= max(1, full.sum() / 20)
    odd |= short == [len(sizes) - 1] and not data.endswith(b"\n")
    if not odd:
        ends = {row: int(np.flatnonzero(cells[row])[-1]) + 1 for row in short}
        shifted = {end: _fit_further_right(grid, end, full) for end in set(ends.values())}
        short = [row for row in short if shifted[ends[row]][row]]
    return tuple((int(grid.lines[row]), int(sizes[row])) for row in short)


def _fit_further_right(grid: Grid, size: int, full: Bools) -> Bools:
    """By row: whether the last of `size` cells is like what full rows hold in the next column."""
    last, after = (x.cast(pl.String).str.strip_chars() for x in grid.columns[size - 1 : size + 1])
    number, others = r"^[-+$]?[\d.,]+%?$", after.filter(full).drop_nulls()
    alike = last.is_in(others.to_list())
    if others.str.contains(number).all():
        alike |= last.str.contains(number)
    return np.asarray(alike.fill_null(False).to_numpy())


def _parse(data: bytes, layout: Layout) -> pl.DataFrame:
    kind = pl.Categorical if len(data) > CODED_FROM else pl.String
    return pl.read_csv(
        data,
        has_header=False,
        separator=layout.separator,
        skip_lines=layout.line,
        schema={str(index): kind for index in range(len(layout.header.names) + 1)},
        missing_columns="insert",
        extra_columns="ignore",
        raise_if_empty=False,
    )


def _check_quotes(path: str, text: str, layout: Layout, *, failed: bool) -> None:
    body, ends = "".join(text.split("\n", layout.line)[layout.line :]), f"{layout.separator}\n"
    cell = f'"(?:[^"]++|"")*+"|(?! *")(?:[^"{ends}]++|"[^"{ends}]*+")*+'
    sound = re.match(f"(?:(?:{cell})(?:[{ends}]|$))*+", body)
    if sound and (sound.end() < len(body) or failed):
        line = body.split("\n")[index := body.count("\n", 0, sound.end())]
        raise refuse(
            f"{path}, line {layout.line + index + 1}",
            f"a quotation mark is not closed, or is out of place: {quoted(line)}.",
            'Quote the whole cell, with no space outside, and write a quote inside it as "".',
        )
