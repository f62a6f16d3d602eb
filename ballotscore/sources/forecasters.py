"""`columns.forecaster`: one entry of the config becomes a forecaster for each name in a file."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from ballotscore import limits
from ballotscore.config.load import Config, Entry
from ballotscore.config.models import Condition, Forecaster, Forecasts, TotalForecast
from ballotscore.errors import Problems, quoted, refuse
from ballotscore.tabular.reader import Account, TableReader
from ballotscore.text.names import fold, natural

S = TypeVar("S", Forecasts, TotalForecast)
Names = dict[str, str]
"""Each name as it is first spelled, by its folded form."""


def split_forecasters(reader: TableReader, config: Config) -> Config:
    found: dict[str, Forecaster] = {}
    owners, written_as = {fold(name): name for name in config.spec.forecasters}, {}
    for entry, own in config.spec.forecasters.items():
        if (members := _members(reader, config, entry)) is None:
            found[entry] = own
            continue
        for name, member in members.items():
            if (owner := owners.setdefault(fold(name), entry)) != entry:
                raise refuse(
                    config.place("forecasters", entry),
                    f"this entry's file names {quoted(name)}, and so does "
                    f"{config.place('forecasters', owner)}.",
                    f"Leave it out here, as `where: {{COLUMN: {{not: {name}}}}}`, or rename it "
                    "with `read_as`.",
                )
            found[name], written_as[name] = member, entry
    if len(found) > limits.FORECASTERS:
        message = f"there are {len(found):,} forecasters, and the limit is {limits.FORECASTERS:,}."
        remedy = "Check `columns.forecaster`, or keep fewer with `where`."
        raise refuse(config.place("forecasters"), message, remedy)
    spec = config.spec.model_copy(update={"forecasters": found})
    return replace(config, spec=spec, written_as=written_as)


def _members(reader: TableReader, config: Config, entry: str) -> dict[str, Forecaster] | None:
    own, sources, totals = (
        config.spec.forecasters[entry],
        config.sources(entry),
        config.totals(entry),
    )
    split = [each.spec.columns.forecaster for each in sources]
    split += [each.spec.columns.forecaster for each in totals]
    if not any(split):
        return None
    if not all(split) or own.simulations:
        message = "only some of this entry's sources say which forecaster a row is by."
        remedy = "Name `columns.forecaster` in each, or give the others an entry of their own."
        raise refuse(config.place("forecasters", entry), message, remedy)
    of_races, of_totals = ([_names(reader, each) for each in kind] for kind in (sources, totals))
    names = {key: name for each in [*of_races, *of_totals][::-1] for key, name in each.items()}
    members = {}
    for key in sorted(names, key=natural):
        member = Forecaster.model_construct(total=_rows_of(key, own.total, totals, of_totals))
        if any(key in each for each in of_races):
            parts = _rows_of(key, own.sources, sources, of_races)
            where = own.where if parts else _rows_of(key, [own], sources, of_races)[0].where
            member = own.model_copy(
                update={"total": member.total, "sources": parts, "where": where}
            )
        members[names[key]] = member
    return members


def _names(reader: TableReader, entry: Entry[Forecasts] | Entry[TotalForecast]) -> Names:
    column, problems = entry.spec.columns.forecaster or "", Problems()
    others = [each for each in entry.spec.columns.model_dump().values() if isinstance(each, str)]
    if isinstance(entry.spec, Forecasts):
        others += entry.spec.columns.race or []
    table = reader.rows(entry, others, Account("", ""), problems, keys=others)
    values, codes = table.coded(column)
    if "" in values:
        fault = "this row names no forecaster.", "Fill it in, or leave the row out with `where`."
        table.complain(codes == values.index(""), lambda _: fault, problems)
    problems.raise_any()
    return {fold(name): name for name in reversed(values)}


def _rows_of(
    key: str, specs: Sequence[S], entries: Sequence[Entry[S]], names: list[Names]
) -> list[S]:
    """Those of `specs` that have this forecaster, each kept to its rows."""
    return [
        spec.model_copy(update={"where": spec.where | {entry.spec.columns.forecaster: test}})
        for spec, entry, own in zip(specs, entries, names, strict=False)
        if key in own
        for test in [Condition.model_construct(is_=[own[key]])]
    ]
