"""Which of a candidate's lines are added up. Counties are; totals, rounds and repeats are not."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np

from ballotscore.election import Bools, Ints
from ballotscore.errors import InputError, Problems, quoted
from ballotscore.sources.results import people, totals
from ballotscore.sources.results.lines import FIGURE, ORDER, Lines, count_of
from ballotscore.tabular.grid import column_key
from ballotscore.tabular.table import Coded, first_of_each, numbered
from ballotscore.text.dates import is_number, parse_moment
from ballotscore.text.names import natural


class Sums(NamedTuple):
    lines: Lines
    """Without repeats."""
    part: Ints
    """By line: the county, precinct or the like."""
    over: list[str]
    """The columns that were summed over."""


def add_up(lines: Lines, races: list[str], *, exact: bool, problems: Problems) -> Sums:
    """With `exact` the counts are scored too, so a doubt matters even where no winner changes."""
    lines, doubtful = people.tell_namesakes_apart(lines)
    spec = lines.spec
    if count_of(lines.person) == len(lines.row):
        return Sums(lines, lines.race, [])
    if spec.add_up is True:
        columns = _parts(lines)
        part = numbered(lines.race, *(column.codes for column in columns.values()))
        kept, nth = _without_repeats(lines, part, races, problems)
        if nth.any() and count_of(lines.person[nth > 0]) > count_of(lines.race[nth > 0]):
            columns[ORDER] = Coded([str(n + 1) for n in range(nth.max() + 1)], nth.astype("u4"))
    else:
        listed = [name for name in spec.summed if name != spec.columns.party]
        columns = {name: lines.labels[name] for name in listed if name in lines.labels}
        kept = _identified(lines, columns, doubtful, races, problems)
    lines = lines.keep(kept)
    columns = {name: Coded(values, codes[kept]) for name, (values, codes) in columns.items()}
    part = numbered(lines.race, *(column.codes for column in columns.values()))
    if spec.add_up and "parts" not in spec.confirm:
        totals.check_totals(lines, columns, part, races, exact=exact)
    if spec.add_up is True and "parts" not in spec.confirm:
        for name in columns:
            _check_stages(lines, name, columns, races, exact=exact)
        _check_namesakes(lines, part, {n: cell[kept] for n, cell in doubtful.items()}, races)
    over = [name for name in columns if name != ORDER and spec.add_up]
    if count_of(lines.person, part) < len(part):
        over.append(spec.columns.party or ORDER)
    return Sums(lines, part, over)


def _contents(lines: Lines) -> Ints:
    """A number for each line, shared by those of one file that agree in every column."""
    columns = (column.codes for column in lines.labels.values())
    return numbered(lines.table.file[lines.row], lines.person, lines.party, lines.votes, *columns)


def _identified(
    lines: Lines,
    columns: dict[str, Coded],
    doubtful: dict[str, Ints],
    races: list[str],
    problems: Problems,
) -> Bools:
    """The race, the candidate and the listed columns must identify a line."""
    spec = lines.spec
    party = [lines.party] if spec.columns.party in spec.summed else []
    key = numbered(lines.person, *party, *(column.codes for column in columns.values()))
    first = np.unique(key, return_index=True)[1][key]
    again = first != np.arange(len(key))
    same = (lines.votes == lines.votes[first]) & (lines.party == lines.party[first])
    if spec.add_up:
        same &= (contents := _contents(lines))[first] == contents
    faults = np.flatnonzero(first_of_each(lines.race, again & ~same)).tolist()

    def explain(a: int, b: int) -> InputError:
        who = lines.who(b)
        what = f"{quoted(who.name or who.party)} has several lines of votes in "
        what += quoted(races[lines.race[b]])
        differ = [name for name, (_, codes) in lines.labels.items() if codes[a] != codes[b]]
        personal = [name for name, cell in doubtful.items() if cell[a] != cell[b]]
        two_parties = lines.party[a] != lines.party[b]
        if personal or (two_parties and len(who.name.split()) == 1):
            column = personal[0] if personal else spec.columns.party or ""
            return lines.conflict(a, b, what, people.namesake_remedy(lines, column))
        words = [n for n in differ if not all(map(FIGURE.fullmatch, lines.labels[n].values))]
        more = [spec.columns.party or ""] if two_parties else (words or differ or ["COLUMN"])[:1]
        remedy = (
            "If they are party lines or counties, sum them with "
            f"`add_up: [{', '.join([*columns, *more])}]`. If they are rounds or stages of a count, "
            "name `columns.round`. If they are different elections, keep one with `where`."
        )
        return lines.conflict(a, b, what, remedy)

    problems.add_many((explain(first[b], b).problems[0] for b in faults), len(faults))
    return np.asarray(~again)


def _parts(lines: Lines) -> dict[str, Coded]:
    """The fewest columns that tell a candidate's lines apart, of those that candidates share."""
    base = numbered(lines.person, lines.party)
    people = count_of(base)
    columns = {
        name: column
        for name, column in lines.labels.items()
        if count_of(base, column.codes) > people
        and count_of(lines.race, column.codes) <= 0.75 * len(base)
    }
    most = count_of(base, *(column.codes for column in columns.values()))
    # A county's time of reporting, or its turnout, tells no more than its name.
    for name in sorted(columns, key=lambda name: _least_telling(columns[name].values)):
        others = {other: column for other, column in columns.items() if other != name}
        if count_of(base, *(column.codes for column in others.values())) == most:
            columns = others
    return columns


