"""How large a gap between two forecasters luck alone could give."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ballotscore import progress
from ballotscore.election import Bools, Election, Floats
from ballotscore.scoring import swing
from ballotscore.scoring.leaderboard import optional
from ballotscore.scoring.rules import bits, chance_of_winner
from ballotscore.scoring.scores import Scores, score_races

METRICS = ("log_total", "brier")
LEVEL = 0.95
HOLD = 0.001
"""For the log score's range, forecasts are held this far from 0 and 1."""
_TILE = 16  # races at a time, so that their draws stay in the processor's cache
_BATCH = 2_000_000  # simulated gaps held at once
Singles = NDArray[np.float32]


class Gap(NamedTuple):
    subset: str
    a: str
    b: str
    races: int
    metric: str
    gap: float | None
    """a − b. None if they share no race, or if both scored −∞."""
    correlation: float
    sd: float | None
    low: float | None
    high: float | None
    beyond_luck: bool
    """Outside the range, also with forecasts held by HOLD. Never without a first candidate."""
    doubt: str | None = None
    """Why a gap outside the range is not beyond luck: infinite, no_swing, others or held."""


def stakes(a: Floats, b: Floats, metric: str, floor: float | None) -> tuple[Floats, Floats]:
    """The gap a − b that each winner would give, and the truth under which it averages 0."""
    if metric == "brier":
        gaps = (a**2 - b**2).sum(axis=-1, keepdims=True) / 2 - (a - b)
    else:
        live = (a > 0) | (b > 0)
        a, b = (np.where(live, np.clip(p, HOLD, 1 - HOLD), 0) for p in (a, b))
        a, b = (p / p.sum(axis=-1, keepdims=True) for p in (a, b))
        gaps = bits(np.where(live, a, 1), floor=floor) - bits(np.where(live, b, 1), floor=floor)
    if_a, if_b = ((p * gaps).sum(axis=-1, keepdims=True) for p in (a, b))
    # Under a floor one forecast can be ahead at every mixture. The nearest to even is used then.
    share = np.divide(if_b, if_b - if_a, out=np.full_like(if_a, 0.5), where=if_a != if_b).clip(0, 1)
    return gaps, share * a + (1 - share) * b


def swing_matters(gaps: Floats, truth: Floats, subsets: Bools) -> Bools:
    """By contest and subset: whether the first candidate's fate holds half of the gap's variance.

    Only that candidate swings. Where the gap turns on the others, races are simulated as good as
    independent whatever ρ is, and the range is too narrow to claim anything from.
    """
    centred = gaps - (truth * gaps).sum(axis=-1, keepdims=True)
    whole = (truth * centred**2).sum(axis=-1)
    first = truth[..., 0] * centred[..., 0] ** 2 / np.maximum(1 - truth[..., 0], 1e-12)
    return np.asarray(first @ subsets.T >= whole @ subsets.T / 2)


def simulate_gaps(gaps: Floats, limits: swing.Fixed, subsets: Bools, correlation: float) -> Singles:
    """Summed gaps by contest, subset and draw, from gaps by contest, race and candidate."""
    contests, races, candidates = gaps.shape
    totals = np.zeros((contests, len(subsets), swing.DRAWS), dtype=np.float32)
    steps = np.diff(gaps).transpose(0, 2, 1)[:, :, None, :].astype(np.float32) * subsets
    for start in range(0, races, _TILE):
        tile = slice(start, start + _TILE)
        swings = swing.swings(races, correlation)[tile]
        lots = swing.lots(races)[tile] if candidates > 2 else None
        for contest in np.flatnonzero(gaps[:, tile].any(axis=(1, 2))):
            masks = swing.beaten(limits[contest, tile], swings, lots)
            for step, mask in zip(steps[contest, :, :, tile], masks, strict=True):
                totals[contest] += step @ mask.view(np.uint8).astype(np.float32)
    totals += (gaps[:, :, 0] @ subsets.T)[..., None].astype(np.float32)
    return totals


def _spread(totals: Singles) -> Floats:
    """The standard deviation, and the 2.5% and 97.5% quantiles."""
    totals.sort(axis=-1)
    tail = round(swing.DRAWS * (1 - LEVEL) / 2)
    return np.stack([totals.std(axis=-1), totals[..., tail - 1], totals[..., -tail]], axis=-1)


