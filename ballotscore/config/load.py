"""Read a config, apply its defaults, and report its faults by line."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import Any, Generic, TypeVar
from zoneinfo import ZoneInfo

from pydantic import ValidationError

from ballotscore import limits
from ballotscore.config.document import Document, KeyPath, parse_document
from ballotscore.config.models import (
    ElectionSpec,
    File,
    Forecasts,
    Model,
    Results,
    Shares,
    TotalForecast,
)
from ballotscore.errors import InputError, Problem, Problems, quoted, suggest
from ballotscore.files import Files, decode
from ballotscore.text.dates import end_of, instant

S = TypeVar("S", bound=File, covariant=True)
F = TypeVar("F", bound=File)
M = TypeVar("M", bound=Model)
_WHOLE_ELECTION = {"total", "inherit", "kind", "ranked", "color", "credit", "link", "note"}
"""A forecaster with `total`, and no keys but these, forecasts no single race."""


@dataclass(frozen=True)
class Entry(Generic[S]):
    """A source with its defaults applied, which knows where each of its keys was written."""

    spec: S
    document: Document
    paths: tuple[KeyPath, ...]
    """Where the source stands, then what it inherits from."""

    def place(self, *key: str | int) -> str:
        written = (path + key for path in self.paths if path + key in self.document.lines)
        return self.document.place(*next(written, self.paths[0] + key))

    def place_of(self, column: str) -> str:
        """Where the source names a column."""
        for above in self.paths:
            for path in self.document.lines:
                below = path[len(above) :] if path[: len(above)] == above else ()
                if below == ("where", column) or (below and self.document.at(path) == column):
                    return self.document.place(*path)
        return self.place()


@dataclass(frozen=True)
class Config:
    name: str
    spec: ElectionSpec
    document: Document
    written_as: Mapping[str, str] = field(default_factory=dict)
    """The entry behind each forecaster who came from `columns.forecaster`."""

    def path(self, forecaster: str) -> KeyPath:
        return "forecasters", self.written_as.get(forecaster, forecaster)

    def place(self, *path: str | int) -> str:
        return self.document.place(*path)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.spec.time_zone)

    @property
    def cutoff(self) -> int:
        return self.instant(self.spec.as_of or self.spec.date - timedelta(days=1))

    def instant(self, moment: date) -> int:
        if isinstance(moment, datetime):
            return instant(moment, self.zone)
        return end_of(moment, self.zone)

    def entry(self, spec: F, *path: str | int) -> Entry[F]:
        return Entry(spec, self.document, (path,))

    def entries(self, specs: list[F], *path: str | int) -> list[Entry[F]]:
        """Of a key that takes one entry or a list."""
        return [self.entry(spec, *self.item(index, *path)) for index, spec in enumerate(specs)]

    def item(self, index: int, *path: str | int) -> KeyPath:
        return (*path, index) if (*path, index) in self.document.lines else path

    def results(self) -> list[Entry[Results]]:
        return self.entries(self.spec.results, "results")

    def totals(self, forecaster: str) -> list[Entry[TotalForecast]]:
        own = self.spec.forecasters[forecaster]
        return self.entries(own.total, *self.path(forecaster), "total")

    def described(self, forecaster: str) -> Forecasts:
        """Its own keys over the defaults."""
        own = self.spec.forecasters[forecaster]
        return _inherit(self.spec.defaults if own.inherit else Forecasts(), own)

    def sources(self, forecaster: str) -> list[Entry[Forecasts]]:
        """The sources of its forecasts of single races."""
        own, spec = self.spec.forecasters[forecaster], self.described(forecaster)
        paths: tuple[KeyPath, ...] = (self.path(forecaster), ("defaults",))[: 1 + own.inherit]
        entries = [
            Entry(_inherit(spec, source), self.document, ((*paths[0], "sources", i), *paths))
            for i, source in enumerate(own.sources)
        ] or [Entry(spec, self.document, paths)]
        if own.total and own.model_fields_set <= _WHOLE_ELECTION:
            return []
        apart = {id(s): self._apart(e, s) for e in entries for s in e.spec.shares if s.file}
        if own.total or own.simulations or apart:
            entries = [each for each in entries if each.spec.file or own.sources]
        return [*map(_without_other_files, entries), *apart.values()]

    def _apart(self, entry: Entry[Forecasts], shares: Shares) -> Entry[Forecasts]:
        """Shares in a file of their own start from their source's keys, but for its layout."""
        layout = dict.fromkeys(["probability", "bid", "ask", "rating", "pick"])
        reset = dict.fromkeys(
            ["url", "sha256", "member", "sheet", "records", "table", "encoding", "note"]
        )
        reset |= {"probabilities": {}, "ratings": {}, "rest": None, "kind": "model"}
        columns = entry.spec.columns.model_copy(update=layout)
        spec = _inherit(entry.spec.model_copy(update=reset | {"columns": columns}), shares)
        index = entry.spec.shares.index(shares)
        above = next(path for path in entry.paths if (*path, "shares") in self.document.lines)
        paths = (self.item(index, *above, "shares"), *entry.paths)
        return Entry(spec.model_copy(update={"shares": [shares]}), self.document, paths)


