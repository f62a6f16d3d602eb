"""A file's table, with what kind of value each column holds."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np
import polars as pl

from ballotscore.adding.choices import Block, Choices, merged
from ballotscore.config.models import Source
from ballotscore.election import Bools, Floats, Ints
from ballotscore.errors import InputError, Problems, listed, quoted, refuse, suggest
from ballotscore.tabular.archives import members_of
from ballotscore.tabular.grid import Grid, column_key, is_figure
from ballotscore.tabular.layouts import list_columns, stack, stacked
from ballotscore.tabular.numbers import EVENS, FLAGS, MISSING, read_amounts, read_cells
from ballotscore.tabular.reader import TableReader
from ballotscore.tabular.table import Codes, Origin, Table, numbered
from ballotscore.text.dates import is_number, parse_moment
from ballotscore.text.names import fold, plain

Kind = Literal["empty", "yes or no", "time", "number", "text"]
PART_KEYS = ("member", "sheet", "records", "table")
ALL_ROWS = "*"
"""As a value of --where."""
_FLAGS = {"0", "1", "true", "false", "wahr", "falsch", "vrai", "faux"}
_EARLIER = r"incumb|\binc\b|\bhold|\bheld|\bprev|\bvorp|current|notional|actual|result"
_EARLIER += r"|\blast\b(?! (price|trade))"
_BOUND = re.compile(r"[<>≤≥]")


def tokens(name: str) -> list[str]:
    """The words of a header: p_dem24 and pDem24 are p, dem and 24."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name)
    return re.findall(r"\d+|[^\W\d_]+", plain(spaced))


def says(name: str, pattern: str) -> bool:
    """Headers only break ties that the values leave."""
    return bool(re.search(pattern, " ".join(tokens(name))))


def is_earlier(name: str, year: int | None) -> bool:
    """Whether a header speaks of another election, or of the result."""
    years = [int(word) % 100 for word in tokens(name) if word.isdigit() and len(word) in (2, 4)]
    return says(name, _EARLIER) or bool(year and years and year % 100 not in years)


