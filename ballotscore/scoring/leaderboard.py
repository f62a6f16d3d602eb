"""Scores added up over a subset, and who is ranked."""

from typing import NamedTuple

import numpy as np

from ballotscore.election import SHARED, Bools, Election, Floats, Ints, Subset
from ballotscore.scoring.scores import RANKING, SCORES, Scores

TIE = 1e-9
"""Scores this close are equal: the order of additions must not decide a rank."""


class Placing(NamedTuple):
    forecaster: str
    rank: int | None
    races: int
    scores: dict[str, float | None]


def mean(values: Floats, weights: Floats | Bools) -> Floats:
    """Σ w·s / Σ w along the last axis, over the values that exist and have a weight."""
    used = ~np.isnan(values) & (weights > 0)
    total = (used * weights).sum(axis=-1, dtype=float)
    sums = (np.where(used, values, 0) * weights).sum(axis=-1)
    return np.asarray(sums / np.where(total > 0, total, np.nan))


def ranks(values: Floats, among: Bools) -> list[int | None]:
    """1 for the highest value. Equal values share a rank."""
    among = among & ~np.isnan(values)
    better = (values[among] > values[:, None] + TIE).sum(axis=1)
    return [int(n) + 1 if ranked else None for n, ranked in zip(better, among, strict=True)]


def rankable(election: Election, scores: Scores, races: Bools) -> Bools:
    """The contenders who cover every decided one of `races`."""
    needed = races & election.decided
    return election.contenders & ~np.isnan(scores["log"][:, needed]).any(axis=1) & needed.any()


def summarise(scores: Scores, races: Bools, weights: Floats | None = None) -> tuple[Ints, Scores]:
    """Each forecaster's number of races, and each score over them by its name."""
    counts = (~np.isnan(scores["p_winner"]) & races).sum(axis=-1)
    found = {}
    for score in SCORES:
        values = scores[score.race_name]
        if score.summary == "count":
            found[score.name] = np.where(counts, np.nansum(values[..., races], axis=-1), np.nan)
        else:
            average = mean(values, races if weights is None else races * weights)
            found[score.name] = average * counts if score.summary == "total" else average
    return counts, found


def leaderboard(
    election: Election, scores: Scores, races: Bools, *, weighted: bool = False
) -> list[Placing]:
    """The ranked forecasters from the best down, then the others by coverage."""
    counts, columns = summarise(scores, races, election.weights if weighted else None)
    order = ranks(columns[RANKING.name], rankable(election, scores, races))
    rows = [
        Placing(
            forecaster.name,
            order[f],
            counts.item(f),
            {name: optional(column[f]) for name, column in columns.items()},
        )
        for f, forecaster in enumerate(election.forecasters)
        if forecaster.kind != "ratings" or forecaster.readings
    ]
    return sorted(rows, key=lambda row: (row.rank is None, row.rank, -row.races))


def optional(value: float) -> float | None:
    return None if value != value else float(value) + 0.0  # adding 0.0 turns −0.0 into 0.0


def leading_subset(election: Election, scores: Scores) -> Subset:
    """All races, unless fewer than two are ranked there and more are on the shared races."""
    everything = election.subsets[0]
    shared = next((subset for subset in election.subsets if subset.name == SHARED), everything)
    overall, together = (rankable(election, scores, s.races).sum() for s in (everything, shared))
    return shared if overall < min(2, together) else everything
