"""The races on which forecasters who lack a few can still be ranked together."""

import numpy as np

from ballotscore.election import Bools, Election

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
    field = np.flatnonzero(election.among(has) & (counts >= NEARLY * whole - 1e-9)).tolist()

    def left(members: list[int]) -> int:
        return int(has[members][:, decided].all(axis=0).sum())

    while field and left(field) < ENOUGH * whole - 1e-9:
        least = counts[field].min()
        without = {f: [each for each in field if each != f] for f in field if counts[f] == least}
        # Among equals, the one whose gaps cost most leaves. The config's order has no say.
        field = without[max(without, key=lambda f: (left(without[f]), election.names[f]))]
    if (counts[field] == whole).all():
        return None
    return np.asarray(races & has[field].all(axis=0))