def _without_other_files(entry: Entry[Forecasts]) -> Entry[Forecasts]:
    shares = [each for each in entry.spec.shares if not each.file]
    return replace(entry, spec=entry.spec.model_copy(update={"shares": shares}))


def _inherit(base: M, own: Model) -> M:
    """`own` on top of `base`. Mappings merge, and a key written with no value is removed."""
    changes = {}
    for key in own.model_fields_set & type(base).model_fields.keys():
        old, new = getattr(base, key), getattr(own, key)
        if isinstance(old, Model):
            new = _inherit(old, new)
        elif isinstance(old, dict):
            new = old | new
        changes[key] = new
    if isinstance(own, Forecasts):
        # A source's own layout, wide or long, replaces the one that it would inherit.
        columns, emptied = own.columns, "probabilities" in changes and not own.probabilities
        long = columns.probability or columns.bid or columns.rating
        if columns.race and not own.race:
            changes["race"] = None
        if long or columns.pick or emptied:
            changes["probabilities"] = own.probabilities
        if (own.probabilities or columns.pick) and not long and isinstance(base, Forecasts):
            gone = dict.fromkeys(["candidate", "party", "probability", "bid", "ask"])
            changes["columns"] = _inherit(base.columns.model_copy(update=gone), columns)
    return base.model_copy(update=changes)


def load_config(files: Files, name: str, path: str) -> Config:
    return config_from(name, path, decode(files.read(path, limits.CONFIG_BYTES)))


def config_from(name: str, path: str, text: str) -> Config:
    problems = Problems()
    document = parse_document(path, text, problems)
    try:
        spec = ElectionSpec.model_validate(document.value)
    except ValidationError as error:
        faults = [_explain(document, fault) for fault in error.errors()]
        raise InputError(problems.found + faults) from None
    problems.raise_any()
    return Config(name, spec, document)


_EXPECTED = {
    "dict_type": "Write `key: value` pairs here, with a space after each colon.",
    "model_type": "Write `key: value` pairs here, with a space after each colon.",
    "list_type": "Write a list here, as [a, b].",
    "tuple_type": "Write two numbers here, as [0.1, 0.9].",
    "string_type": "Write one value here, in quotes if it holds any of : # { } [ ].",
    "float_parsing": "Write a number, with a point as the decimal mark.",
    "int_parsing": "Write a whole number.",
    "too_long": "Write two numbers here, with a point as the decimal mark, as [0.1, 0.9].",
    "bool_parsing": "Write true or false.",
    "less_than_equal": "Write a chance of 1 or less, as 0.64 or 64%.",
    "too_short": "Give at least one entry.",
}


def _explain(document: Document, fault: Mapping[str, Any]) -> Problem:
    # Steps that the models add, such as the index in a list of one, are not in the file.
    path: KeyPath = ()
    for step in fault["loc"]:
        if (*path, step) in document.lines:
            path = (*path, step)
    place, found, kind = document.place(*path), fault["input"], fault["type"]
    key = ".".join(map(str, path)) or "the config"
    if kind == "extra_forbidden":
        return Problem(place, f"{quoted(fault['loc'][-1])} is not a key here.", found)
    if kind == "missing":
        missing = fault["loc"][-1]
        if path[-1:] == (missing,):
            return Problem(place, f"{key} is empty.", "Write its value after the colon.")
        what = f"`{missing}`" if isinstance(missing, str) else "a second value"
        return Problem(place, f"{key} lacks {what}.", f"Add {what}.")
    remedy = _EXPECTED.get(kind) or fault["msg"].removeprefix("Value error, ").rstrip(".") + "."
    if kind == "literal_error":
        remedy = suggest(str(found), re.findall("'(.*?)'", fault["ctx"]["expected"])) + remedy
    if fault["loc"][-1:] in (("url",), ("link",)):
        found = re.sub(r"(?<![^/])[^/]*@", "", str(found))
    shown = {dict: "this mapping", list: "this list", type(None): "empty"}.get(type(found))
    remedy = remedy.replace("Input should", "It should")
    return Problem(place, f"{key} cannot be {shown or quoted(found)}.", remedy)