def correlations(election: Election) -> tuple[float, ...]:
    """Without a first candidate there is nobody for the swing to be towards."""
    return swing.CORRELATIONS if election.first else (0.0,)


def gaps_of(election: Election) -> list[Gap]:
    """Every pair in config order, on the races that both cover, in every subset."""
    scores = score_races(election, election.p, election.floor)
    subsets = np.array([subset.races for subset in election.subsets])
    pairs = list(combinations(np.flatnonzero(election.covered.any(axis=1)).tolist(), 2))
    size = max(1, _BATCH // (swing.DRAWS * len(subsets)))
    rows = []
    for start in range(0, len(pairs), size):
        progress.report(f"Simulating luck in {election.name}", start / len(pairs))
        rows += _compare(election, scores, pairs[start : start + size], subsets)
    order = {subset.name: index for index, subset in enumerate(election.subsets)}
    index = {name: index for index, name in enumerate(election.names)}
    return sorted(rows, key=lambda row: (order[row.subset], index[row.a], index[row.b]))


def _compare(
    election: Election, scores: Scores, pairs: list[tuple[int, int]], subsets: Bools
) -> list[Gap]:
    first, second = np.array(pairs).T
    shared = election.scored[first] & election.scored[second]
    even = 1 / election.p.shape[2]  # equal forecasts, so no gap, where either has none
    a, b = (np.where(shared[..., None], election.p[each], even) for each in (first, second))
    used = shared[:, None] & subsets
    counts = used.sum(axis=2)
    rows = []
    for metric, values in zip(METRICS, (scores["log"], scores["brier"]), strict=True):
        gaps, truth = stakes(a, b, metric, election.floor)
        limits = swing.thresholds(truth)
        scale = np.maximum(counts, 1) if metric == "brier" else np.ones_like(counts)
        totals = [np.where(used, values[each][:, None], 0).sum(axis=2) for each in (first, second)]
        with np.errstate(invalid="ignore"):
            seen = (totals[0] - totals[1]) / scale
        # The range is that of held forecasts, so the gap must clear it when held as well.
        held = chance_of_winner(gaps, election.winner) @ subsets.T / scale
        least, most = np.minimum(seen, held), np.maximum(seen, held)
        # A gap at the very edge of the range must not cross it through rounding.
        slack = 1e-5 * np.abs(gaps).max(axis=2) @ subsets.T / scale + 1e-9
        swinging = swing_matters(gaps, truth, subsets)
        testable = np.isfinite(seen) & swinging & bool(election.first)
        doubts = (
            np.where(swinging, "held", "others")
            if election.first
            else np.full(seen.shape, "no_swing")
        )
        doubts = np.where(np.isfinite(seen), doubts, "infinite")
        for correlation in correlations(election):
            spread = _spread(simulate_gaps(gaps, limits, subsets, correlation)) / scale[..., None]
            outside = (most < spread[..., 1] - slack) | (least > spread[..., 2] + slack)
            inside = (seen >= spread[..., 1] - slack) & (seen <= spread[..., 2] + slack)
            for (i, s), races in np.ndenumerate(counts):
                # Single precision carries six digits; more would only be noise.
                sd, low, high = (float(f"{x:.6g}") if races else None for x in spread[i, s])
                rows.append(
                    Gap(
                        subset=election.subsets[s].name,
                        a=election.names[first[i]],
                        b=election.names[second[i]],
                        races=int(races),
                        metric=metric,
                        gap=optional(seen[i, s]) if races else None,
                        correlation=correlation,
                        sd=sd,
                        low=low,
                        high=high,
                        beyond_luck=(beyond := bool(outside[i, s] and testable[i, s])),
                        doubt=None if beyond or inside[i, s] else str(doubts[i, s]),
                    )
                )
    return rows


def seen_by(gap: Gap, name: str) -> Gap:
    """The same comparison with `name` as a."""
    if gap.a == name:
        return gap
    value, low, high = (None if x is None else 0.0 - x for x in (gap.gap, gap.high, gap.low))
    return gap._replace(a=gap.b, b=gap.a, gap=value, low=low, high=high)
