"""Something to be said on the site, by its key in templates/words.yml."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Phrase:
    key: str
    values: dict[str, object] = field(default_factory=dict)
