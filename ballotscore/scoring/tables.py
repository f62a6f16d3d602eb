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
from ballotscore.scoring.leaderboard import Standing
from ballotscore.scoring.track_record import Record, Rivalry, pooled_calibrations, rivalries

_TYPES = {str: pl.String, int: pl.Int64, float: pl.Float64, bool: pl.Boolean, date: pl.Date}


def frame(rows: Iterable[Sequence[Any]], kind: type | None = None, **first: type) -> pl.DataFrame:
    """A table with the columns `first` and then the fields of `kind`, typed even when empty."""
    hints = first | (get_type_hints(kind) if kind else {})
    schema = {name: _TYPES[(*get_args(hint), hint)[0]] for name, hint in hints.items()}
    return pl.DataFrame(list(rows), schema=schema, orient="row")


def _keyed(groups: dict[Any, Any], kind: type, **key: type) -> pl.DataFrame:
    return frame(((name, *row) for name, rows in groups.items() for row in rows), kind, **key)


def _candidates(election: Election, race: Ints, place: Ints) -> pl.Series:
    width = election.p.shape[2]
    ballots = [name for ballot in election.candidates for name in [*ballot, *[""] * width][:width]]
    return pl.Series(ballots).gather(race * width + place)


def scores(analysis: Analysis) -> pl.DataFrame:
    """The leaderboard of each subset"""
    return _keyed(analysis.boards, Standing, subset=str)


def weighted_scores(analysis: Analysis) -> pl.DataFrame:
    """The leaderboards with races weighted"""
    return _keyed(analysis.weighted_boards, Standing, subset=str)


def race_scores(analysis: Analysis) -> pl.DataFrame:
    """Each forecaster's score in each race"""
    election = analysis.election
    race, forecaster = np.nonzero(election.covered.T)
    races = frame(
        ((r.id, r.name, r.winner, r.status, r.weight) for r in election.races),
        **{"race": str, "name": str, "winner": str, "status": str, "weight": float},
    )[race]
    return races.select(
        "race",
        pl.Series("forecaster", election.names).gather(forecaster),
        "winner",
        *(
            pl.Series(name, values[forecaster, race] + 0.0, nan_to_null=True)
            for name, values in analysis.scores._asdict().items()
        ),
        *("name", "status", "weight"),
    )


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
    """The probabilities that were scored, with the file and line behind each"""
    election = analysis.election
    f, r, c = np.nonzero(election.covered[:, :, None] & election.stands)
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
    """The races in each subset"""
    election = analysis.election
    rows = (
        (subset.name, election.races[race].id)
        for subset in election.subsets
        for race in np.flatnonzero(subset.races).tolist()
    )
    return frame(rows, subset=str, race=str)


def compare(analysis: Analysis) -> pl.DataFrame:
    """Every pair's gap, and the range that luck would give"""
    return frame(analysis.gaps.values(), luck.Gap)


def decomposition(analysis: Analysis) -> pl.DataFrame:
    """The Brier score split into miscalibration, discrimination and uncertainty"""
    return decomposed(analysis.calibrations)


def decomposed(fits: dict[str, calibration.Calibration]) -> pl.DataFrame:
    parts = dict.fromkeys(calibration.Calibration._fields[1:5], float)
    rows = ((name, *each[:5]) for name, each in fits.items())
    return frame(rows, None, forecaster=str, forecasts=int, **parts)


def reliability(analysis: Analysis) -> pl.DataFrame:
    """The calibration curves"""
    rows = (
        (name, *point)
        for name, each in analysis.calibrations.items()
        for point in zip(each.levels.tolist(), each.fitted.tolist(), strict=True)
    )
    return frame(rows, forecaster=str, probability=float, fitted=float)


def calibration_band(analysis: Analysis) -> pl.DataFrame:
    """At each probability, where a perfectly calibrated curve would lie 90% of the time"""
    rows = (
        (name, *point)
        for name, each in analysis.bands.items()
        for point in np.array(each).T.tolist()
    )
    return frame(rows, forecaster=str, probability=float, low=float, high=float)


