"""One entry of a forecaster's `total`: typed figures, a series, a distribution or draws."""

import math
from collections import defaultdict
from dataclasses import replace

import numpy as np

from ballotscore.config import models
from ballotscore.config.load import Config, Entry
from ballotscore.election import Distribution, Floats, TotalForecast
from ballotscore.errors import Problems, listed, quoted, refuse
from ballotscore.sources import units
from ballotscore.sources.candidates import Candidates
from ballotscore.sources.forecasts import LATE
from ballotscore.sources.hindsight import date_rows
from ballotscore.sources.times import issued_at
from ballotscore.tabular.numbers import read_amounts, read_cells
from ballotscore.tabular.reader import Account, TableReader
from ballotscore.tabular.table import Table
from ballotscore.text.dates import parse_moment

_STATED = ("control", "estimate", "low", "high")
_CHANCES = ("control", "probability")
TOLERANCE = 0.03
_GROUPS, _UNLIKE = 1_000, 15
"""The most groups of draws looked for, and the ratio of variances that chance would not give."""


def read_total(
    reader: TableReader,
    config: Config,
    entry: Entry[models.TotalForecast],
    account: Account,
    candidates: Candidates,
) -> list[TotalForecast]:
    """The last forecast by the cut-off, for each party that it names."""
    spec = entry.spec
    whose = candidates.resolve(spec.candidate) if spec.candidate else "".join(candidates.listed[:1])
    if not (whose or spec.columns.candidate or spec.estimate.keys() - {""}) or (
        not whose and spec.control is not None
    ):
        remedy = "List `candidates`, or give this entry a `candidate`."
        raise refuse(entry.place(), "it is not said whose total this is.", remedy)
    if spec.file:
        return _from_file(reader, config, entry, account, candidates, whose)
    account.describe(spec)
    account.read = account.kept = 1
    issued = issued_at(spec.issued, spec, config) if spec.issued else None
    if issued is not None and issued > config.cutoff:
        account.leave_out(LATE, 1)
        return []
    account.dates = [issued] if issued is not None else []
    blank = TotalForecast(account.owner, whose, issued, entry.place())
    interval = _interval(spec.low, spec.high, spec.level, entry.place("low"))
    own = replace(blank, control=spec.control, estimate=spec.estimate.get(""), interval=interval)
    names = candidates.resolve_columns(filter(None, spec.estimate), entry.place("estimate"))
    parties = zip(names, spec.estimate.values(), strict=False)
    return [own] * (own != blank) + [replace(blank, candidate=n, estimate=x) for n, x in parties]


def _interval(
    low: float | None, high: float | None, level: float | None, place: str
) -> tuple[float, float, float] | None:
    if low is None or high is None or level is None:
        return None
    if low > high:
        message = f"the interval's low end, {low:g}, lies above its high end, {high:g}."
        raise refuse(place, message, "Swap `low` and `high`.")
    return low, high, level


def _from_file(
    reader: TableReader,
    config: Config,
    entry: Entry[models.TotalForecast],
    account: Account,
    candidates: Candidates,
    whose: str,
) -> list[TotalForecast]:
    spec, problems = entry.spec, Problems()
    columns: dict[str, str] = spec.columns.model_dump(exclude_none=True)
    names: list[str | None] = list(columns.values())
    table = reader.rows(entry, names, account, problems, keys=[spec.columns.candidate])
    times, real = date_rows(table, names, spec.columns.time, spec, config, account, problems)
    numbers = _numbers(table, columns, spec, problems)
    parties = table.texts(spec.columns.candidate)
    if spec.columns.candidate:
        remedy = "Fill it in, or leave the row out with `where`."
        nameless = np.array([not name for name in parties])
        table.complain(nameless, lambda row: ("this row names no party.", remedy), problems)
    problems.raise_any()
    account.leave_out(LATE, int((real & (times > config.cutoff)).sum()))
    usable = real & (times <= config.cutoff)
    filled = usable & ~np.isnan(list(numbers.values())).all(axis=0)
    if not filled.any():
        if usable.any():
            raise refuse(table.place(0), "no row has a figure of the total.", "Check `columns`.")
        return []
    dated, last = bool(spec.columns.time or spec.issued), int(times[filled].max())
    account.dates = [int(times[filled].min()), last] * dated
    groups: dict[str, list[int]] = defaultdict(list)
    for row in np.flatnonzero(filled).tolist():
        groups[candidates.resolve(parties[row]) if parties[row] else whose].append(row)
    found = []
    for name, every in groups.items():
        if not (rows := [row for row in every if times[row] == last]):
            account.asides.append(f"{quoted(name)} is not in its last forecast, and is not scored.")
            continue
        made = TotalForecast(account.owner, name, None, "")

        def dating(rows: list[int], made: TotalForecast = made) -> TotalForecast:
            issued = times.item(rows[0]) if dated else None
            return replace(made, issued=issued, origin=table.places(_ends(rows), public=True))

        if "draw" in numbers and "draws" not in spec.confirm:
            _check_one_set(table.take(np.array(rows)), names, numbers["draw"][rows])
        if "draw" in numbers or "value" in numbers:
            found.append(replace(dating(rows), distribution=_distribution(table, rows, numbers)))
            continue
        # A figure that the last row leaves empty stands as it was last given.
        given = ([times[r] for r in every if not np.isnan(each[r])] for each in numbers.values())
        for instant in sorted({max(each) for each in given if each}):
            then = [row for row in every if times[row] == instant]
            found.append(_stated(dating(then), table, then, numbers, spec.level))
        if "control" in numbers and spec.columns.time:
            series = {times.item(row): numbers["control"].item(row) for row in every}
            known = sorted((instant, p) for instant, p in series.items() if not math.isnan(p))
            found[-1] = replace(found[-1], series=known)
    return found


