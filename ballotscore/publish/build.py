"""Writing reports/ and site/. Bad input stops it before anything is replaced."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from html import escape as html_escape
from pathlib import Path
from typing import TypedDict

from ballotscore import progress
from ballotscore.config.discover import find_configs
from ballotscore.errors import refuse
from ballotscore.files import digest
from ballotscore.pages.summary import Summary
from ballotscore.pages.template_files import THEME, TemplateFiles
from ballotscore.publish import cache, disk, ownership, settings
from ballotscore.publish.exclusions import KEYS, Exclusions, Verdicts, check_plain_mkdocs
from ballotscore.publish.job import Job
from ballotscore.publish.parts import Part, Parts
from ballotscore.publish.reports import HOME, Reports, check_addresses, is_note
from ballotscore.publish.settings import INHERITED
from ballotscore.publish.single_election import SingleElection
from ballotscore.publish.site import Record, update_site
from ballotscore.text.formatting import count
from ballotscore.text.words import series

_STATE = f"{cache.FOLDER}/state"


@dataclass(frozen=True)
class Built:
    """What a build did."""

    folder: Path
    elections: int
    rescored: list[str]
    """The elections that were read and scored again."""
    rebuilt: int
    """How many pages of the site, or files of the reports, were made again."""
    changed: bool
    """Whether anything in the folder is different."""
    warnings: list[str]
    seconds: float

    def lines(self) -> list[str]:
        scored = f"Scored {series(self.rescored, 4)}" if self.rescored else "No election changed"
        noun = "page" if self.folder.name == "site" else "file"
        return [
            *self.warnings,
            f"{scored}; rebuilt {count(self.rebuilt, noun)}. {self.folder.name}/ is up to date, "
            f"with {count(self.elections, 'election')} ({self.seconds:.1f} s).",
        ]


@contextmanager
def exclusive(root: Path) -> Iterator[None]:
    """Builds of one project take turns. A failed write becomes a message."""
    from filelock import FileLock  # which takes as long to load as all of `--help`

    find_configs(root)  # leave no trace in a folder that is no project
    try:
        if not (ignore := root / cache.FOLDER / ".gitignore").is_file():
            disk.write_whole(ignore, b"*\n")
        progress.report("Waiting for another build of this project")
        with FileLock(root / cache.FOLDER / "lock", is_singleton=True):
            progress.report("Looking for changes")
            yield
    except OSError as error:
        remedy = "Check the permissions and free space, and build again. The last site is intact."
        raise refuse(str(error.filename or root), f"{error.strerror or error}.", remedy) from error


class _State(TypedDict, total=False):
    software: str
    all: dict[str, Part]
    alone: dict[str, Part]
    site: Record


class Build:
    """The pipeline brings `parts` up to date, and `finish` writes them out."""

    def __init__(self, root: Path, election: str | None) -> None:
        self.root, self._start = root, time.perf_counter()
        own = settings.read_own_settings(root)
        self._values = settings.own_values(own, if_any=(*KEYS, "use_directory_urls", "theme:"))
        ownership.open_ledger(root)
        self._alone = SingleElection(root, election, own, self._values) if election else None
        self.reports = self._alone.reports if self._alone else Reports(root / "reports")
        self._state: _State = json.loads(cache.recall(root / _STATE) or b"{}")
        if self._state.get("software") != cache.software():
            self._state = {"software": cache.software()}
        old = self._state.get("alone") if election else self._state.get("all")
        self.parts = Parts(root, self.reports, old or {})

    def finish(
        self, elections: list[Summary], rescored: list[str], templates: TemplateFiles, *, html: bool
    ) -> Built:
        root, reports, state = self.root, self.reports, self._state.copy()
        wanted = self._wanted(elections, templates)
        own = reports.own.keys() - wanted.keys()
        verdicts = Exclusions(self._values).judge(own, wanted, reports.origin)
        folders = bool(self._values.get("use_directory_urls", True))
        check_addresses({path: path for path in own & verdicts.published}, folders=folders)
        progress.report("Writing reports/")
        reports.shown = ownership.still_shown(root, reports, wanted)
        rebuilt = _write_reports(reports, wanted, self.parts.contents, verdicts)
        changed = rebuilt > 0
        state["alone" if self._alone else "all"] = self.parts.records
        warnings = [*(text for each in elections for text in each["cautions"]), *templates.strays()]
        warnings += settings.theme_warnings(root, self._values, plain=not html)
        if reports.has_own_home():
            warnings.append("reports/index.md is yours, and replaces the list of elections.")
        if html:
            title = html_escape(elections[0]["title"]) if self._alone else None
            themed = any(name.startswith(THEME) for name in templates.own)
            day = max(0, int(datetime.fromisoformat(f"{elections[0]['date']}T00Z").timestamp()))
            epoch = os.environ.get("SOURCE_DATE_EPOCH", str(day))
            # Named afresh, since the worker of a killed build may still be writing to the last.
            stage = root / cache.FOLDER / f"stage-{os.getpid()}"
            bare = self._values.get("theme") == "material"
            job = Job(root, reports.folder, title, verdicts, themed, epoch, stage, bare)
            progress.report("Building the site")
            last = state.get("site") or Record(key="", files={}, pages={}, warnings=[])
            state["site"], rebuilt = update_site(job, reports, last)
            reports.forget_shown()
            changed = state["site"]["files"] != last["files"]
            warnings += state["site"]["warnings"]
        else:
            ownership.add_to_ledger(root, reports.found)
            check_plain_mkdocs(self._values, verdicts)
        if state != self._state:
            cache.keep(root / _STATE, json.dumps(state).encode())
        folder, seconds = root / ("site" if html else "reports"), time.perf_counter() - self._start
        return Built(folder, len(elections), rescored, rebuilt, changed, warnings, seconds)

    def _wanted(self, elections: list[Summary], templates: TemplateFiles) -> dict[str, str]:
        """The generated files with MkDocs's settings, whose nav lists the user's pages too."""
        parts = self.parts
        own = sorted(self.reports.own.keys() - parts.wanted().keys())
        menus = [
            (each["title"], each["date"], each["menu"], bool(each["regions"])) for each in elections
        ]
        if parts.is_stale("settings", [menus, own, templates.hashes(assets=True)]):
            docs = self.reports.folder.relative_to(self.root).as_posix()
            made = settings.inherited_settings(docs, elections, own, templates.words)
            parts.put("settings", {INHERITED: made})
        if self._alone and HOME in parts.contents:
            parts.replace(HOME, self._alone.relink(parts.contents[HOME]))
        return parts.wanted()


def _write_reports(
    reports: Reports, wanted: dict[str, str], contents: dict[str, bytes], verdicts: Verdicts
) -> int:
    notes = {path for path in reports.own if is_note(path, wanted) or is_note(path, reports.own)}
    if hidden := verdicts.withheld | verdicts.unlisted | notes:
        whole = contents.get(INHERITED) or disk.read(reports.folder, INHERITED)
        contents = contents | {INHERITED: settings.without_pages(whole, hidden)}
        wanted = wanted | {INHERITED: digest(contents[INHERITED])}
    return reports.update(wanted, contents)
