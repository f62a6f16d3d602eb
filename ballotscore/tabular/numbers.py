"""Numbers as publishers write them. An empty cell is NaN, and so is one that was reported."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from ballotscore.election import Bools, Floats, Ints
from ballotscore.errors import Problems, quoted
from ballotscore.tabular.table import Table, coded, first_of_each
from ballotscore.text.names import fold, plain

MISSING = {"", "-", "--", ".", "na", "n/a", "#n/a", "nan", "null", "none"}
_WON = "1 true t yes y x ✓ ✔ win won w winner elected wahr ja vrai oui"
_LOST = "0 false f no n lose loss lost l loser falsch nein faux non"
FLAGS = {
    **dict.fromkeys(_WON.split(), 1.0),
    **dict.fromkeys(_LOST.split(), 0.0),
    **dict.fromkeys(MISSING, np.nan),
}
_AS_FRACTION: dict[str, Callable[[Floats], Floats]] = {
    "fraction": lambda written: written,
    "percent": lambda written: written / 100,
    "cents": lambda written: written / 100,
    "decimal_odds": lambda written: 1 / written,
    "fractional_odds": lambda written: np.where(written <= _LONGEST, 1 / (1 + written), np.inf),
    "american_odds": lambda written: np.select(
        [written >= 100, written <= -100, np.isnan(written)],
        [100 / (written + 100), written / (written - 100), np.nan],
        np.inf,
    ),
}
_LONGEST = 10_000
"""Longer odds than this, written as a bare number, are a spreadsheet's number for a day."""
ODDS = {
    "decimal_odds": "decimal odds are 1 or more",
    "fractional_odds": "fractional odds look like 5/2 (a spreadsheet turns those into dates)",
    "american_odds": "American odds look like -400 or +150",
}
_FRACTION = re.compile(r"(\d+(?:\.\d+)?)(?:/|-|:|to)([1-9]\d*)(on)?")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([,.]\d{3})+")
EVENS = ("evens", "even", "evs", "ev")
_PROPORTION = re.compile(r"([$€£])?([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?)([%¢c$€£])?")
_GROUPED = {
    ".": re.compile(r"[+-]?(?:[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}|\d*)(?:\.\d*)?(?:e[+-]?\d+)?"),
    ",": re.compile(r"[+-]?(?:[1-9]\d{0,2}(?:\.\d{3})+|\d*)(?:,\d*)?(?:e[+-]?\d+)?"),
}


class Cells(NamedTuple):
    """A column of probabilities, prices or shares."""

    values: Floats
    """As fractions."""
    bare: Floats
    """The number as it is written, where the cell leaves its unit unsaid."""
    replaced: Bools
    """Where `stands_for` gave the value."""


def read_cells(
    table: Table,
    column: str,
    unit: str,
    problems: Problems,
    *,
    stands_for: Mapping[str, float] | None = None,
    lowest: float = 0,
) -> Cells:
    """The unit is never guessed."""
    cells = table.columns[column]
    numbers: Floats = cells.cast(pl.String).cast(pl.Float64, strict=False).to_numpy(writable=True)
    bare, replaced = np.isfinite(numbers), np.zeros(len(numbers), dtype=bool)
    if unit == "american_odds":
        bare &= np.abs(numbers) >= 100  # +1.200 is in thousands
    meanings = {fold(text): value for text, value in (stands_for or {}).items()}
    # A publisher that rounds writes 0 or 100 where another writes <1% or >99%.
    rounded = pl.Series(list(meanings), dtype=pl.String).cast(pl.Float64, strict=False)
    bare &= ~np.isin(numbers, rounded.drop_nulls().to_numpy())
    if len(rows := np.flatnonzero(~bare)):
        values, codes = coded(cells.gather(rows))
        parsed = np.array([_proportion(value, meanings, unit) for value in values])[codes]
        numbers[rows], bare[rows] = parsed.T
        replaced[rows] = np.array([fold(value) in meanings for value in values])[codes]
    written = np.where(bare, numbers, np.nan)
    with np.errstate(divide="ignore", invalid="ignore"):
        numbers = np.where(bare, _AS_FRACTION[unit](numbers), numbers)

    def explain(row: int) -> tuple[str, str]:
        cell = table.cell(column, row)
        found = f"{quoted(column)} holds {quoted(cell)}"
        if re.match("[<>≤≥]", cell):
            meaning = 0.005 if cell[0] in "<≤" else 0.995
            remedy = f'Say what it stands for: `stands_for: {{"{cell}": {meaning}}}`.'
            return f"{found}, which is a bound and not a number.", remedy
        if unit in ODDS:
            return f"{found}, and {ODDS[unit]}.", "Correct it, or leave it empty."
        if re.fullmatch(r"\d+/\d+|[+-]\d{3,}", cell):
            odds = "fractional_odds" if "/" in cell else "american_odds"
            return f"{found}, which is no chance.", f"If these are odds, set `unit: {odds}`."
        if np.isinf(numbers[row]):
            forms = "the first candidate's lead: 20% or -20%" if lowest else "0.47, 47% or $0.47"
            return f"{found}, which is not a number.", f"Write it as {forms}."
        remedy = "Correct the value."
        if unit == "fraction" and abs(written[row]) <= 100:
            remedy = "Correct it or, if the column is out of 100, set `unit: percent` (or `cents`)."
            if 1 < np.nanmin(written) < 2 or (np.nanmin(written) > 1 and np.nanmax(written) < 15):
                remedy = f"If these are a bookmaker's odds, set `unit: decimal_odds`. {remedy}"
        return f"{found}, which is not between {lowest:.0%} and 100%.", remedy

    wrong = (numbers < lowest) | (numbers > 1 + 1e-9)
    if wrong.any():
        table.complain(first_of_each(table.coded(column).codes, wrong), explain, problems)
    numbers[wrong] = np.nan
    numbers[numbers > 1] = 1
    return Cells(numbers, written, replaced)


