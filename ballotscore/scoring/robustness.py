"""Whether another defensible choice, or a race still open, would change the leader."""

from typing import NamedTuple

import numpy as np

from ballotscore.election import Bools, Election, Floats, Subset
from ballotscore.scoring.leaderboard import TIE, boards, mean, rankable, ranks
from ballotscore.scoring.picks import favourites
from ballotscore.scoring.rules import bits, brier_score, outcome
from ballotscore.scoring.scores import Scores, score_races

FLOORS = (0.01, 0.0001)
READINGS = {"more cautiously (log-odds halved)": 0.5, "more boldly (log-odds doubled)": 2.0}


class Variant(NamedTuple):
    kind: str
    choice: str
    ranks: list[int | None]
    """In the config's order of forecasters."""
    value: float | None
    """The floor, the power that ratings are raised to, or the days before the election."""
    by_brier: bool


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
        brier: bool = election.rank_by == "brier",
        weights: Floats | None = None,
        value: float | None = None,
    ) -> Variant:
        counted = races if weights is None else np.where(races, weights, 0)
        values = mean(-other["brier"] if brier else other["log"], counted)
        total = values * (races & election.decided).sum()
        return Variant(kind, choice, ranks(total, rankable(election, other, races)), value, brier)

    if election.rank_by == "called":
        return []
    rows = [
        variant("rule", "Log score", scores, brier=False),
        variant("rule", "Brier score", scores, brier=True),
    ]
    if (weights := election.weights) is not None:
        rows.append(variant("weights", "Log score, weighted", scores, brier=False, weights=weights))
        rows += [variant("weights", "Brier score, weighted", scores, brier=True, weights=weights)]
    for floor in (*FLOORS, None):
        if floor != election.floor:
            label = f"Floor of {floor:g}" if floor else "No floor"
            floored = scores | {"log": bits(scores["p_winner"], floor=floor)}
            rows.append(variant("floor", label, floored, brier=False, value=floor))
    rated = np.array([each.kind == "ratings" for each in election.forecasters], dtype=bool)
    for label, power in READINGS.items() if (rated & election.contenders).any() else ():
        p = np.where(rated[:, None, None], election.p**power, election.p)
        reread = score_races(election, p / p.sum(axis=2, keepdims=True), election.floor)
        rows.append(variant("ratings", f"Ratings read {label}", reread, value=power))
    others = (s for s in boards(election) if s is not lead and not s.from_results)
    rows += [variant("subset", s.name, scores, s.races) for s in others]
    for days, then in earlier.items():
        label = "1 day before" if days == 1 else f"{days} days before"
        if not np.array_equal(then["log"], scores["log"], equal_nan=True):
            rows.append(variant("cut-off", label, then, value=days))
    return [row for row in rows if sum(rank is not None for rank in row.ranks) > 1]


def _leading(log: Floats, brier: Floats) -> Bools:
    """From totals by forecaster: the best log score or, if all are −∞, the best Brier score."""
    totals = np.where(np.isinf(log).all(axis=0), -brier, log)
    return np.asarray(totals >= totals.max(axis=0) - TIE)


def pivots(election: Election, scores: Scores, lead: Subset) -> list[Pivot]:
    """The races without any one of which a leader would no longer lead."""
    field = np.flatnonzero(rankable(election, scores, lead.races))
    races = np.flatnonzero(lead.races & election.decided)
    if len(field) < 2 or len(races) < 2 or election.rank_by == "called":
        return []
    log, brier = (each[np.ix_(field, races)] for each in (scores["log"], scores["brier"]))
    log = -brier if election.rank_by == "brier" else log
    lost, finite = np.isinf(log), np.where(np.isinf(log), 0, log)
    still_lost = lost.sum(axis=1, keepdims=True) > lost
    without = np.where(still_lost, -np.inf, finite.sum(axis=1, keepdims=True) - finite)
    now = _leading(log.sum(axis=1), brier.sum(axis=1))
    then = _leading(without, brier.sum(axis=1, keepdims=True) - brier)
    return [
        Pivot(int(races[index]), [election.names[each] for each in field[then[:, index]]])
        for index in np.flatnonzero((now[:, None] & ~then).any(axis=0))
    ]


def suspense(election: Election, scores: Scores, lead: Subset, leader: str) -> Suspense:
    """Each rival's best case: every open race goes the way that suits it most."""
    unsettled = np.array([race.status in ("undecided", "provisional") for race in election.races])
    if not (open_races := np.flatnonzero(lead.races & unsettled).tolist()):
        return Suspense([], [])
    field, races = _final_contest(election, lead)
    first = election.index[leader]
    if field[first]:
        settled, pending = races & ~unsettled, races & unsettled
        match = _can_outcall if election.rank_by == "called" else _can_match
        field = field & match(election, scores, field, first, settled, pending)
    return Suspense(open_races, [election.names[f] for f in np.flatnonzero(field) if f != first])


def _final_contest(election: Election, lead: Subset) -> tuple[Bools, Bools]:
    """Who will be ranked, and on which races, once all are decided."""
    field = election.among(election.entered)
    complete = field & election.entered[:, lead.races].all(axis=1)
    shared = lead.races & election.entered[field].all(axis=0)
    return (field, shared) if complete.sum() < 2 and shared.any() else (complete, lead.races)


def _can_outcall(
    election: Election, scores: Scores, field: Bools, leader: int, settled: Bools, pending: Bools
) -> Bools:
    picks, so_far = favourites(election), scores["called"][:, settled].sum(axis=1)
    for rival in np.flatnonzero(field).tolist():
        for race in np.flatnonzero(pending).tolist() if rival != leader else ():
            ours, theirs = picks[rival][race], picks[leader][race]
            gains = (1 / len(ours) - theirs.count(name) / len(theirs) for name in ours)
            so_far[rival] += max(0, *gains)
    return np.asarray(so_far - so_far[leader] >= -TIE)


def _can_match(
    election: Election, scores: Scores, field: Bools, leader: int, settled: Bools, pending: Bools
) -> Bools:
    """Whose total can equal or pass the leader's, with winners to whom someone gave a chance."""
    p = election.p[:, pending]
    possible = (p[field] > 0).any(axis=0) | outcome(p[leader], election.winner[pending])
    so_far, to_come = scores["log"][:, settled].sum(axis=1), bits(p, floor=election.floor)
    if np.isinf(so_far[field]).all() or election.rank_by == "brier":
        so_far = -scores["brier"][:, settled].sum(axis=1)
        to_come = -np.stack([brier_score(p, np.array(c)) for c in range(p.shape[2])], axis=-1)
    if np.isinf(so_far[leader]) or np.isinf(to_come[leader, possible]).any():
        return field  # nobody ranks below −∞
    gains = np.where(possible, to_come - np.where(possible, to_come[leader], 0), -np.inf)
    return np.asarray(so_far - so_far[leader] + gains.max(axis=2).sum(axis=1) >= -TIE)
