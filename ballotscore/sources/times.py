"""A column of times. The whole column decides between day-first and month-first."""

import re
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

import numpy as np
import polars as pl

from ballotscore.config.load import Config
from ballotscore.config.models import Dated
from ballotscore.election import Ints
from ballotscore.errors import Problems, quoted
from ballotscore.tabular.table import Table, first_of_each
from ballotscore.text import dates
from ballotscore.text.dates import Written, day_in_words, is_number, parse_moment

_YEAR_FIRST = re.compile(r"\d{4}-")
_MANY = 100_000
_NEAR = 3 * 365
_DAY_ZEROS = {
    "Excel": dates.EXCEL_DAY_ZERO,
    "an old Excel for the Mac": date(1904, 1, 1),
    "Stata or SAS": date(1960, 1, 1),
    "R": date(1970, 1, 1),
}
UNREADABLE = np.iinfo(np.int64).max
"""The time of a row whose cell was reported. It lies after every cut-off."""


def issued_at(moment: date, spec: Dated, config: Config) -> int:
    """A time is read in the source's zone, and a day is a day of the election's."""
    if isinstance(moment, datetime):
        return dates.instant(moment, ZoneInfo(spec.time_zone or config.spec.time_zone))
    return (dates.start_of if spec.day_means == "start" else dates.end_of)(moment, config.zone)


def instant_of(written: Written, spec: Dated, config: Config, *, day: bool = False) -> int:
    timed = written.has_clock and not day
    return issued_at(written.when if timed else written.when.date(), spec, config)


def read_times(table: Table, column: str, spec: Dated, config: Config, problems: Problems) -> Ints:
    if len(table) > _MANY and (ticks := _ticks(table, column, spec, config)) is not None:
        return ticks
    codes = table.coded(column).codes
    if not spec.time_zone and re.search(r"(?i)(?<![a-z])(utc|gmt)(?![a-z]| ?[+−-])", column):
        spec = spec.model_copy(update={"time_zone": "UTC"})
    written = _decide(table, column, spec, config.spec.date, problems)
    if not _numbers_fit(table, column, written, config.spec.date, problems):
        written = [None] * len(written)
    days = all(each.when.time() == time() for each in written if each)
    instants = [
        instant_of(each, spec, config, day=days) if each else UNREADABLE for each in written
    ]
    return np.array(instants, dtype=np.int64)[codes]


def _ticks(table: Table, column: str, spec: Dated, config: Config) -> Ints | None:
    """If the lowest and highest cell read as seconds or milliseconds since 1970, all between do."""
    cells = table.columns[column]
    parts = (cells.slice(at, _MANY).cast(pl.String) for at in range(0, len(cells), _MANY))
    numbers = pl.concat(part.cast(pl.Int64, strict=False) for part in parts)
    if numbers.has_nulls():
        return None
    ticks, ends = numbers.to_numpy(), table.take(np.array([numbers.arg_min(), numbers.arg_max()]))
    low, high = int(ticks.min()), int(ticks.max())
    read = read_times(ends, column, spec, config, Problems())
    steps = (step for step in (1_000_000, 1_000) if read.tolist() == [low * step, high * step])
    return ticks * step if (step := next(steps, 0)) else None


def _numbers_fit(
    table: Table, column: str, written: list[Written | None], election: date, problems: Problems
) -> bool:
    """Programs count days from different years, and a wrong one puts every row decades away."""
    values, codes = table.coded(column)
    away = {
        code: abs((each.when.date() - election).days)
        for code, each in enumerate(written)
        if each and is_number(values[code])
    }
    code = min(away, key=away.__getitem__, default=0)
    if away.get(code, 0) <= _NEAR or not (read := written[code]):
        return True
    remedy = "Write it as 2020-11-02."
    for program, zero in _DAY_ZEROS.items():
        other = parse_moment(values[code], None, zero).day_first
        if other and abs((other.when.date() - election).days) <= _NEAR:
            remedy = f"If it counts days as {program} does, add `day_zero: {zero}`."
    problems.add(
        table.place(int(np.argmax(codes == code))),
        f"{quoted(column)} holds {quoted(values[code])}, which reads as "
        f"{day_in_words(read.when)}, years from the election.",
        remedy,
    )
    return False


def _decide(
    table: Table, column: str, spec: Dated, election: date, problems: Problems
) -> list[Written | None]:
    (values, codes), time_format = table.coded(column), spec.time_format
    both = [parse_moment(value, time_format, spec.day_zero) for value in values]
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
    either = not any(None in order for order in orders)
    swapped = not time_format and _half_converted(table, values, chosen)
    for code, (value, (a, b)) in enumerate(zip(values, both, strict=True)):
        if a and b and a != b and either:
            doubt = f"{day_in_words(a.when)} or {day_in_words(b.when)}"
            remedy = " or ".join(f'time_format: "{each}"' for each in day_orders(value))
        elif not time_format and _year_may_lead(value, chosen[code], election):
            doubt = "a date with its year first or last"
            month = "%b" if re.match(r"\d+\W[^\W\d]", value) else "%m"
            remedy = f'time_format: "{_pattern(value, "%y", month, "%d")}"'
        elif swapped and a and a.when.day != a.when.month and _YEAR_FIRST.match(value):
            doubt = "a date whose day and month the spreadsheet swapped, as it left others as text"
            remedy = "use the publisher's own file, or make every cell of the column a date"
        else:
            continue
        message = f"{quoted(column)} holds {quoted(value)}, which could be {doubt}."
        problems.add(table.place(int(np.argmax(codes == code))), message, f"Say which: {remedy}.")
        return [None] * len(values)
    return chosen


def _half_converted(table: Table, values: list[str], written: list[Written | None]) -> bool:
    """Whether a spreadsheet set to the other order took 11/2/2020 as a date and left 10/25/2020."""
    if len(table.origins) > 1 and any(origin.unit != "row" for origin in table.origins):
        return False  # text files may each have a format of their own
    days = [(value, each.when.day) for value, each in zip(values, written, strict=True) if each]
    converted = [day for value, day in days if _YEAR_FIRST.match(value)]
    left = [day for value, day in days if re.match(r"\d\d?[/.-]\d", value)]
    return bool(converted and left) and max(converted) <= 12 < min(left)


def _year_may_lead(value: str, written: Written | None, election: date) -> bool:
    """Whether 20-11-02 was read as a day in 2002, for an election in 2020."""
    far = written is not None and abs(written.when.year - election.year) > 2
    return far and bool(re.match(rf"{election:%y}(\D)\w+\1\d\d?\b", value))


def day_orders(value: str) -> list[str]:
    """The patterns that read `value` month first and day first."""
    return [_pattern(value, "%m", "%d"), _pattern(value, "%d", "%m")]


def _pattern(value: str, *fields: str) -> str:
    """The `time_format` that reads the day in `value` with its parts in the given order."""
    day = dates.without_clock(value)
    parts = iter([*fields, "%Y" if re.search(r"\d{4}", day) else "%y"])
    return re.sub(r"\w+" if "%b" in fields else r"\d+", lambda part: next(parts, part[0]), day)
