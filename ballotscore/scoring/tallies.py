"""The counts behind each page's finding and each chart's title."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ballotscore.election import Bools, Floats, Race
from ballotscore.scoring.picks import Upsets
from ballotscore.scoring.robustness import Variant
from ballotscore.scoring.totals import Result, TotalScore
from ballotscore.scoring.votes import VoteError, VoteSummary

NOTABLE = 0.05
"""The least difference between two chances that a map points out."""
SHADES = (0.75, 0.9)
"""Where the map of regions changes its shade."""
UNLIKELY, SAFE = 0.5, 0.9
"""A winner who was given less than the first on average is a surprise, and the second expected."""


def lean(errors: Floats) -> tuple[int, int]:
    """In how many races the first candidate was notably overrated, and underrated."""
    return int((errors <= -NOTABLE).sum()), int((errors >= NOTABLE).sum())


def winners(races: Iterable[Race]) -> list[tuple[str, int]]:
    """Who won how many, from the most down."""
    return Counter(race.winner for race in races if race.winner).most_common()


def surprises(chances: Floats) -> int:
    return int((chances < UNLIKELY - 1e-9).sum())


def times_likelier(bits: float) -> float:
    """What a lead in bits comes to as a ratio of chances, to two figures."""
    return float(f"{2 ** min(bits, 1000):.2g}")


def unbeaten(losses: dict[str, Floats]) -> list[str]:
    """Those whose loss is the lowest at every threshold."""
    lowest = np.min(list(losses.values()), axis=0)
    return [name for name, each in losses.items() if (each <= lowest + 1e-12).all()]


def kept_lead(variants: list[Variant], leaders: list[int]) -> tuple[int, int]:
    """How many variants put one of the leaders first, and how many rank one at all."""
    ranks = [[each.ranks[leader] for leader in leaders] for each in variants]
    return sum(1 in each for each in ranks), sum(map(any, ranks))


def left_out(variants: list[Variant], leaders: list[int], contenders: Bools) -> list[int]:
    """The contenders who lack a rank under some variant that gives a leader one."""
    tried = [each.ranks for each in variants if any(each.ranks[leader] for leader in leaders)]
    return [
        f
        for f in np.flatnonzero(contenders).tolist()
        if f not in leaders and not all(r[f] for r in tried)
    ]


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
    """Within a fifth is about as many, and so is one upset, unless hardly any was expected."""
    if abs(row.actual - row.expected) <= max(min(1, 2 * row.expected), row.expected / 5):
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


_NAMED = 8


class Count(NamedTuple):
    rows: list[tuple[str, float | None, float | None]]
    """Each candidate's votes and share of all votes, where they are known, from the most down."""
    runner_up: str | None
    """None unless the winner has the most of the votes that are known to be theirs."""
    votes: float | None
    points: float | None
    rest: tuple[float | None, float] | None = None
    """The votes and share of all whom the rows do not name."""


def count(race: Race) -> Count | None:
    ordered = sorted(((n, v) for n, v in race.votes.items() if n and v), key=lambda pair: -pair[1])
    if not ordered or not race.winner:
        return None
    counted, whole = race.total != 1, race.total
    rows = [(name, v if counted else None, v / whole if whole else None) for name, v in ordered]
    # The runner-up may be among those whom the file does not name.
    unnamed = (whole or 0) - sum(votes for _, votes in ordered)
    rows, left = rows[:_NAMED], unnamed + sum(votes for _, votes in ordered[_NAMED:])
    rest = (left if counted else None, left / whole) if whole and left > whole / 2000 else None
    if len(ordered) < 2 or ordered[0][0] != race.winner or unnamed > ordered[1][1]:
        return Count(rows, None, None, None, rest)
    margin = ordered[0][1] - ordered[1][1]
    return Count(
        rows,
        ordered[1][0],
        margin if counted else None,
        100 * margin / whole if whole else None,
        rest,
    )
