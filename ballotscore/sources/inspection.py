"""A first look at a file: its columns, and a config block to start from."""

import json
import re
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ballotscore.config.models import Source
from ballotscore.errors import Problems
from ballotscore.files import RACE, Files
from ballotscore.geography import GEOGRAPHIES
from ballotscore.sources.times import time_formats
from ballotscore.sources.units import are_odds
from ballotscore.tabular.numbers import MISSING, read_amounts, read_cells
from ballotscore.tabular.reader import TableReader
from ballotscore.tabular.table import Origin, Table, combine, numbered
from ballotscore.text.dates import parse_moment
from ballotscore.text.names import fold, plain

_ROWS = 20_000
_BOUNDS = {"<1%": 0.0, ">99%": 1.0}
_PROPORTIONS = ("0 to 1", "0 to 100")
_NUMBERS = ("0 to 100", "number")
_ANY = ("text", "yes or no", *_NUMBERS)
# Patterns for the names of columns.
_RACE = "race|state|seat|district|constituenc|riding|region|wahlkreis|wkr|nummer"
_CHANCE = "prob|win|price|chance|^p(_|$)"
_VOTES = "votes|^count$|anzahl|stimmen|voix|votos"
_SPLITS = "forecaster|model|version|office|branch|stage|year|cycle"


class Column(NamedTuple):
    name: str
    looks_like: str
    distinct: int
    samples: list[str]


class Inspection(NamedTuple):
    rows: int
    header: str | None
    columns: list[Column]
    config: str


