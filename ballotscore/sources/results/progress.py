"""How far the count has come: the round that decides, and whether it is final."""

import re
from collections.abc import Iterator
from datetime import UTC
from itertools import permutations

import numpy as np

from ballotscore.config.load import Entry
from ballotscore.config.models import Results
from ballotscore.election import Bools, Floats, Ints
from ballotscore.errors import Problems, listed, quoted, refuse
from ballotscore.sources.results.lines import FIGURE, count_of
from ballotscore.sources.results.sums import Sums
from ballotscore.tabular.numbers import FLAGS, MISSING, read_amounts, read_flags
from ballotscore.tabular.table import Table, numbered
from ballotscore.text.dates import instant, parse_moment
from ballotscore.text.names import fold

_REPORTING = re.compile(
    r"(?i)reporting|counted|eevp|^(%|pct|percent).?in$|^(is.?)?(final|completed?|certified)$"
)
"""Early in the night no race is at 100%, and only its header tells such a column from turnout."""
_STAGES = {
    **dict.fromkeys(["final", "complete", "completed", "certified", "declared"], 1.0),
    **dict.fromkeys(["counting", "partial", "in progress", "incomplete", "pending"], 0.0),
}


def last_rounds(table: Table, entry: Entry[Results], race: Ints) -> Bools:
    """The rows of each race's last round. Each county may have a last time of its own."""
    spec = entry.spec
    values, codes = table.coded(spec.columns.round or "")
    order, times = _order(values, entry)
    if times and spec.add_up is True:
        remedy = "List the columns to sum over, as `add_up: [county]`."
        raise refuse(entry.place("add_up"), "it is not clear whose last count to take.", remedy)
    group = numbered(race, *(table.coded(name).codes for name in spec.summed if times))
    last = np.full(len(table), -np.inf)
    np.maximum.at(last, group, order[codes])
    kept = np.asarray(order[codes] == last[group])
    places = (table.coded(name).codes for name in spec.summed if name != spec.columns.party)
    place = numbered(race, *places)
    absent = np.bincount(place, kept)[place] == 0
    unnumbered = ~kept & np.isinf(order[codes]) & (not spec.rounds)
    if "parts" not in spec.confirm and len(rows := np.flatnonzero(absent | unnumbered)):
        fault = (
            "names no round" if unnumbered[rows[0]] else "is of a place that the last round lacks"
        )
        remedy = "Complete the file. If the last round is whole without it, add `confirm: parts`."
        raise refuse(table.place(rows[0]), f"this row {fault}, and would not count.", remedy)
    return kept


def _order(values: list[str], entry: Entry[Results]) -> tuple[Floats, bool]:
    """Each value's place in time, and whether they are dates. An empty one comes first."""
    filled = [value for value in values if fold(value) not in MISSING]
    words = [fold(word) for word in entry.spec.rounds]
    dates = [
        {value: instant(each.when, UTC) for value in filled if (each := parse_moment(value)[order])}
        for order in (0, 1)
    ]
    dates = [each for each in dates if filled and len(each) == len(filled)]
    numbers = {value: re.findall(r"\d+(?:\.\d+)?", value) for value in filled}
    if all(fold(value) in words for value in filled):
        order = {value: float(words.index(fold(value))) for value in filled}
    elif len({tuple(sorted(each, key=each.__getitem__)) for each in dates}) == 1:
        order = {value: float(time) for value, time in dates[0].items()}
    elif not words and all(len(found) == 1 for found in numbers.values()):
        order = {value: float(found[0]) for value, found in numbers.items()}
    else:
        raise refuse(
            entry.place("rounds") if words else entry.place("columns", "round"),
            f"it is not clear in what order the rounds {listed(filled)} came.",
            "List them all under `rounds`, from the first to the last.",
        )
    return np.array([order.get(value, -np.inf) for value in values]), bool(dates)


def read_final(table: Table, spec: Results, problems: Problems) -> Floats:
    """By row: 1 where the count is over, 0 where it is not, and NaN where the cell is empty."""
    names = spec.columns.final or []
    values = table.coded(names[0]).values
    if len(names) == 1 and (
        all(fold(value) in FLAGS for value in values) or _figures(table, names[0], spec) is None
    ):
        return read_flags(table, names[0], problems)
    if len(names) == 2:
        done, whole = (read_amounts(table, name, spec.decimal, problems) for name in names)
    else:
        done = np.asarray(_figures(table, names[0], spec))
        whole = np.array(100 if "%" in "".join(values) or np.nanmax(done, initial=0) > 1 else 1)
    return np.where(np.isnan(done), np.nan, done >= whole)


def _are_stages(values: list[str]) -> bool:
    return any(values) and all(fold(value) in _STAGES for value in values if value)


