"""From a source in the config to its rows. However many sources share a file, it is parsed once."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from ballotscore import progress
from ballotscore.config.load import Entry
from ballotscore.config.models import File, Source
from ballotscore.election import Ints
from ballotscore.errors import Problem, Problems, listed, quoted, refuse, suggest
from ballotscore.files import RACE, Files, race_in
from ballotscore.tabular.archives import unpack
from ballotscore.tabular.conditions import describe, passing
from ballotscore.tabular.download import checksum_file, locate, public_url
from ballotscore.tabular.formats import open_sheet
from ballotscore.tabular.grid import Grid, check_shape, column_key
from ballotscore.tabular.layouts import Sheet, choose_table, fill_down, spread_lists, stack
from ballotscore.tabular.table import Origin, Table, coded, joined
from ballotscore.text.names import fold
from ballotscore.text.phrase import Phrase
from ballotscore.text.words import english

_OVERFLOW = "\0overflow"
_NAMING = ("candidate", "party", "pick", "winner", "forecaster", "office")


@dataclass
class Account:
    """What was read from one source, matched and left out: for `check` and for the site."""

    owner: str
    role: str
    files: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of each file, by a name that may be published."""
    about: str | None = None
    """The name of the total that it forecasts."""
    member: str | None = None
    url: str | None = None
    credit: str | None = None
    link: str | None = None
    note: str | None = None
    read: int = 0
    kept: int = 0
    left_out: dict[str, Phrase] = field(default_factory=dict)
    """By the reason, how many rows."""
    races: int = 0
    dates: list[int] = field(default_factory=list)
    """The first and last instant, if it has any."""
    remarks: list[Phrase] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)
    """Remarks for the author alone. They may quote parts of a file that are not for publishing."""

    @property
    def of_forecaster(self) -> bool:
        return self.role not in ("results", "map", "lookup")

    def describe(self, spec: File) -> None:
        self.url = spec.url and public_url(spec.url)
        self.link = spec.link and public_url(spec.link, query=True)
        self.credit, self.note = spec.credit, spec.note

    def leave_out(self, reason: str, rows: int, **values: object) -> None:
        if rows:
            self.left_out[reason] = Phrase(f"left_out.{reason}", {"rows": int(rows), **values})
            self.kept -= int(rows)


@dataclass
class _Whole:
    """All rows of a source's files, and the selections already made from them."""

    table: Table
    notes: list[str]
    """Where each row stands that was left out below a table, and how it starts."""
    faults: list[Problem]
    member: str | None
    selections: dict[str, Ints] = field(default_factory=dict)


