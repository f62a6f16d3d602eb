"""Who a name stands for."""

from collections.abc import Iterable, Sequence

from ballotscore.config.models import ElectionSpec
from ballotscore.errors import quoted, refuse
from ballotscore.text.names import fold

_OTHER = ("other", "others", "field", "thefield")


class Candidates:
    """The config's candidates under all their spellings. Any other name stands for itself."""

    def __init__(self, spec: ElectionSpec) -> None:
        self.listed = list(spec.candidates)
        self._listed = {
            fold(spelling): name
            for name, entry in spec.candidates.items()
            for spelling in (name, *entry.also)
        }
        self._met: dict[str, str] = {}

    def is_listed(self, name: str) -> bool:
        return fold(name) in self._listed

    def resolve(self, name: str, party: str = "") -> str:
        """A listed name, or else a listed party, or else the party or name as first met."""
        if found := self._listed.get(fold(name)) or self._listed.get(fold(party)):
            return found
        text = (party or name) if self.listed else (name or party)
        return self._met.setdefault(fold(text), text)

    def resolve_pairs(self, pairs: Sequence[tuple[str, str]]) -> list[tuple[str, bool]]:
        """Whom each name and party in one source counts for, and whether the name is a person's.

        Where the config lists parties, a surname such as Green does not make its bearer a Green.
        """
        members = [name for name, party in pairs if name and self.is_listed(party)]
        of_parties = 2 * sum(map(self.is_listed, members)) <= len(members)
        parties = {fold(party) for _, party in pairs}
        found = []
        for name, party in pairs:
            other = party and self._listed.get(fold(party)) != self._listed.get(fold(name))
            telling = fold(name) in parties or self.is_listed(party)
            if of_parties and self.is_listed(name) and other and telling and " " not in name:
                found.append((self.resolve("", party), True))
            else:
                found.append((self.resolve(name, party), bool(name) and not self.is_listed(name)))
        return found

    def is_catch_all(self, candidate: str) -> bool:
        """Whether this stands for everyone whom a forecast does not name."""
        return any(self._listed.get(word, word) in (candidate, fold(candidate)) for word in _OTHER)

    def resolve_columns(self, names: Iterable[str], place: str) -> list[str]:
        """Whom the keys of a mapping such as `probabilities` stand for: each someone else."""
        keys: dict[str, str] = {}
        for name in names:
            if (first := keys.setdefault(candidate := self.resolve(name), name)) != name:
                message = f"{quoted(first)} and {quoted(name)} both stand for {quoted(candidate)}."
                raise refuse(place, message, "Give each candidate one column, under one spelling.")
        return list(keys)

    def other_than(self, name: str) -> str | None:
        """The rival, where the config lists exactly two candidates."""
        if len(self.listed) == 2 and name in self.listed:
            return self.listed[1 - self.listed.index(name)]
        return None