def calibration_bins(analysis: Analysis) -> pl.DataFrame:
    """Forecasts and outcomes in steps of 10%"""
    bins = {name: each.bins for name, each in analysis.calibrations.items()}
    return _keyed(bins, calibration.Bin, forecaster=str)


def robustness(analysis: Analysis) -> pl.DataFrame:
    """Ranks under other rules, weights, floors, subsets and cut-offs"""
    rows = (
        (variant.kind, variant.choice, name, rank)
        for variant in analysis.variants
        for name, rank in zip(analysis.election.names, variant.ranks, strict=True)
    )
    return frame(rows, None, **{"change": str, "choice": str, "forecaster": str, "rank": int})


def pivotal_races(analysis: Analysis) -> pl.DataFrame:
    """Races whose removal changes the leader"""
    races = analysis.election.races
    rows = ((races[pivot.race].id, name) for pivot in analysis.pivots for name in pivot.leaders)
    return frame(rows, race=str, leader_without_it=str)


def challengers(analysis: Analysis) -> pl.DataFrame:
    """Who could still take the lead through the races that are open"""
    races, names = analysis.suspense
    return frame(((name, len(races)) for name in names), forecaster=str, open_races=int)


def murphy(analysis: Analysis) -> pl.DataFrame:
    """The Murphy diagram: the mean loss at each decision threshold"""
    rows = (
        (name, *point)
        for name, losses in analysis.murphy.items()
        for point in zip(THRESHOLDS.tolist(), losses.tolist(), strict=True)
    )
    return frame(rows, forecaster=str, threshold=float, loss=float)


def yardstick_scores(analysis: Analysis) -> pl.DataFrame:
    """The scores of a coin flip and of the forecasters' average"""
    return _keyed(analysis.yardstick_boards, yardsticks.Yardstick, subset=str)


def skill(analysis: Analysis) -> pl.DataFrame:
    """Each forecaster against those yardsticks"""
    return frame(analysis.skills, yardsticks.Skill)


def daily_scores(analysis: Analysis) -> pl.DataFrame:
    """Scores on each day of the campaign"""
    return frame(analysis.campaign.daily, timeline.Daily)


def forecast_history(analysis: Analysis) -> pl.DataFrame:
    """Each day's new probabilities; in a two-way election, the first candidate's"""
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
    """Leaderboards 1, 7, 30 and 90 days before the election"""
    return _keyed(analysis.horizon_boards, Standing, days_before=int)


def window_scores(analysis: Analysis) -> pl.DataFrame:
    """Scores averaged over a common window of days"""
    return frame(analysis.campaign.window, timeline.Averaged)


def map_scores(analysis: Analysis) -> pl.DataFrame:
    """Scores of the whole map and of the total, from simulations"""
    return frame(analysis.maps, whole_map.MapScore)


def total_distribution(analysis: Analysis) -> pl.DataFrame:
    """The simulated totals of electoral votes or seats"""
    rows = (
        (forecaster.name, *bar)
        for forecaster in analysis.election.forecasters
        if forecaster.draws and (found := whole_map.totals(analysis.election, forecaster.draws))
        for bar in whole_map.histogram(found[0], bars=10_000)
    )
    return frame(rows, forecaster=str, total=float, below=float, share=float).drop("below")


def vote_scores(analysis: Analysis) -> pl.DataFrame:
    """Errors and intervals of the vote forecasts, in percentage points"""
    return frame(analysis.vote_scores[0], votes.VoteSummary)


def vote_errors(analysis: Analysis) -> pl.DataFrame:
    """Each vote forecast beside the result, in percentage points"""
    return frame(analysis.vote_scores[1], votes.VoteError)


def party_bias(analysis: Analysis) -> pl.DataFrame:
    """Each party's signed error, where it stood"""
    return frame(analysis.party_biases, breakdowns.PartyBias)


def ratings(analysis: Analysis) -> pl.DataFrame:
    """Wins in each rating category"""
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


def track_record(records: list[Record]) -> pl.DataFrame:
    return frame(rivalries(records), Rivalry)


def pooled_calibration(records: list[Record]) -> pl.DataFrame:
    return decomposed(pooled_calibrations(records))
