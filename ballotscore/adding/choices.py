"""What the user has decided, what may be asked of them, and why each choice fell as it did."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ballotscore.errors import InputError, Problem, listed, quoted, refuse, suggest
from ballotscore.text.names import fold
from ballotscore.text.words import series

Ask = Callable[[str, Sequence[str]], int]
"""Puts a question, and gives the index of the answer."""
Block = dict[str, Any]
_SHOWN = 12


class UndecidedError(InputError):
    """Two readings remain, and nobody can be asked."""


@dataclass
class Choices:
    place: str
    given: Mapping[str, Sequence[str]]
    """The values of each option, by its name."""
    ask: Ask | None = None
    reasons: list[str] = field(default_factory=list)

    def __getitem__(self, option: str) -> Sequence[str]:
        return self.given.get(option, ())

    def pairs(self, option: str) -> list[tuple[str, str]]:
        for text in self[option]:
            if "=" not in text:
                message = f"{quoted(text)} has no equals sign."
                raise refuse(f"--{option}", message, "Write it as NAME=VALUE.")
        return [(a.strip(), b.strip()) for a, _, b in (x.partition("=") for x in self[option])]

    def say(self, reason: str) -> None:
        self.reasons.append(reason)

    def choose(self, option: str, question: str, answers: Mapping[str, str] | Sequence[str]) -> str:
        """`answers` are values of the option, each maybe with its meaning.

        An option that takes NAME=VALUE is written with its name, as "where model=".
        """
        meanings = answers if isinstance(answers, Mapping) else dict.fromkeys(answers, "")
        name, _, prefix = option.partition(" ")
        own = [
            x.split("=", 1)[-1] if prefix else x
            for x in self[name]
            if fold(x).startswith(fold(prefix))
        ]
        if matching := [answer for answer in meanings if fold(answer) in map(fold, own)]:
            return matching[0]
        if own:
            remedy = f"{suggest(own[0], meanings)}Give one of {listed(meanings)}."
            raise refuse(self.place, f"--{name} cannot be {quoted(prefix + own[0])} here.", remedy)
        if len(meanings) == 1:
            return next(iter(meanings))
        labels = [f"{answer} ({why})" if why else answer for answer, why in meanings.items()]
        if self.ask:
            answer = list(meanings)[self.ask(question, labels)]
            self.given = {**self.given, name: [*self[name], prefix + answer]}
            return answer
        ways = [
            f"--{name} {quoted(prefix + x)}{f' ({why})' * bool(why)}" for x, why in meanings.items()
        ]
        more = [f"or one of {len(ways) - _SHOWN:,} more"] * (len(ways) > _SHOWN)
        remedy = "\n    ".join(["Nothing was written. Decide with one of:", *ways[:_SHOWN], *more])
        raise UndecidedError([Problem(self.place, question[0].lower() + question[1:], remedy)])


def merged(base: Block, more: Block) -> Block:
    both = [key for key in more if isinstance(more[key], dict) and isinstance(base.get(key), dict)]
    return base | more | {key: merged(base[key], more[key]) for key in both}


def one_or_list(values: Sequence[str]) -> str | list[str]:
    return list(values) if len(values) != 1 else values[0]


def in_pairs(meanings: Mapping[str, str]) -> str:
    return series(f"{quoted(text)} is {meant}" for text, meant in meanings.items())
