"""How large a gap between two forecasters luck alone could give."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ballotscore import field, progress
from ballotscore.election import Bools, Election, Floats
from ballotscore.scoring import swing
from ballotscore.scoring.leaderboard import optional
from ballotscore.scoring.rules import bits, chance_of_winner
from ballotscore.scoring.scores import NAMED, Scores, score_races

METRICS = ("log_total", "brier")
LEVEL = 0.95
HOLD = 0.001
"""For the log score's range, forecasts are held this far from 0 and 1."""
_TILE = 16  # races at a time, so that their draws stay in the processor's cache
_BATCH = 1_000_000  # simulated gaps, or chances, that are held at once
Singles = NDArray[np.float32]
Pairs = Mapping[tuple[int, int], Sequence[int]]
"""For two forecasters in the config's order, the subsets in which they are compared."""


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


def simulate_gaps(gaps: Floats, truth: Floats, subsets: Bools, rhos: Sequence[float]) -> Singles:
    """Summed gaps by ρ, contest, subset and draw, from gaps by contest, race and candidate."""
    contests, races, candidates = gaps.shape
    totals = np.zeros((len(rhos), contests, len(subsets), swing.DRAWS), dtype=np.float32)
    limits, steps = swing.thresholds(truth), (gaps[..., 1:] - gaps[..., :1]).astype(np.float32)
    for block in swing.blocks(races):
        active = np.flatnonzero(gaps[:, block.races].any(axis=(0, 2)))
        for start in range(0, len(active), _TILE):
            tile = (within := active[start : start + _TILE]) + block.races.start
            swings = [block.swings(rho)[within] for rho in rhos]
            inside = subsets[:, tile].astype(np.float32)
            for contest in np.flatnonzero(gaps[:, tile].any(axis=(1, 2))):
                own, step = limits[contest, tile], steps[contest, tile]
                # What the gap gains where the first candidate loses: with two, always the same.
                gains = swing.by_lot(step, own, block.lots[within]) if candidates > 2 else None
                weights = inside * step.T if gains is None else inside
                for total, drawn in zip(totals[:, contest], swings, strict=True):
                    lost = (drawn >= own[:, :1]).view(np.uint8).astype(np.float32)
                    total += weights @ (lost if gains is None else lost * gains)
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


def forecasters(election: Election) -> list[int]:
    return list(np.flatnonzero(election.covered.any(axis=1)).tolist())


def every_pair(election: Election, front: Collection[int] | None = None) -> Pairs:
    return dict.fromkeys(field.pairs(forecasters(election), front), range(len(election.subsets)))


def gaps_of(
    election: Election, pairs: Pairs, metrics: Sequence[str] = METRICS, rhos: Sequence[float] = ()
) -> list[Gap]:
    """Each pair on the races that both cover. Without `rhos`, at every correlation."""
    scores, rhos = score_races(election, election.p, election.floor), rhos or correlations(election)
    groups, rows = defaultdict(list), list[Gap]()
    for pair, subsets in pairs.items():
        groups[tuple(subsets)].append(pair)
    size = sum(map(len, pairs.values())) * len(metrics) * len(rhos)
    for subsets, own in groups.items():
        step = max(1, _BATCH // max(swing.DRAWS * len(subsets), election.p[0].size))
        for start in range(0, len(own), step):
            progress.report(f"Simulating luck in {election.name}", len(rows) / size)
            rows += _compare(election, scores, own[start : start + step], subsets, metrics, rhos)
    return in_order(election, rows)


def in_order(election: Election, rows: list[Gap]) -> list[Gap]:
    """By subset and then by pair, as in the config."""
    order = {subset.name: index for index, subset in enumerate(election.subsets)}
    index = election.index
    return sorted(rows, key=lambda row: (order[row.subset], index[row.a], index[row.b]))


def _compare(
    election: Election,
    scores: Scores,
    pairs: list[tuple[int, int]],
    chosen: Sequence[int],
    metrics: Sequence[str],
    rhos: Sequence[float],
) -> list[Gap]:
    """A contest is one pair by one metric."""
    subsets, sides = np.array([election.subsets[s].races for s in chosen]), np.array(pairs).T
    shared = election.scored[sides].all(axis=0) & subsets.any(axis=0)
    # Equal forecasts, so no gap, where either has none.
    a, b = np.where(shared[..., None], election.p[sides], 1 / election.p.shape[2])
    by_metric = [stakes(a, b, metric, election.floor) for metric in metrics]
    gaps, truth = map(np.concatenate, zip(*by_metric, strict=True))
    used = shared[:, None] & subsets
    counts, means = np.tile(used.sum(axis=2), (len(metrics), 1)), np.repeat(metrics, len(pairs))
    scale = np.where(means[:, None] == "brier", np.maximum(counts, 1), 1)
    totals = np.hstack(
        [np.where(used, scores[NAMED[m].race_name][sides, None], 0).sum(axis=3) for m in metrics]
    )
    with np.errstate(invalid="ignore"):
        seen = (totals[0] - totals[1]) / scale
    # The range is that of held forecasts, so the gap must clear it when held as well.
    held = chance_of_winner(gaps, election.winner) @ subsets.T / scale
    least, most = np.minimum(seen, held), np.maximum(seen, held)
    # A gap at the very edge of the range must not cross it through rounding.
    slack = 1e-5 * np.abs(gaps).max(axis=2) @ subsets.T / scale + 1e-9
    swinging = swing_matters(gaps, truth, subsets)
    doubts = np.where(swinging, "held", "others") if election.first else np.array("no_swing")
    doubts = np.where(np.isfinite(seen), doubts, "infinite")
    spread = _spread(simulate_gaps(gaps, truth, subsets, rhos)) / scale[..., None]
    low, high = spread[..., 1] - slack, spread[..., 2] + slack
    beyond = ((most < low) | (least > high)) & (doubts == "held")
    doubted = ~beyond & ~((seen >= low) & (seen <= high))
    rows = []
    for (contest, s), races in np.ndenumerate(counts):
        metric, pair = divmod(contest, len(pairs))
        who = election.subsets[chosen[s]].name, *(election.names[f] for f in pairs[pair])
        found = *who, int(races), metrics[metric], optional(seen[contest, s]) if races else None
        for index, rho in enumerate(rhos):
            at = index, contest, s
            # Single precision carries six digits; more would only be noise.
            ends = (float(f"{x:.6g}") if races else None for x in spread[at].tolist())
            doubt = doubts.item(contest, s) if doubted[at] else None
            rows.append(Gap._make([*found, rho, *ends, beyond.item(at), doubt]))
    return rows


def seen_by(gap: Gap, name: str) -> Gap:
    """The same comparison with `name` as a."""
    if gap.a == name:
        return gap
    value, low, high = (None if x is None else 0.0 - x for x in (gap.gap, gap.high, gap.low))
    return gap._replace(a=gap.b, b=gap.a, gap=value, low=low, high=high)