def _proportion(text: str, meanings: Mapping[str, float], unit: str) -> tuple[float, bool]:
    """The value, infinite if there is none, and whether the cell left its unit unsaid."""
    if fold(text) in meanings:
        return meanings[fold(text)], False
    text = plain(text).replace(" ", "").lstrip("'")
    if unit in ODDS and text in EVENS:
        return 0.5, False
    if unit == "fractional_odds" and (odds := _FRACTION.fullmatch(text)):
        stake = float(odds[1 if odds[3] else 2])
        return stake / (float(odds[1]) + float(odds[2])), False
    if chances := re.fullmatch(r"(\d+)in([1-9]\d*)", text):
        return int(chances[1]) / int(chances[2]), False
    if unit == "american_odds" and _THOUSANDS.fullmatch(text):
        text = re.sub("[,.]", "", text)
    if not (found := _PROPORTION.fullmatch(text)):
        return np.nan if text in MISSING else np.inf, False
    sign = found[3] or found[1]
    return float(found[2].replace(",", ".")) / (100 if sign in ("%", "¢", "c") else 1), not sign


def read_flags(table: Table, column: str, problems: Problems) -> Floats:
    values, codes = table.coded(column)
    flags: Floats = np.array([FLAGS.get(fold(v.replace(",", ".")), -1.0) for v in values])[codes]
    table.complain(
        first_of_each(codes, flags < 0),
        lambda row: (
            f"{quoted(column)} holds {quoted(values[codes[row]])}, which is not yes or no.",
            "Write 1 or 0, or true or false. Leave it empty while the race is undecided.",
        ),
        problems,
    )
    return flags


def read_amounts(
    table: Table, column: str, decimal: str | None, problems: Problems, *, whole: bool = False
) -> Floats:
    """Numbers that may have thousands separators. The whole column decides the decimal mark.

    With `whole`, as for votes, 1.234 and 1,234 are both over a thousand.
    """
    values, codes = table.coded(column)
    by_mark = {mark: _amounts(values, mark) for mark in decimal or ".,"}
    fewest = min(np.isinf(numbers).sum() for numbers in by_mark.values())
    fits = [numbers for numbers in by_mark.values() if np.isinf(numbers).sum() == fewest]
    numbers = np.fmax(fits[0], fits[-1]) if whole else fits[0]

    def ambiguous(row: int) -> tuple[str, str]:
        found = f"{quoted(column)} holds {quoted(table.cell(column, row))}"
        remedy = 'Name the decimal mark: `decimal: "."` or `decimal: ","`.'
        return f"{found}, which could be thousands or a decimal.", remedy

    def unreadable(row: int) -> tuple[str, str]:
        found = f"{quoted(column)} holds {quoted(table.cell(column, row))}"
        return f"{found}, which is not a number like the others.", "Correct it, or leave it empty."

    if not whole and not fewest:
        differ = ((fits[0] != fits[-1]) & ~np.isnan(numbers))[codes]
        table.complain(first_of_each(np.zeros_like(codes), differ), ambiguous, problems)
    table.complain(first_of_each(codes, np.isinf(numbers)[codes]), unreadable, problems)
    return np.where(np.isinf(numbers), np.nan, numbers)[codes]


def decimal_mark(table: Table, columns: Sequence[str], race: Ints) -> str | None:
    """The decimal mark of several columns of votes, which must all be read alike.

    Where both fit, as in 49.125, it is one that makes every race a set of percentages.
    """
    unreadable, percent = {}, []
    for mark in ".,":
        cells = [_amounts(values, mark)[codes] for values, codes in map(table.coded, columns)]
        unreadable[mark] = np.isinf(cells).sum()
        sums = np.bincount(race, np.nansum(cells, axis=0))
        if (sums > 0).any() and np.median(sums[sums > 0]) > 90 and sums.max() < 101:
            percent.append(mark)
    if unreadable["."] != unreadable[","]:
        return min(unreadable, key=unreadable.__getitem__)
    return percent[0] if len(percent) == 1 else None


def _amounts(values: list[str], mark: str) -> Floats:
    return np.array(
        [
            float(value)
            if value.isascii() and value.isdigit()
            else _amount(re.sub(r"[ '%$€£]", "", plain(value)), mark)
            for value in values
        ]
    )


def _amount(text: str, mark: str) -> float:
    if text in MISSING:
        return np.nan
    if not _GROUPED[mark].fullmatch(text) or not re.match(r"[+-]?[.,]?\d", text):
        return np.inf
    return float(text.replace("," if mark == "." else ".", "").replace(",", "."))
