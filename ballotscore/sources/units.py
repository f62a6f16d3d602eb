"""Signs that numbers are not in the unit that the config gives them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ballotscore.election import Bools, Floats, Ints
from ballotscore.errors import Problem, Problems, quoted
from ballotscore.tabular.numbers import ODDS, Cells, read_cells
from ballotscore.tabular.table import Table, first_of_each, numbered

_HUNDREDTHS = ("percent", "cents")
_TELLING = 2
"""How many bits a race another unit must gain before the results count as evidence for it."""
_CONFIRM = "If the unit is right, add `confirm: unit`."


class Prices(NamedTuple):
    """Every number that a source writes without a sign of its unit."""

    row: Ints
    written: Floats
    race: Ints
    time: Ints
    entrant: Ints
    won: Floats
    """1 or 0, and NaN while the race is undecided."""


def prices_of(
    written: Floats,
    race: Ints,
    time: Ints,
    entrant: Ints,
    candidates: list[str],
    winners: Sequence[str | None],
) -> Prices:
    """`written` and `entrant` run over a source's rows and columns, and `winners` over races."""
    entrant = np.broadcast_to(entrant, written.shape)
    row, column = np.nonzero(~np.isnan(written) & (race >= 0)[:, None] & (entrant >= 0))
    own = entrant[row, column]
    winner = np.array([each or "" for each in winners])[race[row]]
    won = np.where(winner == "", np.nan, winner == np.array([*candidates, ""])[own])
    return Prices(row, written[row, column], race[row], time[row], own, won)


def check_prices(
    table: Table,
    columns: Mapping[str, Cells],
    prices: Prices,
    unit: str,
    faults: Problems,
    *,
    known: bool,
) -> None:
    """`faults` holds those of single cells, which odds explain. `known`: the races are."""
    if known and (odds := _odds_problem(table, prices, unit)):
        faults.found = [odds]
    elif not check_hundredths(table, columns, unit, faults) and known:
        _check_parts(table, prices, unit, faults)


def read_shares(
    table: Table, columns: list[str], unit: str, problems: Problems, *, lowest: float = 0
) -> dict[str, Floats]:
    """Shares of the vote. No file of them stays under 1%, so each file must fit the unit."""
    cells = {name: read_cells(table, name, unit, problems, lowest=lowest) for name in columns}
    check_hundredths(table, cells, unit, problems, each_file=True)
    if unit == "fraction":
        check_signs(table, cells, problems)
    return {name: each.values for name, each in cells.items()}


def check_hundredths(
    table: Table,
    columns: Mapping[str, Cells],
    unit: str,
    problems: Problems,
    *,
    each_file: bool = False,
) -> bool:
    """Catch fractions under `unit: percent`. A sheet that shows 47% stores 0.47."""
    if unit not in _HUNDREDTHS or not columns or not len(table):
        return False
    written = np.abs(np.nan_to_num([each.bare for each in columns.values()]))
    group = table.file if each_file else np.zeros_like(table.file)
    small = np.bincount(group, (written > 1).any(axis=0)) == 0
    fractions = ((written > 0) & (written < 1)).any(axis=0) & small[group]

    def explain(row: int) -> tuple[str, str]:
        column = list(columns)[int(written[:, row].argmax())]
        return (
            f"the unit is {unit}, but {quoted(column)} holds {quoted(table.cell(column, row))} "
            "and nothing above 1.",
            "These look like fractions, as a spreadsheet stores percentages: remove `unit`.",
        )

    table.complain(first_of_each(group, fractions), explain, problems)
    return bool(fractions.any())