def _check_one_set(table: Table, named: list[str | None], draws: Floats) -> None:
    """Runs of several days, models or parties come in groups of one size, and differ on average."""
    others = table.unnamed(named, bool)
    for column in others.columns:
        values, codes = others.coded(column)
        sizes = np.bincount(codes)
        even = sizes.min() == sizes.max() or all(any(parse_moment(v)) for v in values[:3])
        if not (1 < len(values) <= min(len(draws) / 2, _GROUPS) and even):
            continue
        means = np.bincount(codes, draws) / sizes
        within = np.sum((draws - means[codes]) ** 2) / (len(draws) - len(values))
        if sizes @ (means - draws.mean()) ** 2 / (len(values) - 1) > _UNLIKE * within:
            raise refuse(
                table.place(0),
                f"these draws differ by {quoted(column)}, which holds {listed(values, 4)}.",
                "Name it as `columns.time` or `columns.candidate`, or keep one with `where`. If "
                "they are all one forecast, add `confirm: draws`.",
            )


def _ends(rows: list[int]) -> list[int]:
    """Thousands of draws among other rows would make an origin as long as the file."""
    return rows if rows[-1] - rows[0] == len(rows) - 1 else sorted({rows[0], rows[-1]})


def _numbers(
    table: Table, columns: dict[str, str], spec: models.TotalForecast, problems: Problems
) -> dict[str, Floats]:
    found = {}
    for key, column in columns.items():
        if key in _CHANCES:
            cells = {column: read_cells(table, column, spec.unit, problems)}
            # A wide distribution in percent has no chance above 1, and its sum settles the unit.
            if key == "control" and "unit" not in spec.confirm:
                units.check_hundredths(table, cells, spec.unit, problems)
            if "unit" not in spec.model_fields_set:
                units.check_signs(table, cells, problems)
            found[key] = cells[column].values
        elif key not in ("time", "candidate", "forecaster"):
            found[key] = read_amounts(table, column, spec.decimal, problems)
            message = f"{quoted(column)} holds a total below 0."
            remedy = "Name the column with the total itself, and not a gain or a majority."
            table.complain(found[key] < 0, lambda row: (message, remedy), problems)  # noqa: B023
    return found


def _stated(
    made: TotalForecast,
    table: Table,
    rows: list[int],
    numbers: dict[str, Floats],
    level: float | None,
) -> TotalForecast:
    def figures(row: int) -> list[float | None]:
        cells = (numbers[key].item(row) if key in numbers else math.nan for key in _STATED)
        return [None if math.isnan(cell) else cell for cell in cells]

    for row in rows:
        if figures(row) != figures(rows[0]):
            raise refuse(
                table.place(row),
                f"{quoted(made.candidate)} already has a different total at "
                f"{table.place(rows[0])}. They differ in {table.differences(rows[0], row)}.",
                "Keep one with `where`, or tell them apart with `columns.time` or "
                "`columns.candidate`. For simulations, name the column as `draw`.",
            )
    control, estimate, low, high = figures(rows[0])
    interval = _interval(low, high, level, table.place(rows[0]))
    return replace(made, control=control, estimate=estimate, interval=interval)


def _distribution(table: Table, rows: list[int], numbers: dict[str, Floats]) -> Distribution:
    if "draw" in numbers:
        return Distribution.of(numbers["draw"][rows])
    values, chances = numbers["value"][rows], numbers["probability"][rows]
    if len(empty := np.flatnonzero(np.isnan(values + chances))):
        message = "this row has a total without a chance, or a chance without a total."
        raise refuse(table.place(rows[empty[0]]), message, "Fill it in, or remove the row.")
    order = np.argsort(values, kind="stable")
    if len(again := np.flatnonzero(np.diff(values[order]) == 0)):
        first, second = (rows[index] for index in order[again[0] : again[0] + 2])
        raise refuse(
            table.place(second),
            f"the total {numbers['value'][first]:g} is also at {table.place(first)}.",
            "Keep one distribution with `where`, or name `columns.time` or `columns.candidate`.",
        )
    if abs((whole := chances.sum()) - 1) > TOLERANCE:
        remedy = "Check the `unit`, and that the column is not cumulative."
        raise refuse(table.place(rows[0]), f"the distribution sums to {whole:.6g}.", remedy)
    order = order[chances[order] > 0]
    return Distribution(values[order], chances[order] / whole)
