"""Forecasts of the vote itself: errors, the miss that races share, and intervals."""

from typing import NamedTuple

import numpy as np

from ballotscore.election import Election, Floats, VoteForecast
from ballotscore.scoring.leaderboard import optional


class VoteSummary(NamedTuple):
    """In percentage points, on the races for which everyone forecast this quantity."""

    forecaster: str
    quantity: str
    races: int
    absolute_error: float
    signed_error: float
    """Result minus forecast: the miss that the races share."""
    remaining_error: float
    """The mean absolute error once that shared miss is taken out."""
    same_direction: int
    """Races that missed the same way as the shared miss."""
    level: float | None
    intervals: int
    coverage: float | None
    width: float | None
    interval_score: float | None
    candidate: str


class VoteError(NamedTuple):
    race: str
    forecaster: str
    quantity: str
    forecast: float
    low: float | None
    high: float | None
    result: float
    error: float
    candidate: str
    level: float | None


def results(election: Election, quantity: str, candidate: str) -> Floats:
    """The candidate's real vote as a fraction; NaN where the results do not tell."""
    a, b = (
        np.array([race.votes.get(name, np.nan) for race in election.races])
        for name in (candidate, "".join(election.listed[1:2]))
    )
    total = np.array([race.total or np.nan for race in election.races])
    if quantity == "two_party":
        values = a / np.where(a + b > 0, a + b, np.nan)
    else:
        values = (a if quantity == "share" else a - b) / total
    return np.where(election.decided, values, np.nan)


def interval_score(low: Floats, high: Floats, result: Floats, *, level: float) -> Floats:
    """(u − l) + (2/α) × the distance outside (Gneiting and Raftery 2007)."""
    outside = np.maximum(low - result, 0) + np.maximum(result - high, 0)
    return np.asarray(high - low + 2 / (1 - level) * outside)


def vote_errors(election: Election) -> tuple[list[VoteSummary], list[VoteError]]:
    summaries, errors = [], []
    forecasts = [(each.name, votes) for each in election.forecasters for votes in each.votes]
    order = [*election.listed, *(votes.candidate for _, votes in forecasts)]
    kinds = dict.fromkeys((votes.quantity, votes.candidate) for _, votes in forecasts)
    for quantity, candidate in sorted(kinds, key=lambda kind: order.index(kind[1])):
        result = results(election, quantity, candidate)
        alike = [
            (name, votes, has)
            for name, votes in forecasts
            if (votes.quantity, votes.candidate) == (quantity, candidate)
            and (has := ~np.isnan(votes.estimate + result)).any()
        ]
        shared = np.all([has for _, _, has in alike], axis=0)
        for name, votes, has in alike:
            points = 100 * np.column_stack([votes.estimate, votes.low, votes.high, result])
            for race in np.flatnonzero(has):
                estimate, low, high, real = points[race].tolist()
                level = None if low != low or high != high else optional(votes.level[race])
                values = estimate, optional(low), optional(high), real, real - estimate
                errors.append(
                    VoteError(election.races[race].id, name, quantity, *values, candidate, level)
                )
            if shared.any():
                summaries += _summaries(name, votes, points[shared], votes.level[shared])
    return summaries, errors


def _summaries(name: str, votes: VoteForecast, points: Floats, levels: Floats) -> list[VoteSummary]:
    """A row for each level of interval, so that unlike intervals are never averaged."""
    estimate, low, high, result = points.T
    miss = result - estimate
    bias = float(miss.mean())
    summary = VoteSummary(
        forecaster=name,
        quantity=votes.quantity,
        races=len(miss),
        absolute_error=float(np.abs(miss).mean()),
        signed_error=bias,
        remaining_error=float(np.abs(miss - bias).mean()),
        same_direction=int((miss * bias > 0).sum()),
        level=None,
        intervals=0,
        coverage=None,
        width=None,
        interval_score=None,
        candidate=votes.candidate,
    )
    bounded = ~np.isnan(low + high + levels)
    inside = (low - 1e-9 <= result) & (result <= high + 1e-9)
    rows = []
    for level in np.unique(levels[bounded]).tolist():
        own = bounded & (levels == level)
        rows.append(
            summary._replace(
                level=level,
                intervals=int(own.sum()),
                coverage=float(inside[own].mean()),
                width=float((high - low)[own].mean()),
                interval_score=float(interval_score(low, high, result, level=level)[own].mean()),
            )
        )
    return rows or [summary]
