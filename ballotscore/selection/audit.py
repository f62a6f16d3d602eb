"""What was read, matched, adjusted and left out. `check` prints it, and the site publishes it."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import polars as pl

from ballotscore.election import STALE_DAYS, Election, Forecaster
from ballotscore.errors import refuse
from ballotscore.formatting import count
from ballotscore.moments import in_words
from ballotscore.selection.assemble import Loaded

EXACT = 1e-6  # published numbers are rounded


class Coverage(NamedTuple):
    """A forecaster's standing forecasts, in brief."""

    races: int
    missing: list[str]
    dates: str | None
    """None if no forecast has a date."""
    undated: int
    stale: int
    normalised: int
    sums: str | None
    """The range of the sums that were not 1."""
    overround: float | None
    """For a market, the mean of its prices' sums, less 1."""


def coverage(election: Election, forecaster: Forecaster) -> Coverage:
    has = np.array(list(map(bool, forecaster.origins)))
    times = forecaster.issued[forecaster.dated]
    span = (in_words(int(pick(times)), election.zone) for pick in (np.min, np.max) if len(times))
    off = forecaster.sums[np.abs(forecaster.sums - 1) > EXACT]
    sums = (f"{pick(off):.5g}" for pick in (np.min, np.max) if len(off))
    market = forecaster.kind == "market" and len(off) > 0
    return Coverage(
        races=int(has.sum()),
        missing=[race.id for race, found in zip(election.races, has, strict=True) if not found],
        dates=" to ".join(dict.fromkeys(span)) or None,
        undated=int((has & ~forecaster.dated).sum()),
        stale=int(election.stale(forecaster).sum()),
        normalised=len(off),
        sums=" to ".join(dict.fromkeys(sums)) or None,
        overround=float(forecaster.sums[has].mean() - 1) if market else None,
    )


def cautions(loaded: Loaded) -> list[str]:
    """What the site says beside its figures, and an author should hear without asking."""
    election = loaded.election
    cutoff = in_words(election.cutoff, election.zone)
    found = []
    for forecaster in election.forecasters:
        if not any(forecaster.origins):
            found.append(
                f"{forecaster.name} has no forecast at or before the cut-off ({cutoff}). "
                "See `as_of` and `day_means`."
            )
        elif stale := int(election.stale(forecaster).sum()):
            found.append(
                f"{forecaster.name} has forecasts over {STALE_DAYS} days older than the cut-off "
                f"({cutoff}) in {stale} of its races."
            )
    statuses = Counter(race.status for race in election.races)
    if calls := statuses["provisional"]:
        found.append(f"Not final: the scores rest on calls in {count(calls, 'race')}.")
    if waiting := statuses["undecided"]:
        found.append(
            f"Not final: {count(waiting, 'race is', 'races are')} undecided, and not scored."
        )
    for forecaster in election.forecasters:
        if forecaster.readings:
            found.append(f"{forecaster.name} gave ratings: its chances are the config's reading.")
        elif forecaster.altered:
            found.append(f"Some chances of {forecaster.name} are what `stands_for` reads them as.")
    if election.floor:
        found.append(f"The log scores use no chance below the floor of {election.floor:g}.")
    return [f"{election.name}: {text}" for text in found]


def require_forecasts(loaded: Loaded) -> None:
    """A mistyped date must not replace a good site with an empty one."""
    config = loaded.config
    if not any(any(each.origins) for each in loaded.election.forecasters):
        raise refuse(
            config.place("as_of" if config.spec.as_of else "date"),
            f"nobody has a forecast by the cut-off, {in_words(config.cutoff, config.zone)}.",
            "Check `date` and `as_of`. Rows dated on that day may need `day_means: start`.",
        )


def audit_table(elections: list[Loaded]) -> pl.DataFrame:
    """A row per source. From `missing` on, the columns describe the whole forecaster."""
    rows = []
    for loaded in elections:
        election = loaded.election
        covers = {each.name: coverage(election, each) for each in election.forecasters}
        for account in loaded.accounts:
            cover = (
                covers[account.owner] if account.role in ("model", "market", "ratings") else None
            )
            rows.append(
                (
                    *(election.name, account.owner, account.role, list(account.files)),
                    *(account.read, account.kept, account.left_out_in_words, account.races),
                    *(account.dates, account.remarks + account.asides),
                    *(
                        (cover.missing, cover.dates, cover.normalised, cover.sums)
                        if cover
                        else [None] * 4
                    ),
                )
            )
    texts = pl.List(pl.String)
    schema = {
        **{"election": pl.String, "source": pl.String, "role": pl.String, "files": texts},
        **{"rows_read": pl.Int64, "rows_kept": pl.Int64, "left_out": texts, "races": pl.Int64},
        **{"dates": pl.String, "remarks": texts, "missing": texts, "dates_used": pl.String},
        **{"normalised": pl.Int64, "sums": pl.String},
    }
    return pl.DataFrame(rows, schema=schema, orient="row")  # type: ignore[arg-type]
