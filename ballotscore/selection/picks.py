"""The picks and vote forecasts that stand at the cut-off, from all of a forecaster's sources."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ballotscore.election import Bools, Forecaster, Race, VoteForecast
from ballotscore.errors import Problem, Problems, listed, nearest, quoted, suggest
from ballotscore.selection.snapshots import Snapshots, Standing, last_of_each
from ballotscore.sources.candidates import Candidates
from ballotscore.text.names import same_surname

_SLACK = 1e-9
_MOST = 1.25
"""Shares of one race that add up to more are not shares of one vote."""


class Vote(NamedTuple):
    quantity: str
    candidate: str
    figures: tuple[float, float, float, float]
    """The estimate, low, high and level."""


class Said(NamedTuple):
    """What one source says of one race, apart from chances."""

    race: int
    time: int
    snapshots: Snapshots
    position: int
    named: set[str]
    votes: list[Vote]

    @property
    def place(self) -> str:
        return self.snapshots.origin(self.position, public=False)


def last_said(snapshots: Snapshots, races: int) -> Standing:
    """For a source without chances: in each race, the last forecast that is not empty."""
    source, filled = snapshots.source, np.zeros(len(snapshots.source.table) + 1, dtype=bool)
    for votes in source.votes:
        filled[:-1] |= ~np.isnan(votes.values[:, 0])
    if source.picks:
        filled[:-1] |= np.array(list(map(bool, source.picks.values)))[source.picks.codes]
    usable = np.flatnonzero(filled[snapshots.rows].any(axis=1))
    last = last_of_each(snapshots.race[usable], races)
    source.account.races = int((last >= 0).sum())
    return Standing(snapshots, np.flatnonzero(last >= 0), usable[last[last >= 0]])


def with_picks_and_votes(
    forecaster: Forecaster,
    standing: list[Standing],
    has_chances: Bools,
    races: list[Race],
    candidates: Candidates,
    known: set[str],
    problems: Problems,
) -> Forecaster:
    """The latest source wins, for the pick and for each candidate's vote. `known` are names."""
    everything = [said for each in standing for said in _read(each, candidates)]
    votes: dict[tuple[int, str, str], tuple[Said, Vote]] = {}
    calls: dict[int, tuple[Said, tuple[str, ...]]] = {}
    faults: list[Problem] = []
    # A named pick comes after the top share of the same time, and so replaces it.
    for said in sorted(everything, key=lambda each: (each.time, bool(each.named))):
        spec, race = said.snapshots.source.entry.spec, said.race
        faults += _faults(said, races[race])
        for vote in _strongest(said.votes):
            before = votes.get(key := (race, vote.quantity, vote.candidate))
            if before and before[0].time == said.time and before[1].figures[0] != vote.figures[0]:
                faults.append(_conflict(before[0], said, races[race]))
            votes[key] = said, vote
        by_shares = not (has_chances[race] or spec.gives_chances)
        if pick := tuple(said.named) or (_top(said.votes, candidates) if by_shares else ()):
            first, old = calls.get(race, (said, pick))
            if old != pick and first.time == said.time and bool(first.named) == bool(said.named):
                faults.append(_conflict(first, said, races[race]))
            calls[race] = said, pick
        if not has_chances[race] and not forecaster.ratings[race] and (pick or race not in calls):
            forecaster.origins[race] = said.snapshots.origin(said.position, public=True)
            forecaster.issued[race] = said.time
            forecaster.dated[race] = said.snapshots.source.dated
    faults += _strangers(calls, races, candidates, known)
    problems.add_many(faults, len(faults))
    ever = {name for said in everything for name in said.named}
    picks = {
        race: _with_others(pick, ever if said.named else _rivals(said), races[race], candidates)
        for race, (said, pick) in sorted(calls.items())
    }
    return replace(forecaster, picks=picks, votes=_tabulated(votes, len(races), candidates))


def _read(standing: Standing, candidates: Candidates) -> Iterator[Said]:
    snapshots, source = standing.snapshots, standing.snapshots.source
    if not (source.picks or source.votes):
        return
    picks, long = source.picks.texts() if source.picks else [], source.entry.spec.is_long
    for race, position in zip(standing.races.tolist(), standing.positions.tolist(), strict=True):
        entrants = zip(
            snapshots.entrants[race].tolist(), snapshots.rows[position].tolist(), strict=True
        )
        rows = {row: source.candidates[entrant] for entrant, row in entrants if row >= 0}
        votes = []
        for cells in source.votes:
            for row, name in rows.items():
                whose = cells.candidate or name
                estimate, low, high = cells.values[row].tolist()
                if math.isnan(estimate) or (long and name != whose):
                    continue
                if cells.quantity != "share" and whose != candidates.listed[0]:  # turn it round
                    whose, whole = candidates.listed[0], cells.quantity == "two_party"
                    estimate, low, high = whole - estimate, whole - high, whole - low
                figures = estimate, low, high, cells.level or math.nan
                votes.append(Vote(cells.quantity, whose, figures))
        named = {picks[row] for row in rows if picks and picks[row]}
        if named or votes:
            yield Said(race, snapshots.issued_at.item(position), snapshots, position, named, votes)


