"""What was read, matched, adjusted and left out. `check` prints it, and the site publishes it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from ballotscore.election import STALE_DAYS, Election, Forecaster
from ballotscore.errors import refuse
from ballotscore.selection.assemble import Loaded
from ballotscore.text.dates import in_words
from ballotscore.text.formatting import count
from ballotscore.text.words import english, series

EXACT = 1e-6  # published numbers are rounded
_TEXTS = list[str]
_SCHEMA: dict[str, Any] = {
    **{"election": str, "source": str, "role": str, "files": _TEXTS, "rows_read": int},
    **{"rows_kept": int, "left_out": _TEXTS, "races": int, "dates": str, "remarks": _TEXTS},
    **{"missing": _TEXTS, "dates_used": str, "normalised": int, "sums": str, "cautions": _TEXTS},
}


class Coverage(NamedTuple):
    """A forecaster's standing forecasts, in brief."""

    races: int
    missing: list[str]
    dates: list[int]
    """The first and last instant, if any forecast has one."""
    undated: int
    stale: int
    normalised: int
    sums: list[float]
    """The least and greatest of the sums that were not 1."""
    overround: float | None
    """For a market, the mean of its prices' sums, less 1."""


def coverage(election: Election, forecaster: Forecaster) -> Coverage:
    has = np.array(list(map(bool, forecaster.origins)))
    times = forecaster.issued[forecaster.dated]
    off = forecaster.sums[np.abs(forecaster.sums - 1) > EXACT]
    market = forecaster.kind == "market" and len(off) > 0
    return Coverage(
        races=int(has.sum()),
        missing=[race.id for race, found in zip(election.races, has, strict=True) if not found],
        dates=[int(pick(times)) for pick in (np.min, np.max) if len(times)],
        undated=int((has & ~forecaster.dated).sum()),
        stale=int(election.stale(forecaster).sum()),
        normalised=len(off),
        sums=[float(pick(off)) for pick in (np.min, np.max) if len(off)],
        overround=float(forecaster.sums[has].mean() - 1) if market else None,
    )


def cautions(loaded: Loaded) -> list[tuple[str | None, str]]:
    """What the site says beside its figures, by forecaster. An author should hear it unasked."""
    election = loaded.election
    found: list[tuple[str | None, str]] = [
        (each.name, f"{each.name} {text}")
        for each in election.forecasters
        for text in _about(election, each)
    ]
    if not election.forecasters:
        found.append((None, "There is no forecaster yet. `ballotscore add` adds one."))
    statuses = Counter(race.status for race in election.races)
    if calls := statuses["provisional"]:
        found.append((None, f"Not final: the scores rest on calls in {count(calls, 'race')}."))
    if (waiting := statuses["undecided"]) and loaded.config.spec.empty_result == "unknown":
        found.append((None, f"Incomplete: {count(waiting, 'race has', 'races have')} no result."))
    elif waiting:
        found.append((None, f"Not final: {count(waiting, 'race is', 'races are')} undecided."))
    for account in loaded.accounts:
        if account.role == "total" and not account.kept:
            text = f"has no forecast of {account.about or 'the total'} by the cut-off."
            found.append((account.owner, f"{account.owner} {text} See `as_of` and `day_means`."))
    if overridden := [race.name for race in election.races if race.reason]:
        found.append((None, f"`overrides` replaces the result in {series(overridden)}."))
    if election.floor:
        found.append((None, f"The log scores use no chance below the floor of {election.floor:g}."))
    return [(owner, f"{election.name}: {text}") for owner, text in found]


def _about(election: Election, each: Forecaster) -> Iterator[str]:
    cutoff = f"the cut-off ({in_words(election.cutoff, election.zone)})"
    if each.of_races and not any(each.origins):
        yield f"has no forecast at or before {cutoff}. See `as_of` and `day_means`."
    if stale := int(election.stale(each).sum()):
        yield f"has forecasts over {STALE_DAYS} days older than {cutoff} in {stale} of its races."
    if each.votes and election.decided.any() and not any(race.votes for race in election.races):
        yield "has `shares` that count only as picks, since the results have no votes."
    if each.kind != "ratings" and (
        void := sum(map(bool, each.origins)) - election.picked[election.index[each.name]].sum()
    ):
        yield f"has no pick in {count(void, 'race')}, where the vote that it gave nobody could win."
    if each.readings:
        yield "gave ratings: its chances are the config's reading."
    elif each.altered:
        yield "has chances that `stands_for` sets, in place of what it published."
    if not each.ranked and each.kind != "ratings":
        yield "is not ranked, by the config's choice."
    if left := [
        election.races[change.race].name for change in each.changes if change.kind == "left"
    ]:
        yield f"has old prices that are left out, in {series(dict.fromkeys(left))}."


def require_forecasts(loaded: Loaded) -> Loaded:
    """A mistyped date must not replace a good site with an empty one."""
    config = loaded.config
    by_race = any(any(each.origins) or each.draws for each in loaded.election.forecasters)
    if (
        config.spec.forecasters
        and not by_race
        and not any(total.forecasts for total in loaded.election.totals)
    ):
        raise refuse(
            config.place("as_of" if config.spec.as_of else "date"),
            f"nobody has a forecast by the cut-off, {in_words(config.cutoff, config.zone)}.",
            "Check `date` and `as_of`. Rows dated on that day may need `day_means: start`.",
        )
    return loaded


def audit_table(elections: list[Loaded], general: list[str]) -> pl.DataFrame:
    """A row per source. From `missing` on, the columns describe the whole forecaster.

    Cautions about an election stand in its first row, and the `general` ones in the very first.
    """
    rows, words = list[dict[str, object]](), english()
    for loaded in elections:
        election, waiting = loaded.election, defaultdict(list)
        for owner, text in cautions(loaded):
            waiting[owner].append(text)
        covers = {each.name: coverage(election, each) for each in election.forecasters}
        when = partial(in_words, zone=election.zone)
        for account in loaded.accounts:
            forecasts = account.of_forecaster and account.role not in ("simulations", "total")
            row = {
                "election": election.name,
                "source": account.owner,
                "role": account.role,
                "files": list(account.files),
                "rows_read": account.read,
                "rows_kept": account.kept,
                "left_out": list(map(words.say, account.left_out.values())),
                "races": None if account.role == "total" else account.races,
                "dates": words.span(account.dates, when) or None,
                "remarks": [*map(words.say, account.remarks), *account.asides],
                "cautions": waiting.pop(account.owner if account.of_forecaster else None, [])
                + general * (not rows),
            }
            if forecasts:
                cover = covers[account.owner]
                row |= {"missing": cover.missing, "normalised": cover.normalised}
                row["dates_used"] = words.span(cover.dates, when) or None
                row["sums"] = words.span(cover.sums, "{:.5g}".format) or None
            rows.append(row)
    return pl.DataFrame(rows, schema=_SCHEMA)
