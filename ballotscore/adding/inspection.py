"""A first look at a file: its columns, and the block that `add` would start from."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ballotscore.adding.adding import know
from ballotscore.adding.choices import Block, Choices, merged
from ballotscore.adding.forecast import forecast_block
from ballotscore.adding.known import Known
from ballotscore.adding.picks import FORECAST
from ballotscore.adding.race_finder import find_race
from ballotscore.adding.results import geography_of, race_columns, results_config
from ballotscore.adding.sample import Sample, samples, says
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
    return max((each.when.year for pair in times for each in pair if each), default=None)


def _block(parts: list[Sample], known: Known | None, keys: Block, choices: Choices) -> Block:
    """Results, unless some column holds chances or ratings, or calls itself a forecast."""
    top: Block = {}
    with suppress(InputError):
        if not known:
            known = _stranger(parts, choices)
            top = {"geography": known.config.spec.geography} if known.config.spec.geography else {}
        block = forecast_block(parts, known, "NAME", choices)
        pick = block.get("columns", {}).get("pick", "")
        counted = any(says(name, "votes") for name in parts[0].names)
        if (
            "total" not in block
            and not (
                pick and "shares" not in block and not says(pick, FORECAST.replace("|winner", ""))
            )
            and not (counted and "shares" in block)
        ):
            inner = (
                {"simulations": merged(keys, block["simulations"])}
                if "simulations" in block
                else None
            )
            return top | {"forecasters": {"NAME": inner or merged(keys, block)}}
    found = results_config(parts, choices)
    return found | {"results": merged(keys, found["results"])}


def _stranger(parts: list[Sample], choices: Choices) -> Known:
    """An election that has the file's own races, and no results."""
    sample = max(parts, key=lambda each: bool(each.having("text")))
    geography = geography_of(sample.names) or geography_of(
        [
            origin.public.rpartition("/")[2].split("_")[0].split(".")[0]
            for origin in sample.table.origins
        ]
        * 2
    )
    if geography:
        written = list(geography.grid)
    else:
        names, geography = race_columns(sample, Choices(choices.place, {}, lambda *_: 0))
        written = [
            "-".join(filter(None, each))
            for each in combine([sample.table.coded(x) for x in names])[0]
        ]
    day = date(_year(parts) or 2100, 12, 31)
    text = f"{{title: x, date: {day}, results: {{file: x}}, geography: {geography.name if geography else ''}}}"
    config = config_from("this file", choices.place, text)
    spelling = Spelling(config)
    written = list({spelling.key(x): x for x in written if x}.values())
    return Known(config, Races(spelling, [Race(x, x, None) for x in written], written))
