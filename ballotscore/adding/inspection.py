"""A first look at a file: its columns, and the block that `add` would start from."""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ballotscore.adding.choices import Block, Choices, merged
from ballotscore.adding.forecast import forecast_block
from ballotscore.adding.known import Known, know
from ballotscore.adding.own_races import geography_of, own_races
from ballotscore.adding.race_finder import find_race
from ballotscore.adding.results import results_config
from ballotscore.adding.sample import Sample, samples, says
from ballotscore.adding.trying import with_settings
from ballotscore.adding.writing import as_lines
from ballotscore.config.discover import find_configs
from ballotscore.config.load import config_from, load_config
from ballotscore.election import Race
from ballotscore.errors import InputError, refuse
from ballotscore.files import Files
from ballotscore.sources.races import Races, Spelling
from ballotscore.tabular.reader import TableReader
from ballotscore.tabular.table import combine
from ballotscore.text.dates import parse_moment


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


def inspect(root: Path, path: str, options: Mapping[str, Sequence[str]]) -> Inspection:
    reader, doubts = TableReader(Files(root)), list[str]()

    def first(question: str, answers: Sequence[str]) -> int:
        doubts.append(f"# {question} Taken: {answers[0]}. Or: {'; '.join(answers[1:6])}")
        return 0

    if not (paths := reader.files.matching(path)):
        raise refuse(path, "there is no such file.", "Paths start at the project's folder.")
    parts = samples(reader, paths, Choices(path, options), None)
    parts = [replace(each, year=_year(parts)) for each in parts]
    keys = {"file": reader.files.public_name(path) if not path.startswith("..") else path}
    block: Block = {"forecasters": {"NAME": keys}}
    for known in [*_elections(reader, parts), None]:
        with suppress(InputError):
            doubts.clear()
            block = _block(parts, known, keys, Choices(path, options, first))
            break
    own = block.get("results") or block["forecasters"]["NAME"]
    own = own.get("total") or own.get("simulations") or own
    sample = next((x for x in parts if x.keys.items() <= own.items() and x.keys), parts[0])
    grid = sample.table.origins[0].grid
    header = f"{grid.unit} {grid.header_line}" if grid and grid.header_line else None
    columns = [_column(sample, name) for name in sample.names]
    return Inspection(len(sample), header, columns, "\n".join([*as_lines(block), *doubts]))


def _column(sample: Sample, name: str) -> Column:
    values = [value for value in sample.table.coded(name).values if value]
    kind: str = sample.kind(name)
    if kind == "text" and (geography := geography_of(values)):
        kind = geography.name
    elif kind == "number":
        ranges = (
            label
            for unit, label in (("fraction", "0 to 1"), ("percent", "0 to 100"))
            if sample.chances(name, unit) is not None
        )
        kind = next(ranges, kind)
    first = sample.table.columns[name].drop_nulls().unique(maintain_order=True).head(4)
    return Column(name, kind, len(values), first.to_list())


def _elections(reader: TableReader, parts: list[Sample]) -> list[Known]:
    """The newest of the project's elections that best fits the file's races, if any does."""
    found, configs = [], {}
    with suppress(InputError):
        configs = find_configs(reader.files.root)
    for name, path in configs.items():
        with suppress(InputError):
            known = know(reader, load_config(reader.files, name, path))
            matches = [find_race(each, known, Choices(path, {}, lambda *_: 0)) for each in parts]
            fit = max((each.fit for each in matches if each), default=0)
            found += [
                (known.config.spec.date.year == _year(parts), fit, known.config.spec.date, known)
            ] * (fit > 0.5)
    return [max(found, key=lambda each: each[:3])[3]] if found else []


def _year(parts: list[Sample]) -> int | None:
    times = (
        parse_moment(x)
        for part in parts
        for name in part.having("time")
        for x in part.values(name)[-50:]
    )
    years = [each.when.year for pair in times for each in pair if each]
    for part in parts:
        named = (name for name in part.having("number") if says(name, "^(year|cycle)$"))
        rows = Counter(
            x for name in named for x in part.table.texts(name) if re.fullmatch(r"\d{4}", x)
        )
        years += [int(year) for year, count in rows.items() if count > max(rows.values()) / 10]
    return max(years, default=None)


def _block(parts: list[Sample], known: Known | None, keys: Block, choices: Choices) -> Block:
    with suppress(InputError):
        aside = replace(choices)  # its answers are no use if the file holds results
        own = known or _stranger(parts, aside)
        block = forecast_block(parts, own, "NAME", aside)
        if _is_forecast(block, parts[0]):
            geography = not known and own.config.spec.geography
            top = {"geography": geography} if geography else {}
            return top | {"forecasters": {"NAME": with_settings(block, keys, choices)}}
    found = results_config(parts, choices)
    return found | {"results": merged(keys, found["results"])}


def _is_forecast(block: Block, sample: Sample) -> bool:
    """Results have shares and a winner too, but also votes, and do not call themselves picks."""
    if "shares" in block:
        return not any(says(name, "votes|anzahl") for name in sample.names)
    pick = block.get("columns", {}).get("pick")
    return "total" not in block and (not pick or says(pick, "predict|forecast|pick|project"))


def _stranger(parts: list[Sample], choices: Choices) -> Known:
    """An election that has the file's own races, and no results."""
    sample = max(parts, key=lambda each: bool(each.having("text")))
    starts = [re.split("[_.]", x.public.rpartition("/")[2])[0] for x in sample.table.origins]
    if geography := geography_of(sample.names) or geography_of(starts * 2):
        written = list(geography.grid)
    else:
        names, geography = own_races(sample, Choices(choices.place, {}, lambda *_: 0))
        labels = combine([sample.table.coded(name) for name in names])[0]
        written = ["-".join(filter(None, each)) for each in labels]
    keys = {
        "title": "Unknown",
        "date": f"{_year(parts) or 2100}-12-31",
        "results": {"file": "none"},
    }
    keys |= {"geography": geography.name} if geography else {}
    config = config_from("this file", choices.place, json.dumps(keys))
    spelling = Spelling(config)
    written = list({spelling.key(x): x for x in written if x}.values())
    return Known(config, Races(spelling, [Race(x, x, None) for x in written], written))
