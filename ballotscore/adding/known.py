"""What the project already knows of an election, against which a new file is held."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ballotscore.adding.sample import tokens
from ballotscore.config.load import Config
from ballotscore.election import Election, Floats, Ints
from ballotscore.errors import Problems
from ballotscore.selection.assemble import assemble
from ballotscore.sources.candidates import Candidates
from ballotscore.sources.races import Races
from ballotscore.sources.results.listings import read_results
from ballotscore.tabular.reader import TableReader
from ballotscore.text.names import fold, shared_start

SAFE = 0.85
"""A race that a file gives at least this is safe. No closer one says whose chance a column is."""
AGREEMENT = 0.8
"""The share of safe races that must go as a reading says. Real forecasts lose a few together."""


@dataclass(frozen=True)
class Known:
    config: Config
    races: Races
    election: Election | None = None

    @cached_property
    def winners(self) -> list[str]:
        """Until a race is decided, the favourite on whom the other forecasters are sure."""
        found = [race.winner or "" for race in self.races.all]
        if self.election and (covered := self.election.covered).any():
            mean = np.nan_to_num(self.election.p).sum(axis=0) / covered.sum(axis=0).clip(1)[:, None]
            for race in np.flatnonzero(mean.max(axis=1) >= SAFE).tolist():
                found[race] = found[race] or self.election.candidates[race][mean[race].argmax()]
        return found

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Each way of writing a candidate that the config or the results have."""
        found = {name: name for race in self.races.all for name in race.votes if name}
        found |= {name: name for name in self.winners if name}
        listed = self.config.spec.candidates
        return found | {text: name for name, own in listed.items() for text in (name, *own.also)}

    @cached_property
    def sides(self) -> list[str]:
        """The listed candidates, or else those who won most."""
        wins = Counter(filter(None, self.winners))
        return list(self.config.spec.candidates) or [name for name, _ in wins.most_common(12)]

    @cached_property
    def _exact(self) -> dict[str, str]:
        return {fold(text): name for text, name in self.spellings.items()}

    @cached_property
    def _words(self) -> list[tuple[list[str], str]]:
        main = {*self.sides, *self.winners}
        few = len(self.spellings) <= 30
        found = {text: name for text, name in self.spellings.items() if few or name in main}
        people = Counter((race.winner_name, race.winner) for race in self.races.all)
        found |= {person: name for (person, name), n in people.items() if person and name and n > 2}
        return [(tokens(text), name) for text, name in found.items()]

    def exact(self, text: str) -> str | None:
        return self._exact.get(fold(text))

    def like(self, text: str) -> str | None:
        """The one candidate whom this spells, shortens or holds, as Lib Dems or Kamala Harris."""
        words = tokens(without_outcome(text))
        if not words or (found := self.exact(text) or self.exact(" ".join(words))):
            return found if words else None
        for test in (_shortens, _holds):
            if names := {name for other, name in self._words if test(words, other)}:
                return names.pop() if len(names) == 1 else None
        return None

    def unclaimed(self, text: str, race: Ints, taken: Collection[str | None]) -> str | None:
        """Who may be meant by a name that is the favourite in these races, and matches nobody.

        It is one winner, whom the file does not name otherwise, if the spelling bears that out.
        """
        wins = Counter(name for name in self.winners_of(race) if name not in taken)
        start = fold(text)[:1]
        alike = [x for x in wins if any(word.startswith(start) for word in tokens(x))]
        return alike[0] if len(alike) == 1 and 2 * wins[alike[0]] >= len(race) else None

    def in_header(self, header: str) -> str | None:
        words = tokens(header)
        found = {self.exact(word) or (self.like(word) if len(word) > 2 else None) for word in words}
        found -= {None}
        return self.exact(header) or (found.pop() if len(found) == 1 else None)

    def naming(self, texts: Iterable[str], race: Ints) -> float:
        """The share of races in which one of the rows names the winner, or some candidate."""
        texts = list(texts)
        meant = {text: self.like(text) for text in set(texts)}
        named = {
            index
            for text, index in zip(texts, race.tolist(), strict=True)
            if meant[text] and self.winners[index] in ("", meant[text])
        }
        return len(named) / max(len(set(race.tolist())), 1)

    def owner(self, chances: Floats, race: Ints) -> tuple[str, int] | None:
        """Whose chances these are, going by the safe races alone, and how many those are."""
        high, low = (self.winners_of(race[rows]) for rows in (chances >= SAFE, chances <= 1 - SAFE))
        name = Counter(high).most_common(1)[0][0] if high and low else ""
        fits = name and (self.agreement([name] * len(race), chances, race) or 0) >= AGREEMENT
        return (name, len(high) + len(low)) if fits else None

    def winners_of(self, race: Ints) -> list[str]:
        return [name for index in race.tolist() if (name := self.winners[index])]

    def agreement(self, names: Sequence[str], chances: Floats, race: Ints) -> float | None:
        """How often the safe races went as these rows say; None if there are too few."""
        rows = zip(names, chances.tolist(), race.tolist(), strict=True)
        won = [(p, self.winners[index] == name) for name, p, index in rows if self.winners[index]]
        high, low = [x for p, x in won if p >= SAFE], [not x for p, x in won if p <= 1 - SAFE]
        if len(high) < 2 or len(high) + len(low) < 4:
            return None
        # A column that is nearly always low would otherwise agree by saying that everyone loses.
        worse = min(sum(each) / len(each) for each in (high, low) if each)
        return sum(high + low) / len(high + low) if worse > 0.6 else worse


def without_outcome(text: str) -> str:
    """The winner in "Lab hold" or "Lab gain from Con"."""
    return re.sub(r"(?i)(?<=\S) +(hold|gain|win|flip|pick-?up)( +from .+)?$", "", text)


def know(reader: TableReader, config: Config) -> Known:
    election = assemble(reader, config).election
    returns = read_results(reader, config, Candidates(config.spec), Problems())
    return Known(config, returns.races, election)


def _shortens(words: list[str], other: list[str]) -> bool:
    if _abbreviates(words, other) or (words[1:] and _abbreviates(other, words)):
        return True
    alike = (
        len(shared := shared_start([a, b])) >= 3
        and (shared in (a.rstrip("s"), a, b) or len(shared) > 5)
        for a, b in zip(words, other, strict=False)
    )
    return len(words) <= len(other) and all(alike)


def _abbreviates(short: list[str], long: list[str]) -> bool:
    """LD for Liberal Democrat, and RUK for Reform UK."""
    initials = "".join(word if len(word) < 3 and n else word[0] for n, word in enumerate(long))
    forms = initials, "".join(word[0] for word in long), "".join(long)
    return len(short) == 1 and short[0] in forms


def _holds(words: list[str], other: list[str]) -> bool:
    """A full name ends in the surname, or starts with it before a comma. A party may add Party."""
    words, other = (
        [w for w in each if not re.fullmatch("party|the|jr|sr", w)] for each in (words, other)
    )
    short, long = sorted((words, other), key=len)
    if not short or len("".join(short)) < 3:
        return False
    return set(short) <= set(long) or (len(words) == len(other) and _shortens(words, other))
