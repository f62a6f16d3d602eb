"""Scores added up over a subset, and who is ranked."""

from typing import NamedTuple

import numpy as np

from ballotscore.election import ALL, SHARED, Bools, Election, Floats, Ints, Subset
from ballotscore.scoring.scores import CALLED, LOG, SCORES, Score, Scores, ranking
from ballotscore.text.names import fold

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
    better = among.sum() - np.searchsorted(np.sort(values[among]), values + TIE, side="right")
    pairs = zip(better.tolist(), among.tolist(), strict=True)
    return [n + 1 if ranked else None for n, ranked in pairs]


def rankable(election: Election, scores: Scores, races: Bools, by: Score | None = None) -> Bools:
    """The contenders who have the ranking score in every decided one of `races`."""
    needed, has = races & election.decided, ~np.isnan(scores[(by or ranking(election)).race_name])
    return election.among(has) & has[:, needed].all(axis=1) & needed.any()


def summarise(
    scores: Scores, races: Bools, weights: Floats | None = None, by: Score = LOG
) -> tuple[Ints, Scores]:
    """Each forecaster's number of races, and each score over them by its name.

    Its races are those with the score `by`, or failing any, those with a pick. A score of chances
    is given only if it is on all of them, so that no row mixes two sets of races.
    """
    own, picked, chances = (~np.isnan(scores[s.race_name]) & races for s in (by, CALLED, LOG))
    counted = np.where(own.any(axis=-1, keepdims=True), own, picked)
    counts, whole = counted.sum(axis=-1), (chances >= counted).all(axis=-1)
    found = {}
    for score in SCORES:
        values = np.where(counted, scores[score.race_name], np.nan)
        if score.summary == "count":
            summed = np.where(counts, np.nansum(values, axis=-1), np.nan)
        else:
            average = mean(values, races if weights is None else races * weights)
            summed = average * counts if score.summary == "total" else average
        found[score.name] = summed if score is CALLED else np.where(whole, summed, np.nan)
    return counts, found


def leaderboard(
    election: Election,
    scores: Scores,
    races: Bools,
    *,
    weighted: bool = False,
    by: Score | None = None,
) -> list[Placing]:
    """The ranked forecasters from the best down, then the others by coverage, and picks last."""
    by = by or ranking(election)
    counts, columns = summarise(scores, races, election.weights if weighted else None, by)
    order = ranks(columns[by.name] * by.sign, rankable(election, scores, races, by))
    rows = [
        Placing(
            forecaster.name,
            order[f],
            counts.item(f),
            {name: optional(column[f]) for name, column in columns.items()},
        )
        for f, forecaster in enumerate(election.forecasters)
        if forecaster.of_races and (forecaster.kind != "ratings" or forecaster.readings)
    ]
    return sorted(rows, key=lambda r: (r.rank is None, r.rank, r.scores[by.name] is None, -r.races))


def optional(value: float) -> float | None:
    return None if value != value else float(value) + 0.0  # adding 0.0 turns −0.0 into 0.0


def board_of(election: Election, name: str) -> Subset:
    """The subset, or the shared races that stand in for it."""
    named = (subset for subset in election.subsets if subset.name == name)
    return next((subset for subset in election.subsets if subset.part_of == name), next(named))


def boards(election: Election) -> list[Subset]:
    """Every subset but those for which shared races stand in."""
    replaced = {subset.part_of for subset in election.subsets}
    return [subset for subset in election.subsets if subset.name not in replaced]


def leading_subset(election: Election, scores: Scores) -> Subset:
    """The headline or all races, unless fewer than two are ranked there and more on SHARED."""
    lead = board_of(election, election.headline or ALL)
    shared = next((subset for subset in election.subsets if subset.name == SHARED), lead)
    overall, together = (rankable(election, scores, s.races).sum() for s in (lead, shared))
    return shared if overall < min(2, together) and not election.headline else lead


def office_subsets(election: Election) -> list[Subset]:
    """With several offices, each one's leading board. Those of the totals come first."""
    offices = [*(total.office for total in election.totals), *(r.office for r in election.races)]
    names = {fold(subset.name): subset.name for subset in election.subsets}
    found = [names.get(fold(office)) for office in dict.fromkeys(offices) if office]
    leading = [board_of(election, name) for name in found if name] if found[1:] else []
    return [each for each in leading if not each.from_results]
