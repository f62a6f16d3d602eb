"""The races on which forecasters who lack a few can still be ranked together."""

import numpy as np

from ballotscore.election import Bools, Election
from ballotscore.field import SMALL

NEARLY = 0.9
"""The share of a subset's decided races that a forecaster must cover to be given a place."""
ENOUGH = 0.8
"""The share of them that must be left."""


def shared_races(election: Election, has: Bools, races: Bools) -> Bools | None:
    """Those of `races` that the nearly complete contenders share; None if that gains nobody.

    `has` says, by forecaster and race, who has a forecast.
    """
    decided = races & election.decided
    whole, counts = int(decided.sum()), has[:, decided].sum(axis=1)
    field = election.among(has) & (counts >= NEARLY * whole - 1e-9)
    if (counts[field] == whole).sum() > max(SMALL, field.sum() / 2):
        return None  # a contest's few incomplete entries do not change everyone else's races
    lacks = ~has[:, decided]
    lacking = lacks[field].sum(axis=0)
    while field.any() and (lacking == 0).sum() < ENOUGH * whole - 1e-9:
        least = np.flatnonzero(field & (counts == counts[field].min()))
        # Among equals, the one whose gaps cost most leaves. The config's order has no say.
        costs = lacks[np.ix_(least, lacking == 1)].sum(axis=1)
        leaving = max(least[costs == costs.max()].tolist(), key=election.names.__getitem__)
        field[leaving], lacking = False, lacking - lacks[leaving]
    if (counts[field] == whole).all():
        return None
    return np.asarray(races & has[field].all(axis=0))
