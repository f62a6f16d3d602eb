"""A forecaster's simulated elections: a row per draw and a column per race."""

from typing import NamedTuple

import numpy as np

from ballotscore.config.load import Entry
from ballotscore.config.models import Simulations
from ballotscore.election import Bools, Floats
from ballotscore.errors import Problems, listed, quoted, refuse, suggest
from ballotscore.sources.candidates import Candidates
from ballotscore.sources.races import Races
from ballotscore.sources.units import read_shares
from ballotscore.tabular.numbers import FLAGS, read_amounts
from ballotscore.tabular.reader import Account, TableReader
from ballotscore.tabular.table import Coded, Table, first_of_each
from ballotscore.text.names import fold


class Simulated(NamedTuple):
    winners: dict[int, Coded]
    """By race, the winner of each draw."""
    shares: Floats | None
    totals: Floats | None


def read_simulations(
    reader: TableReader,
    entry: Entry[Simulations],
    account: Account,
    races: Races,
    candidates: Candidates,
    known: set[str],
) -> Simulated:
    """`known` holds the names that may win a draw."""
    spec, problems = entry.spec, Problems()
    # No column is named here, since a row that is empty in every named one would be dropped.
    table = reader.rows(entry, [], account, problems, all_columns=True)
    total = _total_column(table, entry)
    columns = _race_columns(table, entry, total, account, races)
    sample = [cell for name in columns.values() for cell in table.columns[name].head(20)]
    named = any(cell and candidates.resolve(cell) in known for cell in sample)
    flags = all(fold(cell or "") in FLAGS for cell in sample)
    holds = spec.holds or ("winners" if named or flags else "shares")
    if len(candidates.listed) < 2 and not named:
        remedy = "List `candidates`: the cells are about the first, against the second."
        raise refuse(entry.place(), "it is not said whose draws these are.", remedy)
    shares = None
    if holds == "shares":
        cells = read_shares(table, list(columns.values()), spec.unit, problems)
        shares = np.column_stack(list(cells.values()))
        if not problems.found:
            _check_filled(table, list(cells), np.isnan(shares), problems)
        winners = {
            race: Coded(candidates.listed[:2], (cells[name] <= 0.5).astype(np.uint32))
            for race, name in columns.items()
        }
    else:
        winners = {
            race: _winners(table, name, candidates, known, problems)
            for race, name in columns.items()
        }
    totals = None
    if total:
        totals = read_amounts(table, total, spec.decimal, problems)
        _check_filled(table, [total], np.isnan(totals)[:, None], problems)
    faults = Problems()
    faults.add_many(problems.found, len(problems.found))
    faults.raise_any()
    return Simulated(winners, shares, totals)


def _total_column(table: Table, entry: Entry[Simulations]) -> str | None:
    if not (wanted := entry.spec.columns.total) or wanted in table.columns:
        return wanted
    for name in table.columns:
        if fold(name) == fold(wanted):
            return name
    raise refuse(
        entry.place("columns", "total"),
        f"{table.origins[0].path} has no column {quoted(wanted)}.",
        f"{suggest(wanted, table.columns)}Name one of its columns: {listed(table.columns)}.",
    )


def _race_columns(
    table: Table, entry: Entry[Simulations], total: str | None, account: Account, races: Races
) -> dict[int, str]:
    columns: dict[int, str] = {}
    others = []
    office = entry.spec.office or ""
    for name in table.columns:
        found = [] if name == total else races.find(name, office)
        if len(found) > 1:
            raise refuse(
                table.origins[0].path,
                f"the column {quoted(name)} could be {listed(races.all[at].id for at in found)}.",
                "Set `office` under `simulations`, or put the office in the column's name.",
            )
        if not found:
            others.append(name)
        elif columns.setdefault(found[0], name) != name:
            raise refuse(
                table.origins[0].path,
                f"the columns {listed([columns[found[0]], name])} both name the race "
                f"{quoted(races.all[found[0]].id)}.",
                "Rename the one that is not a race, such as a column that numbers the draws.",
            )
    if not columns:
        remedy = "Give a row per draw and a column per race. With several offices, set `office`."
        raise refuse(table.origins[0].path, f"no column names a race: {listed(others)}.", remedy)
    account.races = len(columns)
    if missing := [race.id for index, race in enumerate(races.all) if index not in columns]:
        account.asides.append(f"Races without a column: {listed(missing)}.")
    if others:
        account.asides.append(f"Columns that are not scored races: {listed(others)}.")
    return dict(sorted(columns.items()))


def _check_filled(table: Table, names: list[str], empty: Bools, problems: Problems) -> None:
    table.complain(
        np.asarray(empty.any(axis=1)),
        lambda row: (
            f"{quoted(names[int(empty[row].argmax())])} is empty in this draw.",
            "Every draw must cover every race: fill it in, or remove the row.",
        ),
        problems,
    )


def _winners(
    table: Table, column: str, candidates: Candidates, known: set[str], problems: Problems
) -> Coded:
    values, codes = table.coded(column)
    sides = dict(zip((1.0, 0.0), candidates.listed, strict=False))
    names = [
        name
        if (name := candidates.resolve(value)) in known
        else sides.get(FLAGS.get(fold(value), -1), "")
        for value in values
    ]
    table.complain(
        first_of_each(codes, np.array([not name for name in names])[codes]),
        lambda row: (
            f"{quoted(column)} holds {quoted(values[codes[row]])}, which names no candidate.",
            f"{suggest(values[codes[row]], sorted(known))}Add the spelling under `candidates`.",
        ),
        problems,
    )
    return Coded(names, codes)
