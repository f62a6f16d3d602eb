"""What MkDocs is asked to do. Importing this does not import MkDocs, which may run elsewhere."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ballotscore.publish.exclusions import Verdicts


@dataclass(frozen=True)
class Pressed:
    pages: dict[str, tuple[str, Any]] | None
    """The HTML's hash and the search entry of each page made. None if MkDocs made them all."""
    warnings: list[str]


@dataclass(frozen=True)
class Job:
    root: Path
    settings: Path
    """mkdocs.yml, or its copy beside the pages of an election built alone."""
    docs: Path
    stage: Path
    pages: list[str]
    """Every generated page."""
    kept: Mapping[str, Any]
    """The search entries of the pages whose HTML can stay as it is."""
    epoch: str
    site_name: str | None
    verdicts: Verdicts

    def run(self) -> Pressed:
        from ballotscore.publish.press import press

        return press(self)


def prepare() -> None:
    """Load MkDocs and its theme ahead of the job."""
    from ballotscore.publish.press import compile_theme

    compile_theme()