class TableReader:
    def __init__(self, files: Files) -> None:
        self.files = files
        self.used: set[str] = set()
        """Every path and pattern that has been asked for."""
        self._sheets: dict[object, tuple[Sheet, str | None]] = {}
        self._wholes: dict[object, _Whole] = {}

    def locate(self, entry: Entry[File], account: Account, races: Iterable[str] = ()) -> list[str]:
        spec = entry.spec
        paths = locate(self.files, entry, races)
        self.used.update(filter(None, [spec.file, checksum_file(spec)]))
        account.files = {self.files.public_name(path): self.files.digest(path) for path in paths}
        account.describe(spec)
        return paths

    def sheet(self, path: str, spec: Source) -> tuple[Sheet, str | None]:
        """A file as it is opened, and the member of the zip that it came from."""
        key = (path, spec.member, spec.sheet, spec.records, spec.encoding)
        if key not in self._sheets:
            progress.report(f"Reading {path}")
            file = unpack(path, self.files.read(path), spec.member)
            self._sheets[key] = open_sheet(path, file, spec), file.member
        return self._sheets[key]

    def grid(self, path: str, spec: Source, wanted: Sequence[str]) -> tuple[Grid, str | None]:
        sheet, member = self.sheet(path, spec)
        grid = choose_table(path, sheet, spec, spec.stack_beside or wanted)
        grid = fill_down(grid, spec.fill_down)
        grid = stack(path, grid, spec.stack_beside) if spec.stack_beside else grid
        return spread_lists(path, grid, wanted), member

    def rows(
        self,
        entry: Entry[Source],
        names: Iterable[str | None],
        account: Account,
        problems: Problems,
        *,
        races: Iterable[str] = (),
        keys: Container[str | None] = (),
        all_columns: bool = False,
    ) -> Table:
        """The rows that pass the source's `where` and have something in a named column.

        `keys` are the columns that say what a row is about, to which `missing` does not apply.
        """
        spec = entry.spec
        paths = self.locate(entry, account, races)
        named = [name for name in names if name]
        wanted = tuple(dict.fromkeys([*named, *spec.where, *spec.fill_down]))
        respelling = spec.fill_down, spec.read_as and (spec.read_as, getattr(spec, "columns", None))
        part = spec.member, spec.sheet, spec.records, spec.table, spec.encoding
        key = (spec.file, part, *spec.stack_beside, wanted, all_columns, repr(respelling))
        if key not in self._wholes:
            self._wholes[key] = self._read(entry, paths, wanted, all_columns)
        whole = self._wholes[key]
        problems.found += whole.faults
        account.member, account.read = whole.member, len(whole.table) + len(whole.notes)
        account.kept = account.read
        account.leave_out("notes", len(whole.notes))
        if whole.notes:
            more = f", and {len(whole.notes) - 3:,} more" if len(whole.notes) > 3 else ""
            account.asides.append(f"Taken as notes or totals: {'; '.join(whole.notes[:3])}{more}.")
        table = _select(whole, entry, problems)
        account.leave_out("filter", len(whole.table) - len(table), tests=describe(spec.where))
        filled = _with_content(table, named or list(table.columns))
        account.leave_out("blank", len(table) - len(filled))
        if not len(filled):
            message = "there are no rows below the header."
            if table.origins[0].unit == "record":
                message = "the list of records is empty."
            raise refuse(paths[0], message, "Check the file.")
        return _emptied(filled, spec.missing, keys) if spec.missing else filled

    def everything(self, paths: Sequence[str], spec: Source, lists: Sequence[str]) -> Table:
        """Every named column of some files, and every row that is neither blank nor a header."""
        grids = [self.grid(path, spec, lists)[0] for path in paths]
        origins = [
            Origin(path, self.files.public_name(path), grid.unit, None, grid)
            for path, grid in zip(paths, grids, strict=True)
        ]
        parts = [{n: c for n, c in zip(g.header, g.columns, strict=True) if n} for g in grids]
        table = _stack(parts, grids, origins)
        return _with_content(table, list(table.columns))

    def _read(
        self, entry: Entry[Source], paths: list[str], wanted: Sequence[str], all_columns: bool
    ) -> _Whole:
        pattern = entry.spec.file or ""
        problems = Problems()
        grids, origins, parts, member = [], [], [], None
        for path in paths:
            grid, member = self.grid(path, entry.spec, wanted)
            inside = f" ({member.rpartition('/')[2]})" if member else ""
            race = race_in(pattern, path) if RACE in pattern else None
            public = self.files.public_name(path) + inside
            origins.append(Origin(path + inside, public, grid.unit, race, grid))
            grids.append(grid)
            parts.append(_columns(grid, origins[-1], entry, wanted, all_columns, problems))
        faults = Problems()
        faults.add_many(problems.found, len(problems.found))
        faults.raise_any()
        notes = [
            f"{origin.public}, {origin.unit} {line} ({_opening(text)})"
            for origin, grid in zip(origins, grids, strict=True)
            for line, text in grid.notes
        ]
        # Before `where`, which would pass over a row whose cells have shifted.
        table = _respelled(_without_overflow(_stack(parts, grids, origins), faults), entry.spec)
        short = [
            Problem(
                f"{origin.path}, line {line}",
                f"this row has {size} cells, and the header has {len(grid.header)}.",
                "If the file was cut short, get it again. Otherwise put back the missing cell, "
                "or the separators of its empty cells.",
            )
            for origin, grid in zip(origins, grids, strict=True)
            for line, size in grid.short
        ]
        faults.add_many(short, len(short))
        return _Whole(table, notes, faults.found, member)


def _opening(note: str) -> str:
    return quoted(note if len(note) <= 20 else f"{note[:20]}...")


def _stack(parts: list[dict[str, pl.Series]], grids: list[Grid], origins: list[Origin]) -> Table:
    sizes = [len(grid.lines) for grid in grids]
    if len(parts) == 1:  # no copy, for a large file that many sources share
        return Table(parts[0], origins, np.zeros(sizes[0], dtype=np.uint32), grids[0].lines)
    names = dict.fromkeys(name for part in parts for name in part)
    held = sum(len(part) * size for part, size in zip(parts, sizes, strict=True))
    check_shape(origins[0].path, sum(sizes), len(names), held)
    blank = pl.Series(dtype=pl.String).extend_constant(None, max(sizes))
    pieces = [(part, blank.head(size)) for part, size in zip(parts, sizes, strict=True)]
    columns = {n: joined([p.get(n, gap) for p, gap in pieces]) for n in names}
    file = np.repeat(np.arange(len(parts), dtype=np.uint32), sizes)
    return Table(columns, origins, file, np.concatenate([grid.lines for grid in grids]))


