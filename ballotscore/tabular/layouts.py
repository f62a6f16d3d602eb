"""Sheets that are more than one plain table: tables below one another, and lists inside cells."""

import ast
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, Protocol

import numpy as np
import polars as pl

from ballotscore import limits
from ballotscore.config.models import Source
from ballotscore.errors import listed, quoted, refuse, suggest
from ballotscore.tabular.grid import Grid, check_shape, column_key, is_figure
from ballotscore.tabular.numbers import MISSING
from ballotscore.text.names import fold

HEADER, VALUE = "header", "value"
_MOST_BREAKS = 200
_END = 2**32 - 1


class Sheet(Protocol):
    def parts(self) -> list[dict[str, str]]:
        """The keys of a source that choose each of its sheets or lists."""

    def grid(self, wanted: Sequence[str], span: tuple[int, int] | None = None) -> Grid:
        """The table whose header best matches the `wanted` names, from one line up to another."""


class Stacked(NamedTuple):
    title: str
    """Or else its number."""
    span: tuple[int, int]


def stacked(grid: Grid) -> list[Stacked]:
    """The tables in a grid, if a blank row or a title inside it is followed by another header."""
    if not grid.header_line or len(grid.columns) < 2 or not grid.columns[1].has_nulls():
        return []
    cells = pl.DataFrame(grid.columns)
    sizes = cells.select(pl.sum_horizontal(pl.all().is_not_null())).to_series().to_numpy()
    found, top = [(grid.title, 0)], 0
    for row in (np.flatnonzero((sizes[:-2] < 2) & (sizes[1:-1] > 1)) + 1)[:_MOST_BREAKS].tolist():
        start = int(np.flatnonzero(sizes[:row] > 1).max(initial=-1)) + 1
        titles = [next(filter(None, cells.row(n))) for n in range(start, row) if sizes[n]]
        same = _keys(cells.row(row)) == _keys(grid.header)
        if start and (
            titles if same else _is_header(cells.row(row), cells[max(top, start - 9) : start])
        ):
            found.append(("".join(titles[-1:]).strip(), int(grid.lines[start])))
            top = row + 1
    return [
        Stacked(title or str(number), (start, end))
        for number, ((title, start), (_, end)) in enumerate(pairwise([*found, ("", _END)]), 1)
        if found[1:]
    ]


def _keys(row: Sequence[str | None]) -> list[str]:
    return [column_key(cell) for cell in row if cell]


def _is_header(row: Sequence[str | None], above: pl.DataFrame) -> bool:
    """Whether it has only words, and one of them in a column of figures."""
    words = [bool(cell) and fold(cell or "") not in MISSING for cell in row]
    numeric = [len(own := column.drop_nulls()) and all(map(is_figure, own)) for column in above]
    clash = any(word and figures for word, figures in zip(words, numeric, strict=True))
    return clash and not any(is_figure(cell) for cell in row if cell)


def choose_table(path: str, sheet: Sheet, spec: Source, wanted: Sequence[str]) -> Grid:
    whole = sheet.grid(() if spec.table else wanted)
    tables = stacked(whole)
    if spec.table:
        tables = tables or [Stacked(whole.title or "1", (0, _END))]
        for number, each in enumerate(tables, 1):
            if fold(spec.table) in (fold(each.title), str(number)):
                return sheet.grid(wanted, each.span)
        titles = [each.title for each in tables]
        remedy = f"{suggest(spec.table, titles)}Its tables are {listed(titles)}."
        raise refuse(path, f"there is no table {quoted(spec.table)}.", remedy)
    grids = [sheet.grid(wanted, each.span) for each in tables]
    fitting = [each for each in grids if {*_keys(wanted)} <= {*_keys(each.header)}]
    if not fitting or (spec.where and all(each.header == whole.header for each in grids)):
        return whole
    if fitting[1:]:
        raise refuse(
            f"{path}, {whole.unit} {fitting[1].header_line}",
            "a second table starts here, below the first.",
            f"Set `table` to one of {listed(each.title for each in tables)}. To read several, "
            "list each under `sources`.",
        )
    others = ((each.header_line or 0, "another table") for each in grids if each is not fitting[0])
    return replace(fitting[0], notes=(*fitting[0].notes, *others))


