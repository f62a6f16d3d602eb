"""What ballotscore says when its input is wrong: where, what was found, and what to do."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice

SHOWN = 10
"""How many problems of one kind in one source are spelled out before the rest are counted."""
SEVERAL_SEATS = (
    " If it fills several seats, make each candidate a race: `candidates: [Elected, Not elected]`, "
    "`columns: {race: [WARD, CANDIDATE]}` in every source, `won: {Elected: COLUMN}` in the results "
    "and `probabilities: {Elected: COLUMN}` in the forecasts."
)


@dataclass(frozen=True)
class Problem:
    place: str
    message: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}\n  {self.remedy}"


class InputError(Exception):
    """Something that the user can mend. `problems` holds everything that was found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(dict.fromkeys(problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class UnknownTableError(ValueError):
    pass


def refuse(place: str, message: str, remedy: str) -> InputError:
    return InputError([Problem(place, message, remedy)])


class Problems:
    """Gathers problems, so that one run reports all of them."""

    def __init__(self) -> None:
        self.found: list[Problem] = []

    def add(self, place: str, message: str, remedy: str) -> None:
        self.found.append(Problem(place, message, remedy))

    def add_many(self, problems: Iterable[Problem], count: int) -> None:
        """Add the first few of `count` similar problems. The others are never worked out."""
        first = list(islice(problems, SHOWN))
        self.found += first
        if count > SHOWN:
            self.add(first[-1].place, f"{count - SHOWN:,} more like this follow.", first[-1].remedy)

    @contextmanager
    def gather(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.found += error.problems

    def raise_any(self) -> None:
        if self.found:
            raise InputError(self.found)


def quoted(value: object) -> str:
    """A value as a message shows it: short, and with no control character for the terminal."""
    text = str(value)
    return repr(text if len(text) <= 80 else text[:77] + "...")


def listed(values: Iterable[object], most: int = 12) -> str:
    items = list(values)
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(quoted, items[:most])) + more


def nearest(word: str, options: Iterable[str], cutoff: float = 0.6) -> str | None:
    lowered = {option.casefold(): option for option in options}
    close = get_close_matches(word.casefold()[:100], lowered, n=1, cutoff=cutoff)
    return lowered[close[0]] if close else None


def suggest(word: str, options: Iterable[str], cutoff: float = 0.6) -> str:
    """The opening of a remedy, if one of `options` is spelled much like `word`."""
    match = nearest(word, options, cutoff)
    return f"Did you mean {quoted(match)}? " if match else ""