def _least_telling(values: list[str]) -> tuple[bool, bool, int]:
    return not _are_times(values), not all(map(FIGURE.fullmatch, values)), -len(values)


def _are_times(values: list[str]) -> bool:
    return all(
        re.fullmatch(r"(19[4-9]|20[0-4])\d|\d\d?:\d\d.*", value)
        or (any(parse_moment(value)) and not (is_number(value) and len(value) < 8))
        for value in values[:50]
        if value
    )


def _without_repeats(
    lines: Lines, part: Ints, races: list[str], problems: Problems
) -> tuple[Bools, Ints]:
    """Which lines count, and each one's number among those that only their votes tell apart.

    Equal lines are equal precincts where the file has precincts that it does not name, and
    otherwise a repeat.
    """
    labels = (c.codes for c in lines.labels.values() if not all(map(FIGURE.fullmatch, c.values)))
    key = numbered(lines.person, lines.party, part, *labels)
    order = np.argsort(key, kind="stable")
    nth = np.empty_like(key)
    nth[order] = np.arange(len(key)) - np.searchsorted(key[order], key[order])
    contents = _contents(lines)
    first = np.unique(contents, return_index=True)[1][contents]
    again = first != np.arange(len(key))
    unnamed = np.bincount(part, (nth > 0) & ~again) > 0
    if "parts" in lines.spec.confirm:
        unnamed[:] = True
    repeat = again & ~unnamed[part]
    whole = np.bincount(part, repeat) >= np.bincount(part, ~repeat)
    if len(
        doubts := np.flatnonzero(repeat & whole[part] & lines.changes_winner(lines.votes * ~repeat))
    ):
        problems.found += lines.conflict(
            first[doubts[0]],
            doubts[0],
            f"the winner of {quoted(races[lines.race[doubts[0]]])} turns on rows that stand twice",
            "Remove them if they are repeats. If they are two places with equal votes, add "
            "`confirm: parts`.",
        ).problems
    return ~repeat, nth * ~repeat


Tally = Counter[int]
"""Votes by person."""


def _check_stages(
    lines: Lines, name: str, columns: dict[str, Coded], races: list[str], *, exact: bool
) -> None:
    """`add_up: true` may not sum over a column that could hold rounds or times of a count."""
    values, codes = columns[name]
    key = column_key(name)
    if people.STAGE.fullmatch(key) or key in map(column_key, lines.spec.may_differ):
        return
    area = numbered(lines.race, *(c.codes for other, c in columns.items() if other != name))
    tallies: dict[int, dict[int, Tally]] = defaultdict(lambda: defaultdict(Counter))
    for each, code, person, votes in zip(
        *(array.tolist() for array in (area, codes, lines.person, lines.votes)), strict=True
    ):
        tallies[each][code][person] += votes
    several = np.array([len(tallies[each]) > 1 for each in range(len(tallies))])[area]
    if name == ORDER or not _are_times(values):
        doubtful = np.zeros_like(several)
        for last, certain in _last_stages(lines, name, columns[name], area, tallies):
            final = np.array([last.get(each, -1) for each in range(len(tallies))])[area]
            votes = lines.votes * ((final < 0) | (final == codes))
            doubtful |= (final >= 0) & (exact | certain | lines.changes_winner(votes))
        several &= doubtful
    if several.any():
        a = int(np.argmax(several * (1 + np.bincount(lines.person, lines.votes)[lines.person])))
        others = (area == area[a]) & (codes != codes[a])
        b = int(np.argmax(others * (1 + (lines.person == lines.person[a]))))
        race = quoted(races[lines.race[a]])
        listed = ", ".join(other for other in columns if other != ORDER)
        raise lines.conflict(
            a,
            b,
            f"{race} has what may be rounds, or successive counts, which must not be added up",
            "Keep only the last count. If they are separate places, add `confirm: parts`."
            if name == ORDER
            else f"If the last {quoted(name)} decides, name it as `columns.round`. If they are "
            f"separate parts of one vote, say so: `add_up: [{listed}]`.",
        )