def _columns(
    grid: Grid,
    origin: Origin,
    entry: Entry[Source],
    wanted: Sequence[str],
    all_columns: bool,
    problems: Problems,
) -> dict[str, pl.Series]:
    if not grid.header:  # a list of no records, as for a market that never traded
        return {name: pl.Series(dtype=pl.String) for name in wanted}
    columns, taken = {}, set()
    header = f"{origin.path}, {grid.unit} {grid.header_line or 1}"
    by_key: dict[str, list[int]] = {}
    for index, cell in enumerate(grid.header):
        by_key.setdefault(column_key(cell), []).append(index)
    for name in wanted:
        alike = by_key.get(column_key(name), [])
        indices = [index for index in alike if grid.header[index] == name] or alike
        if not indices:
            present = [cell for cell in grid.header if cell]
            problems.add(
                header,
                f"there is no column {quoted(name)}, which {entry.place_of(name)} names.",
                f"{suggest(name, present)}Name one of its columns: {listed(present, 40)}.",
            )
        elif not all(grid.columns[i].equals(grid.columns[indices[0]]) for i in indices[1:]):
            message = f"{len(indices)} different columns are called {quoted(name)}."
            remedy = "Rename all but one. Under a header of two rows, join its two names."
            problems.add(header, message, remedy)
        else:
            columns[name] = grid.columns[indices[0]]
            taken.update(indices)
    for index, name in enumerate(grid.header if all_columns else ()):
        if name and index not in taken:
            columns[f"{name} " if name in columns else name] = grid.columns[index]
    if grid.overflow is not None and grid.overflow.null_count() < len(grid.overflow):
        columns[_OVERFLOW] = grid.overflow
    return columns


def _select(whole: _Whole, entry: Entry[Source], problems: Problems) -> Table:
    """Apply `where` a test at a time, sharing the first steps with sources that agree on them."""
    rows, key = None, ""
    for column, condition in entry.spec.where.items():
        key += f"{column!r}{condition!r}"
        if key not in whole.selections:
            kept = passing(whole.table, rows, column, condition, entry.spec.decimal, problems)
            whole.selections[key] = np.flatnonzero(kept) if rows is None else rows[kept]
        if not len(whole.selections[key]) and len(whole.table):
            left = whole.table if rows is None else whole.table.take(rows)
            values = left.coded(column).values
            hint = suggest(condition.is_[0], values) if condition.is_ else ""
            rule = english().say(describe({column: condition}))
            raise refuse(
                entry.place("where", column),
                f"no row of {entry.spec.file} is left where {rule}.",
                f"{hint}That column holds {listed(values)}.",
            )
        rows = whole.selections[key]
    return whole.table if rows is None else whole.table.take(rows)


def _with_content(table: Table, named: list[str]) -> Table:
    """Drop blank rows, and the header where joined files repeat it."""
    blank = np.ones(len(table), dtype=bool)
    for name in named:
        values, codes = (
            table.coded(name) if blank.all() else coded(table.columns[name].filter(blank))
        )
        empty = np.array([column_key(v) in ("", column_key(name)) for v in values], dtype=bool)
        blank[blank] = empty[codes]
        if not blank.any():
            break
    return table.keep(~blank)


def _respelled(table: Table, spec: Source) -> Table:
    """`read_as` in the columns that name people. Races are joined first, and respelled then."""
    if not (meanings := {fold(text): meant for text, meant in spec.read_as.items()}):
        return table
    columns, roles = dict(table.columns), getattr(spec, "columns", None)
    for name in (getattr(roles, role, None) for role in _NAMING):
        if isinstance(name, str) and name in columns:
            cells = filter(None, table.columns[name].unique())
            changes = {cell: meanings[fold(cell)] for cell in cells if fold(cell) in meanings}
            columns[name] = table.columns[name].cast(pl.String).replace(changes)
    return table.with_columns(columns)


def _emptied(table: Table, missing: list[str], keys: Container[str | None]) -> Table:
    words, columns = set(map(fold, missing)), dict(table.columns)
    for name in (name for name in columns if name not in keys):
        values, codes = table.coded(name)
        empty = np.array([fold(value) in words for value in values])[codes]
        columns[name] = columns[name].cast(pl.String).set(pl.Series(empty), None)
    return table.with_columns(columns)


def _without_overflow(table: Table, problems: Problems) -> Table:
    if _OVERFLOW not in table.columns:
        return table
    values, codes = table.coded(_OVERFLOW)
    spilt = np.array([bool(value) for value in values])[codes]
    remedy = "Put quotes around a cell that holds the separator, as a decimal comma or a name may."
    table.complain(
        spilt,
        lambda row: (f"{quoted(values[codes[row]])} lies beyond the last column.", remedy),
        problems,
    )
    columns = {name: column for name, column in table.columns.items() if name != _OVERFLOW}
    return Table(columns, table.origins, table.file, table.line).keep(~spilt)
