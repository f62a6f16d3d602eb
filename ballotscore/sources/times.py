"""A column of times. The whole column decides between day-first and month-first."""

import re
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

import numpy as np

from ballotscore.config.load import Config
from ballotscore.config.models import Forecasts
from ballotscore.election import Ints
from ballotscore.errors import Problems, quoted
from ballotscore.moments import Written, day_in_words, end_of, instant, readings, start_of
from ballotscore.sources.table import Table, first_of_each

UNREADABLE = np.iinfo(np.int64).max
"""The time of a row whose cell was reported. It lies after every cut-off."""


def issued_at(moment: date, spec: Forecasts, config: Config) -> int:
    """A time is read in the source's zone, and a day is a day of the election's."""
    if isinstance(moment, datetime):
        return instant(moment, ZoneInfo(spec.time_zone or config.spec.time_zone))
    return (start_of if spec.day_means == "start" else end_of)(moment, config.zone)


def read_times(
    table: Table, column: str, spec: Forecasts, config: Config, problems: Problems
) -> Ints:
    codes = table.coded(column).codes
    written = _decide(table, column, spec.time_format, config.spec.date, problems)
    days = all(each.when.time() == time() for each in written if each)
    instants = [
        issued_at(each.when if each.has_clock and not days else each.when.date(), spec, config)
        if each
        else UNREADABLE
        for each in written
    ]
    return np.array(instants, dtype=np.int64)[codes]


def _decide(
    table: Table, column: str, time_format: str | None, election: date, problems: Problems
) -> list[Written | None]:
    values, codes = table.coded(column)
    both = [readings(value, time_format) for value in values]
    orders: list[list[Written | None]] = [[pair[order] for pair in both] for order in (0, 1)]
    chosen = min(orders, key=lambda order: order.count(None))

    def unreadable(row: int) -> tuple[str, str]:
        found = f"{quoted(column)} holds {quoted(values[codes[row]])}"
        if any(both[codes[row]]):
            message = f"{found}, with day and month the other way round from other rows."
            return message, "Write all of them alike, best as 2020-11-02."
        if time_format:
            return f"{found}, which does not fit {quoted(time_format)}.", "Correct `time_format`."
        remedy = 'Write it as 2020-11-02, or describe it, as `time_format: "%d%b%Y"`.'
        return f"{found}, which is not a date.", remedy

    failed = np.array([each is None for each in chosen])[codes]
    if failed.any():
        table.complain(first_of_each(codes, failed), unreadable, problems)
        return chosen
    for code, (value, (a, b)) in enumerate(zip(values, both, strict=True)):
        if a and b and a != b and not any(None in order for order in orders):
            doubt = f"{day_in_words(a.when)} or {day_in_words(b.when)}"
            remedy = " or ".join(time_formats(value))
        elif not time_format and _year_may_lead(value, chosen[code], election):
            doubt = "a date with its year first or last"
            remedy = _pattern(value, "%y", "%m", "%d")
        else:
            continue
        message = f"{quoted(column)} holds {quoted(value)}, which could be {doubt}."
        problems.add(table.place(int(np.argmax(codes == code))), message, f"Say which: {remedy}.")
        return [None] * len(values)
    return chosen


def _year_may_lead(value: str, written: Written | None, election: date) -> bool:
    """Whether 20-11-02 was read as a day in 2002, for an election in 2020."""
    far = written is not None and abs(written.when.year - election.year) > 2
    return far and bool(re.match(rf"{election:%y}(\D)\d\d?\1\d\d?\b", value))


def time_formats(value: str) -> list[str]:
    """The config lines that read `value` month first and day first."""
    return [_pattern(value, "%m", "%d"), _pattern(value, "%d", "%m")]


def _pattern(value: str, *fields: str) -> str:
    """The `time_format` that reads `value` with its date's parts in the given order."""
    year = "%Y" if re.search(r"\d{4}", value) else "%y"
    half = re.search("(?i)[ap]m", value)
    parts = iter([*[*fields, year][:3], "%I" if half else "%H", "%M", "%S"])
    pattern = re.sub(r"\d+", lambda digits: next(parts, digits[0]), value)
    return f'time_format: "{pattern.replace(half[0], "%p") if half else pattern}"'