@dataclass(frozen=True)
class Sample:
    table: Table
    keys: Block
    """Those of the source that have been settled."""
    year: int | None
    kinds: dict[str, Kind] = field(default_factory=dict)
    """Of the whole table, and kept as rows are left out."""
    times: Ints = field(default_factory=lambda: np.zeros(0, dtype=np.int64))
    """Each row's, once they are known."""

    def __len__(self) -> int:
        return len(self.table)

    @cached_property
    def names(self) -> list[str]:
        return list(self.table.columns)

    def named(self, text: str) -> str:
        """The column that an option names."""
        found = [name for name in self.names if column_key(name) == column_key(text)]
        if not found:
            remedy = f"{suggest(text, self.names)}Its columns are {listed(self.names, 40)}."
            raise refuse(self.table.origins[0].path, f"there is no column {quoted(text)}.", remedy)
        return found[0]

    def having(self, *kinds: Kind) -> list[str]:
        return [name for name in self.names if self.kind(name) in kinds]

    def values(self, name: str) -> list[str]:
        return [value for value in self.table.coded(name).values if fold(value) not in MISSING]

    def codes(self, name: str) -> Ints:
        """Alike for cells that differ only in case or spacing."""
        values, codes = self.table.coded(name)
        if len(values) > 5_000:
            return codes.astype(np.int64)
        return np.unique([fold(value) for value in values], return_inverse=True)[1][codes]

    def distinct(self, name: str) -> int:
        return len(self.table.coded(name).values)

    def groups(self, *keys: str | Ints | Codes) -> Ints:
        arrays = [self.codes(key) if isinstance(key, str) else key for key in keys]
        return numbered(np.zeros(len(self), dtype=np.int64), *arrays)

    def count(self, *keys: str | Ints | Codes) -> int:
        return int(self.groups(*keys).max(initial=-1)) + 1

    def keep(self, rows: Bools, **keys: object) -> "Sample":
        times = self.times[rows] if len(self.times) else self.times
        return replace(self.add(**keys), table=self.table.keep(rows), times=times)

    def with_times(self, times: Ints) -> "Sample":
        return replace(self, times=times)

    def with_origins(self, origins: list[Origin]) -> "Sample":
        return replace(self, table=replace(self.table, origins=origins))

    def respelled(self, name: str, meanings: dict[str, str]) -> "Sample":
        return self._changed(
            {name: self.table.columns[name].cast(pl.String).replace(meanings)}, read_as=meanings
        )

    def filled_down(self, names: list[str]) -> "Sample":
        columns = {x: self.table.columns[x].cast(pl.String) for x in names}
        columns = {x: column.replace("", None).forward_fill() for x, column in columns.items()}
        return self._changed(columns, fill_down=names)

    def stacked(self, names: list[str]) -> "Sample":
        """With a row for each cell of these columns."""
        [origin, *_], beside = self.table.origins, [x for x in self.names if x not in names]
        whole = Grid(
            self.names, list(self.table.columns.values()), np.arange(len(self), dtype="u4")
        )
        grid = stack(origin.path, whole, beside)
        columns = dict(zip(grid.header, grid.columns, strict=True))
        rows = self.table.file[grid.lines], self.table.line[grid.lines]
        table = Table(columns, self.table.origins, *rows)
        return Sample(table, self.keys | {"stack_beside": beside}, self.year)

    def _changed(self, columns: dict[str, pl.Series], **keys: object) -> "Sample":
        table = self.table.with_columns(columns)
        return replace(self.add(**keys), table=table)

    def add(self, **keys: object) -> "Sample":
        return replace(self, keys=merged(self.keys, keys))

    def where(self, name: str, *values: str) -> "Sample":
        cells, codes = self.table.coded(name)
        kept = np.array([fold(cell) in map(fold, values) for cell in cells])[codes]
        if not kept.any():
            remedy = f"{suggest(values[0], cells)}That column holds {listed(cells)}."
            message = f"no row has {listed(values)} in {quoted(name)}."
            raise refuse(self.table.origins[0].path, message, remedy)
        return self.keep(kept, where={name: list(values) if values[1:] else values[0]})

    def kind(self, name: str) -> Kind:
        if name not in self.kinds:
            self.kinds[name] = self._kind(name)
        return self.kinds[name]

    def _kind(self, name: str) -> Kind:
        every = self.table.coded(name).values
        some = [x for x in every[:: len(every) // 200 + 1] + every[-2:] if fold(x) not in MISSING]
        if not some:
            return "empty"
        if set(map(fold, some)) <= _FLAGS:
            return "yes or no"
        if all(self._is_time(name, value) for value in some):
            return "time"
        words = {value for value in some if not is_figure(value) and plain(value) not in EVENS}
        if not words:
            return "number"
        return "number" if len(words) <= 2 and len(set(some)) > 5 else "text"

    def _is_time(self, name: str, value: str) -> bool:
        """Any count of votes could be a day's number, so those must fall around the election."""
        readings = [each for each in parse_moment(value) if each]
        if not is_number(value):
            return bool(readings) and not re.fullmatch(r"\d+[/-]\d+", value)
        if self.year is None or len(value) < 8:
            dated = says(name, r"\b(time|date|day|datum)")
            return dated and any(
                abs(each.when.year - (self.year or 2030)) < 40 for each in readings
            )
        return any(0 <= self.year - each.when.year <= 2 for each in readings)

    def odd_words(self, name: str) -> list[str]:
        """In a column of figures, those that stand for none."""
        return [x for x in self.values(name) if not is_figure(x) and plain(x) not in EVENS]

    def bounds(self, name: str) -> dict[str, float]:
        return {x: float(x[0] in ">≥") for x in self.values(name) if _BOUND.match(x)}

    def chances(self, name: str, unit: str) -> Floats | None:
        """The column as chances, if it can be in that unit."""
        faults, known = Problems(), self.bounds(name) | dict.fromkeys(self.odd_words(name), np.nan)
        cells = read_cells(self.table, name, unit, faults, stands_for=known)
        return None if faults.found or np.isnan(cells.values).all() else cells.values

    def is_label(self, name: str) -> bool:
        """Words, or whole numbers."""
        return self.kind(name) != "number" or all(fold(x).isdigit() for x in self.values(name)[:50])

    def flags(self, name: str) -> Floats | None:
        values, codes = self.table.coded(name)
        if len(values) > 8 or not self.values(name) or not all(fold(x) in FLAGS for x in values):
            return None
        return np.array([FLAGS[fold(value)] for value in values])[codes]

    def amounts(self, name: str) -> Floats:
        return read_amounts(self.table, name, None, Problems(), whole=True)


def samples(
    reader: TableReader, paths: Sequence[str], choices: Choices, year: int | None
) -> list[Sample]:
    """One for each sheet, member, list and table that can be read, less the rows of --where."""
    given = {key: choices[key][0] for key in PART_KEYS if choices[key]}
    given |= {key: value for key, value in choices.pairs("set") if key == "encoding"}
    found, faults = [], Problems()
    for keys in _parts(reader, paths[0], given, faults):
        with faults.gather():
            spec = Source.model_validate(keys)
            sample = Sample(
                reader.everything(paths, spec, _lists(reader, paths[0], spec)), keys, year
            )
            for name in dict.fromkeys(name for name, _ in choices.pairs("where")):
                values = [value for other, value in choices.pairs("where") if other == name]
                if ALL_ROWS not in values:
                    sample = sample.where(sample.named(name), *values)
            if not len(sample):
                raise refuse(paths[0], "there are no rows below the header.", "Check the file.")
            found.append(sample)
    if not found:
        raise InputError(faults.found[:1])
    return found


def _lists(reader: TableReader, path: str, spec: Source) -> list[str]:
    """Lists that run side by side, if one of them holds chances."""
    lists = list_columns(reader.grid(path, spec, ())[0])
    for name, first in lists.items():
        if all(is_figure(item) and len(item) < 25 for item in first):
            alike = [other for other in lists if len(lists[other]) == len(first)]
            for wanted in (alike, *([name, other] for other in alike if other != name)):
                with suppress(InputError):
                    reader.grid(path, spec, wanted)
                    return wanted
    return []


def _parts(reader: TableReader, path: str, given: Block, faults: Problems) -> Iterator[Block]:
    members = [] if "member" in given else members_of(reader.files.read(path))
    ends = [name.rpartition("/")[2] for name in members]
    for member in (ends if len(set(ends)) == len(ends) else members) if members[1:] else [None]:
        keys = given | ({"member": member} if member else {})
        with faults.gather():
            chosen = keys.keys() & {"sheet", "records"}
            keys = {key: name for key, name in keys.items() if (key, name) != ("records", "none")}
            for part in (
                [{}] if chosen else reader.sheet(path, Source.model_validate(keys))[0].parts()
            ):
                with faults.gather():
                    own = reader.sheet(path, Source.model_validate(keys | part))[0]
                    tables = [] if "table" in keys else stacked(own.grid(()))
                    yield from [keys | part | {"table": x.title} for x in tables] or [keys | part]


def choose_part(parts: list[Sample], what: str, choices: Choices) -> Sample:
    for key in PART_KEYS:
        names = list(dict.fromkeys(each.keys.get(key, "none") for each in parts))
        if names[1:]:
            answer = choices.choose(key, f"Which {key} holds the {what}?", names)
            parts = [each for each in parts if each.keys.get(key, "none") == answer]
    return parts[0]