def inspect(files: Files, path: str, spec: Source) -> Inspection:
    grid, member = TableReader(files).grid(path, spec, ())
    whole = Table(
        {name: column for name, column in zip(grid.header, grid.columns, strict=True) if name},
        [Origin(path, path, grid.unit, None)],
        np.zeros(len(grid.lines), dtype=np.uint32),
        grid.lines,
    )
    table = whole.take(np.arange(0, len(whole), len(whole) // _ROWS + 1))
    columns = []
    for name in table.columns:
        values = [value for value in table.coded(name).values if value]
        samples = list(dict.fromkeys(filter(None, table.texts(name))))[:4]
        columns.append(Column(name, _looks_like(table, name, values), len(values), samples))
    keys = {"file": files.public_name(path) if not path.startswith("..") else path}
    keys |= spec.model_dump(exclude_defaults=True) | ({"member": member} if member else {})
    header = f"{grid.unit} {grid.header_line}" if grid.header_line else None
    return Inspection(len(whole), header, columns, _Starter(table, columns, keys).block())


def _looks_like(table: Table, name: str, values: list[str]) -> str:
    if not values:
        return "empty"
    some = values[:: len(values) // 200 + 1]
    if {plain(value) for value in values} <= {"0", "1", "true", "false"}:
        return "yes or no"
    bare = re.fullmatch(r"[\d.,]+", some[0]) and some[0].count(".") < 2
    if all(any(parse_moment(v)) for v in some) and (
        not bare or _named(name, "time|(?<!candi)date")
    ):
        return "time"
    if geography := _geography_of(some, 0.8 * len(some)):
        return geography
    for unit, kind in (("fraction", "0 to 1"), ("percent", "0 to 100")):
        problems = Problems()
        read_cells(table, name, unit, problems, stands_for=_BOUNDS)
        if not problems.found:
            return kind
    with suppress(ValueError):
        [float(re.sub(r"[,. ]", "", value)) for value in some if fold(value) not in MISSING]
        return "number"
    return "text"


def _geography_of(texts: list[str], over: float) -> str | None:
    """One that knows more than `over` of the texts. Any small number is some region's code."""
    words = [text for text in texts if text[:1].isalpha()]
    fits = (g.name for g in GEOGRAPHIES.values() if sum(bool(g.find(w)) for w in words) > over)
    return next(fits, None)


def _named(name: str, pattern: str) -> bool:
    return bool(re.search(pattern, plain(name)))


def _yaml(text: str) -> str:
    bare = re.fullmatch(r"\w[\w ./()-]*", text) and text != "null"
    return text if bare else json.dumps(text, ensure_ascii=False)


def _own_parts(names: list[str]) -> list[str]:
    """What tells some columns apart, such as Biden and Trump in p_Biden and p_Trump."""
    words = [re.findall(r"[^\s._]+", name) for name in names]
    common = set(words[0]).intersection(*words)
    parts = [" ".join(word for word in each if word not in common) for each in words]
    if all(parts) and len(set(parts)) == len(parts):
        return parts
    return [f"CANDIDATE {number}" for number in range(1, len(names) + 1)]


class _Starter:
    """Guesses a source's keys from its columns. The user reads the guess before it counts."""

    def __init__(self, table: Table, columns: list[Column], keys: dict[str, str]) -> None:
        self.table, self.columns, self.keys = table, columns, keys
        self.named: dict[str, list[str]] = {}
        self.more: list[str] = []
        self.geography = next((c.looks_like for c in columns if c.looks_like in GEOGRAPHIES), None)

    def block(self) -> str:
        head = ["forecasters:", "  NAME:"]
        if found := _geography_of([column.name for column in self.columns], 9):
            self.geography = found
            head.append("    simulations:  # beside the keys of the forecaster's own source")
        else:
            self._race()
            if self._results():
                head = ["results:"]
            else:
                self._forecasts()
            self._filters()
        lines = [f"{key}: {_yaml(value)}" for key, value in self.keys.items()]
        pairs = [
            f"{key}: [{', '.join(map(_yaml, names))}]" if names[1:] else f"{key}: {_yaml(names[0])}"
            for key, names in self.named.items()
        ]
        lines += [f"columns: {{{', '.join(pairs)}}}"] if pairs else []
        top = [f"geography: {self.geography}"] if self.geography else []
        return "\n".join([*top, *head, *("  " * len(head) + line for line in lines + self.more)])

    def _find(self, pattern: str, *kinds: str) -> list[str]:
        return [c.name for c in self.columns if c.looks_like in kinds and _named(c.name, pattern)]

    def _name(self, key: str, found: list[str]) -> bool:
        if found:
            self.named[key] = found[:1]
        return bool(found)

    def _varies(self, name: str) -> bool:
        return len(self.table.coded(name).values) > 1

    def _race(self) -> None:
        if self._name("race", self._find("", *GEOGRAPHIES)):
            self.named["race"] += filter(self._varies, self._find("^district$", *_ANY))
            for name in filter(self._varies, self._find("^(class|special)$", *_ANY)):
                self.more.append(f"# If a state has two races, add {_yaml(name)} to `race`.")
        elif not self._name("race", self._find(_RACE, "text", *_NUMBERS)):
            folder, slash, file = self.keys["file"].rpartition("/")
            start = re.split(r"[_.]", file)[0]
            if found := _geography_of([start], 0):
                self.geography = found
                self.keys["file"] = folder + slash + file.replace(start, RACE, 1)
            else:
                self.more.append("# No column names the race: add one, or write {race} in `file`.")

    def _whose(self) -> list[str]:
        """The column that names the candidate, where a race has a row for each."""
        for pattern in ("^(candidate|contract)(.?name)?$", "^party(.?name)?$"):
            if found := self._find(pattern, "text"):
                return found
        if "race" not in self.named:
            return []
        race = self.table.coded(self.named["race"][0])
        texts = {
            n: len(combine([race, self.table.coded(n)])[0])
            for n in self._find(f"^(?!.*({_SPLITS}))", "text")
        }
        most = max(texts, key=texts.__getitem__, default="")
        return [most] if texts.get(most, 0) >= 2 * len(race.values) else []

    def _results(self) -> bool:
        if self._find(_CHANCE, *_PROPORTIONS) or self._find("rating", "text"):
            return False
        if self._name("winner", self._find("^winner", "text")):
            return True
        whose = self._whose()
        votes = [name for name in self._find(_VOTES, *_NUMBERS) if not _named(name, "total")]
        if whose and (won := self._find("won|win|elected", "yes or no")):
            self.named |= {"candidate": whose[:1], "won": won[:1]}
        elif whose and votes:
            self.named |= {"candidate": whose[:1], "votes": votes[:1]}
            self.more.append("# add_up: [COLUMN]  # if a candidate has party lines or counties")
        elif counts := self._counts():
            self.more.append("votes:  # a column for everyone who might have won")
            self._per_candidate(counts)
        else:
            return False
        return True

    def _counts(self) -> list[str]:
        """The two largest columns that might be votes, in a file with no probabilities."""
        sums = {
            name: np.nansum(read_amounts(self.table, name, None, Problems(), whole=True))
            for name in self._find("^(?!.*total)", "number")
        }
        if len(sums) < 2 or self._find("", "0 to 1"):
            return []
        other = self._adding_up([]) or self._odds_columns([])
        return [] if other else sorted(sums, key=lambda name: -sums[name])[:2]

    def _forecasts(self) -> None:
        self._time()
        chances = self._find(_CHANCE, *_PROPORTIONS)
        if not chances and self._name("rating", self._find("rating", "text")):
            self.more.append("kind: ratings")
            return
        whose = self._whose()
        if self._odds(whose):
            return
        wide = self._adding_up(chances)
        if chances and whose and (not wide or _named(whose[0], "candidate|contract")):
            chances = [name for name in chances if _named(name, "close|last")] or chances
            self.named |= {"candidate": whose[:1], "probability": chances[:1]}
            self._name("party", [n for n in self._find("^party$", "text") if n != whose[0]])
        else:
            fallback = chances or self._find("", "0 to 1") or self._find("", "0 to 100")
            chances = wide or fallback[:1]
            self.more.append("probabilities:  # each candidate's name, then their column")
            self._per_candidate(chances or ["COLUMN"])
            if len(chances) == 1:
                self.more.append("# List two `candidates`, and the other one gets the rest.")
        if set(chances) & set(self._find("", "0 to 100")):
            self.more.append("unit: percent")
        if chances and _named(chances[0], "price"):
            self.more.append("kind: market")

    def _odds(self, whose: list[str]) -> bool:
        """A column of them in a long file, or neighbouring columns in a wide one."""
        found = self._odds_columns(whose)
        if len(found) == 1:
            self.named |= {"candidate": whose[:1], "probability": found}
        elif found:
            self.more.append("probabilities:  # each candidate's name, then their column")
            self._per_candidate(found)
        self.more += ["unit: decimal_odds", "kind: market"] if found else []
        return bool(found)

    def _odds_columns(self, whose: list[str]) -> list[str]:
        table, keys = self.table, [*self.named.get("race", ()), *self.named.get("time", ())]
        names = [name for name in self._find("", *_NUMBERS) if name not in keys][:50]
        cells = [read_cells(table, name, "decimal_odds", Problems()).bare for name in names]
        if self._find(_CHANCE, "0 to 1") or not np.nansum(np.mod(cells, 1)):
            return []
        rows = np.arange(len(table))
        forecast = numbered(np.zeros_like(rows), *(table.coded(key).codes for key in keys))
        for start in range(len(names)):
            for end in range(min(len(names), start + 12), start, -1):
                written = np.column_stack(cells[start:end])
                row, _ = np.nonzero(given := ~np.isnan(written))
                lone = end == start + 1
                if (whose or not lone) and are_odds(written[given], forecast[row] if lone else row):
                    return names[start:end]
        return []

    def _per_candidate(self, columns: list[str]) -> None:
        pairs = zip(_own_parts(columns), columns, strict=True)
        self.more += [f"  {_yaml(candidate)}: {_yaml(name)}" for candidate, name in pairs]

    def _adding_up(self, chances: list[str]) -> list[str]:
        """The first neighbouring columns that add up to about 1 or 100 in most rows."""
        names = [name for name in self._find("", *_PROPORTIONS) if name in chances or not chances]
        names = [name for name in names if name not in self.named.get("race", ())][:50]
        cells = [
            np.nan_to_num(read_cells(self.table, name, "percent", Problems()).values)
            for name in names
        ]
        for start in range(len(names)):
            sums = np.cumsum(cells[start : start + 12], axis=0)
            for whole in (0.01, 1):
                miss = np.abs(sums / whole - 1)
                fits = np.flatnonzero(np.median(miss, axis=1) < 0.03)
                if len(fits := fits[fits > 0]):
                    end = fits[0] + 1
                    # Minor candidates may follow, and matter in only a few races.
                    while end < len(miss) and np.median(miss[end]) < 0.03:
                        end += 1
                    return names[start : start + end]
        return []

    def _time(self) -> None:
        times = [name for name in self._find("", "time") if not _named(name, "election")]
        if self._name("time", times):
            both = {text: parse_moment(text) for text in self.table.coded(times[0]).values if text}
            doubtful = [value for value, (a, b) in both.items() if a != b]
            if doubtful and all(map(all, both.values())):
                self.more += [f"# {line}  # choose one" for line in time_formats(doubtful[0])]

    def _filters(self) -> None:
        used = {name for names in self.named.values() for name in names}
        tests = []
        for name, kind, distinct, samples in self.columns:
            splits = _named(name, _SPLITS) and kind in ("text", *_NUMBERS) and distinct <= 30
            few = distinct <= 4 and "votes" in self.named and not _named(name, "party")
            if distinct > 1 and (splits or few) and name not in used:
                others = ", ".join(map(_yaml, samples[1:])) + ", ..." * (distinct > len(samples))
                tests.append(f"#   {_yaml(name)}: {_yaml(samples[0])}  # or {others}")
        self.more += ["# where:  # keep the tests that you need", *tests] if tests else []
