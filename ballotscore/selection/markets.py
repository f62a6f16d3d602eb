"""How long a contract keeps its last price."""

import numpy as np

from ballotscore.election import DAY, Bools, Floats, Ints

REAL_SUMS = (0.7, 1.5)
"""PredictIt's 2020 states and Polymarket's 2024 states stay within these, opening days included."""
ABOUT_WHOLE = (0.75, 1.25)
WHOLE = (0.9, 1.15)
QUIET_DAYS = 14
MATTERS = 0.05
"""An old price below this does not make a forecast old."""


def carry_prices(
    values: Floats, opens: Bools, time: Ints, *, duel: bool
) -> tuple[Ints, Bools, Ints]:
    """From prices by time and contract, in which `opens` marks each race's first time.

    Returns the row with each contract's last price, the contracts that have left, and the time
    of the oldest price that matters. In a `duel`, one side's price says everything.
    """
    priced, here = ~np.isnan(values), np.arange(len(values))[:, None]
    latest = np.maximum.accumulate(np.where(priced | opens[:, None], here, 0))
    latest[~priced.any(axis=1)] = here[~priced.any(axis=1)]  # no price at all is no forecast
    gone, oldest = np.zeros_like(priced), time.copy()
    if len(rows := np.flatnonzero((latest != here).any(axis=1))):
        prices = np.take_along_axis(values, latest[rows], axis=0)
        ages = np.where(np.isnan(prices), np.inf, time[rows, None] - time[latest[rows]])
        gone[rows] = (ages > _oldest_kept(prices, ages, duel=duel)[:, None]) & np.isfinite(ages)
        oldest[rows] -= np.where((prices >= MATTERS) & ~gone[rows], ages, 0).max(axis=1).astype(int)
    return latest, gone, oldest


def _oldest_kept(prices: Floats, ages: Floats, *, duel: bool) -> Floats:
    """Leave out the oldest prices, as many as bring the rest nearest to a whole."""
    order = np.argsort(ages, axis=1)
    ages, sums = np.take_along_axis(ages, order, 1), np.take_along_axis(prices, order, 1)
    sums = np.nancumsum(sums, axis=1)
    total, following = sums[:, -1:], np.column_stack([ages[:, 1:], np.full(len(ages), np.inf)])
    fits, whole = _within(total, ABOUT_WHOLE), _within(sums, WHOLE)
    long_ago = following > QUIET_DAYS * DAY
    better = np.abs(sums - 1) < np.abs(total - 1) - 1e-9
    allowed = better & ((whole & ~fits) | (long_ago & (whole | ~fits))) | (duel & ~fits)
    allowed &= (following > ages) & np.isfinite(following)
    cut = np.where(allowed, np.abs(sums - 1), np.inf).argmin(axis=1)
    return np.where(allowed.any(axis=1), ages[np.arange(len(ages)), cut], np.inf)


def _within(sums: Floats, bounds: tuple[float, float]) -> Bools:
    return (sums >= bounds[0] - 1e-9) & (sums <= bounds[1] + 1e-9)
