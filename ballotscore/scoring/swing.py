"""Elections in which races miss together.

The first candidate wins race i when √ρ·Z + √(1−ρ)·εᵢ < Φ⁻¹(mᵢ), with Z shared by all races.
Otherwise the others win in proportion to their chances.
"""

from collections.abc import Iterator
from functools import lru_cache
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from ballotscore.election import Bools, Floats

DRAWS = 10_000
CORRELATIONS = (0.0, 0.5, 0.75)
LEADING = 0.5
_SEED = 2020
# Draws are held as 16-bit integers, which compare several times as fast as floats. The step is
# 1/4096 of a standard deviation, far below the Monte Carlo error.
_STEPS = 4096
_EDGE = np.iinfo(np.int16).max
Fixed = NDArray[np.int16]


@lru_cache(maxsize=1)
def _noise(races: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    # Z runs through its quantiles in order, which steadies the tails that it mostly decides.
    shared = _probit((np.arange(DRAWS) + 0.5) / DRAWS).astype(np.float32)
    return shared, np.random.default_rng(_SEED).standard_normal((races, DRAWS), dtype=np.float32)


@lru_cache(maxsize=len(CORRELATIONS))
def swings(races: int, correlation: float) -> Fixed:
    """√ρ·Z + √(1−ρ)·ε for each race and draw. Every pair and subset sees the same draws."""
    shared, own = _noise(races)
    mixed = own * np.float32(_STEPS * (1 - correlation) ** 0.5)
    mixed += shared * np.float32(_STEPS * correlation**0.5)
    return np.clip(np.floor(mixed, out=mixed), -_EDGE, _EDGE - 1, out=mixed).astype(np.int16)


@lru_cache(maxsize=1)
def lots(races: int) -> Fixed:
    """Uniform draws that choose among the others where the first candidate loses."""
    return np.random.default_rng(_SEED + 1).integers(_EDGE, size=(races, DRAWS), dtype=np.int16)


def _probit(p: Floats) -> Floats:
    # scipy.special.ndtri would do, but importing it takes longer than all these calls.
    held = np.clip(p, 1e-300, 1 - 1e-16).ravel().tolist()
    return np.fromiter(map(NormalDist().inv_cdf, held), float, p.size).reshape(p.shape)


def thresholds(m: Floats) -> Fixed:
    """For the truth `m`, the draw at which each candidate gives way to the next."""
    others = np.cumsum(m[..., 1:], axis=-1)
    shares = others[..., :-1] / np.maximum(others[..., -1:], 1e-300)
    first = np.clip(_probit(m[..., :1]) * _STEPS, -_EDGE, _EDGE)
    limits: Floats = np.concatenate([first, shares * _EDGE], axis=-1)
    return limits.round().astype(np.int16)


def beaten(limits: Fixed, swing: Fixed, lot: Fixed | None) -> Iterator[Bools]:
    """For c = 0, 1, …: in each race and draw, whether the winner comes after candidate c."""
    first = swing >= limits[..., :1]
    yield first
    for index in range(1, limits.shape[-1]):
        assert lot is not None
        yield first & (lot >= limits[..., index, None])


def simulate_winners(m: Floats, correlation: float, draws: int) -> Fixed:
    """The winner's index in each race, in `draws` elections spread evenly over Z."""
    chosen = ((np.arange(draws) + 0.5) * DRAWS / draws).astype(int)
    lot = lots(len(m))[:, chosen] if m.shape[1] > 2 else None
    winners = np.zeros((len(m), draws), dtype=np.int16)
    for later in beaten(thresholds(m), swings(len(m), correlation)[:, chosen], lot):
        winners += later
    return winners
