"""Rows that are the total of other rows, and would count twice."""

import re
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from ballotscore.election import Bools, Ints
from ballotscore.errors import quoted, refuse
from ballotscore.sources.results.lines import ORDER, Lines
from ballotscore.tabular.table import Coded, numbered

_TOTAL, _BLANK = re.compile(r"(?i)\b(sub)?totals?\b"), re.compile("^$")


def check_totals(
    lines: Lines, columns: dict[str, Coded], part: Ints, races: list[str], *, exact: bool
) -> None:
    first = np.unique(part, return_index=True)[1]
    for found, sure, across in _suspects(lines, columns, part, first):
        # A doubt counts if a winner turns on it, or if it moves shares that are scored.
        if not sure and found.any():
            share = (
                np.bincount(part, lines.votes) * 100
                > np.bincount(lines.race, lines.votes)[lines.race[first]]
            )
            found &= lines.changes_winner(lines.votes * ~found[part])[first] | (exact & share)
        for line in first[found][-1:].tolist():
            cells = [columns[name].values[columns[name].codes[line]] for name in across]
            test = f", with `where: {{{across[-1]}: {{not: {quoted(cells[-1])}}}}}`"
            raise refuse(
                lines.table.place(lines.row[line]),
                f"the votes under {quoted(' '.join(cells))} are the total of other rows of "
                f"{quoted(races[lines.race[line]])}, and would count twice.",
                f"Leave such rows out{test * (across[-1] != ORDER)}. If this is a place of its "
                "own, add `confirm: parts`.",
            )


def _suspects(
    lines: Lines, columns: dict[str, Coded], part: Ints, first: Ints
) -> Iterator[tuple[Bools, bool, list[str]]]:
    """Parts that look like totals, whether that is sure, and the columns that they sum across.

    A total has, for each candidate, the votes of all the other parts of its group. Chance gives
    that to a few of a state's precincts too, but not to most with the same label.
    """
    cell = numbered(part, lines.person)
    line = np.unique(cell, return_index=True)[1]
    votes, own, names = np.bincount(cell, lines.votes), part[line], list(columns)
    size, opposed = np.bincount(own, votes), np.bincount(own, votes > 0) > 1
    for count in sorted({0, 1, 2, len(names) - 1} & set(range(len(names)))):
        for within in combinations(names, count):
            across = [name for name in names if name not in within]
            group = numbered(lines.race, *(columns[name].codes for name in within))
            theirs = numbered(group[line], lines.person[line])
            miss = np.bincount(own, np.abs(2 * votes - np.bincount(theirs, votes)[theirs]))
            others = np.bincount(group[first], size > 0)[group[first]] - 1
            near = (miss <= size / 100) & (others > 0) & opposed
            label = numbered(*(columns[name].codes[first] for name in across))
            hits, tries = np.bincount(label, near)[label], np.bincount(label, others > 0)[label]
            called = np.any([_where(columns[name], _TOTAL, first) for name in across], axis=0)
            blank = np.all([_where(columns[name], _BLANK, first) for name in across], axis=0)
            telling = called | blank | ((others > 1) & ((hits > 2) | (miss == 0)))
            yield near & (2 * hits >= tries) & telling, True, across
            yield called & (others > 0) & (len(across) == 1), False, across
    yield _sum_of_neighbours(lines, part, first) & opposed & bool(names), False, names


def _where(column: Coded, pattern: re.Pattern[str], lines: Ints) -> Bools:
    return np.array([bool(pattern.search(value)) for value in column.values])[column.codes[lines]]


def _sum_of_neighbours(lines: Lines, part: Ints, first: Ints) -> Bools:
    """By part: whether it has exactly the votes of two or more parts just above or below it."""
    # With a random weight for each person, one number stands for all of a part's votes.
    weights = np.random.default_rng(0).integers(1 << 63, size=len(part), dtype=np.uint64)
    mark, order = np.zeros(len(first), np.uint64), np.argsort(lines.row[first])
    np.add.at(mark, part, weights[lines.person] * lines.votes.astype(np.uint64))
    found = np.zeros(len(first), dtype=bool)
    for way in (order, order[::-1]):
        above = np.cumsum(own := mark[way]) - own
        found[way] |= np.isin(above - own, above) & (own != np.roll(own, 1))
    return found