def as_list(cell: str | None) -> list[str] | None:
    """A list as JSON or Python writes it."""
    if not cell or cell[0] != "[" or len(cell) > 100 * limits.CANDIDATES or cell.count("[") > 9:
        return None
    try:
        items = ast.literal_eval(cell.replace("null", "None"))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return None
    return (
        ["" if item is None else str(item) for item in items] if isinstance(items, list) else None
    )


def list_columns(grid: Grid) -> dict[str, list[str]]:
    """The first list in each column of lists."""
    firsts = (as_list(str(column.first(ignore_nulls=True))) for column in grid.columns)
    return {name: first for name, first in zip(grid.header, firsts, strict=True) if first}


def spread_lists(path: str, grid: Grid, wanted: Sequence[str]) -> Grid:
    """A row for each item of the lists in the `wanted` columns, which run side by side."""
    keys = set(map(column_key, wanted))
    indices = [n for n, name in enumerate(grid.header) if column_key(name) in keys]
    indices = [n for n in indices if as_list(str(grid.columns[n].first(ignore_nulls=True)))]
    if not indices:
        return grid
    lists = {
        n: [as_list(x) or ([x] if x and x != "[]" else []) for x in grid.columns[n]]
        for n in indices
    }
    sizes = np.array([list(map(len, each)) for each in lists.values()])
    longest = np.maximum(sizes.max(axis=0), 1)
    if (uneven := ((sizes != longest) & (sizes > 0)).any(axis=0)).any():
        raise refuse(
            f"{path}, {grid.unit} {grid.lines[uneven.argmax()]}",
            f"the lists in {listed(grid.header[n] for n in indices)} differ in length.",
            "Give each item of one list its item in the other.",
        )
    rows = np.repeat(np.arange(len(longest)), longest)
    columns = [column.gather(rows) for column in grid.columns]
    for n, cells in lists.items():
        items = [x for own, size in zip(cells, longest, strict=True) for x in own or [""] * size]
        columns[n] = pl.Series(columns[n].name, items, dtype=pl.String)
    overflow = None if grid.overflow is None else grid.overflow.gather(rows)
    return replace(grid, columns=columns, lines=grid.lines[rows], overflow=overflow)


def fill_down(grid: Grid, names: Sequence[str]) -> Grid:
    """A row that is wholly blank stays so."""
    keys = set(map(column_key, names))
    if not keys or not grid.columns:
        return grid
    used = pl.DataFrame(grid.columns).select(pl.any_horizontal(pl.all().is_not_null())).to_series()
    columns = [
        column.cast(pl.String).replace("", None).forward_fill().set(~used, None)
        if column_key(name) in keys
        else column
        for name, column in zip(grid.header, grid.columns, strict=True)
    ]
    return replace(grid, columns=columns)


def stack(path: str, grid: Grid, beside: Sequence[str]) -> Grid:
    """A row for each cell of the columns that are not `beside`, under HEADER and VALUE."""
    keys = set(map(column_key, beside))
    kept = [n for n, name in enumerate(grid.header) if column_key(name) in keys]
    others = [n for n, name in enumerate(grid.header) if name and n not in kept]
    if len(kept) < len(keys) or not others:
        message = f"it needs the columns {listed(beside)}, and others to stack."
        raise refuse(path, message, f"Under `stack_beside`, name some of {listed(grid.header)}.")
    check_shape(path, len(grid.lines) * len(others), len(kept) + 1, len(grid.lines) * len(others))
    rows, which = np.divmod(np.arange(len(grid.lines) * len(others)), len(others))
    cells = pl.concat(grid.columns[n] for n in others).gather(which * len(grid.lines) + rows)
    headers = pl.Series([grid.header[n] for n in others]).gather(which)
    blank = pl.all_horizontal(pl.all().cast(pl.String).str.strip_chars().fill_null("") == "")
    headers = headers.set(pl.DataFrame(grid.columns).select(blank).to_series().gather(rows), None)
    return replace(
        grid,
        header=[*(grid.header[n] for n in kept), HEADER, VALUE],
        columns=[
            *(grid.columns[n].gather(rows) for n in kept),
            headers.alias(HEADER),
            cells.alias(VALUE),
        ],
        lines=grid.lines[rows],
        overflow=None if grid.overflow is None else grid.overflow.gather(rows),
    )