def check_signs(table: Table, columns: Mapping[str, Cells], problems: Problems) -> None:
    """Among cells such as 80%, a bare 1 may be 1% or 100%."""
    for column, (values, bare, replaced) in columns.items():
        if not (signed := np.isnan(bare) & ~np.isnan(values) & ~replaced).any():
            continue
        texts, codes = table.coded(column)
        percent = np.array([any(sign in text for sign in "%¢c％") for text in texts])[codes]
        marked, unmarked = (
            np.bincount(table.file, x)[table.file] for x in (signed & percent, bare > 0)
        )
        doubtful = ((bare == 1) & (marked > 0)) | ((bare > 0) & (bare < 1) & (marked > unmarked))
        found = (
            Problem(
                table.place(row),
                f"{quoted(column)} holds {quoted(table.cell(column, row))} among percentages, "
                f"so it could be {bare[row]:g}% or {100 * bare[row]:g}%.",
                "Write it with %, or say what bare numbers are: `unit: percent` or "
                "`unit: fraction`.",
            )
            for row in np.flatnonzero(doubtful).tolist()
        )
        problems.add_many(found, int(doubtful.sum()))


def are_odds(written: Floats, forecast: Ints) -> bool:
    """Whether the inverses of each forecast's numbers make a whole, and the numbers do not."""
    if not len(written) or written.min() < 1:
        return False
    several = np.bincount(forecast) > 1
    implied, total = (np.bincount(forecast, x)[several] for x in (1 / written, written))
    fits = (implied > 0.9) & (implied < 1.5)
    percent = np.abs(total - 100) < 3
    return bool(several.mean() > 0.5 and fits.mean() > 0.7 and percent.mean() < 0.5)


def _odds_problem(table: Table, prices: Prices, unit: str) -> Problem | None:
    """Odds read as percentages turn a forecast round, since the favourite has the shortest."""
    written = prices.written
    if unit in ODDS or not len(written) or written.min() < 1:
        return None
    everything = np.zeros(len(written), dtype=np.int64)
    # A bid and an ask are two prices of one contract, so only the first counts.
    first = np.unique(numbered(prices.race, prices.time, prices.entrant), return_index=True)[1]
    if are_odds(written[first], numbered(prices.race, prices.time)[first]) or (
        unit in _HUNDREDTHS and _gain(prices, 1 / written, everything)[0] > _TELLING
    ):
        return Problem(
            table.place(prices.row[0]),
            f"numbers such as {written[0]:g} look like a bookmaker's decimal odds, whose inverses "
            "are the chances.",
            f"Set `unit: decimal_odds` and `kind: market`. {_CONFIRM}",
        )
    return None


def _check_parts(table: Table, prices: Prices, unit: str, problems: Problems) -> None:
    """One file, or one day, of fractions among percentages.

    A safe seat is under 1% too, so the same races must be far higher elsewhere, or have been won.
    """
    written = prices.written
    if unit not in _HUNDREDTHS or not (written <= 1).any():
        return
    contract = numbered(prices.race, prices.entrant)
    for group, least in ((numbered(table.file[prices.row]), 1), (numbered(prices.time), 2)):
        small: Bools = np.bincount(group, written > 1) == 0
        elsewhere = np.full(contract.max() + 1, np.inf)
        np.minimum.at(elsewhere, contract[~small[group]], written[~small[group]])
        lowest = np.nan_to_num(elsewhere[contract], posinf=0) * (written > 0)
        # One fall is enough, if it is from a real chance.
        fell = np.bincount(group, (lowest > 5) * 1 + (lowest > 25)) >= least
        won = (_gain(prices, written, group) > _TELLING) & (np.bincount(group) >= least)
        telling = fell | won
        if (doubtful := np.flatnonzero((small & telling)[group])).size:
            problems.add(
                table.place(prices.row[doubtful[0]]),
                f"the unit is {unit}, but this {'file' if least == 1 else 'day'} has nothing "
                f"above 1, and its {written[doubtful[0]]:g} looks like a fraction.",
                "Give the fractions an entry of their own under `sources`, with `unit: fraction`. "
                + _CONFIRM,
            )
            return


def _gain(prices: Prices, other: Floats, group: Ints) -> Floats:
    """By group: how many bits a race `other` scores above the numbers read as percentages."""
    decided = ~np.isnan(prices.won)
    chances = np.clip([other, prices.written / 100], 0.001, 0.999)
    theirs, ours = np.log2(np.where(prices.won == 1, chances, 1 - chances))
    gained = np.bincount(group, (theirs - ours) * decided)
    return np.asarray(gained / np.maximum(np.bincount(group, decided), 1))
