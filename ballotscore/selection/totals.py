"""The election's totals, each with the forecasts of it that stand at the cut-off."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ballotscore.config import models
from ballotscore.config.load import Config, Entry
from ballotscore.election import DAY, Distribution, Election, Forecaster, Total, TotalForecast
from ballotscore.errors import Problems, listed, quoted, refuse, suggest
from ballotscore.selection.plausibility import OLDEST_DAYS, is_early
from ballotscore.sources.candidates import Candidates
from ballotscore.sources.totals import TOLERANCE, read_total
from ballotscore.tabular.reader import Account, TableReader
from ballotscore.text.dates import in_words
from ballotscore.text.names import fold


def define_totals(
    config: Config, election: Election, candidates: Candidates, ignored: list[tuple[str, str]]
) -> list[Total]:
    """Without `total`, there is one over all races if anyone forecasts it."""
    forecast = any(each.total for each in config.spec.forecasters.values())
    totals, problems = [], Problems()
    for index, spec in enumerate(config.spec.total or [models.Total()] * forecast):
        with problems.gather():
            totals.append(
                _define(spec, config, path := config.item(index, "total"), election, candidates)
            )
            lost = [race for race, office in ignored if fold(spec.office or office) == fold(office)]
            if lost and (spec.control or forecast) and not (spec.result or spec.confirm):
                raise refuse(
                    config.place(*path) if config.spec.total else config.place("ignore_races"),
                    f"`ignore_races` drops {listed(lost, 6)}, which the total would then lack.",
                    "Give the `total` its `result`. If they are no part of it, or are in `held`, "
                    "give it `confirm: held`.",
                )
    problems.raise_any()
    return totals


def _define(
    spec: models.Total,
    config: Config,
    path: tuple[str | int, ...],
    election: Election,
    candidates: Candidates,
) -> Total:
    def by_candidate(key: str) -> dict[str, float]:
        figures, place = getattr(spec, key), config.place(*path, key)
        if "" in figures and not candidates.listed:
            raise refuse(place, "it is not said whose figure this is.", "Write {PARTY: NUMBER}.")
        names = candidates.resolve_columns((n or candidates.listed[0] for n in figures), place)
        for name in names if key != "result" else ():
            _check_name(name, _parties(election), candidates, place)
        return dict(zip(names, figures.values(), strict=True))

    offices = {fold(race.office): race.office for race in election.races if race.office}
    if (office := spec.office and offices.get(fold(spec.office))) is None and spec.office:
        raise refuse(
            config.place(*path, "office"),
            f"no race in the results has the office {quoted(spec.office)}.",
            f"They have {listed(offices.values())}." if offices else "Give them `office`.",
        )
    races = np.array([office in (None, race.office) for race in election.races])
    held, control, given = map(by_candidate, ("held", "control", "result"))
    total = Total(spec.name, office, races, held, control, given, spec.note)
    for name in (name for name in given if given[name] < held.get(name, 0)):
        message = f"the result of {quoted(name)} is less than the {held[name]:g} that it held."
        raise refuse(config.place(*path, "result"), message, "Count those in `result` too.")
    size = _size(election, total)
    for name, needed in total.control.items() if not total.given else ():
        if not size / 3 <= needed <= size:
            raise refuse(
                config.place(*path, "control"),
                f"{quoted(name)} needs {needed:g} for control, and there are {size:g} in all.",
                "Check `office` and `held`, or give the real total as `result`.",
            )
    return total


def _parties(election: Election) -> set[str]:
    return {
        *election.listed,
        *(name for race in election.races for name in [race.winner, *race.votes] if name),
    }


def _check_name(name: str, known: set[str], candidates: Candidates, place: str) -> None:
    if name not in known and not candidates.is_catch_all(name):
        raise refuse(
            place,
            f"{quoted(name)} is named by neither `candidates` nor the results.",
            f"{suggest(name, sorted(known), 0.5)}List it under `candidates`, or in one's `also`.",
        )


def _size(election: Election, total: Total) -> float:
    """All that there is to win, with every party's seats that were not up."""
    return float(election.worth[total.races].sum() + sum(total.held.values()))


def with_forecasts(
    reader: TableReader,
    config: Config,
    election: Election,
    candidates: Candidates,
    accounts: list[Account],
) -> Election:
    problems, totals = Problems(), election.totals
    names = [fold(total.name or "") for total in totals]
    found: list[list[TotalForecast]] = [[] for _ in totals]
    for forecaster in election.forecasters:
        own: list[list[TotalForecast]] = [[] for _ in totals]
        for entry in config.totals(forecaster.name):
            index = names.index(fold(entry.spec.name)) if entry.spec.name else 0
            accounts.append(account := Account(forecaster.name, "total", about=totals[index].name))
            with problems.gather():
                for each in read_total(reader, config, entry, account, candidates):
                    _check(each, totals[index], entry, config, election, candidates)
                    own[index].append(each)
            if not forecaster.of_races and not (account.credit or account.link or account.note):
                account.describe(config.spec.forecasters[forecaster.name])  # it has no other source
        for total, every, given in zip(totals, found, own, strict=True):
            with problems.gather():
                every += _joined([*_simulated(election, total, forecaster), *given], config.cutoff)
    problems.raise_any()
    totals = [replace(total, forecasts=each) for total, each in zip(totals, found, strict=True)]
    parties = {each.candidate for every in found for each in every}
    return replace(
        election, totals=totals, catch_alls=sorted(filter(candidates.is_catch_all, parties))
    )


