"""Days and times as people write them, and the instants that they stand for."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from ballotscore.names import plain

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_EXCEL_EPOCH = datetime(1899, 12, 30)
_MONTHS = [
    "jan|ene|gen", "feb|fev", "mar|mrz|mrt|maa", "apr|avr|abr", "may|mai|mag|mei", "jun|juin|giu",
    "jul|juil|lug", "aug|aou|ago", "sep|set", "oct|okt|ott|out", "nov", "dec|dez|dic",
]  # fmt: skip
_OFFSETS = {
    "z": 0, "utc": 0, "gmt": 0, "bst": 1, "cet": 1, "cest": 2, "est": -5, "edt": -4,
    "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7,
}  # fmt: skip
_ZONES = {"et": "America/New_York", "ct": "America/Chicago", "pt": "America/Los_Angeles"}
_CLOCK = re.compile(
    r"(?:(?<=\d)t|\b)(?P<hour>\d{1,2})(?=:\d\d| ?[ap]\.?m\b)"
    r"(?::(?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))?)?"
    r"(?: ?(?P<half>[ap])\.?m\b\.?)?"
    rf"(?: ?(?P<zone>{'|'.join([*_OFFSETS, *_ZONES])})\b)?"
    r"(?: ?(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?\b)?"
)
_ISO = re.compile(r"\d{4}-?\d\d-?\d\d[T ]\d\d:?\d\d")
_COMPACT = {8: "%Y%m%d", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}
_LONGEST = 100
_FILLER = re.compile(
    r"(?<=\d)(st|nd|rd|th|er)\b|\b(of|at|de|uhr|(mon|tue|wed|thu|fri|sat|sun)[a-z]*)\b"
)


class Written(NamedTuple):
    """A moment as it was written: `when` has a zone only if the text named one."""

    when: datetime
    has_clock: bool


class Readings(NamedTuple):
    """What a text means under each order of day and month; None where that order fails."""

    month_first: Written | None
    day_first: Written | None


@lru_cache(maxsize=1 << 14)
def readings(text: str, time_format: str | None = None) -> Readings:
    if len(text) > _LONGEST:
        return Readings(None, None)
    try:
        if time_format:
            only = _from_format(" ".join(text.split()), time_format)
        elif re.fullmatch(r"\d{5,}(?:[.,]\d+)?", text):
            only = _from_number(text)
        elif iso := _from_iso(text):
            only = iso
        else:
            return _from_words(plain(text))
    except (ValueError, OverflowError, re.error):
        return Readings(None, None)
    return Readings(only, only) if 1800 <= only.when.year <= 2200 else Readings(None, None)


def without_clock(text: str) -> str:
    return _CLOCK.sub(" ", plain(text), count=1).strip(" ,")


def _from_format(text: str, time_format: str) -> Written:
    """A pattern may describe the day alone, and leave the time and its zone to the usual rules."""
    timed = bool(re.search("%[HIXc]", time_format))
    try:
        return Written(datetime.strptime(text, time_format), timed)
    except ValueError:
        if timed or not (clock := _CLOCK.search(plain(text))):
            raise
    day = datetime.strptime(without_clock(text), time_format)
    return Written(datetime.combine(day, _time_of(clock)), True)


def _from_iso(text: str) -> Written | None:
    with suppress(ValueError):
        if _ISO.match(text):
            return Written(datetime.fromisoformat(text), True)
    return None


def _from_number(text: str) -> Written:
    number = float(text.replace(",", "."))
    digits = str(int(number))
    if number < 80_000:
        return Written(_EXCEL_EPOCH + timedelta(seconds=round(number * 86_400)), number % 1 > 0)
    if len(digits) in _COMPACT and digits.startswith(("18", "19", "20")):
        return Written(datetime.strptime(digits, _COMPACT[len(digits)]), len(digits) > 8)
    if number < 1e8:
        raise ValueError(text)
    return Written(EPOCH + timedelta(seconds=number if number < 1e11 else number / 1000), True)


def _from_words(text: str) -> Readings:
    clock = _CLOCK.search(text)
    at = _time_of(clock) if clock else time()
    month_first, day_first = (
        Written(datetime.combine(day, at), bool(clock)) if day else None
        for day in _days(text.replace(clock[0], " ") if clock else text)
    )
    return Readings(month_first, day_first)


def _time_of(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if clock["half"]:
        if hour > 12:
            raise ValueError(clock[0])
        hour = hour % 12 + (12 if clock["half"] == "p" else 0)
    zone: tzinfo | None = None
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        zone = timezone(-offset if clock["sign"] == "-" else offset)
    elif name := clock["zone"]:
        zone = (
            ZoneInfo(_ZONES[name]) if name in _ZONES else timezone(timedelta(hours=_OFFSETS[name]))
        )
    second, _, fraction = (clock["second"] or "0").replace(",", ".").partition(".")
    return time(hour, int(clock["minute"] or 0), int(second), int(f"{fraction:0<6.6}"), zone)


@lru_cache(maxsize=1 << 12)
def _days(text: str) -> tuple[date | None, date | None]:
    parts = re.findall(r"\d+|[^\W\d]+", _FILLER.sub(" ", text))
    if len(parts) != 3:
        return None, None
    a, b, c = parts
    if len(a) == 4 and a.isdigit():
        return _day(a, b, c), _day(a, b, c)
    if a.isdigit() and b.isdigit():
        return _day(c, a, b), _day(c, b, a)
    named = _day(c, b, a) if a.isdigit() else _day(c, a, b)
    return named, named


def _day(year: str, month: str, day: str) -> date | None:
    number = next((str(n) for n, names in enumerate(_MONTHS, 1) if re.match(names, month)), month)
    with suppress(ValueError):
        full = int(year) if len(year) != 2 else datetime.strptime(year, "%y").year
        if 1800 <= full <= 2200:
            return date(full, int(number), int(day))
    return None


def instant(when: datetime, zone: tzinfo) -> int:
    """Microseconds since 1970, reading a time that names no zone in `zone`.

    A time that the clocks repeat or skip has two readings. The later one is taken, so that a
    forecast cannot slip in before a cut-off.
    """
    zone = when.tzinfo or zone
    return max((when.replace(tzinfo=zone, fold=f) - EPOCH) // _MICROSECOND for f in (0, 1))


@lru_cache(maxsize=1 << 14)
def start_of(day: date, zone: tzinfo) -> int:
    return (datetime.combine(day, time(), zone) - EPOCH) // _MICROSECOND


def end_of(day: date, zone: tzinfo) -> int:
    return start_of(day + timedelta(days=1), zone) - 1


def local(microseconds: int, zone: tzinfo) -> datetime:
    return (EPOCH + microseconds * _MICROSECOND).astimezone(zone)


def day_in_words(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


@lru_cache(maxsize=1 << 12)
def in_words(microseconds: int, zone: tzinfo) -> str:
    """An instant for a reader. The first or last instant of a day is that day."""
    when = local(microseconds, zone)
    if when.time() in (time.min, time.max):
        return day_in_words(when)
    return f"{day_in_words(when)}, {when:%H:%M %Z}"
