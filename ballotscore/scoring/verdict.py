"""What the numbers allow us to say about a subset's leader."""

import math
from typing import NamedTuple

from ballotscore.scoring.leaderboard import TIE, Placing
from ballotscore.scoring.luck import Gap, seen_by
from ballotscore.scoring.scores import CALLED, FALLBACK, LOG, NAMED, Score

Gaps = dict[tuple[str, frozenset[str], str, float], Gap]
"""Comparisons by subset, pair, metric and correlation."""


class Verdict(NamedTuple):
    subset: str
    ranked: list[Placing]
    leaders: list[str]
    """Several if they tie. By Brier score if every log score is −∞."""
    by_brier: bool
    """Whether that is so."""
    brier_leaders: list[str]
    duels: list[Gap]
    """A sole leader against each ranked rival, with the leader as a."""
    within_luck: list[str]
    """The rivals over whom that lead is not beyond luck."""

    @property
    def beyond_luck(self) -> bool:
        """A tie, or a leader without a rival, has no lead to be beyond luck."""
        return bool(self.duels) and not self.within_luck


def index_gaps(gaps: list[Gap]) -> Gaps:
    return {(g.subset, frozenset((g.a, g.b)), g.metric, g.correlation): g for g in gaps}


def duel(gaps: Gaps, subset: str, a: str, b: str, correlation: float, by: Score = LOG) -> Gap:
    """a against b by that score or, where either scored −∞, by Brier score."""
    gap = gaps[subset, frozenset((a, b)), by.name, correlation]
    if gap.races and (gap.gap is None or math.isinf(gap.gap)):
        gap = gaps[subset, frozenset((a, b)), "brier", correlation]
    return seen_by(gap, a)


def advantage(gap: Gap) -> float:
    """The gap with its sign set so that more is better for a."""
    return (gap.gap or 0) * NAMED[gap.metric].sign


def is_inside(gap: Gap) -> bool:
    """A gap outside the range is not always `beyond_luck`."""
    return not gap.beyond_luck and not gap.doubt


def _best(ranked: list[Placing], score: Score) -> list[str]:
    ranked = [row for row in ranked if row.scores[score.name] is not None]
    merit = [(row.scores[score.name] or 0) * score.sign for row in ranked]
    best = max(merit, default=0)
    return [r.forecaster for r, x in zip(ranked, merit, strict=True) if x >= best - TIE]


def leaders(board: list[Placing], by: Score = LOG) -> tuple[list[str], bool]:
    """Who leads, and whether that is by the fallback because every one of them scored −∞."""
    ranked = [row for row in board if row.rank]
    fallback = len(ranked) > 1 and ranked[0].scores[by.name] == -math.inf
    return _best(ranked, FALLBACK if fallback else by), fallback


def lead(ranked: list[Placing], by: Score) -> tuple[float, list[str]] | None:
    """How far a sole leader is ahead of the next, and who they are; None if that is not finite."""
    if len(ranked) < 2 or ranked[1].rank == 1:
        return None
    gap = behind(ranked[1], ranked[0], by)
    return (
        (gap, [r.forecaster for r in ranked if r.rank == ranked[1].rank])
        if math.isfinite(gap)
        else None
    )


def behind(row: Placing, leader: Placing, by: Score) -> float:
    return ((leader.scores[by.name] or 0) - (row.scores[by.name] or 0)) * by.sign


def tested(board: list[Placing], by: Score) -> list[tuple[str, str]]:
    """A sole leader with each ranked rival. A count of races called has no test."""
    first = leaders(board, by)[0]
    if len(first) != 1 or by is CALLED:
        return []
    return [(first[0], row.forecaster) for row in board if row.rank and row.forecaster != first[0]]


def judge(subset: str, board: list[Placing], gaps: Gaps, correlation: float, by: Score) -> Verdict:
    ranked, (first, by_brier) = [row for row in board if row.rank], leaders(board, by)
    duels = [duel(gaps, subset, a, b, correlation, by) for a, b in tested(board, by)]
    within = [gap.b for gap in duels if not (gap.beyond_luck and advantage(gap) > 0)]
    return Verdict(subset, ranked, first, by_brier, _best(ranked, FALLBACK), duels, within)