def _check(
    forecast: TotalForecast,
    total: Total,
    entry: Entry[models.TotalForecast],
    config: Config,
    election: Election,
    candidates: Candidates,
) -> None:
    name, place, issued = forecast.candidate, forecast.origin, forecast.issued
    _check_name(name, {*_parties(election), *total.given}, candidates, place)
    if forecast.control is not None and not {name, candidates.other_than(name)} & {*total.control}:
        message = f"nothing says what {quoted(name)} needs for control."
        raise refuse(place, message, f"Give the total `control: {{{name}: NUMBER}}`.")
    if issued is None and is_early(config):
        cutoff = in_words(config.cutoff, config.zone)
        message = f"this total has no date, and may be from after the cut-off ({cutoff})."
        raise refuse(entry.place(), message, "Date it with `issued` or `columns.time`.")
    old = issued is not None and issued < config.cutoff - OLDEST_DAYS * DAY
    if issued is not None and old and "dates" not in entry.spec.confirm:
        message = f"the last forecast is from {in_words(issued, config.zone)}, and is far too old."
        raise refuse(place, message, "Check the date. If it is right, add `confirm: dates`.")
    spread, interval, size = forecast.distribution, forecast.interval, _size(election, total)
    central = float(spread.values @ spread.chances) if spread else forecast.estimate
    if not total.given and (most := max(central or 0, interval[0] if interval else 0)) > size:
        raise refuse(
            place,
            f"a total of {most:g} is forecast, and the races and `held` add up to {size:g}.",
            "Give the election's `total` the seats that were not up as `held`, or its `result`.",
        )
    if central is not None and central < (held := total.held.get(name, 0)):
        message = f"a total of {central:g} is forecast for {quoted(name)}, which holds {held:g}."
        remedy = "A forecast must count the seats that were not up. If none does, remove `held`."
        raise refuse(place, message, remedy)
    if interval and central is not None and not interval[0] <= central <= interval[1]:
        message = (
            f"the estimate {central:g} is outside its interval, {interval[0]:g} to {interval[1]:g}."
        )
        raise refuse(place, message, "Check `estimate`, `low` and `high`.")


def _simulated(election: Election, total: Total, forecaster: Forecaster) -> Iterator[TotalForecast]:
    """The first candidate's total in each of the forecaster's own draws of the whole map."""
    if not (draws := forecaster.draws) or not election.listed:
        return
    first, columns = election.listed[0], total.races[draws.races]
    if draws.totals is not None and not total.office and total.given.get(first) == election.total:
        values = draws.totals
    elif columns.sum() == total.races.sum() and not total.given:
        won = (draws.winners[:, columns] == 0) @ election.worth[draws.races[columns]]
        values = won + total.held.get(first, 0)
    else:
        return
    yield TotalForecast(forecaster.name, first, None, "", distribution=Distribution.of(values))


def _joined(forecasts: list[TotalForecast], cutoff: int) -> list[TotalForecast]:
    """One for each party, with each figure from the latest entry that gives it."""

    def time(each: TotalForecast) -> int:
        return cutoff if each.issued is None else each.issued

    joined: dict[str, TotalForecast] = {}
    for new in sorted(forecasts, key=lambda each: (bool(each.origin), time(each))):
        old = joined.setdefault(new.candidate, new)
        parts = ("control", "estimate", "interval", "distribution")
        given = {part: value for part in parts if (value := getattr(new, part)) is not None}
        if old is not new and old.origin and time(old) == time(new):
            for part in given:
                if (was := getattr(old, part)) is not None and (
                    part == parts[-1] or was != given[part]
                ):
                    message = (
                        f"this total already has another {part} for that time at {old.origin}."
                    )
                    raise refuse(new.origin, message, "Keep one, or give each its `issued`.")
        if new.distribution and new.issued and old.issued and new.issued - old.issued > DAY:
            old = replace(old, control=None, estimate=None, interval=None)  # it gives them anew
        origin = "; ".join(dict.fromkeys(filter(None, [old.origin, new.origin])))
        series = sorted({*old.series, *new.series})
        issued = old.issued if new.issued is None else new.issued
        joined[new.candidate] = replace(old, **given, origin=origin, series=series, issued=issued)
    chances = [each for each in joined.values() if each.control is not None]
    if (whole := sum(each.control or 0 for each in chances)) > 1 + TOLERANCE:
        message = (
            f"the chances of control of {listed(c.candidate for c in chances)} sum to {whole:g}."
        )
        raise refuse(chances[-1].origin, message, "Check `candidate` and `control` in each entry.")
    return list(joined.values())
