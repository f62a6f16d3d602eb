"""The kinds of single value that a config holds. Each arrives as text."""

import codecs
import re
from datetime import date, datetime
from typing import Annotated, Any, TypeVar
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StringConstraints,
    TypeAdapter,
    ValidationError,
    WithJsonSchema,
)

from ballotscore.errors import suggest
from ballotscore.text.dates import parse_moment
from ballotscore.text.names import plain

T = TypeVar("T")


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _as_mapping(value: Any) -> Any:
    if isinstance(value, dict) and "" in value:
        raise ValueError("Name each candidate.")
    return value if isinstance(value, dict) else {"": value}


def _flag_or_list(value: Any) -> Any:
    try:
        return TypeAdapter(bool).validate_python(value)
    except ValidationError:
        return _as_list(value)


def _lower(value: Any) -> Any:
    return plain(value) if isinstance(value, str) else value


def _percent(value: Any) -> Any:
    found = isinstance(value, str) and re.fullmatch(r"(\d+(?:\.\d+)?|\.\d+) ?%", value.strip())
    return float(found[1]) / 100 if found else value


def _moment(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    found = {reading for reading in parse_moment(value.strip()) if reading}
    if len(found) > 1:
        raise ValueError("Day and month could be either way round: write it as YYYY-MM-DD.")
    if not found:
        raise ValueError("Write a day as 2020-11-03, or a time as 2020-11-03 12:00.")
    [written] = found
    return written.when if written.has_clock else written.when.date()


def _day(value: Any) -> Any:
    moment = _moment(value)
    return moment.date() if isinstance(moment, datetime) else moment


def _path(path: str) -> str:
    if re.search(r"[\x00-\x1f]", path):  # YAML reads the \r of "data\results.csv" as a line end
        raise ValueError("Write the path with /, as data/results.csv.")
    return path.replace("\\", "/")


def _zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        hint = suggest(name, sorted(available_timezones()))
        raise ValueError(f"{hint}Name a time zone such as America/New_York or UTC.") from None
    return name


def _time_format(pattern: str) -> str:
    """strptime fills in what a pattern lacks, and drops what it cannot use, without a word."""
    codes = set(re.findall("%(.)", pattern))
    if not all(codes & set(f"{part}cx") for part in ("Yy", "mbBj", "dj")):
        raise ValueError('Give a strptime pattern with a year, month and day, as "%d/%m/%Y".')
    if ("I" in codes) != ("p" in codes):
        raise ValueError("Write a time with AM or PM as %I:%M %p, and any other as %H:%M.")
    if "Z" in codes:
        raise ValueError("Describe only the day: the time and its zone are then read as written.")
    return pattern


def _race_format(pattern: str) -> str:
    slots, once = re.findall(r"\{[^{}]*\}", pattern), ("{office}", "{candidate}")
    if "{race}" not in slots or not {*slots} <= {"{race}", *once} or len(slots) > 4:
        raise ValueError('Write {race}, and maybe {office}, as in "2026-{office}-{race}".')
    if max(map(slots.count, once)) > 1 or pattern.count("*") + slots.count("{candidate}") > 2:
        raise ValueError("Write {office} and {candidate} at most once, and * at most twice.")
    return pattern


def _encoding(name: str) -> str:
    try:
        "a".encode(codecs.lookup(name).name)
    except LookupError:
        raise ValueError("Name an encoding such as utf-8, cp1250 or shift_jis.") from None
    return name


def _web_address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError("Give an address that starts with https:// or http://.")
    return url


def _color(text: str | None) -> str:
    if not re.fullmatch(r"#(?:[0-9a-fA-F]{3}){1,2}", str(text)):
        raise ValueError(
            'Write a colour in quotes, as "#2166ac". Without them, # starts a comment.'
        )
    digits = str(text)[1:].lower()
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


# An editor types 2020 as a number and true as a boolean before it consults the schema.
_SCALAR = WithJsonSchema({"type": ["string", "number", "boolean"]})
_STRING = WithJsonSchema({"type": "string"})

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1), _SCALAR]
Cell = Annotated[str, BeforeValidator(lambda value: "" if value is None else value), _SCALAR]
Path = Annotated[Text, AfterValidator(_path)]
Word = Annotated[T, BeforeValidator(_lower)]
Number = Annotated[float, Field(allow_inf_nan=False)]
Probability = Annotated[
    float,
    Field(ge=0, le=1),
    BeforeValidator(_percent),
    WithJsonSchema({"type": ["number", "string"], "minimum": 0, "maximum": 1}),
]
Day = Annotated[date, BeforeValidator(_day), _STRING]
Moment = Annotated[datetime | date, BeforeValidator(_moment), _STRING]
Zone = Annotated[Text, AfterValidator(_zone)]
TimeFormat = Annotated[Text, AfterValidator(_time_format)]
RaceFormat = Annotated[Text, AfterValidator(_race_format)]
Encoding = Annotated[Text, AfterValidator(_encoding)]
WebAddress = Annotated[Text, AfterValidator(_web_address)]
Color = Annotated[str, BeforeValidator(_color)]


def one_or_many(item: Any) -> Any:
    """Lets a list of one be written as its item."""
    return BeforeValidator(_as_list, json_schema_input_type=item | list[item])


Texts = Annotated[list[Text], one_or_many(Text)]
Cells = Annotated[list[Cell], one_or_many(Cell)]
AddUp = Annotated[
    bool | list[Text],
    BeforeValidator(_flag_or_list, json_schema_input_type=bool | Text | list[Text]),
]
_ONE = str | float
ByCandidate = Annotated[
    dict[str, T], BeforeValidator(_as_mapping, json_schema_input_type=_ONE | dict[str, _ONE])
]
"""A value for each candidate. One that stands alone gets the key ""."""
