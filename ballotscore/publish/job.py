"""What MkDocs is asked to do, and what it did. Both may cross to another process."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, NotRequired, TypedDict

from ballotscore.publish.exclusions import Verdicts


class Entry(TypedDict):
    """In the search index."""

    location: str
    title: str
    text: str
    tags: NotRequired[list[str]]


@dataclass(frozen=True)
class Job:
    root: Path
    docs: Path
    site_name: str | None
    verdicts: Verdicts
    own_theme: bool
    epoch: str
    """The time that dates the sitemap."""
    stage: Path
    bare_theme: bool
    """Whether mkdocs.yml says `theme: material`, which would drop every inherited setting."""
    pages: Sequence[str] = ()
    """Every generated page."""
    kept: Mapping[str, list[Entry]] = field(default_factory=dict)
    """The pages whose HTML can stay as it is."""

    @property
    def settings(self) -> Path:
        """The project's own, or its copy beside the pages of an election built alone."""
        return self.docs.parent / "mkdocs.yml"

    def is_race(self, page: str) -> bool:
        """An election built alone, which names the site, has no folder."""
        return page.split("/")[0 if self.site_name else 1 : -2] == ["races"]


class Done(NamedTuple):
    entries: dict[str, list[Entry]] | None
    """For each generated page. None if MkDocs made them all, and must again next time."""
    warnings: list[str]
