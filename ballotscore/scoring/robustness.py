"""Whether another defensible choice, or a race still open, would change the leader."""

from typing import NamedTuple

import numpy as np

from ballotscore.election import Bools, Election, Floats, Subset
from ballotscore.scoring.leaderboard import TIE, mean, rankable, ranks
from ballotscore.scoring.rules import Scores, bits, score_races

FLOORS = (0.01, 0.0001)
READINGS = {"more cautiously (log-odds halved)": 0.5, "more boldly (log-odds doubled)": 2.0}


class Variant(NamedTuple):
    kind: str
    choice: str
    ranks: list[int | None]
    """In the config's order of forecasters."""


class Pivot(NamedTuple):
    race: int
    leaders: list[str]
    """Who would lead without that race."""


class Suspense(NamedTuple):
    races: list[int]
    """Undecided or provisional."""
    challengers: list[str]
    """Who would match or pass the leader under some outcome of those races."""


def variants(
    election: Election, scores: Scores, lead: Subset, earlier: dict[int, Scores]
) -> list[Variant]:
    def variant(
        kind: str,
        choice: str,
        other: Scores,
        races: Bools = lead.races,
        *,
        brier: bool = False,
        weights: Floats | None = None,
    ) -> Variant:
        values = mean(
            -other.brier if brier else other.log, races * (1 if weights is None else weights)
        )
        total = values * (races & election.decided).sum()
        return Variant(kind, choice, ranks(total, rankable(election, other, races)))

    rows = [
        variant("rule", "Log score", scores),
        variant("rule", "Brier score", scores, brier=True),
    ]
    if (weights := election.weights) is not None:
        rows.append(variant("weights", "Log score, weighted", scores, weights=weights))
        rows.append(
            variant("weights", "Brier score, weighted", scores, brier=True, weights=weights)
        )
    for floor in (*FLOORS, None):
        if floor != election.floor:
            label = f"Floor of {floor:g}" if floor else "No floor"
            rows.append(
                variant("floor", label, scores._replace(log=bits(scores.p_winner, floor=floor)))
            )
    rated = np.array([forecaster.kind == "ratings" for forecaster in election.forecasters])
    for label, power in READINGS.items() if (rated & election.contenders).any() else ():
        p = np.where(rated[:, None, None], election.p**power, election.p)
        reread = score_races(election, p / p.sum(axis=2, keepdims=True), election.floor)
        rows.append(variant("ratings", f"Ratings read {label}", reread))
    rows += [variant("subset", s.name, scores, s.races) for s in election.subsets if s is not lead]
    for days, then in earlier.items():
        label = "1 day before" if days == 1 else f"{days} days before"
        if not np.array_equal(then.log, scores.log, equal_nan=True):
            rows.append(variant("cut-off", label, then))
    return [row for row in rows if sum(rank is not None for rank in row.ranks) > 1]


def pivots(election: Election, scores: Scores, lead: Subset) -> list[Pivot]:
    """The races without any one of which a leader would no longer lead."""
    field = np.flatnonzero(rankable(election, scores, lead.races))
    races = np.flatnonzero(lead.races & election.decided)
    if len(field) < 2 or len(races) < 2:
        return []
    log = scores.log[np.ix_(field, races)]
    lost, finite = np.isinf(log), np.where(np.isinf(log), 0, log)
    still_lost = lost.sum(axis=1, keepdims=True) > lost
    without = np.where(still_lost, -np.inf, finite.sum(axis=1, keepdims=True) - finite)
    now, then = (totals >= totals.max(axis=0) - TIE for totals in (log.sum(axis=1), without))
    return [
        Pivot(int(races[place]), [election.names[each] for each in field[then[:, place]]])
        for place in np.flatnonzero((now[:, None] & ~then).any(axis=0))
    ]


def suspense(election: Election, scores: Scores, lead: Subset, leader: str) -> Suspense:
    """Each rival's best case: every open race goes the way that suits it most."""
    unsettled = np.array([race.status in ("undecided", "provisional") for race in election.races])
    forecast = lead.races & election.covered[election.contenders].any(axis=0)
    races = forecast & unsettled
    first = election.names.index(leader)
    # A zero counts as a huge loss, not an infinite one, so that two of them can be compared.
    ahead = np.maximum(bits(election.p[:, races], floor=election.floor), -1e6)
    behind = np.maximum(scores.log[:, forecast & ~unsettled], -1e6).sum(axis=1)
    possible = election.stands[races] | (np.arange(election.p.shape[2]) < 2)
    best = np.where(possible, ahead - ahead[first], -np.inf).max(axis=2).sum(axis=1)
    catches_up = behind - behind[first] + best >= -TIE
    # Whoever lacks an open race loses their rank once it is decided.
    complete = election.covered[:, forecast].all(axis=1)
    able = election.contenders & complete & (catches_up | ~complete[first]) & races.any()
    names = [name for name, can in zip(election.names, able, strict=True) if can and name != leader]
    return Suspense(np.flatnonzero(lead.races & unsettled).tolist(), names)
