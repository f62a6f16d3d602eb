"""When each row was issued, and the unnamed columns that show one to be later than it says."""

from datetime import time, timedelta

import numpy as np

from ballotscore.config.load import Config
from ballotscore.config.models import Dated
from ballotscore.election import DAY, Bools, Floats, Ints
from ballotscore.errors import Problems, quoted, refuse
from ballotscore.sources.times import UNREADABLE, instant_of, issued_at, read_times
from ballotscore.tabular.numbers import MISSING
from ballotscore.tabular.reader import Account
from ballotscore.tabular.table import Table
from ballotscore.text.dates import Written, in_words, is_number, parse_moment, start_of


def date_rows(
    table: Table,
    named: list[str | None],
    column: str | None,
    spec: Dated,
    config: Config,
    account: Account,
    problems: Problems,
) -> tuple[Ints, Bools]:
    """Each row's time, which is the cut-off if there is none, and which rows are no backcasts."""
    real = np.ones(len(table), dtype=bool)
    if column:
        times = read_times(table, column, spec, config, problems)
        if "dates" not in spec.confirm:
            real = ~_backcasts(table, named, column, times, spec, config, account)
        return times, real
    if not spec.issued and len(table):
        _check_undated(table, named, spec, config, problems)
    fixed = issued_at(spec.issued, spec, config) if spec.issued else config.cutoff
    return np.full(len(table), fixed), real


def other_times(
    table: Table, named: list[str | None], spec: Dated, config: Config
) -> list[tuple[Table, str, list[Floats]]]:
    """Each unnamed column of times, under each order of day and month that fits it.

    A column that holds just the election's date says nothing about the forecasts.
    """
    election = config.spec.date

    def is_time(text: str, each: Written | None) -> bool:
        # Any count of votes could be a day's number, so those must fall around the election.
        reach = 366 if is_number(text) else 3 * 366
        return each is not None and abs((each.when.date() - election).days) <= reach

    def may_be_time(text: str) -> bool:
        missing = text.casefold() in MISSING - {""}
        return missing or any(is_time(text, each) for each in parse_moment(text))

    others, found = table.unnamed([*named, *spec.where], may_be_time), []
    for column in others.columns:
        values, codes = others.coded(column)
        filled = [value for value in values if value.casefold() not in MISSING]
        if not all(any(parse_moment(value)) for value in filled[:: len(filled) // 20 + 1]):
            continue
        orders = []
        for order in (0, 1):
            cells = {t: each for t in filled if is_time(t, each := parse_moment(t)[order])}
            if cells and len(cells) >= 0.9 * len(filled):
                orders.append({text: each for text, each in cells.items() if each})
        if orders and not any(_is_election_day(each, config) for each in orders):
            times = [
                np.array(
                    [instant_of(each[v], spec, config) if v in each else np.nan for v in values]
                )
                for each in orders
            ]
            found.append((others, column, [each[codes] for each in times]))
    return found


def _is_election_day(cells: dict[str, Written], config: Config) -> bool:
    day = config.spec.date
    return all(each.when.date() == day and each.when.time() == time() for each in cells.values())


def _check_undated(
    table: Table, named: list[str | None], spec: Dated, config: Config, problems: Problems
) -> None:
    """A source without dates is taken as final, unless something says that it is later."""
    cutoff = in_words(config.cutoff, config.zone)
    for others, column, orders in other_times(table, named, spec, config):
        if len(late := np.flatnonzero(np.any(np.array(orders) > config.cutoff, axis=0))):
            problems.add(
                table.place(late[0]),
                f"{quoted(column)} holds {quoted(others.cell(column, late[0]))}, which is after "
                f"the cut-off ({cutoff}), and the config gives this source no date.",
                f"If that is when the row was issued, name {quoted(column)} as `columns.time`. "
                "If not, say when the forecast came out, with `issued`.",
            )


def _backcasts(
    table: Table,
    named: list[str | None],
    time_column: str,
    dated: Ints,
    spec: Dated,
    config: Config,
    account: Account,
) -> Bools:
    """The rows that were run days after their date, which are hindsight and not forecasts.

    The time of a run is known by never coming before the row's date, and by matching it on
    several days. A column that is only ever later may as well say when the file was saved.
    """
    found = np.zeros(len(table), dtype=bool)
    counts = (dated <= config.cutoff) & (dated != UNREADABLE)
    for _, column, orders in other_times(table, named, spec, config):
        made = min(orders, key=lambda each: float(np.nansum(np.abs(each - dated))))
        lag = np.where(counts, made - dated, np.nan) / DAY
        if (lag < -1.5).any() or not (late := lag > 1.5).any():
            continue
        if len(np.unique(dated[np.abs(lag) < 1] // DAY)) > 1:
            # The last day of a batch was run only hours after it ended, and is a backcast too.
            days = made // DAY
            rows = late | (np.isin(days, days[late]) & (lag > 0.25))
            if dated[rows].max() >= dated[counts].max():
                raise refuse(
                    table.place(int(np.argmax(np.where(rows, dated, 0)))),
                    f"the last forecast may be hindsight: {quoted(column)} is days after its date.",
                    "If that says when it was run, name it as `columns.time`. If it says when it "
                    "was saved, or until when it held, add `confirm: dates`.",
                )
            found |= rows
            account.leave_out("backcasts", int(rows.sum()), column=column)
            continue
        over = start_of(config.spec.date + timedelta(days=1), config.zone)
        account.asides.append(
            f"In {late.sum():,} rows, the first at {table.place(int(late.argmax()))}, "
            f"{quoted(column)} is days later than {quoted(time_column)}"
            f"{' and after the election' * bool(made[late].min() >= over)}. If it says when they "
            "were run, they are backcasts: name it as `columns.time`."
        )
    return found
