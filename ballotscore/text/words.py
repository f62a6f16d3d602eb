"""Phrases from templates/words.yml, filled in with values. That file says how they are written."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, time
from functools import cache
from operator import methodcaller
from typing import Any

from ballotscore.bundled import BUNDLED
from ballotscore.text import formatting
from ballotscore.text.phrase import Phrase

FILE = "words.yml"
SLOT = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
_split = cache(SLOT.split)
_PLURALS = ("zero", "one", "two", "few", "many", "other")
_LISTED = 6


def flatten(tree: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in tree.items():
        inside = (*path, key)
        yield from flatten(value, inside) if isinstance(value, dict) else [(inside, value)]


@cache
def english() -> "Words":
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    tree = yaml.load((BUNDLED / "templates" / FILE).read_bytes(), loader)
    return Words({".".join(path): text for path, text in flatten(tree)})


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def series(names: Iterable[str], most: int = _LISTED) -> str:
    """For the terminal, which speaks English."""
    return english().series(list(names), most)


@cache
def _plural_index(language: str, n: float) -> int:
    if language == "en":  # Babel takes as long to load as a small election does
        return int(n != 1)
    from babel import Locale

    rule = Locale.parse(language.replace("-", "_")).plural_form
    return [form for form in _PLURALS if form in {*rule.tags, "other"}].index(rule(n))


class Words:
    def __init__(self, phrases: Mapping[str, str]) -> None:
        self.phrases = phrases
        signs = {".": "decimal", ",": "thousands", "%": "percent"}
        marks = {ord(x): own for x in signs if (own := phrases[f"format.{signs[x]}"]) != x}
        self._local: Callable[[str], str] = methodcaller("translate", marks) if marks else str
        self._months = phrases["format.months"].split()

    def __call__(self, key: str, /, **values: object) -> str:
        return "".join(self.parts(key, values))

    def parts(self, key: str, values: Mapping[str, object]) -> list[str]:
        """The phrase's own text and its values, by turns."""
        first, *rest = _split(self.phrases[key])
        parts = [first]
        for name, spec, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            parts += self.say(values[name], spec or ""), text
        return parts

    def say(self, value: object, spec: str = "") -> str:
        if "|" in spec:
            size = len(value) if isinstance(value, list) else 1
            n = value if isinstance(value, int | float) else size
            forms = spec.split("|")
            form = forms[min(_plural_index(self.phrases["language"], n), len(forms) - 1)]
            return form.replace("#", self.say(n))
        if isinstance(value, str):
            return value
        if isinstance(value, Phrase):
            return self(value.key, **value.values)
        if isinstance(value, list):
            most = max(2, int(spec.strip("or%") or _LISTED))
            return self.series(value, most, last="or" if spec.startswith("or") else "and")
        if isinstance(value, date):
            return self.day(value)
        assert value is None or isinstance(value, int | float)
        if spec == "%":
            return self.percent(value)
        digits = spec.lstrip("or")
        return self.number(value, int(digits), sign="+" in spec) if digits else self.brief(value)

    def number(self, value: float | None, digits: int = 2, *, sign: bool = False) -> str:
        return self._local(formatting.number(value, digits, sign=sign))

    def signed(self, value: float | None, digits: int = 2) -> str:
        return self.number(value, digits, sign=True)

    def brief(self, value: float | None, digits: int = 2) -> str:
        return self._local(formatting.brief(value, digits))

    def percent(self, p: float | None) -> str:
        return self._local(formatting.percent(p))

    def day(self, day: date, form: str = "day") -> str:
        """A time is shown too, unless it is the first or last instant of its day."""
        month = self._months[day.month - 1]
        text = self(f"format.{form}", day=day.day, month=month, year=str(day.year))
        if isinstance(day, datetime) and day.time() not in (time.min, time.max):
            return self("format.time", day=text, time=f"{day:%H:%M %Z}")
        return text

    def span(self, ends: Sequence[Any], write: Callable[[Any], str] | None = None) -> str:
        """From the first to the last, which may be the same."""
        texts = list(dict.fromkeys(map(write or self.say, ends)))
        return self("format.span", first=texts[0], last=texts[-1]) if texts[1:] else "".join(texts)

    def series(self, items: Sequence[object], most: int = _LISTED, *, last: str = "and") -> str:
        """A, B and C; or A, B and 9 others."""
        texts = [self.say(item) for item in items[:most]]
        if len(items) > most:
            texts[-1] = self("list.others", others=len(items) - most + 1)
        if len(texts) < 2:
            return "".join(texts)
        return self(f"list.{last}", first=self("list.comma").join(texts[:-1]), last=texts[-1])