def _last_stages(
    lines: Lines, name: str, column: Coded, area: Ints, tallies: dict[int, dict[int, Tally]]
) -> Iterator[tuple[dict[int, int], bool]]:
    """For each way in which a column behaves as stages do: each area's last, and if it is sure."""
    values, codes = column
    several = {each: stages for each, stages in tallies.items() if _is_rerun(stages)}
    spread = Counter(codes[_firsts(numbered(lines.race, codes))].tolist())
    # Stages have the same names in every race, and counties do not.
    shared = max(spread.values()) > 1 or not lines.race.any()
    counted = all(re.search(r"\d", value) for value in values if value)
    many = max(map(len, tallies.values())) > 3
    if (shared or counted or many) and all(map(_grows, several.values())):
        yield {at: max(s, key=lambda c: max(s[c].values())) for at, s in several.items()}, False
    if not shared or len(spread) > 4 or name == ORDER:
        return
    # A runoff draws a like turnout all over a race, in only some races or among fewer candidates.
    sizes = {at: [tally.total() for tally in stages.values()] for at, stages in several.items()}
    several = {at: several[at] for at, each in sizes.items() if max(each) < 4 * min(each)}
    sets = {(lines.race[line], frozenset(tallies[area[line]])) for line in _firsts(area)}
    fewer = sum(map(_narrows, several.values())) > 0.8 * len(several)
    if len(sets) == count_of(lines.race) and (fewer or len(set(spread.values())) > 1):
        yield (
            {
                at: max(s, key=lambda c: (-spread[c], -len(+s[c]), natural(values[c])))
                for at, s in several.items()
            },
            fewer,
        )


def _firsts(group: Ints) -> list[int]:
    return list(np.unique(group, return_index=True)[1].tolist())


def _is_rerun(stages: dict[int, Tally]) -> bool:
    """Whether two candidates or more have votes in several of them."""
    appearances = Counter(who for tally in stages.values() for who in +tally)
    return sum(count > 1 for count in appearances.values()) > 1


def _narrows(stages: dict[int, Tally]) -> bool:
    """Whether one stage lacks candidates who had a twentieth of the vote in another."""
    few, *_, many = sorted((+tally for tally in stages.values()), key=len)
    dropped = sum(votes for who, votes in many.items() if who not in few)
    return len(few) > 1 and dropped > many.total() / 20


def _grows(stages: dict[int, Tally]) -> bool:
    """Whether, in the file's order or its reverse, nobody who stays in ever loses a vote."""

    def follows(before: Tally, after: Tally) -> bool:
        staying = before & after
        return len(staying) > 1 and all(after[who] >= before[who] for who in staying)

    counts = [tally for tally in stages.values() if tally.total()]
    return any(all(starmap(follows, pairwise(each))) for each in (counts, counts[::-1]))


def _check_namesakes(lines: Lines, part: Ints, doubtful: dict[str, Ints], races: list[str]) -> None:
    for name, cell in doubtful.items():
        apart = numbered(lines.person, cell)
        mixed = numbered(lines.person, part)
        first = np.unique(mixed, return_index=True)[1][mixed]
        doubts = (cell != cell[first]) & lines.changes_winner(lines.votes, apart)
        if doubts.any():
            line = int(doubts.argmax())
            what = f"{quoted(lines.who(line).name)} may be two people in "
            what += quoted(races[lines.race[line]])
            raise lines.conflict(first[line], line, what, people.namesake_remedy(lines, name))
