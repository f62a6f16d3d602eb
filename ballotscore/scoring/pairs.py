"""Two forecasters on the races that both forecast, whatever else each of them covers."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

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
    election: Election, scores: Scores, subset: Subset, a: int, b: int, by: Score
) -> Meeting | None:
    """By the fallback if both scored −∞, and None if they share no race."""
    values = scores[by.race_name][[a, b]]
    shared = subset.races & ~np.isnan(values).any(axis=0)
    if not (races := int(shared.sum())):
        return None
    sums = values[:, shared].sum(axis=1) / (races if by.summary == "mean" else 1)
    if np.isinf(sums).all():
        return meet(election, scores, subset, a, b, FALLBACK)
    (ours, theirs), names = sums.tolist(), (election.names[a], election.names[b])
    lead = (ours - theirs) * by.sign
    ahead = names[lead < 0] if abs(lead) > TIE else None
    return Meeting(subset.name, *names, races, by.name, ours + 0.0, theirs + 0.0, ahead)


def meetings(election: Election, scores: Scores, subset: Subset) -> list[Meeting]:
    """Every pair, with whoever is ahead first. A pair without chances goes by races called."""
    rows, by = [], ranking(election)
    for a, b in combinations(np.flatnonzero(election.picked.any(axis=1)).tolist(), 2):
        row = meet(election, scores, subset, a, b, by) or meet(
            election, scores, subset, a, b, CALLED
        )
        if row and row.ahead == row.b:
            row = row._replace(a=row.b, b=row.a, a_score=row.b_score, b_score=row.a_score)
        rows += [row] if row else []
    return rows


def defeats(
    election: Election, scores: Scores, subset: Subset, leaders: list[str]
) -> list[Meeting]:
    """Where a contender, as b, beat one of the leaders. Those on the most races come first."""
    rivals = np.flatnonzero(election.among(election.entered)).tolist()
    met = (
        meet(election, scores, subset, election.names.index(leader), rival, ranking(election))
        for leader in leaders
        for rival in rivals
    )
    lost = [row for row in met if row and row.ahead == row.b]
    return sorted(lost, key=lambda row: -row.races)
