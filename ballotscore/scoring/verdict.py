"""What the numbers allow us to say about a subset's leader."""

import math
from typing import NamedTuple

from ballotscore.scoring.leaderboard import TIE, Placing
from ballotscore.scoring.luck import Gap, seen_by

Gaps = dict[tuple[str, frozenset[str], str, float], Gap]
"""Comparisons by subset, pair, metric and correlation."""


class Verdict(NamedTuple):
    subset: str
    ranked: list[Placing]
    leaders: list[str]
    """Several if they tie. By Brier score if every log score is −∞."""
    by_brier: bool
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


def duel(gaps: Gaps, subset: str, a: str, b: str, correlation: float) -> Gap:
    """a against b in bits or, where either scored −∞, by Brier score."""
    gap = gaps[subset, frozenset((a, b)), "log_total", correlation]
    if gap.races and (gap.gap is None or math.isinf(gap.gap)):
        gap = gaps[subset, frozenset((a, b)), "brier", correlation]
    return seen_by(gap, a)


def advantage(gap: Gap) -> float:
    """The gap with its sign set so that more is better for a."""
    return (gap.gap or 0) * (-1 if gap.metric == "brier" else 1)


def is_inside(gap: Gap) -> bool:
    """The range's ends are rounded. A gap outside it is not always `beyond_luck`."""
    low, high = gap.low or 0, gap.high or 0
    slack = 1e-4 * (abs(low) + abs(high)) + TIE
    return low - slack <= (gap.gap or 0) <= high + slack


def judge(subset: str, board: list[Placing], gaps: Gaps, correlation: float) -> Verdict:
    ranked = [row for row in board if row.rank]
    lowest = min((row.scores["brier"] or 0 for row in ranked), default=0)
    brier_leaders = [row.forecaster for row in ranked if (row.scores["brier"] or 0) <= lowest + TIE]
    by_brier = len(ranked) > 1 and ranked[0].scores["log_total"] == -math.inf
    leaders = brier_leaders if by_brier else [row.forecaster for row in ranked if row.rank == 1]
    rivals = [row.forecaster for row in ranked if row.forecaster not in leaders]
    duels = [duel(gaps, subset, leaders[0], b, correlation) for b in rivals if len(leaders) == 1]
    within = [gap.b for gap in duels if not (gap.beyond_luck and advantage(gap) > 0)]
    return Verdict(subset, ranked, leaders, by_brier, brier_leaders, duels, within)
