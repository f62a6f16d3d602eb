"""Who a name stands for."""

from collections.abc import Iterable

from ballotscore.config.models import ElectionSpec
from ballotscore.errors import quoted, refuse
from ballotscore.names import fold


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
