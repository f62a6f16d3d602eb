"""The columns of a source that forecast the vote."""

from typing import NamedTuple

import numpy as np

from ballotscore.config.load import Entry
from ballotscore.config.models import Forecasts, Shares
from ballotscore.election import Floats
from ballotscore.errors import Problems, quoted
from ballotscore.sources.candidates import Candidates
from ballotscore.sources.units import read_shares
from ballotscore.tabular.table import Table


class VoteCells(NamedTuple):
    quantity: str
    candidate: str | None
    """None in a long file, for the candidate of each row."""
    level: float | None
    values: Floats
    """The estimate, low and high in each row."""


def _columns(shares: Shares) -> list[str]:
    named = [*shares.estimate.values(), shares.versus, *shares.low.values(), *shares.high.values()]
    return list(filter(None, named))


def vote_columns(spec: Forecasts) -> list[str]:
    return [name for shares in spec.shares for name in _columns(shares)]


def read_votes(
    table: Table, entry: Entry[Forecasts], candidates: Candidates, problems: Problems
) -> list[VoteCells]:
    found = []
    for shares in entry.spec.shares:
        lowest = -1 if shares.quantity == "margin" else 0
        cells = read_shares(table, _columns(shares), shares.unit, problems, lowest=lowest)
        candidates.resolve_columns(filter(None, shares.estimate), entry.place("shares"))
        for name in shares.estimate:
            values = _values(table, shares, name, cells, problems)
            whose = name or shares.candidate
            if not whose and not (entry.spec.is_long and shares.quantity == "share"):
                whose = candidates.listed[0]
            whose = whose and candidates.resolve(whose)
            if shares.quantity != "share" and whose not in candidates.listed[:2]:
                problems.add(
                    entry.place("shares"),
                    f"the {shares.quantity} of {quoted(whose)} cannot be compared with the others.",
                    f"Name the columns for the first candidate, {quoted(candidates.listed[0])}.",
                )
            else:
                level = shares.level if name in shares.low else None
                found.append(VoteCells(shares.quantity, whose, level, values))
    return found


def _values(
    table: Table, shares: Shares, name: str, cells: dict[str, Floats], problems: Problems
) -> Floats:
    nothing = np.full(len(table), np.nan)
    columns = (shares.estimate[name], shares.versus, shares.low.get(name), shares.high.get(name))
    estimate, versus, low, high = (cells[column] if column else nothing for column in columns)
    if shares.versus and shares.quantity == "margin":
        estimate = estimate - versus
    elif shares.versus:
        both = estimate + versus
        estimate = np.divide(estimate, both, nothing.copy(), where=both > 0)
    message = f"the interval's low end, {quoted(columns[2])}, lies above its high end."
    table.complain(low > high, lambda row: (message, "Swap `low` and `high`."), problems)
    return np.column_stack([estimate, low, high])
