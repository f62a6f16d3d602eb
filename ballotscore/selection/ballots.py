"""Each race's candidates, and the checks that catch one name spelled two ways."""

from collections import defaultdict
from itertools import compress

import numpy as np

from ballotscore.election import Bools, Election, Race
from ballotscore.errors import Problem, Problems, listed, nearest, quoted, suggest
from ballotscore.selection.snapshots import Snapshots
from ballotscore.sources.candidates import Candidates
from ballotscore.sources.forecasts import Long
from ballotscore.sources.results.listings import Listing
from ballotscore.text.names import fold, same_surname

_SPELLING = "If they are the same, list the spelling under `candidates: {NAME: {also: [...]}}`."


def named_in(snapshots: Snapshots) -> dict[int, set[str]]:
    """For each race that a source forecasts, the candidates to whom it gives a number."""
    given = np.zeros(snapshots.entrants.shape, dtype=bool)
    index, column = np.nonzero(~np.isnan(snapshots.values))
    given[snapshots.race[index], column] = True
    named: dict[int, set[str]] = {}
    races, entrants = np.nonzero(given)[0].tolist(), snapshots.entrants[given].tolist()
    for race, entrant in zip(races, entrants, strict=True):
        named.setdefault(race, set()).add(snapshots.source.candidates[entrant])
    return named


def draw_up_ballots(
    races: list[Race], sources: list[Snapshots], candidates: Candidates
) -> tuple[list[list[str]], Bools]:
    """The candidates of each race in a fixed order, and which of them stand there."""
    fields = [{race.winner} if race.winner else set() for race in races]
    for snapshots in sources:
        rest = snapshots.source.entry.spec.rest
        for index, names in named_in(snapshots).items():
            other = candidates.other_than(*names) if len(names) == 1 else None
            heir = candidates.resolve(rest) if rest else other
            fields[index] |= {*names, heir} if heir else names
    always = set(candidates.listed[: 2 if len(candidates.listed) == 2 else 1])
    order = {name: index for index, name in enumerate(candidates.listed)}
    ballots = [
        sorted(names | always, key=lambda name: (order.get(name, len(order)), fold(name)))
        for names in fields
    ]
    on_ballot = np.zeros((len(races), max(2, *map(len, ballots))), dtype=bool)
    for index, (ballot, names) in enumerate(zip(ballots, fields, strict=True)):
        on_ballot[index, : len(ballot)] = [name in names for name in ballot]
    return ballots, on_ballot


def known_names(sources: list[Snapshots], candidates: Candidates) -> set[str]:
    """Everyone whom the config or a forecast names."""
    rests = (each.source.entry.spec.rest for each in sources)
    named = {name for each in sources for name in each.source.candidates}
    named |= {name for each in sources if each.source.picks for name in each.source.picks.values}
    named |= {votes.candidate or "" for each in sources for votes in each.source.votes}
    return {*candidates.listed, *named, *(candidates.resolve(r) for r in rests if r)} - {""}


def check_winners(
    election: Election, listings: list[Listing], known: set[str], problems: Problems
) -> None:
    """An unknown winner is an outsider if "Other" holds them, and the results know the rest."""
    strangers: dict[str, Listing] = {}
    winners = {race.winner for race in election.races}
    # Among picks of people, every upset is won by someone whom no forecast names.
    forecast = election.picked if election.listed else election.covered
    for index in np.flatnonzero(forecast.any(axis=0)).tolist():
        race = election.races[index]
        if race.winner and race.winner not in known:
            rivals = set(compress(election.candidates[index], election.on_ballot[index]))
            unplaced = rivals - winners - race.votes.keys()
            if not race.group or unplaced or nearest(race.winner, known):
                strangers.setdefault(race.winner, listings[index])
    problems.add_many(
        (
            Problem(
                each.place,
                f"the winner of {quoted(each.race.id)}, {quoted(name)}, is named by neither the "
                "config nor any forecast.",
                f"{suggest(name, sorted(known), 0.5)}The names known are "
                f"{listed(sorted(known), 8)}. Correct it, or add it under `candidates`, as a "
                "candidate or in one's `also`. "
                "If a forecast's word for everyone else holds them, list that as `Other: {also: "
                "[WORD]}`. Leave out a line of totals with `where`. An undecided race has an empty "
                "winner.",
            )
            for name, each in strangers.items()
        ),
        len(strangers),
    )


def check_spellings(
    sources: list[Snapshots], races: list[Race], candidates: Candidates, problems: Problems
) -> None:
    named = list(map(named_in, sources))
    rivals = [set(race.votes) for race in races]
    for ballots in named:
        for index, names in ballots.items():
            rivals[index] |= names if races[index].winner in names else set()
    for snapshots, ballots in zip(sources, named, strict=True):
        if "names" not in snapshots.source.entry.spec.confirm:
            _check_source(snapshots.source, ballots, races, rivals, candidates, problems)


def _check_source(
    source: Long,
    ballots: dict[int, set[str]],
    races: list[Race],
    rivals: list[set[str]],
    candidates: Candidates,
    problems: Problems,
) -> None:
    """Leaving the winner out scores −∞, so make sure that it is not just another spelling.

    The first candidate is checked too, since the signed error is theirs. `rivals` holds those
    whom some file names beside each race's winner.
    """
    rest = {candidates.resolve(name) for name in [source.entry.spec.rest] if name}
    own = {*source.candidates, *rest}
    familiar = {*candidates.listed, *(race.winner for race in races)}
    stand_ins: dict[tuple[str, str], list[int]] = defaultdict(list)
    familiar |= {name for name in own if candidates.is_catch_all(name)}
    for index, names in ballots.items():
        for absent in dict.fromkeys(filter(None, [races[index].winner, *candidates.listed[:1]])):
            for name in () if absent in names | rest else sorted(names - familiar):
                stand_ins[absent, name].append(index)
    for (absent, name), indices in stand_ins.items():
        won = [index for index in indices if races[index].winner == absent]
        suspect = bool(nearest(name, [absent], 0.8)) or (bool(won) and same_surname(name, absent))
        short, long = sorted([fold(name), fold(absent)], key=len)
        suspect |= any(name not in rivals[index] for index in won)
        if won and absent not in own and absent in candidates.listed:
            # A listed winner whom the source never names, and a stranger whom it keeps naming.
            suspect |= sum(name in names for names in ballots.values()) > 1
        if won and not any({absent, name} <= names for names in ballots.values()):
            suspect |= long.startswith(short)
        if suspect:
            index = (won or indices)[0]
            entrants = [number for number, each in enumerate(source.candidates) if each == name]
            row = source.row[np.isin(source.entrant, entrants) & (source.race == index)][0]
            wide = bool(source.entry.spec.probabilities)
            strangers = sorted(each for other, each in stand_ins if other == absent)
            problems.add(
                source.entry.place("probabilities") if wide else source.table.place(row),
                f"the forecast for {quoted(races[index].id)} leaves out {quoted(absent)}"
                f"{', who won,' if won else ''} but names {listed(strangers, 4)}.",
                f"{_SPELLING} If not, give {quoted(name)} an entry of its own there, or add "
                "`confirm: names` to this forecaster.",
            )
            return
