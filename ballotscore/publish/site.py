"""site/ is made beside the old one, from new pages and links to unchanged ones, then swapped in."""

import os
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ballotscore import worker
from ballotscore.errors import listed, refuse
from ballotscore.files import digest
from ballotscore.publish import cache, disk
from ballotscore.publish.assets import THEME
from ballotscore.publish.job import Job
from ballotscore.publish.reports import Reports
from ballotscore.publish.settings import INHERITED


@dataclass(frozen=True)
class Edition:
    """What one site is made from."""

    root: Path
    reports: Reports
    settings: bytes
    latest: str
    """The last election day, which dates the sitemap."""
    site_name: str | None


def _stays(path: str) -> bool:
    """Whether a file in site/ is the user's or their host's, such as .gitkeep or .git."""
    return path.startswith(".") or path == "CNAME"


def update_site(edition: Edition, old: Mapping[str, Any]) -> tuple[dict[str, Any], int]:
    """The site's new record, and how many generated pages were built."""
    root, reports = edition.root, edition.reports
    site = (root / "site").resolve()
    present = list(disk.walk(site))
    found = {path: digest(disk.read(site, path)) for path in present if not _stays(path)}
    if found and not {"404.html", "sitemap.xml", "search/search_index.json"} & found.keys():
        message = f"a build replaces this folder, which holds other files: {listed(found, 4)}."
        raise refuse("site/", message, "Move them. What you put in reports/ is published.")

    day = datetime.fromisoformat(edition.latest).replace(tzinfo=UTC)
    epoch = os.environ.get("SOURCE_DATE_EPOCH", str(max(0, int(day.timestamp()))))
    # What goes around a page: the settings, the theme, and the user's pages by their nav titles.
    frame = cache.key(
        digest(edition.settings),
        sorted(os.environ.items()) if b"!ENV" in edition.settings else None,
        edition.site_name,
        sorted((p, d) for p, d in reports.found.items() if p.startswith((THEME, INHERITED))),
        sorted((p, d) for p, d in reports.own.items() if p.endswith(".md")),
    )
    whole = cache.key(frame, epoch, sorted(reports.found.items()))
    if old.get("key") == whole and old["files"] == found and all(p in present for p in old["also"]):
        return dict(old), 0

    pages = sorted(p for p in reports.found if p.endswith(".md") and p not in reports.own)
    keys = {page: f"{frame} {reports.found[page]}" for page in pages}
    kept = {
        page: entry
        for page, (key, entry) in old.get("pages", {}).items()
        if key == keys.get(page) and found.get(_html(page)) == old["files"][_html(page)]
    }
    for stale in (root / cache.FOLDER).glob("stage*"):
        shutil.rmtree(stale, ignore_errors=True)
    # Named afresh, since the worker of a build that was killed may still be writing to the last.
    stage = root / cache.FOLDER / f"stage-{os.getpid()}"
    settings = reports.folder.parent / "mkdocs.yml"
    job = Job(root, settings, reports.folder, stage, pages, kept, epoch, edition.site_name)
    pressed = worker.start(job.run)() if worker.is_running() else job.run()
    known = {_html(page): hashed for page, (hashed, _) in (pressed.pages or {}).items()}
    made = list(disk.walk(stage))
    files = {p: known.get(p) or digest(disk.read(stage, p)) for p in made if not _stays(p)}
    if pressed.pages is None:
        record, kept = {"files": files, "warnings": pressed.warnings}, {}
    else:
        entries = kept | {page: entry for page, (_, entry) in pressed.pages.items()}
        record = {
            "key": whole,
            "files": files | {_html(page): found[_html(page)] for page in kept},
            "also": list(filter(_stays, made)),
            "pages": {page: [keys[page], entries[page]] for page in pages},
            "warnings": pressed.warnings,
        }
    for path in {*map(_html, kept), *filter(_stays, present)} - set(made):
        disk.link(f"{site}/{path}", f"{stage}/{path}")
    disk.swap_in(stage, site)
    return record, len(pages) - len(kept)


def _html(page: str) -> str:
    return page.removesuffix(".md") + ".html"
