"""Elections in which races miss together.

The first candidate wins race i when √ρ·Z + √(1−ρ)·εᵢ < Φ⁻¹(mᵢ), with Z shared by all races.
Otherwise the others win in proportion to their chances.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ballotscore.election import Floats

DRAWS = 10_000
CORRELATIONS = (0.0, 0.5, 0.75)
LEADING = 0.5
_SEED = 2020
# Draws are held as 16-bit integers, which compare several times as fast as floats. The step is
# 1/4096 of a standard deviation, far below the Monte Carlo error.
_STEPS = 4096
_EDGE = np.iinfo(np.int16).max
_BLOCK = 1024  # races whose draws are held at once
Fixed = NDArray[np.int16]


class Block:
    """The draws of some races. Every pair, subset and forecaster sees the same ones."""

    def __init__(self, start: int, stop: int) -> None:
        self.races, self._shape = slice(start, stop), (stop - start, DRAWS)
        self._seed, self._swings = _SEED + 2 * (start // _BLOCK), dict[float, Fixed]()
        self._own = np.random.default_rng(self._seed).standard_normal(self._shape, dtype=np.float32)

    def swings(self, correlation: float) -> Fixed:
        """√ρ·Z + √(1−ρ)·ε for each race and draw."""
        if correlation not in self._swings:
            mixed = self._own * np.float32(_STEPS * (1 - correlation) ** 0.5)
            mixed += _shared() * np.float32(_STEPS * correlation**0.5)
            np.clip(np.floor(mixed, out=mixed), -_EDGE, _EDGE - 1, out=mixed)
            self._swings[correlation] = mixed.astype(np.int16)
        return self._swings[correlation]

    @cached_property
    def lots(self) -> Fixed:
        """Uniform draws that choose among the others where the first candidate loses."""
        return np.random.default_rng(self._seed + 1).integers(_EDGE, size=self._shape, dtype="i2")


_block = lru_cache(maxsize=1)(Block)


def blocks(races: int) -> Iterator[Block]:
    return (_block(start, min(start + _BLOCK, races)) for start in range(0, races, _BLOCK))


@lru_cache(maxsize=1)
def _shared() -> NDArray[np.float32]:
    # Z runs through its quantiles in order, which steadies the tails that it mostly decides.
    return _probit((np.arange(DRAWS) + 0.5) / DRAWS).astype(np.float32)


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


def by_lot(values: NDArray[Any], limits: Fixed, lots: Fixed) -> NDArray[Any]:
    """By race and draw: of a value for each of the others, that of whom the lot falls on."""
    widths = np.diff(limits[:, 1:], prepend=0, append=_EDGE)
    rows = zip(values, widths, lots, strict=True)
    return np.array([np.repeat(own, width).take(lot) for own, width, lot in rows])


@lru_cache(maxsize=1)
def _sample(races: int, correlation: float, draws: int, *, lots: bool) -> tuple[Fixed, ...]:
    """The swings and, if wanted, the lots of some of the draws."""
    chosen = ((np.arange(draws) + 0.5) * DRAWS / draws).astype(int)
    parts = (
        [each[:, chosen] for each in (block.swings(correlation), *([block.lots] if lots else []))]
        for block in blocks(races)
    )
    return tuple(map(np.concatenate, zip(*parts, strict=True)))


def simulate_winners(m: Floats, correlation: float, draws: int) -> Fixed:
    """The winner's index in each race, in `draws` elections spread evenly over Z."""
    swings, *lots = _sample(len(m), correlation, draws, lots=m.shape[1] > 2)
    limits = thresholds(m)
    others = np.broadcast_to(np.arange(1, m.shape[1], dtype=np.int16), m[:, 1:].shape)
    winners: Fixed = (swings >= limits[:, :1]) * (by_lot(others, limits, *lots) if lots else others)
    return winners
