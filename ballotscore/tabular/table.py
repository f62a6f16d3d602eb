"""The rows of one source as text, each of which knows its file and line."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ballotscore.election import Bools, Ints
from ballotscore.errors import Problem, Problems, quoted
from ballotscore.tabular.grid import Grid, column_key

Codes = NDArray[np.uint32]


class Origin(NamedTuple):
    """One of a source's files."""

    path: str
    public: str
    """The name under which the site may show it."""
    unit: str
    race: str | None
    grid: Grid | None = None
    """All of its columns, for messages."""


class Coded(NamedTuple):
    """A column as its distinct values, and each row's index among them."""

    values: list[str]
    codes: Codes

    def texts(self) -> list[str]:
        return [self.values[code] for code in self.codes.tolist()]


def coded(column: pl.Series) -> Coded:
    column = column.fill_null("")
    distinct = column.unique().sort()
    values = distinct.cast(pl.String)
    if column.dtype == pl.Categorical:
        own = distinct.to_physical().to_numpy()
        places = np.zeros(own.max(initial=0) + 1, dtype=np.uint32)
        places[own] = np.arange(len(own))
        codes = places[column.to_physical().to_numpy()]
    else:
        codes = column.cast(pl.Enum(values)).to_physical().cast(pl.UInt32).to_numpy()
    return Coded([value.strip() for value in values.to_list()], codes)


def joined(pieces: list[pl.Series]) -> pl.Series:
    """One column from those of several files, of which some may be large."""
    kind = pl.Categorical if any(each.dtype == pl.Categorical for each in pieces) else pl.String
    return pl.concat([x if x.dtype == kind else x.cast(kind) for x in pieces], rechunk=True)


def numbered(*keys: NDArray[Any]) -> Ints:
    """A number from 0 for each row, shared by the rows that agree in all of `keys`."""
    numbers = np.unique(keys[0], return_inverse=True)[1]
    for key in keys[1:]:
        values, codes = np.unique(key, return_inverse=True)
        numbers = np.unique(numbers * len(values) + codes, return_inverse=True)[1]
    return numbers


def combine(columns: Sequence[Coded]) -> tuple[list[tuple[str, ...]], Codes]:
    """The combinations that occur in several columns, and each row's index among them."""
    combinations: list[tuple[str, ...]] = [(value,) for value in columns[0].values]
    codes: NDArray[np.integer] = columns[0].codes
    for values, more in columns[1:]:
        if len(values) == 1:
            combinations = [(*each, values[0]) for each in combinations]
            continue
        pairs, codes = np.unique(codes.astype(np.int64) * len(values) + more, return_inverse=True)
        combinations = [
            (*combinations[pair // len(values)], values[pair % len(values)])
            for pair in pairs.tolist()
        ]
    return combinations, codes.astype(np.uint32, copy=False)


@dataclass(frozen=True)
class Table:
    columns: dict[str, pl.Series]
    """By the name that the config uses, or else by the header's."""
    origins: list[Origin]
    file: Codes
    line: Codes
    _coded: dict[str, Coded] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.line)

    def coded(self, column: str) -> Coded:
        if column not in self._coded:
            self._coded[column] = coded(self.columns[column])
        return self._coded[column]

    def texts(self, column: str | None) -> list[str]:
        return self.coded(column).texts() if column else [""] * len(self)

    def cell(self, column: str, row: int) -> str:
        return str(self.columns[column][int(row)] or "").strip()

    def take(self, rows: Ints) -> "Table":
        if len(rows) == len(self) and (rows[1:] > rows[:-1]).all():
            return self
        indices = pl.Series(rows, dtype=pl.UInt32)
        columns = {name: column.gather(indices) for name, column in self.columns.items()}
        return Table(columns, self.origins, self.file[rows], self.line[rows])

    def keep(self, mask: Bools) -> "Table":
        return self if mask.all() else self.take(np.flatnonzero(mask))

    def with_columns(self, columns: dict[str, pl.Series]) -> "Table":
        """The same rows, with these columns added or in place of those of their names."""
        return Table(self.columns | columns, self.origins, self.file, self.line)

    def place(self, row: int, *, public: bool = False) -> str:
        return self.places([row], public=public)

    def places(self, rows: Sequence[int], *, public: bool = False) -> str:
        """Rows in rising order, as "a.csv, lines 4, 9; b.csv, lines 2–7"."""
        parts = []
        for file, group in groupby(rows, self.file.item):
            origin, lines = self.origins[file], list(map(self.line.item, group))
            run = len(lines) > 2 and lines[-1] - lines[0] == len(lines) - 1
            numbers = f"{lines[0]}–{lines[-1]}" if run else ", ".join(map(str, lines))
            name = origin.public if public else origin.path
            parts.append(f"{name}, {origin.unit}{'s' * (len(lines) > 1)} {numbers}")
        return "; ".join(parts)

    def differences(self, a: int, b: int) -> str:
        """The columns that might tell two rows apart, whether or not the config names them."""
        first, second = self._cells(a), self._cells(b)
        found = [
            f"{name} ({quoted(cell)}, {quoted(second[name])})"
            for name, cell in first.items()
            if second.get(name, cell) != cell
        ]
        return "; ".join(found[:8])

    def _cells(self, row: int) -> dict[str, str]:
        if not (grid := self.origins[self.file[row]].grid):
            return {name: self.cell(name, row) for name in self.columns}
        index = int(np.searchsorted(grid.lines, self.line[row]))
        cells = (str(column[index] or "").strip() for column in grid.columns)
        return dict(zip(grid.header, cells, strict=True))

    def unnamed(self, named: Collection[str | None], fits: Callable[[str], bool]) -> "Table":
        """These rows in the columns that the config does not name, if their first cell `fits`."""
        keys = {column_key(name) for name in named if name}
        grids = [origin.grid for origin in self.origins if origin.grid]
        held = [
            {
                name: column
                for name, column in zip(grid.header, grid.columns, strict=True)
                if column_key(name) not in keys and fits(_first_cell(column))
            }
            for grid in grids
        ]
        names = dict.fromkeys(name for columns in held for name in columns)
        if not names:
            return Table({}, self.origins, self.file, self.line)
        ends = np.searchsorted(self.file, np.arange(len(grids) + 1, dtype=np.uint32))
        pieces: dict[str, list[pl.Series]] = {name: [] for name in names}
        for grid, columns, start, end in zip(grids, held, ends, ends[1:], strict=False):
            rows = np.searchsorted(grid.lines, self.line[start:end])
            blank = pl.Series(dtype=pl.String).extend_constant(None, len(rows))
            for name in names:
                pieces[name].append(columns[name].gather(rows) if name in columns else blank)
        found = {name: joined(each) for name, each in pieces.items()}
        return Table(found, self.origins, self.file, self.line)

    def complain(
        self, rows: Bools, explain: Callable[[int], tuple[str, str]], problems: Problems
    ) -> None:
        """Report each of the marked rows, with the message and remedy that `explain` gives."""
        marked = np.flatnonzero(rows)
        found = (Problem(self.place(row), *explain(row)) for row in map(int, marked))
        problems.add_many(found, len(marked))


def _first_cell(column: pl.Series) -> str:
    first = column.first(ignore_nulls=True)
    return str(first or "").strip()


def first_of_each(codes: NDArray[np.integer], marked: Bools) -> Bools:
    """Of the marked rows, only the first with each code: one message for a repeated fault."""
    rows = np.flatnonzero(marked)
    first = np.zeros(len(codes), dtype=bool)
    first[rows[np.unique(codes[rows], return_index=True)[1]]] = True
    return first
