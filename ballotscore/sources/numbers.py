"""Numbers as publishers write them. An empty cell is NaN, and so is one that was reported."""

import re
from collections.abc import Mapping

import numpy as np
import polars as pl

from ballotscore.election import Floats
from ballotscore.errors import Problems, quoted
from ballotscore.names import fold, plain
from ballotscore.sources.table import Table, coded, first_of_each

MISSING = {"", "-", "--", ".", "na", "n/a", "#n/a", "nan", "null", "none"}
_SCALES = {"fraction": 1, "percent": 100, "cents": 100}
_PROPORTION = re.compile(r"([$€£])?([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?)([%¢c$€£])?")
_GROUPED = {
    ".": re.compile(r"[+-]?(?:[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}|\d*)(?:\.\d*)?(?:e[+-]?\d+)?"),
    ",": re.compile(r"[+-]?(?:[1-9]\d{0,2}(?:\.\d{3})+|\d*)(?:,\d*)?(?:e[+-]?\d+)?"),
}


def read_proportions(
    table: Table,
    column: str,
    unit: str,
    problems: Problems,
    *,
    stands_for: Mapping[str, float] | None = None,
    lowest: float = 0,
) -> Floats:
    """Probabilities, prices or shares as fractions. The unit is never guessed."""
    cells = table.columns[column]
    numbers: Floats = cells.cast(pl.Float64, strict=False).to_numpy(writable=True)
    bare = np.isfinite(numbers)
    meanings = {fold(text): value for text, value in (stands_for or {}).items()}
    # A publisher that rounds writes 0 or 100 where another writes <1% or >99%.
    rounded = pl.Series(list(meanings), dtype=pl.String).cast(pl.Float64, strict=False)
    bare &= ~np.isin(numbers, rounded.drop_nulls().to_numpy())
    numbers /= _SCALES[unit]
    if len(written := np.flatnonzero(~bare)):
        values, codes = coded(cells.gather(written))
        parsed = np.array([_proportion(value, unit, meanings) for value in values])[codes]
        numbers[written], bare[written] = parsed[:, 0], parsed[:, 1]

    def explain(row: int) -> tuple[str, str]:
        cell = table.cell(column, row)
        found = f"{quoted(column)} holds {quoted(cell)}"
        if re.match("[<>≤≥]", cell):
            meaning = 0.005 if cell[0] in "<≤" else 0.995
            remedy = f'Say what it stands for: `stands_for: {{"{cell}": {meaning}}}`.'
            return f"{found}, which is a bound and not a number.", remedy
        if np.isinf(numbers[row]):
            return f"{found}, which is not a number.", "Write it as 0.47, 47% or $0.47."
        remedy = "Correct the value."
        if unit == "fraction" and bare[row] and abs(numbers[row]) <= 100:
            remedy = "Correct it or, if the column is out of 100, set `unit: percent` (or `cents`)."
        return f"{found}, which is not between {lowest:.0%} and 100%.", remedy

    wrong = (numbers < lowest) | (numbers > 1 + 1e-9)
    if wrong.any():
        table.complain(first_of_each(table.coded(column).codes, wrong), explain, problems)
    numbers[wrong] = np.nan
    numbers[numbers > 1] = 1
    return numbers


def _proportion(text: str, unit: str, meanings: Mapping[str, float]) -> tuple[float, bool]:
    """The value, infinite if there is none, and whether the cell left its unit unsaid."""
    if fold(text) in meanings:
        return meanings[fold(text)], False
    text = plain(text).replace(" ", "").lstrip("'")
    if not (found := _PROPORTION.fullmatch(text)):
        return np.nan if text in MISSING else np.inf, False
    sign = found[3] or found[1]
    scale = _SCALES[unit] if not sign else 100 if sign in "%¢c" else 1
    return float(found[2].replace(",", ".")) / scale, not sign


def check_unit(table: Table, columns: Mapping[str, Floats], unit: str, problems: Problems) -> None:
    """Catch fractions under `unit: percent`. A sheet that shows 47% stores 0.47."""
    if unit == "fraction" or not columns:
        return
    values = np.concatenate(list(columns.values()))
    given = values[values > 0]
    if len(given) and given.max() <= 0.01 and given.min() < 0.01:
        column = next(name for name, numbers in columns.items() if (numbers > 0).any())
        row = int(np.nanargmax(columns[column]))
        if not re.search("[%¢$]", cell := table.cell(column, row)):
            problems.add(
                table.place(row),
                f"the unit is {unit}, but {quoted(column)} goes no higher than {quoted(cell)}.",
                "These look like fractions, as a spreadsheet stores percentages: remove `unit`.",
            )


def read_amounts(
    table: Table, column: str, decimal: str | None, problems: Problems, *, whole: bool = False
) -> Floats:
    """Numbers that may have thousands separators. The whole column decides the decimal mark.

    With `whole`, as for votes, 1.234 and 1,234 are both over a thousand.
    """
    values, codes = table.coded(column)
    texts = [re.sub(r"[ '%$€£]", "", plain(value)) for value in values]
    by_mark = {mark: np.array([_amount(text, mark) for text in texts]) for mark in decimal or ".,"}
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


def _amount(text: str, mark: str) -> float:
    if text in MISSING:
        return np.nan
    if not _GROUPED[mark].fullmatch(text) or not re.match(r"[+-]?[.,]?\d", text):
        return np.inf
    return float(text.replace("," if mark == "." else ".", "").replace(",", "."))
