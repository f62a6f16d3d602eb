"""site/ is made beside the old one, from new pages and links to unchanged ones, then swapped in."""

import os
import re
import shutil
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypedDict

from ballotscore import worker
from ballotscore.errors import listed, refuse
from ballotscore.files import digest
from ballotscore.publish import cache, disk, ownership
from ballotscore.publish.assets import THEME
from ballotscore.publish.job import Done, Entry, Job
from ballotscore.publish.ownership import MANIFEST
from ballotscore.publish.reports import Reports
from ballotscore.publish.settings import INHERITED

MODULES = ("ballotscore.publish.mkdocs_build", "material.plugins.search.plugin")
"""What the worker can load ahead of its job."""
# What file managers and a killed build leave in a folder. Nobody misses it.
_DEBRIS = re.compile(r"\.DS_Store|\._.*|\.directory|Thumbs\.db|[Dd]esktop\.ini|\..+\.\d+\.partial")


class Record(TypedDict):
    key: str
    """A hash of all that the site was made from. Empty if the user's code had a hand in it."""
    files: dict[str, str]
    pages: dict[str, tuple[str, list[Entry]]]
    """What each generated page was made from, and its entries in the search index."""
    warnings: list[str]


def _run(job: Job) -> Done:
    from ballotscore.publish.mkdocs_build import run

    return run(job)


def _stays(path: str) -> bool:
    """Whether a file in site/ is the user's or their host's, such as .gitkeep or .git."""
    return path.startswith(".") or path == "CNAME"


def update_site(job: Job, reports: Reports, old: Record) -> tuple[Record, int]:
    """The site's new record, and how many generated pages were built."""
    root, settings = job.root, job.settings.read_bytes()
    site = (root / "site").resolve()
    last = old["files"]
    present, odd = _survey(site)
    found = disk.digests(site, present | set(filter(_stays, last)))

    # What goes around a page: the settings, the theme, and the user's pages by their nav titles.
    frame = cache.key(
        digest(settings),
        sorted(os.environ.items()) if b"!ENV" in settings else None,
        job.site_name,
        sorted((p, d) for p, d in reports.found.items() if p.startswith((THEME, INHERITED))),
        sorted((p, d) for p, d in reports.own.items() if p.endswith(".md")),
    )
    whole = cache.key(frame, job.epoch, sorted(reports.found.items()))
    # A CNAME that no build made is the user's, and not part of what is compared.
    built = {path: hashed for path, hashed in found.items() if path != "CNAME" or path in last}
    if old["key"] == whole and last == built and not odd:
        return old, 0

    pages = sorted(p for p in reports.found if p.endswith(".md") and p not in reports.own)
    keys = {page: f"{frame} {reports.found[page]}" for page in pages}
    kept = {
        page: entry
        for page, (key, entry) in old["pages"].items()
        if key == keys.get(page) and found.get(_html(page)) == last[_html(page)]
    }
    for stale in (root / cache.FOLDER).glob("stage*"):
        shutil.rmtree(stale, ignore_errors=True)
    job, stage = replace(job, pages=pages, kept=kept), job.stage
    done = worker.run(_run, job)
    files = disk.digests(stage)
    if done.entries is None:
        kept, whole = {}, ""
    for path in map(_html, kept):
        disk.link(f"{site}/{path}", f"{stage}/{path}")
        files[path] = found[path]
    disk.write(f"{stage}/{MANIFEST}", manifest := ownership.manifest(files))
    files[MANIFEST] = digest(manifest)
    made = {page: (keys[page], entries) for page, entries in (done.entries or {}).items()}
    record = Record(key=whole, files=files, pages=made, warnings=done.warnings)

    ours = _claim(root, site, found, last, stage, files)
    # Before the swap, so that a build killed during it still knows its own.
    ownership.record(root, ours, files, reports.found)
    names = [entry.name for entry in site.iterdir()] if site.is_dir() else []
    disk.swap_in(stage, site, files, ours, filter(_stays, names))
    worker.later(partial(shutil.rmtree, stage, ignore_errors=True))
    if ours.keys() - files.keys():  # a file of that name that comes later is the user's
        ownership.record(root, files, reports.found)
    return record, len(pages) - len(kept)


def _claim(
    root: Path,
    site: Path,
    found: dict[str, str],
    last: Mapping[str, str],
    stage: Path,
    new: Mapping[str, str],
) -> dict[str, str]:
    """The files that the new site replaces, or a refusal if one of them is not ours."""
    present, odd = _survey(site)  # again, since a file may have come while MkDocs ran
    present |= set(filter(_stays, new))
    found = found | disk.digests(site, present - found.keys())
    others = []
    if not found.items() <= last.items():
        others = ownership.strangers(root, site, found, stage, new)
    linked = (path for path in new if _stays(path) and (site / path.split("/")[0]).is_symlink())
    if lost := [*odd, *linked, *(path for path in others if path in new or not _stays(path))]:
        shutil.rmtree(stage, ignore_errors=True)
        place = f"site/ (a link to {site})" if (root / "site").is_symlink() else "site/"
        raise refuse(
            place,
            "a build replaces this folder, and there is no record that this project made "
            f"{listed(sorted(lost, key=lambda path: (path.count('/'), path)), 8)}.",
            "Move or delete them. To publish a file, put it in reports/.",
        )
    return {path: hashed for path, hashed in found.items() if path not in others}


def _survey(site: Path) -> tuple[set[str], list[str]]:
    """The files outside hidden names at the top, and then the links, which no build makes."""
    files, odd, waiting = set(), [], [""] if site.exists() else []
    while waiting:
        prefix = waiting.pop()
        for entry in os.scandir(f"{site}/{prefix}"):
            path = prefix + entry.name
            if entry.is_file(follow_symlinks=False):
                if not path.startswith(".") and not _DEBRIS.fullmatch(entry.name):
                    files.add(path)
            elif not _stays(path):
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(f"{path}/")
                else:
                    odd.append(path)
    return files, odd


def _html(page: str) -> str:
    return page.removesuffix(".md") + ".html"
