"""A first look at a file: its columns, and a config block to start from."""

import json
import re
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ballotscore.config.models import Source
from ballotscore.errors import Problems
from ballotscore.files import Files
from ballotscore.moments import readings
from ballotscore.names import plain
from ballotscore.sources.library import Library
from ballotscore.sources.numbers import read_proportions
from ballotscore.sources.table import Origin, Table
from ballotscore.sources.times import time_formats
from ballotscore.sources.us_states import find_place

_ROWS = 20_000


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
    grid, member = Library(files).grid(path, spec, ())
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
    return Inspection(len(whole), header, columns, _block(table, columns, keys))


def _looks_like(table: Table, name: str, values: list[str]) -> str:
    if not values:
        return "empty"
    some = values[:: len(values) // 200 + 1]
    if {plain(value) for value in values} <= {"0", "1", "true", "false"}:
        return "yes or no"
    if all(any(readings(v)) for v in some) and (not some[0].isdigit() or _named(name, "time|date")):
        return "time"
    if np.mean([not value.isdigit() and bool(find_place(value)) for value in some]) > 0.8:
        return "US race"
    for unit, kind in (("fraction", "0 to 1"), ("percent", "0 to 100")):
        problems = Problems()
        read_proportions(table, name, unit, problems, stands_for={"<1%": 0, ">99%": 1})
        if not problems.found:
            return kind
    with suppress(ValueError):
        [float(re.sub(r"[,. ]", "", value)) for value in some if value != "NA"]
        return "number"
    return "text"


def _named(name: str, pattern: str) -> bool:
    return bool(re.search(pattern, plain(name)))


def _yaml(text: str) -> str:
    bare = re.fullmatch(r"\w[\w ./()-]*", text) and text != "null"
    return text if bare else json.dumps(text, ensure_ascii=False)


def _block(table: Table, columns: list[Column], keys: dict[str, str]) -> str:
    def find(pattern: str, *kinds: str) -> list[Column]:
        return [c for c in columns if c.looks_like in kinds and _named(c.name, pattern)]

    def first(key: str, found: list[Column]) -> dict[str, str]:
        return {key: found[0].name} if found else {}

    words = ("text", "US race")
    races = find("", "US race") or find(
        "race|state|seat|district|constituenc|region|wkr|nummer", "text", "number", "0 to 100"
    )
    who = first("candidate", find("^(candidate|contract|party)(.?name)?$", *words))
    chances = find("prob|win|price|chance|^p(_|$)", "0 to 1", "0 to 100")
    won = first("winner", find("^winner", *words)) or (
        who
        and not chances
        and (first("won", find("won|win", "yes or no")) or first("votes", find("votes", "number")))
    )
    named = first("race", races)
    lines = [f"{key}: {_yaml(value)}" for key, value in keys.items()]
    more = [] if races else ["# No column names the race: add one, or write {race} in `file`."]
    if won:
        named |= won if "winner" in won else who | won
    else:
        named |= first("time", find("", "time"))
        chances = chances or find("", "0 to 1")
        if who and chances:
            closing = [each for each in chances if _named(each.name, "close|last")]
            named |= who | first("probability", closing or chances)
        else:
            more.append("probabilities:  # put each candidate's name before their column")
            names = [_yaml(each.name) for each in chances[:6]] or ["COLUMN"]
            more += [f"  CANDIDATE {n}: {name}" for n, name in enumerate(names, 1)]
        if chances and chances[0].looks_like == "0 to 100":
            more.append("unit: percent")
        if "time" in named:
            values = table.coded(named["time"]).values
            if all(all(readings(v)) for v in values if v) and (
                doubtful := [v for v in values if len(set(readings(v))) > 1]
            ):
                more.append(f"# Choose one: {' or '.join(time_formats(doubtful[0]))}")
    lines.append(f"columns: {{{', '.join(f'{k}: {_yaml(v)}' for k, v in named.items())}}}")
    for column in find("forecaster|model|version|office|branch|stage|year|cycle", *words, "number"):
        if 1 < column.distinct <= 30:
            more.append(f"# where: {{{_yaml(column.name)}: {_yaml(column.samples[0])}}}")
    head = ["results:"] if won else ["forecasters:", "  NAME:"]
    top = ["geography: us-states"] if find("", "US race") else []
    return "\n".join([*top, *head, *("  " * len(head) + line for line in lines + more)])
