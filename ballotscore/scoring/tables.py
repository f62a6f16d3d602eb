"""Every result as a polars table: what the API returns, the commands print and the site offers."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import Any, get_args, get_type_hints

import numpy as np
import polars as pl

from ballotscore.election import Election, Ints
from ballotscore.scoring import (
    breakdowns,
    calibration,
    luck,
    timeline,
    votes,
    whole_map,
    yardsticks,
)
from ballotscore.scoring.analysis import THRESHOLDS, Analysis
from ballotscore.scoring.leaderboard import Placing
from ballotscore.scoring.scores import NAMED
from ballotscore.scoring.track_record import Record, Rivalry, pooled_calibrations, rivalries

_TYPES = {str: pl.String, int: pl.Int64, float: pl.Float64, bool: pl.Boolean, date: pl.Date}


def frame(rows: Iterable[Sequence[Any]], kind: type | None = None, **first: type) -> pl.DataFrame:
    """A table with the columns `first` and then the fields of `kind`, typed even when empty."""
    hints = first | (get_type_hints(kind) if kind else {})
    schema = {name: _TYPES[(*get_args(hint), hint)[0]] for name, hint in hints.items()}
    return pl.DataFrame(list(rows), schema=schema, orient="row")


def _keyed(groups: dict[Any, Any], kind: type, **key: type) -> pl.DataFrame:
    return frame(((name, *row) for name, rows in groups.items() for row in rows), kind, **key)


def _boards(boards: dict[Any, list[Placing]], **key: type) -> pl.DataFrame:
    rows = (
        (name, row.forecaster, row.rank, row.races, *(row.scores[score] for score in NAMED))
        for name, board in boards.items()
        for row in board
    )
    columns = {**key, "forecaster": str, "rank": int, "races": int, **dict.fromkeys(NAMED, float)}
    return frame(rows, None, **columns)


def _candidates(election: Election, race: Ints, index: Ints) -> pl.Series:
    width = election.p.shape[2]
    ballots = [name for ballot in election.candidates for name in [*ballot, *[""] * width][:width]]
    return pl.Series(ballots).gather(race * width + index)


def scores(analysis: Analysis) -> pl.DataFrame:
    return _boards(analysis.boards, subset=str)


def weighted_scores(analysis: Analysis) -> pl.DataFrame:
    return _boards(analysis.weighted_boards, subset=str)


def race_scores(analysis: Analysis) -> pl.DataFrame:
    election = analysis.election
    race, forecaster = np.nonzero(election.covered.T)
    races = frame(
        ((r.id, r.name, r.winner, r.status, r.weight) for r in election.races),
        **{"race": str, "name": str, "winner": str, "status": str, "weight": float},
    )[race]
    table = races.with_columns(
        pl.Series("forecaster", election.names).gather(forecaster),
        *(
            pl.Series(name, values[forecaster, race] + 0.0, nan_to_null=True)
            for name, values in analysis.scores.items()
        ),
    )
    # Programs may count on the order of these, so any other score comes after them.
    first = [
        "race",
        "forecaster",
        "winner",
        "p_winner",
        "log",
        "brier",
        "error",
        "called",
        "name",
        "status",
        "weight",
    ]
    return table.select(*first, pl.exclude(first))


def _published(election: Election) -> pl.Series:
    """By forecaster and race: the rating or cells that the config turned into chances."""
    texts: list[str | None] = []
    for forecaster in election.forecasters:
        own = list(forecaster.ratings)
        for change in forecaster.changes:
            if change.kind == "stands_for":
                own[change.race] = ", ".join(filter(None, [own[change.race], change.text]))
        texts += own
    return pl.Series(texts, dtype=pl.String)


def forecasts(analysis: Analysis) -> pl.DataFrame:
    election = analysis.election
    f, r, c = np.nonzero(election.covered[:, :, None] & election.on_ballot)
    everyone = election.forecasters
    dated = pl.Series(np.array([each.dated for each in everyone])[f, r])
    issued = pl.Series(np.array([each.issued for each in everyone])[f, r])
    origins = pl.Series([origin for each in everyone for origin in each.origins])
    return pl.DataFrame(
        {
            "forecaster": pl.Series(election.names).gather(f),
            "race": pl.Series([race.id for race in election.races]).gather(r),
            "candidate": _candidates(election, r, c),
            "issued_at": issued.set(~dated, None).cast(pl.Datetime("us", "UTC")),
            "probability": election.p[f, r, c],
            "source": origins.gather(f * len(election.races) + r),
            "published": _published(election).gather(f * len(election.races) + r),
        }
    )


def subsets(analysis: Analysis) -> pl.DataFrame:
    election = analysis.election
    rows = (
        (subset.name, election.races[race].id)
        for subset in election.subsets
        for race in np.flatnonzero(subset.races).tolist()
    )
    return frame(rows, subset=str, race=str)


def compare(analysis: Analysis) -> pl.DataFrame:
    return frame(analysis.gaps.values(), luck.Gap)


def decomposition(analysis: Analysis) -> pl.DataFrame:
    return decomposed(analysis.calibrations)


def decomposed(fits: dict[str, calibration.Calibration]) -> pl.DataFrame:
    parts = dict.fromkeys(calibration.PARTS, float)
    rows = ((n, fit.forecasts, *(getattr(fit, part) for part in parts)) for n, fit in fits.items())
    return frame(rows, None, forecaster=str, forecasts=int, **parts)


def reliability(analysis: Analysis) -> pl.DataFrame:
    rows = (
        (name, *point)
        for name, each in analysis.calibrations.items()
        for point in zip(each.levels.tolist(), each.fitted.tolist(), strict=True)
    )
    return frame(rows, forecaster=str, probability=float, fitted=float)


def calibration_band(analysis: Analysis) -> pl.DataFrame:
    rows = (
        (name, *point)
        for name, each in analysis.bands.items()
        for point in np.array(each).T.tolist()
    )
    return frame(rows, forecaster=str, probability=float, low=float, high=float)


def calibration_bins(analysis: Analysis) -> pl.DataFrame:
    bins = {name: each.bins for name, each in analysis.calibrations.items()}
    return _keyed(bins, calibration.Bin, forecaster=str)


def robustness(analysis: Analysis) -> pl.DataFrame:
    rows = (
        (variant.kind, variant.choice, name, rank)
        for variant in analysis.variants
        for name, rank in zip(analysis.election.names, variant.ranks, strict=True)
    )
    return frame(rows, None, **{"change": str, "choice": str, "forecaster": str, "rank": int})


def pivotal_races(analysis: Analysis) -> pl.DataFrame:
    races = analysis.election.races
    rows = ((races[pivot.race].id, name) for pivot in analysis.pivots for name in pivot.leaders)
    return frame(rows, race=str, leader_without_it=str)


def challengers(analysis: Analysis) -> pl.DataFrame:
    races, names = analysis.suspense
    return frame(((name, len(races)) for name in names), forecaster=str, open_races=int)


def murphy(analysis: Analysis) -> pl.DataFrame:
    rows = (
        (name, *point)
        for name, losses in analysis.murphy.items()
        for point in zip(THRESHOLDS.tolist(), losses.tolist(), strict=True)
    )
    return frame(rows, forecaster=str, threshold=float, loss=float)


def yardstick_scores(analysis: Analysis) -> pl.DataFrame:
    return (
        _boards(analysis.yardstick_boards, subset=str)
        .drop("rank")
        .rename({"forecaster": "yardstick"})
    )


def skill(analysis: Analysis) -> pl.DataFrame:
    return frame(analysis.skills, yardsticks.Skill)


def daily_scores(analysis: Analysis) -> pl.DataFrame:
    return frame(analysis.campaign.daily, timeline.Daily)


def forecast_history(analysis: Analysis) -> pl.DataFrame:
    election = analysis.election
    who, race, day, candidate, p = timeline.changes(election)
    return pl.DataFrame(
        {
            "forecaster": pl.Series(election.names).gather(who),
            "race": pl.Series([each.id for each in election.races]).gather(race),
            "day": pl.Series(election.days, dtype=pl.Date).gather(day),
            "candidate": _candidates(election, race, candidate),
            "probability": p,
        }
    )


def horizon_scores(analysis: Analysis) -> pl.DataFrame:
    return _boards(analysis.horizon_boards, days_before=int)


def window_scores(analysis: Analysis) -> pl.DataFrame:
    return frame(analysis.campaign.window, timeline.Averaged)


def map_scores(analysis: Analysis) -> pl.DataFrame:
    return frame(analysis.maps, whole_map.MapScore)


def total_distribution(analysis: Analysis) -> pl.DataFrame:
    rows = (
        (forecaster.name, *bar)
        for forecaster in analysis.election.forecasters
        if forecaster.draws and (found := whole_map.totals(analysis.election, forecaster.draws))
        for bar in whole_map.histogram(found[0], bars=10_000)
    )
    return frame(rows, forecaster=str, total=float, below=float, share=float).drop("below")


def vote_scores(analysis: Analysis) -> pl.DataFrame:
    return frame(analysis.vote_scores[0], votes.VoteSummary)


def vote_errors(analysis: Analysis) -> pl.DataFrame:
    return frame(analysis.vote_scores[1], votes.VoteError)


def party_bias(analysis: Analysis) -> pl.DataFrame:
    return frame(analysis.party_biases, breakdowns.PartyBias)


def ratings(analysis: Analysis) -> pl.DataFrame:
    return frame(analysis.ratings, breakdowns.RatingRecord)


TABLES: dict[str, Callable[[Analysis], pl.DataFrame]] = {
    make.__name__: make
    for make in (
        scores, weighted_scores, race_scores, forecasts, subsets, compare,
        decomposition, reliability, calibration_band, calibration_bins,
        robustness, pivotal_races, challengers, murphy, yardstick_scores, skill,
        daily_scores, horizon_scores, window_scores, forecast_history,
        map_scores, total_distribution,
        vote_scores, vote_errors, party_bias, ratings,
    )
}  # fmt: skip


def table(analysis: Analysis, name: str) -> pl.DataFrame:
    made = TABLES[name](analysis)
    names = pl.Series("election", [analysis.election.name]).new_from_index(0, made.height)
    return made.insert_column(0, names)


ACROSS: dict[str, Callable[[list[Record]], pl.DataFrame]] = {
    "track_record": lambda records: frame(rivalries(records), Rivalry),
    "pooled_calibration": lambda records: decomposed(pooled_calibrations(records)),
}
"""The tables that span elections."""
