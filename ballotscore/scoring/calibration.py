"""Whether things given 70% happened 70% of the time."""

from typing import NamedTuple

import numpy as np

from ballotscore.election import Bools, Election, Floats
from ballotscore.scoring import swing
from ballotscore.scoring.rules import outcome

PARTS = ("brier", "miscalibration", "discrimination", "uncertainty")
BAND_DRAWS = 400
BAND_LEVEL = 0.9
BINS = 10
_BAND_POINTS = 60
_BAND_CELLS = 250_000  # simulated outcomes that are fitted at once


class Bin(NamedTuple):
    low: float
    high: float
    forecasts: int
    mean_forecast: float
    happened: int
    frequency: float


class Calibration(NamedTuple):
    forecasts: int
    brier: float
    miscalibration: float
    discrimination: float
    uncertainty: float
    levels: Floats
    """The distinct probabilities, in rising order."""
    fitted: Floats
    bins: list[Bin]


class Band(NamedTuple):
    levels: Floats
    low: Floats
    high: Floats


def isotonic(sums: Floats, counts: Floats) -> Floats:
    """The rising least-squares fit to each row of sums / counts: pool adjacent violators.

    Every falling run in every row is pooled in the same pass, which lets the band fit hundreds
    of simulated elections at once.
    """
    shape = sums.shape
    sums, weights = sums.ravel(), np.broadcast_to(counts, shape).ravel()
    first = np.arange(sums.size)
    opens_row = np.zeros(shape, dtype=bool)
    opens_row[..., 0] = True
    opens = opens_row.ravel()
    while True:
        means = sums / weights
        keeps = opens.copy()
        keeps[1:] |= means[1:] > means[:-1]
        if keeps.all():
            return np.repeat(means, np.diff(first, append=opens_row.size)).reshape(shape)
        kept = np.flatnonzero(keeps)
        sums, weights = np.add.reduceat(sums, kept), np.add.reduceat(weights, kept)
        first, opens = first[kept], opens[kept]


def _tied(p: Floats) -> Floats:
    return p.round(12)  # 1 − 0.7 and 0.3 are the same forecast


def calibrate(p: Floats, y: Floats) -> Calibration:
    """The CORP curve and decomposition (Dimitriadis, Gneiting and Jordan, PNAS 2021)."""
    levels, level, counts = np.unique(_tied(p), return_inverse=True, return_counts=True)
    fitted = isotonic(np.bincount(level, y).astype(float), counts.astype(float))
    brier, recalibrated, uncertainty = (
        float(np.mean((forecast - y) ** 2)) for forecast in (p, fitted[level], y.mean())
    )
    tenth = np.minimum(_tied(p * BINS).astype(int), BINS - 1)
    sizes, totals, wins = (np.bincount(tenth, each).tolist() for each in (None, p, y))
    bins = [
        Bin(k / BINS, (k + 1) / BINS, size, total / size, round(won), won / size)
        for k, (size, total, won) in enumerate(zip(sizes, totals, wins, strict=True))
        if size
    ]
    # Rounding can leave either difference a hair under 0.
    parts = max(brier - recalibrated, 0.0), max(uncertainty - recalibrated, 0.0), uncertainty
    return Calibration(len(p), brier, *parts, levels, fitted, bins)


def events(election: Election, races: Bools) -> Bools:
    """Which probabilities are checked: the first candidate's, or with more than two, all."""
    counted = np.array([True, False]) if election.two_way else election.on_ballot
    return counted & races[:, None]


def points(election: Election, forecaster: int, races: Bools) -> tuple[Floats, Floats]:
    """A forecaster's probabilities on `races`, and whether each came true."""
    p, chosen = election.p[forecaster], events(election, races & election.scored[forecaster])
    return p[chosen], outcome(p, election.winner)[chosen].astype(float)


def band(election: Election, forecaster: int) -> Band:
    """Where the curve would lie if the forecasts were the truth and races swung together.

    The level holds at each probability by itself. A whole curve strays somewhere far more often.
    """
    p = election.p[forecaster]
    race, candidate = np.nonzero(events(election, election.scored[forecaster]))
    order = np.argsort(_tied(p[race, candidate]), kind="stable")
    race, candidate = race[order], candidate[order]
    levels, first, counts = np.unique(
        _tied(p[race, candidate]), return_index=True, return_counts=True
    )
    winners = swing.simulate_winners(np.nan_to_num(p), swing.LEADING, BAND_DRAWS)
    won = np.ascontiguousarray((winners[race] == candidate[:, None]).T)
    marks = np.searchsorted(levels, np.linspace(0, 1, _BAND_POINTS))
    shown = np.unique(marks.clip(max=len(levels) - 1))
    tail = round(BAND_DRAWS * (1 - BAND_LEVEL) / 2)
    batches = np.array_split(won, min(BAND_DRAWS, 1 + won.size // _BAND_CELLS))
    sums = (np.add.reduceat(batch, first, axis=1, dtype=float) for batch in batches)
    ordered = np.vstack([isotonic(each, counts.astype(float))[:, shown] for each in sums])
    ordered.sort(axis=0)
    return Band(levels[shown], ordered[tail - 1], ordered[-tail])


def murphy(p: Floats, y: Floats, thresholds: Floats) -> Floats:
    """The mean loss of someone who acts when p exceeds each threshold (Ehm et al. 2016).

    A false alarm costs θ and a miss 1 − θ. Twice the area under it is mean (p − y)².
    """
    acts = _tied(p) > thresholds[:, None]
    losses = thresholds * (acts @ (1 - y)) + (1 - thresholds) * (~acts @ y)
    return np.asarray(losses / len(p))
