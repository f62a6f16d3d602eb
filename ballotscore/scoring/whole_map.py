"""Scores of the whole map at once, from a forecaster's own simulated elections."""

import math
from typing import NamedTuple

import numpy as np

from ballotscore.election import Distribution, Draws, Election, Floats
from ballotscore.scoring.leaderboard import optional
from ballotscore.scoring.scores import Scores
from ballotscore.scoring.totals import crps, percentile
from ballotscore.scoring.votes import results

FEW_MATCHES = 10
BOUND_LEVEL = 0.95
MIDDLE = (0.1, 0.9)
PAIRED_DRAWS = 4_000
"""The energy score's spread term uses a seeded subsample of this many draws."""
_BLOCK = 250


class MapScore(NamedTuple):
    forecaster: str
    races: int
    draws: int
    matches: int
    map_bits: float | None
    """None if no draw matched."""
    map_error: float | None
    """The Monte Carlo standard error, in bits."""
    map_bound: float | None
    """With no match: the score lies below this, with 95% confidence."""
    summed_bits: float | None
    energy: float | None
    """Of the winners: each race called wrong adds 1 to the squared distance."""
    energy_shares: float | None
    """Of the two-party shares, in percentage points."""
    subsampled: bool
    total_mean: float | None
    total_low: float | None
    total_high: float | None
    """With `total_low`, the middle 80% of the totals."""
    total_result: float | None
    total_percentile: float | None
    crps: float | None
    few_matches: bool
    """Too few for `map_bits` and `map_error` to be trusted."""


def energy_score(draws: Floats, result: Floats) -> float:
    """mean‖x − y‖ − ΣΣ‖x − x′‖ / (2M(M−1)): the fair form (Ferro 2014), in blocks of rows."""
    draws = draws - result
    accuracy = float(np.sqrt(np.einsum("ij,ij->i", draws, draws)).mean())
    if len(draws) > PAIRED_DRAWS:
        draws = np.random.default_rng(0).choice(draws, PAIRED_DRAWS, replace=False)
    norms = np.einsum("ij,ij->i", draws, draws)
    spread = 0.0
    for start in range(0, len(draws), _BLOCK):
        block = slice(start, start + _BLOCK)
        squares = norms[block, None] + norms[start:] - 2 * draws[block] @ draws[start:].T
        spread += float(np.triu(np.sqrt(squares.clip(min=0)), 1).sum())
    return accuracy - spread / (len(draws) * (len(draws) - 1))


def totals(election: Election, draws: Draws) -> tuple[Floats, float | None] | None:
    """The first candidate's total in each draw, and the real one once it is known."""
    if draws.totals is not None:
        return draws.totals, election.total
    if not election.first or len(draws.races) < len(election.races):
        return None
    weights = election.worth
    real = float((election.winner == 0) @ weights) if election.decided.all() else None
    return (draws.winners == 0) @ weights, real


def histogram(values: Floats, bars: int = 80) -> list[tuple[float, float, float]]:
    """Each bar's start, end and share of the draws. Bars hold whole numbers of totals."""
    width = max(1, math.ceil(np.ptp(values) / bars))
    starts, counts = np.unique(values // width * width, return_counts=True)
    return [
        (s, s + width, n / len(values))
        for s, n in zip(starts.tolist(), counts.tolist(), strict=True)
    ]


def map_scores(election: Election, scores: Scores) -> list[MapScore]:
    """Those on the most races come first, and among them the best."""
    rows = [
        _map_score(election, forecaster.name, forecaster.draws, scores["log"][index])
        for index, forecaster in enumerate(election.forecasters)
        if forecaster.draws and election.decided[forecaster.draws.races].any()
    ]
    return sorted(rows, key=lambda row: (-row.races, -row.matches / row.draws, row.energy or 0))


def _map_score(election: Election, name: str, draws: Draws, log: Floats) -> MapScore:
    decided = election.decided[draws.races]
    races, winners = draws.races[decided], draws.winners[:, decided]
    count, real = len(winners), election.winner[races]
    matches = int((winners == real).all(axis=1).sum())
    energy = energy_shares = None
    if count > 1:
        # One column per candidate, scaled so that a race called wrong is at distance 1.
        indices = np.arange(max(winners.max(), real.max()) + 1)
        one_hot = (np.vstack([real, winners])[:, :, None] == indices).reshape(count + 1, -1)
        varied = one_hot[:, one_hot.any(axis=0) & ~one_hot.all(axis=0)].astype(np.float32)
        energy = energy_score(varied[1:], varied[0]) / math.sqrt(2)
        if draws.shares is not None:
            shares = results(election, "two_party", election.listed[0])[races]
            if not np.isnan(shares).any():
                energy_shares = 100 * energy_score(draws.shares[:, decided], shares)
    mean = low = high = result = share = score = None
    if found := totals(election, draws):
        values, result = found
        mean = float(values.mean())
        low, high = np.quantile(values, MIDDLE, method="inverted_cdf").tolist()
        if result is not None:
            spread = Distribution.of(values)
            share, score = percentile(spread, result), crps(spread, result)
    return MapScore(
        forecaster=name,
        races=len(races),
        draws=count,
        matches=matches,
        map_bits=math.log2(matches / count) if matches else None,
        map_error=math.sqrt(1 / matches - 1 / count) / math.log(2) if matches else None,
        map_bound=None if matches else math.log2(1 - (1 - BOUND_LEVEL) ** (1 / count)),
        summed_bits=optional(log[races].sum()),
        energy=energy,
        energy_shares=energy_shares,
        subsampled=count > PAIRED_DRAWS,
        total_mean=mean,
        total_low=low,
        total_high=high,
        total_result=result,
        total_percentile=share,
        crps=score,
        few_matches=matches < FEW_MATCHES,
    )
