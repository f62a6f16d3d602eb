"""Each race's candidates, and the checks that catch one name spelled two ways."""

from collections import Counter

import numpy as np

from ballotscore.election import Bools, Election, Race
from ballotscore.errors import Problem, Problems, listed, nearest, quoted, suggest
from ballotscore.names import fold
from ballotscore.selection.snapshots import Snapshots
from ballotscore.sources.candidates import Candidates
from ballotscore.sources.results import Listing

_SPELLING = "If they are the same, list the spelling under `candidates: {NAME: {also: [...]}}`."


def named_in(snapshots: Snapshots) -> dict[int, set[str]]:
    """For each race that a source forecasts, the candidates to whom it gives a number."""
    given = np.zeros(snapshots.entrants.shape, dtype=bool)
    place, column = np.nonzero(~np.isnan(snapshots.values))
    given[snapshots.race[place], column] = True
    named: dict[int, set[str]] = {}
    for race, entrant in zip(
        np.nonzero(given)[0].tolist(), snapshots.entrants[given].tolist(), strict=True
    ):
        named.setdefault(race, set()).add(snapshots.source.candidates[entrant])
    return named


def draw_up_ballots(
    races: list[Race], sources: list[Snapshots], candidates: Candidates
) -> tuple[list[list[str]], Bools]:
    """The candidates of each race in a fixed order, and which of them stand there."""
    standing = [{race.winner} if race.winner else set() for race in races]
    for snapshots in sources:
        rest = snapshots.source.entry.spec.rest
        for place, names in named_in(snapshots).items():
            other = candidates.other_than(*names) if len(names) == 1 else None
            standing[place] |= names | ({candidates.resolve(rest)} if rest else {other} - {None})  # type: ignore[arg-type]
    always = set(candidates.listed[: 2 if len(candidates.listed) == 2 else 1])
    order = {name: place for place, name in enumerate(candidates.listed)}
    ballots = [
        sorted(names | always, key=lambda name: (order.get(name, len(order)), fold(name)))
        for names in standing
    ]
    stands = np.zeros((len(races), max(2, *map(len, ballots))), dtype=bool)
    for place, (ballot, names) in enumerate(zip(ballots, standing, strict=True)):
        stands[place, : len(ballot)] = [name in names for name in ballot]
    return ballots, stands


def known_names(sources: list[Snapshots], candidates: Candidates) -> set[str]:
    """Everyone whom the config or a forecast names."""
    rests = (each.source.entry.spec.rest for each in sources)
    named = {name for each in sources for name in each.source.candidates}
    return {*candidates.listed, *named, *(candidates.resolve(r) for r in rests if r)} - {""}


def check_winners(
    election: Election, listings: list[Listing], known: set[str], problems: Problems
) -> None:
    strangers = {
        each.race.winner: each
        for each, forecast in reversed(list(zip(listings, election.covered.any(0), strict=True)))
        if forecast and each.race.winner and each.race.winner not in known
    }
    problems.add_many(
        (
            Problem(
                each.place,
                f"the winner of {quoted(each.race.id)}, {quoted(name)}, is named by neither the "
                "config nor any forecast.",
                f"{suggest(name, sorted(known), 0.3)}Correct it, or add it under `candidates`: "
                "as a candidate, or in one's `also`. An undecided race has an empty winner.",
            )
            for name, each in strangers.items()
        ),
        len(strangers),
    )


def check_spellings(
    snapshots: Snapshots, races: list[Race], candidates: Candidates, problems: Problems
) -> None:
    """Leaving the winner out scores −∞, so make sure that it is not just another spelling."""
    source = snapshots.source
    named = named_in(snapshots)
    rest = source.entry.spec.rest
    own = {*source.candidates, candidates.resolve(rest or "")}
    familiar = {*candidates.listed, *(race.winner for race in races)}
    stand_ins = Counter(
        (winner, name)
        for place, names in named.items()
        if (winner := races[place].winner) and winner not in own
        for name in sorted(names - familiar)
    )
    for (winner, name), count in stand_ins.items():
        alike = fold(name) in fold(winner) or fold(winner) in fold(name)
        absent = count > 1 and winner in candidates.listed[:2]
        if alike or absent or nearest(name, [winner], 0.8) or not own & familiar:
            entrants = [place for place, each in enumerate(source.candidates) if each == name]
            row = source.row[np.isin(source.entrant, entrants)][0]
            wide = bool(source.entry.spec.probabilities)
            problems.add(
                source.entry.place("probabilities") if wide else source.table.place(row),
                f"this forecast never names {quoted(winner)}, who won, but names "
                f"{listed(sorted(set(source.candidates) - familiar), 4)}.",
                f"{_SPELLING} If not, give {quoted(name)} an entry of its own there.",
            )
            return
