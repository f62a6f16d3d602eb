"""Days and times as people write them, and the instants that they stand for."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple
from zoneinfo import ZoneInfo

from ballotscore.text.names import plain
from ballotscore.text.words import english

if TYPE_CHECKING:
    from dateutil.parser import parser

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
EXCEL_DAY_ZERO = date(1899, 12, 30)
_MICROSECOND = timedelta(microseconds=1)
_LANGUAGES = ("de", "fr", "es", "it", "pt", "nl")
_OFFSETS = {
    "Z": 0, "UTC": 0, "GMT": 0, "BST": 1, "CET": 1, "CEST": 2, "EST": -5, "EDT": -4,
    "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
}  # fmt: skip
_ZONES = {"ET": "America/New_York", "CT": "America/Chicago", "PT": "America/Los_Angeles"}
# Only where the time of day stands in a text. It is parsed apart, as a column repeats both parts.
_CLOCK = re.compile(
    r"(?i)(?:(?<=\d)t|\b)(\d\d?(?=:\d\d| ?[ap]\.?m\b)(?:[:.,]\d+)*(?: ?[ap]\.?m\b\.?)?"
    rf"(?: ?(?:{'|'.join([*_OFFSETS, *_ZONES])})\b)?(?: ?[+-][\d:]+)?)"
)
_ISO = re.compile(r"\d{4}-?\d\d-?\d\d[T ]\d\d:?\d\d|\d{4}-\d\d-\d\d$")
_NUMBER = re.compile(r"\d{5,}(?:[.,]\d+)?")
_COMPACT = {8: "%Y%m%d", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}
_LONGEST = 100


class Written(NamedTuple):
    """A moment as it was written: `when` has a zone only if the text named one."""

    when: datetime
    has_clock: bool


class Orders(NamedTuple):
    """What a text means under each order of day and month; None where that order fails."""

    month_first: Written | None
    day_first: Written | None


@lru_cache(maxsize=1 << 14)
def parse_moment(
    text: str, time_format: str | None = None, day_zero: date = EXCEL_DAY_ZERO
) -> Orders:
    """`day_zero` is the day from which a number such as 44137 counts."""
    both: tuple[Written | None, ...] = (None, None)
    with suppress(ValueError, OverflowError, re.error):
        if len(text) > _LONGEST:
            pass
        elif time_format:
            both = (_from_format(" ".join(text.split()), time_format),) * 2
        elif is_number(text):
            both = (_from_number(text, day_zero),) * 2
        else:
            both = _from_iso(text) or _from_words(text)
    return Orders(*(each if each and 1800 <= each.when.year <= 2200 else None for each in both))


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def without_clock(text: str) -> str:
    return _CLOCK.sub(" ", plain(text), count=1).strip(" ,")


def _with_clock(day: date, text: str) -> Written:
    clock = _CLOCK.search(plain(text))
    return Written(datetime.combine(day, _time_of(clock[1]) if clock else time()), bool(clock))


def _from_format(text: str, time_format: str) -> Written:
    """A pattern may describe the day alone, and leave the time and its zone to the usual rules."""
    timed = bool(re.search("%[HIXc]", time_format))
    try:
        return Written(datetime.strptime(text, time_format), timed)
    except ValueError:
        if timed:
            raise
    return _with_clock(datetime.strptime(without_clock(text), time_format), text)


def _from_iso(text: str) -> tuple[Written, ...]:
    with suppress(ValueError):
        if _ISO.match(text):
            return (Written(datetime.fromisoformat(text), len(text) > 10),) * 2
    return ()


def _from_number(text: str, day_zero: date) -> Written:
    number = float(text.replace(",", "."))
    digits = str(int(number))
    if number < 80_000:
        start = datetime.combine(day_zero, time())
        return Written(start + timedelta(seconds=round(number * 86_400)), number % 1 > 0)
    if len(digits) in _COMPACT and digits.startswith(("18", "19", "20")):
        return Written(datetime.strptime(digits, _COMPACT[len(digits)]), len(digits) > 8)
    if number < 1e8:
        raise ValueError(text)
    return Written(EPOCH + timedelta(seconds=number if number < 1e11 else number / 1000), True)


def _from_words(text: str) -> tuple[Written | None, ...]:
    return tuple(_with_clock(day, text) if day else None for day in _days(without_clock(text)))


@lru_cache(maxsize=1 << 12)
def _time_of(clock: str) -> time:
    def zone(name: str | None, offset: int | None) -> tzinfo | None:
        if name in _ZONES:
            return ZoneInfo(_ZONES[name])
        seconds = offset or 3600 * _OFFSETS.get(name or "", 0)
        return timezone(timedelta(seconds=seconds)) if name or offset else None

    # dateutil follows POSIX, where UTC+1 lies west of Greenwich.
    text = re.sub(r"(UTC|GMT) ?(?=[+-])", "", clock.upper()).replace(".M", "M").rstrip(".")
    return _parser(()).parse(text, datetime(2000, 1, 1), tzinfos=zone).timetz()


@lru_cache(maxsize=1 << 12)
def _days(text: str) -> tuple[date | None, date | None]:
    """The day that a text means with the month first, and with the day first."""
    numbers = re.findall(r"\d+", text)
    whole = len(numbers) == 3 or (len(numbers) == 2 and re.search(r"[^\W\d]{3}", text))
    for languages in ((), _LANGUAGES) if whole else ():
        with suppress(ValueError):
            days = [_whole_day(text, languages, day_first=first) for first in (False, True)]
            if len(numbers) == 2 or len(numbers[0]) == 4:
                return days[0], days[0]
            # dateutil tries the other order where the one that it was asked for fails.
            a, b = map(int, numbers[:2])
            return (
                days[0] if (days[0].month, days[0].day) == (a, b) else None,
                days[1] if (days[1].day, days[1].month) == (a, b) else None,
            )
    return None, None


def _whole_day(text: str, languages: tuple[str, ...], *, day_first: bool) -> date:
    """dateutil fills in what a text lacks, so a whole date reads alike under two defaults."""
    one, other = (
        _parser(languages).parse(text, default, dayfirst=day_first, ignoretz=True)
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
    )
    if one != other or one.time() != time():
        raise ValueError(text)
    return one.date()


@cache
def _parser(languages: tuple[str, ...]) -> "parser":
    from babel import Locale
    from dateutil.parser import parser, parserinfo

    names = [
        width
        for language in languages
        for context in Locale(language).months.values()
        for width in (context["wide"], context["abbreviated"])
    ]

    months: list[Any] = [
        (*english, *(plain(each[month]).rstrip(".") for each in names), *["mrz"] * (month == 3))
        for month, english in enumerate(parserinfo.MONTHS, 1)
    ]

    class Words(parserinfo):
        JUMP = [*parserinfo.JUMP, "de", "er", "uhr"]  # noqa: RUF012
        MONTHS = months

        def convertyear(self, year: int, century_specified: bool = False) -> int:
            # dateutil's own choice of century depends on today's date.
            return year if year > 99 else datetime.strptime(f"{year:02}", "%y").year

    return parser(Words())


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


def day_in_words(when: datetime) -> str:
    return english().day(when.date())


def in_words(microseconds: int, zone: tzinfo) -> str:
    return english().day(local(microseconds, zone))


def as_written(instant: int, zone: ZoneInfo) -> str:
    """In ISO form and in that zone. A day without a time stays a day."""
    moment = local(instant, zone)
    whole_day = moment.time() in (time.min, time.max)
    return moment.date().isoformat() if whole_day else moment.isoformat(timespec="seconds")
