"""The counts behind each page's finding and each chart's title."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ballotscore.election import Bools, Floats
from ballotscore.scoring.picks import Upsets
from ballotscore.scoring.robustness import Variant
from ballotscore.scoring.totals import Result, TotalScore
from ballotscore.scoring.votes import VoteError, VoteSummary

NOTABLE = 0.05
"""The least difference between two chances that a map points out."""


def lean(errors: Floats) -> tuple[int, int]:
    """In how many races the first candidate was notably overrated, and underrated."""
    return int((errors <= -NOTABLE).sum()), int((errors >= NOTABLE).sum())


def sole_wins(best: Bools) -> Counter[int]:
    """By forecaster, the races in which it alone gave the winner the most."""
    return Counter(best[:, best.sum(axis=0) == 1].argmax(axis=0).tolist())


def unbeaten(losses: dict[str, Floats]) -> list[str]:
    """Those whose loss is the lowest at every threshold."""
    lowest = np.min(list(losses.values()), axis=0)
    return [name for name, each in losses.items() if (each <= lowest + 1e-12).all()]


def kept_lead(variants: list[Variant], leaders: list[int]) -> tuple[int, int]:
    """How many variants put one of the leaders first, and how many rank one at all."""
    ranks = [[each.ranks[leader] for leader in leaders] for each in variants]
    return sum(1 in each for each in ranks), sum(map(any, ranks))


def largest_gains(gains: Floats, each_way: int) -> tuple[list[int], list[int], int, float]:
    """The races with the most gained and the most lost, then the others' number and sum."""
    order = np.argsort(-gains, kind="stable")[: np.count_nonzero(~np.isnan(gains))].tolist()
    won = [race for race in order[:each_way] if gains[race] > 0]
    lost = [race for race in order[-each_way:] if gains[race] < 0]
    others = sorted(set(order) - {*won, *lost})
    return won, lost, len(others), math.fsum(gains[others])


def usual_side(errors: Sequence[VoteError]) -> tuple[str, int]:
    """Whether most results came in below their forecasts or not, and how many."""
    below = sum(row.error < 0 for row in errors)
    return ("below", below) if 2 * below >= len(errors) else ("above", len(errors) - below)


def ranges(daily: list[Floats]) -> Floats:
    """From chances by forecaster, race and day: each race's lowest and highest."""
    return np.stack([pick.reduce(daily, axis=(0, 2)) for pick in (np.fmin, np.fmax)], axis=1)


def improved(lines: list[list[float]], *, higher: bool) -> int:
    """How many series of scores end better than they start."""
    return sum(line[-1] > line[0] if higher else line[-1] < line[0] for line in lines)


class Estimates(NamedTuple):
    given: int
    ends: list[float]
    below: int
    side: str
    """Low or high, if every estimate lies on that side of the result."""
    misses: list[float]
    """The least and greatest distance from the result, or from its range."""


def distance(row: TotalScore, result: Result | None) -> float:
    if row.estimate is None or result is None:
        return math.inf
    return max(result.low - row.estimate, row.estimate - result.high, 0)


def estimates(rows: list[TotalScore], result: Result | None) -> Estimates | None:
    if not (given := sorted(row.estimate for row in rows if row.estimate is not None)):
        return None
    low, high = result or (-math.inf, math.inf)
    side = "low" if given[-1] < low else "high" if given[0] > high else ""
    misses = sorted(distance(row, result) for row in rows if row.estimate is not None)
    below = sum(each < low for each in given)
    return Estimates(len(given), [given[0], given[-1]], below, side, [misses[0], misses[-1]])


def chance_of_outcome(row: TotalScore) -> float | None:
    """The chance given to control's going the way that it went."""
    return None if row.control_brier is None else round(1 - math.sqrt(row.control_brier), 9)


def upset_side(row: Upsets) -> str:
    """Within one upset, or a fifth of those expected, is about as many."""
    if abs(row.actual - row.expected) <= max(1, row.expected / 5):
        return "about"
    return "fewer" if row.actual < row.expected else "more"


def common_misses(rows: list[VoteSummary]) -> dict[str, list[float]]:
    """The parties whose share all missed the same way, from the most overrated up."""
    misses: dict[str, dict[str, float]] = defaultdict(dict)
    for row in rows:
        misses[row.candidate][row.forecaster] = row.signed_error
    most = max(map(len, misses.values()), default=0)
    found = {name: sorted(own.values()) for name, own in misses.items() if len(own) == most}
    alike = [name for name, own in found.items() if own[0] * own[-1] > 0]
    return {name: found[name] for name in sorted(alike, key=lambda name: sum(found[name]))}
