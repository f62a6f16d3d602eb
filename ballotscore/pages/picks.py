"""Picks against winners, laid out as grids."""

from collections import Counter
from typing import NamedTuple

from ballotscore.pages.view import ForecasterView, View
from ballotscore.scoring.picks import Seats

_WIDEST = 16
"""With more names than this, they are people and not parties, and a grid would say nothing."""


class SeatGrid(NamedTuple):
    won: dict[str, int]
    """By party, in all decided races."""
    rows: dict[str, dict[str, Seats]]
    """By forecaster and party."""


class PickGrid(NamedTuple):
    winners: dict[str, int]
    """How many of its races each won."""
    rows: dict[str, dict[str, float]]
    """By pick and winner, how many races."""


def _parties(view: View) -> list[str]:
    return view.analysis.parties if len(view.analysis.parties) <= _WIDEST else []


def seats(view: View) -> SeatGrid | None:
    if not (names := _parties(view)):
        return None
    wins = Counter(race.winner for race in view.election.races)
    rows: dict[str, dict[str, Seats]] = {call.forecaster: {} for call in view.analysis.calls}
    for row in view.analysis.seats:
        rows[row.forecaster][row.candidate] = row
    return SeatGrid({name: wins[name] for name in names}, rows)


def pairings(view: View, who: ForecasterView) -> PickGrid | None:
    own = view.own(view.analysis.pairings, who)
    if not own or not (names := _parties(view)):
        return None
    rows = {name: {row.winner: row.races for row in own if row.picked == name} for name in names}
    winners = {row.candidate: row.won for row in view.own(view.analysis.seats, who) if row.won}
    return PickGrid(winners, {name: row for name, row in rows.items() if row})
