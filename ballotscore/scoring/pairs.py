"""Two forecasters on the races that both forecast, whatever else each of them covers."""

from collections.abc import Collection
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from ballotscore import field
from ballotscore.election import Election, Subset
from ballotscore.scoring.leaderboard import TIE
from ballotscore.scoring.scores import CALLED, FALLBACK, Score, Scores, ranking


class Meeting(NamedTuple):
    subset: str
    a: str
    b: str
    races: int
    metric: str
    a_score: float
    b_score: float
    ahead: str | None
    """None if they are level."""


def meet(
    election: Election, scores: Scores, subset: Subset, a: int, rivals: list[int], by: Score
) -> list[Meeting | None]:
    """a against each rival: by the fallback if both scored −∞, and None if they share no race."""
    races = np.flatnonzero(subset.races)
    cells = np.array(rivals, dtype=int)[:, None], races
    shared = ~np.isnan(scores[by.race_name][cells] + scores[by.race_name][a, races])
    counts, sums = shared.sum(axis=1), {}
    for score in dict.fromkeys([by, FALLBACK]):
        values = scores[score.race_name]
        both = values[a, races], values[cells]
        sums[score] = np.column_stack([np.where(shared, each, 0).sum(axis=1) for each in both])
        sums[score] /= np.maximum(counts, 1)[:, None] if score.summary == "mean" else 1
    rows: list[Meeting | None] = []
    for index, lost in enumerate(np.isinf(sums[by]).all(axis=1).tolist()):
        score, names = FALLBACK if lost else by, (election.names[a], election.names[rivals[index]])
        ours, theirs = (sums[score][index] + 0.0).tolist()
        lead, count = (ours - theirs) * score.sign, counts.item(index)
        ahead = names[lead < 0] if abs(lead) > TIE else None
        rows.append(Meeting(subset.name, *names, count, score.name, ours, theirs, ahead))
    return [row if row and row.races else None for row in rows]


def meetings(
    election: Election, scores: Scores, subset: Subset, front: Collection[int] | None = None
) -> list[Meeting]:
    """The pairs, with whoever is ahead first. A pair without chances goes by races called."""
    rows, everyone = [], np.flatnonzero(election.picked.any(axis=1)).tolist()
    for a, own in groupby(field.pairs(everyone, front), itemgetter(0)):
        against = partial(meet, election, scores, subset, a, [b for _, b in own])
        met = against(ranking(election))
        for row, called in zip(met, met if all(met) else against(CALLED), strict=True):
            if (row := row or called) and row.ahead == row.b:
                row = row._replace(a=row.b, b=row.a, a_score=row.b_score, b_score=row.a_score)
            rows += [row] if row else []
    return rows


def defeats(
    election: Election, scores: Scores, subset: Subset, leaders: list[str]
) -> list[Meeting]:
    """Where a contender, as b, beat one of the leaders. Those on the most races come first.

    Of many joint leaders, the first few stand for all.
    """
    rivals = np.flatnonzero(election.among(election.entered)).tolist()
    lost = [
        row
        for leader in leaders[: field.SMALL]
        for row in meet(election, scores, subset, election.index[leader], rivals, ranking(election))
        if row and row.ahead == row.b
    ]
    return sorted(lost, key=lambda row: -row.races)
