"""Two people under one name, one person under two, and two contests under one race."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cache

import numpy as np

from ballotscore.election import Ints
from ballotscore.errors import Problems, quoted
from ballotscore.sources.results.lines import FIGURE, Lines, count_of
from ballotscore.tabular.grid import column_key
from ballotscore.tabular.table import first_of_each, numbered
from ballotscore.text.names import is_slip, same_surname

STAGE = re.compile(r"(election)?(year|cycle|type)|special|office|stage|round")
"""Headers that mean several elections, even where the votes give no sign of it."""


def tell_namesakes_apart(lines: Lines) -> tuple[Lines, dict[str, Ints]]:
    """Split a name by a column such as the first name. Also returns columns that may be one.

    Such a column differs between a race's candidates, as a party's full name does too, but its
    values turn up under several parties.
    """
    doubtful: dict[str, Ints] = {}
    people = names = count_of(lines.person)
    if people == len(lines.row) or lines.spec.votes:
        return lines, doubtful
    for name, (values, codes) in lines.labels.items():
        cell = codes.astype(np.int64)
        if all(map(FIGURE.fullmatch, values)) or (both := count_of(lines.person, cell)) == people:
            continue
        if both > 1.1 * count_of(lines.race, cell):
            continue  # candidates share its values, as they do a county
        if count_of(cell, lines.party) > 1.1 * len(values):
            lines = replace(lines, person=numbered(lines.person, cell))
            people = count_of(lines.person)
        elif count_of(cell, lines.person) < 1.3 * len(values) or not lines.spec.columns.party:
            doubtful[name] = cell
    if (rivals := _for_rival_parties(lines)).any():
        if people > names:  # in a file that has namesakes, two may share a first name too
            return replace(lines, person=numbered(lines.person, rivals)), doubtful
        doubtful[lines.spec.columns.party or ""] = rivals
    return lines, doubtful


def _for_rival_parties(lines: Lines) -> Ints:
    """The party, from 1, of lines under one name whose parties are rivals nearly everywhere."""
    fields: dict[int, dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
    parties: dict[int, set[int]] = defaultdict(set)
    for line in np.unique(numbered(lines.person, lines.party), return_index=True)[1].tolist():
        if lines.who(line).party:
            party, person = lines.party.item(line), lines.person.item(line)
            fields[party][lines.race.item(line)].add(person)
            parties[person].add(party)

    @cache
    def are_rivals(a: int, b: int) -> bool:
        met = [(one, fields[b][race]) for race, one in fields[a].items() if race in fields[b]]
        apart = sum(len(one) == len(other) == 1 and one != other for one, other in met)
        return apart >= max(5, 0.9 * len(met))

    split = [who for who, own in parties.items() if len(own) == 2 and are_rivals(*own)]
    return np.asarray(np.isin(lines.person, split) * (lines.party + 1))


def namesake_remedy(lines: Lines, column: str) -> str:
    both = ", ".join(dict.fromkeys([column, *(lines.spec.columns.candidate or ())]))
    return (
        f"If they are different people, tell them apart with `columns: {{candidate: [{both}]}}`. "
        "For one person on several party lines, see Results in the manual's Config page."
    )


def check_spellings(
    lines: Lines, part: Ints, races: list[str], problems: Problems, *, exact: bool
) -> None:
    """Names that are alike, or that never have votes in the same county, may be one person's."""
    parts: dict[int, set[int]] = defaultdict(set)
    for person, each in np.column_stack([lines.person, part])[lines.votes > 0].tolist():
        parts[person].add(each)
    votes = np.bincount(lines.person, lines.votes)[lines.person]
    fields: dict[int, list[int]] = defaultdict(list)
    for line in np.unique(lines.person, return_index=True)[1].tolist():
        if any(lines.who(line)) and votes[line]:
            fields[lines.race.item(line)].append(line)

    one_name = len(lines.spec.columns.candidate or ()) == 1

    def may_be_one(a: int, b: int) -> bool:
        one, other = lines.who(a), lines.who(b)
        if parts[lines.person.item(a)].isdisjoint(parts[lines.person.item(b)]):
            return len({each.candidate for each in (one, other) if each.party}) < 2
        alike = same_surname(one.name, other.name) or is_slip(one.name, other.name)
        return alike and a != top and one.party != other.party and one_name

    for race, field in fields.items():
        top, *rest = sorted(field, key=lambda line: -votes[line])[:8]
        for index, a in enumerate(ranked := [top, *rest]):
            if not exact and (a == top or votes[ranked[index:]].sum() < votes[top]):
                continue
            same = [b for b in ranked[index + 1 :] if may_be_one(a, b)]
            decides = a != top and votes[[a, *same]].sum() >= votes[top]
            own = [b for b in same if lines.who(a).party and lines.party[a] == lines.party[b]]
            if same and (decides or (exact and index < 2 and votes[own].sum() > votes[a] / 100)):
                first, second = (lines.who(n).name or lines.who(n).party for n in (a, same[0]))
                problems.found += lines.conflict(
                    a,
                    same[0],
                    f"{quoted(first)} and {quoted(second)} may be one person in "
                    f"{quoted(races[race])}, whose votes would be split",
                    "If they are one person, spell the name alike, or list both in the `also` of "
                    "their entry under `candidates`. If not, add `confirm: names`.",
                ).problems
                break


def check_one_contest(lines: Lines, races: list[str], problems: Problems) -> None:
    """A regular and a special election in one state share a race, and no candidate."""
    spec = lines.spec
    allowed = [*spec.may_differ, *spec.summed]
    totals = np.bincount(lines.person, lines.votes)[lines.person]
    serious = totals > totals[lines.leaders(lines.votes)][lines.race] / 20
    for name, (values, codes) in lines.labels.items():
        if (key := column_key(name)) in map(column_key, allowed):
            continue
        by_name = bool(STAGE.fullmatch(key))
        filled = np.array([bool(value) for value in values])[codes] & (serious | by_name)
        race, cell = lines.race[filled], codes[filled].astype(np.int64)
        group = numbered(race, cell)
        split = _distinct(race, group) > 1
        if not by_name and split.any():
            person, party = lines.person[filled], lines.party[filled]
            apart = _distinct(race, numbered(person, cell)) == _distinct(race, person)
            fits = apart & (np.bincount(race, _distinct(group, person)[group] < 2) == 0)
            if spec.columns.party:  # each contest has its own candidate of one party
                fits &= _distinct(race, numbered(party, cell)) > _distinct(race, party)
            elif len(split) < 2 * split.sum() < 6:
                continue
            split &= fits & (fits[split].mean() >= 0.8)
        indices = np.flatnonzero(filled)
        for first in np.flatnonzero(first_of_each(race, split[race])).tolist():
            other = int(np.argmax((race == race[first]) & (cell != cell[first])))
            problems.found += lines.conflict(
                indices[first],
                indices[other],
                f"{quoted(races[race[first]])} has votes from more than one {quoted(name)}",
                f"Keep one with `where`, or add {quoted(name)} to `columns.race`. If the last one "
                "decides, name it as `columns.round`. If they are all one contest, list it under "
                "`may_differ`.",
            ).problems
            break


def _distinct(group: Ints, key: Ints) -> Ints:
    """By group, how many different keys it has."""
    return np.bincount(group[np.unique(numbered(group, key), return_index=True)[1]])
