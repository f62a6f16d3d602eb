"""What MkDocs is asked to do, and what it did. Both may cross to another process."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NotRequired, TypedDict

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
    settings: Path
    """mkdocs.yml, or its copy beside the pages of an election built alone."""
    docs: Path
    stage: Path
    pages: list[str]
    """Every generated page."""
    kept: Mapping[str, list[Entry]]
    """The pages whose HTML can stay as it is."""
    epoch: str
    site_name: str | None
    verdicts: Verdicts
    own_theme: bool


@dataclass(frozen=True)
class Done:
    entries: dict[str, list[Entry]] | None
    """For each generated page. None if MkDocs made them all, and must again next time."""
    warnings: list[str]


def is_race(page: str) -> bool:
    return page.split("/")[-3:-2] == ["races"]
