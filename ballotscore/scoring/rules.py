"""The scores of one race.

`p` holds probabilities over candidates in its last axis, and `winner` the winner's index there.
"""

import numpy as np

from ballotscore.election import Bools, Floats, Ints


def outcome(p: Floats, winner: Ints) -> Bools:
    won: Bools = np.arange(p.shape[-1]) == np.asarray(winner)[..., None]
    return won


def _over_candidates(values: Floats) -> Floats:
    # Much faster than sum(axis=-1) when the axis is as short as a ballot.
    return np.asarray(np.einsum("...c->...", values))


def chance_of_winner(p: Floats, winner: Ints) -> Floats:
    return _over_candidates(p * outcome(p, winner))


def bits(chance: Floats, *, floor: float | None = None) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log2(np.maximum(chance, floor or 0))


def log_score(p: Floats, winner: Ints, *, floor: float | None = None) -> Floats:
    """log₂ p(winner) (Good 1952): 0 at best, and −∞ for a winner who was given no chance."""
    return bits(chance_of_winner(p, winner), floor=floor)


def brier_score(p: Floats, winner: Ints) -> Floats:
    """½ Σ (p − y)² (Brier 1950, halved so that it runs from 0 to 1)."""
    return _over_candidates((p - outcome(p, winner)) ** 2) / 2


def signed_error(p: Floats, winner: Ints) -> Floats:
    """y − p for each candidate: positive where they did better than forecast."""
    return outcome(p, winner) - p


def favourites(p: Floats) -> Bools:
    return np.asarray(p >= p.max(axis=-1, keepdims=True) - 1e-12)


def called(p: Floats, winner: Ints) -> Floats:
    """1 if the favourite won, and 1/k if the winner was one of k joint favourites."""
    count = _over_candidates(top := favourites(p).astype(float))
    return chance_of_winner(top, winner) / np.where(count > 0, count, np.nan)


def worked_examples(chances: list[float]) -> list[list[float]]:
    """Each chance for the winner of a two-way race, with its log and Brier score."""
    p, winner = np.column_stack([chances, np.subtract(1, chances)]), np.array(0)
    return list(np.column_stack([chances, log_score(p, winner), brier_score(p, winner)]).tolist())