def _strongest(votes: list[Vote]) -> list[Vote]:
    """A party's vote is that of its strongest candidate, as in the results."""
    ordered = sorted(votes, key=lambda vote: vote.figures[0])
    found = {(vote.quantity, vote.candidate): vote for vote in ordered}
    return [vote for vote in votes if found[vote.quantity, vote.candidate] is vote]


def _rivals(said: Said) -> set[str]:
    return {vote.candidate for vote in said.votes}


def _top(votes: list[Vote], candidates: Candidates) -> tuple[str, ...]:
    """Those with the top share, unless the vote that is nobody's could beat them."""
    shares = [(vote.candidate, vote.figures[0]) for vote in votes if vote.quantity == "share"]
    duel = next((vote for vote in votes if vote.quantity != "share"), None)
    if duel and len(shares) < 2 and len(candidates.listed) == 2:
        first = duel.figures[0] if duel.quantity == "two_party" else (1 + duel.figures[0]) / 2
        shares = list(zip(candidates.listed, (first, 1 - first), strict=True))
    top = max((share for _, share in shares), default=0)
    if 1 - math.fsum(share for _, share in shares) > top + _SLACK:
        return ()
    return tuple(sorted({name for name, share in shares if share >= top - _SLACK}))


def _with_others(
    pick: tuple[str, ...], named: set[str], race: Race, candidates: Candidates
) -> tuple[str, ...]:
    """ "Other" holds a winner whom the forecaster does not name."""
    if not race.winner or race.winner in named:
        return pick
    return tuple(race.winner if candidates.is_catch_all(name) else name for name in pick)


def _tabulated(
    votes: dict[tuple[int, str, str], tuple[Said, Vote]], races: int, candidates: Candidates
) -> list[VoteForecast]:
    """One forecaster's "Other" is not another's, and a long file's unlisted people are no party."""
    tables: dict[tuple[str, str], np.ndarray] = {}
    for (race, quantity, name), (said, vote) in votes.items():
        in_long = any(cells.candidate is None for cells in said.snapshots.source.votes)
        if (quantity, name) not in tables:
            if candidates.is_catch_all(name) or (in_long and name not in candidates.listed):
                continue
            tables[quantity, name] = np.full((4, races), np.nan)
        tables[quantity, name][:, race] = vote.figures
    return [VoteForecast(*key, *table) for key, table in tables.items()]


def _faults(said: Said, race: Race) -> Iterator[Problem]:
    if len(said.named) > 1:
        message = f"{quoted(race.id)} has several picks: {listed(sorted(said.named))}."
        yield Problem(said.place, message, "`columns.pick` names the winner in every row.")
    if (total := sum(v.figures[0] for v in said.votes if v.quantity == "share")) > _MOST:
        message = f"the shares of {quoted(race.id)} add up to {total:.0%}."
        yield Problem(said.place, message, "Check the columns, or keep one forecast with `where`.")


def _conflict(first: Said, second: Said, race: Race) -> Problem:
    return Problem(
        second.place,
        f"{quoted(race.id)} already has a different forecast for the same time at {first.place}.",
        "Keep one of them with `where`, or give each source its `office` or `issued`.",
    )


def _strangers(
    calls: dict[int, tuple[Said, tuple[str, ...]]],
    races: list[Race],
    candidates: Candidates,
    known: set[str],
) -> Iterator[Problem]:
    """A pick under another spelling would count as a miss. A losing person's name is no sign."""
    uses = Counter(name for _, pick in calls.values() for name in pick)
    hopeless = not any(races[race].winner in pick for race, (_, pick) in calls.items())
    seen = set(known)
    for race, (said, pick) in calls.items():
        winner, spec = races[race].winner, said.snapshots.source.entry.spec
        for name in pick if "names" not in spec.confirm else ():
            if name in seen or candidates.is_catch_all(name):
                continue
            alike = winner and (nearest(name, [winner], 0.7) or same_surname(name, winner))
            if candidates.listed or alike or (winner and (uses[name] > 1 or hopeless)):
                seen.add(name)
                yield Problem(
                    said.place,
                    f"the pick in {quoted(races[race].id)}, {quoted(name)}, is named by neither "
                    "the config nor the results.",
                    f"{suggest(name, sorted(known), 0.5)}List it under `candidates`, or in one's "
                    f"`also`. If it means no pick, add `missing: [{quoted(name)}]`. If it is "
                    "someone who lost, add `confirm: names`.",
                )
