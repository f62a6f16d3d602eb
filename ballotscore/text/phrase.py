"""Something to be said on the site, before it is put into words."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Phrase:
    key: str
    """Its name in templates/words.yml."""
    values: dict[str, object] = field(default_factory=dict)