def _figures(table: Table, column: str, spec: Results) -> Floats | None:
    """A column of numbers, or of fractions such as 12/40 and "12 of 40"; None if it is neither."""
    values, codes = table.coded(column)
    if _are_stages(values):
        return np.array([_STAGES.get(fold(value), np.nan) for value in values])[codes]
    if all(map(FIGURE.fullmatch, values)):
        return read_amounts(table, column, spec.decimal, Problems())
    pairs = [re.fullmatch(r"(\d+)(?: ?/ ?| [^\W\d]+ )(\d+)|", value) for value in values]
    if not all(pairs):
        return None
    return np.array([int(x[1]) / (int(x[2]) or 1) if x and x[0] else np.nan for x in pairs])[codes]


def unfinished(final: Floats, race: Ints, part: Ints) -> Bools:
    """By race: whether a row says that it is not final, or a part has none that says it is."""
    done, waiting = (np.bincount(part, final == flag)[part] for flag in (1, 0))
    if done.max(initial=0) == 1 and (waiting > 0)[done > 0].all():
        waiting[:] = 0  # the column ticks each race's winner, and nobody else
    return np.asarray(np.bincount(race, (waiting > 0) | (done == 0)) > 0)


def check_finished(sums: Sums, races: list[str], problems: Problems) -> None:
    """Look for a column that shows a count in progress, with enough to come to decide a race."""
    lines, part = sums.lines, sums.part
    first = np.unique(part, return_index=True)[1]
    race, votes = lines.race[first], np.bincount(part, lines.votes).astype(float)
    totals = np.bincount(lines.person, lines.votes)[lines.person]
    leader = lines.leaders(lines.votes)
    second = np.zeros(len(leader))
    np.maximum.at(second, lines.race, totals * (lines.person != lines.person[leader][lines.race]))
    lead, opposed = totals[leader] - second, (second > 0)[race]
    for names, done in _fractions(sums, first, votes):
        behind, complete = done < 1, done == 1
        if not any(_REPORTING.search(x) or _are_stages(lines.table.coded(x).values) for x in names):
            # Others are so too, such as a share of the vote, a flag, or how urban a place is.
            if (complete & opposed).sum() < len(done) / 4 or (done == 0)[votes > 0].any():
                continue
            sizes = [np.median(votes[rows]) for rows in (behind, complete)]
            if np.median(done[behind]) < 0.7 and 0.7 * sizes[1] < sizes[0] < 1.5 * sizes[1]:
                continue
        expected = np.where(done > 0, votes / np.where(done > 0, done, 1), votes.max())
        to_come = np.bincount(race, np.where(behind, expected - votes * (done > 0), 0))
        if len(found := np.flatnonzero(behind & ((to_come > lead) & (lead > 0))[race])):
            row = lines.row.item(first[found[0]])
            cells = " of ".join(quoted(lines.table.cell(name, row)) for name in names)
            key = ", ".join(name if name.isidentifier() else quoted(name) for name in names)
            key = f"[{key}]" if names[1:] else key
            problems.add(
                lines.table.place(row),
                f"{quoted(races[race[found[0]]])} seems to be still counting: "
                f"{quoted(names[0])} holds {cells}.",
                f"Add `columns: {{final: {key}}}`, and races stay undecided until it is complete. "
                "If the column means something else, add `confirm: counts`.",
            )
            return


def _fractions(sums: Sums, first: Ints, votes: Floats) -> Iterator[tuple[list[str], Floats]]:
    """By part, each column or pair of columns that could say how much of it is counted."""
    lines = sums.lines
    weight = lines.spec.columns.weight
    small: dict[str, Floats] = {}
    for name in lines.table.columns:
        values, codes = lines.table.coded(name)
        if name == weight or (name not in lines.labels and len(values) > 1) or name in sums.over:
            continue
        if count_of(sums.part, codes[lines.row]) > len(first):
            continue
        numbers = _figures(lines.table, name, lines.spec)
        if _REPORTING.search(name) and all(fold(value) in FLAGS for value in values):
            numbers = read_flags(lines.table, name, Problems())
        if numbers is None:
            continue
        numbers = numbers[lines.row[first]]
        top = np.nanmax(numbers, initial=0)
        percent = _REPORTING.search(name) and re.search("(?i)pct|percent|%", name + values[-1])
        if top in (1, 100) or (0 < top < 100 and percent):
            yield from _if_behind([name], numbers / (1 if top <= 1 else 100))
        if 0 < top < votes.max() / 2 and (numbers % 1 == 0).all() and len(small) < 20:
            small[name] = numbers
    complete = {a for a, b in permutations(small, 2) if (small[a] == small[b]).all()}
    for a, b in permutations(small, 2):
        fits = (small[a] <= small[b]).all() and small[b].all() and a not in complete
        if fits and np.ptp(small[a]) and (np.ptp(small[b]) or not 1900 < small[b][0] < 2100):
            yield from _if_behind([a, b], small[a] / small[b])


def _if_behind(names: list[str], done: Floats) -> Iterator[tuple[list[str], Floats]]:
    if (done < 1).any() and not (done < 0).any():
        yield names, done
