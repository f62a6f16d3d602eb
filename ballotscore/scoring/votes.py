"""Forecasts of the vote itself: errors, the miss that races share, and intervals."""

from typing import NamedTuple

import numpy as np

from ballotscore.election import Election, Floats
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


class VoteError(NamedTuple):
    race: str
    forecaster: str
    quantity: str
    forecast: float
    low: float | None
    high: float | None
    result: float
    error: float


def results(election: Election, quantity: str) -> Floats:
    """The first candidate's real vote as a fraction; NaN where the results do not tell."""
    a, b = (
        np.array([race.votes.get(name, np.nan) for race in election.races])
        for name in election.listed[:2]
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
    return high - low + 2 / (1 - level) * outside


def vote_errors(election: Election) -> tuple[list[VoteSummary], list[VoteError]]:
    summaries, errors = [], []
    forecasts = [(each.name, votes) for each in election.forecasters for votes in each.votes]
    for quantity in dict.fromkeys(votes.quantity for _, votes in forecasts):
        result = 100 * results(election, quantity)
        alike = [
            (name, votes, has)
            for name, votes in forecasts
            if votes.quantity == quantity and (has := ~np.isnan(votes.estimate + result)).any()
        ]
        shared = np.all([has for _, _, has in alike], axis=0)
        for name, votes, has in alike:
            estimate, low, high = 100 * votes.estimate, 100 * votes.low, 100 * votes.high
            miss = result - estimate
            errors += [
                VoteError(
                    election.races[r].id, name, quantity, float(estimate[r]),
                    optional(low[r]), optional(high[r]), float(result[r]), float(miss[r]),
                )
                for r in np.flatnonzero(has)
            ]  # fmt: skip
            if not shared.any():
                continue
            bias = float(miss[shared].mean())
            point = (
                name,
                quantity,
                int(shared.sum()),
                float(np.abs(miss[shared]).mean()),
                bias,
                float(np.abs(miss[shared] - bias).mean()),
                int((miss[shared] * bias > 0).sum()),
            )
            bounded = shared & ~np.isnan(low + high)
            for level in np.unique(votes.level[bounded]).tolist():
                lo, hi, real = (x[bounded & (votes.level == level)] for x in (low, high, result))
                inside = (lo - 1e-9 <= real) & (real <= hi + 1e-9)
                score = interval_score(lo, hi, real, level=level)
                means = (float(each.mean()) for each in (inside, hi - lo, score))
                summaries.append(VoteSummary(*point, level, len(real), *means))
            if not bounded.any():
                summaries.append(VoteSummary(*point, None, 0, None, None, None))
    return summaries, errors
