"""Which files in site/ a build of this project made. Any other file stops the next build.

Two records say so, each a list of hashes and paths. The ledger in .ballotscore/ holds what this
project has made. The manifest in site/ outlives the cache, but another project's site has one too,
so it counts only once the site has shown that it is ours. Plain MkDocs, Zensical and ballotscore
0.1 write neither, and their files are traced to what reports/ held.
"""

import html
import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from ballotscore.config.discover import find_configs
from ballotscore.errors import InputError
from ballotscore.files import Files, digest
from ballotscore.pages.template_files import TemplateFiles
from ballotscore.publish import cache, disk
from ballotscore.publish.links import built_at
from ballotscore.publish.reports import GENERATED, Reports
from ballotscore.publish.settings import own_values, read_own_settings

MANIFEST = ".ballotscore-files"
_SHORT = 16
_PREVIEW = "preview.png"
_INDEXES = ("search/search_index.json", "search.json")
_BY_A_TOOL = rb'(?i)name="generator" content="(mkdocs|zensical)|MkDocs version :'
# What MkDocs and Zensical add by themselves. It differs by tool and version, and neither lists it.
_THEME = (
    r"assets/(javascripts|stylesheets)/([\w/-]+\.[0-9a-f]{8}\.min\.(js|css)(\.map)?|LICENSE"
    r"|lunr/(min/lunr\.\w+(\.\w+)?\.min|tinyseg|wordcut)\.js)|search\.json|objects\.inv"
)

Entries = set[tuple[str, str]]
"""Paths, each with the start of a hash."""


def manifest(files: Mapping[str, str]) -> bytes:
    return _written(_entries(files))


def listed_in(site: Path) -> Entries:
    with suppress(OSError):
        return _parsed(disk.read(site, MANIFEST))
    return set()


def open_ledger(root: Path) -> None:
    """Start a missing ledger from what earlier builds left, before this one changes any of it."""
    if cache.recall(_ledger(root)) is None:
        whole, alone = Reports(root / "reports"), Reports(root / cache.FOLDER / "alone/reports")
        shown = {(_PREVIEW, hashed) for hashed in whole.shown}
        record(root, whole.found, alone.found, also=_recall(root) | shown)


def still_shown(root: Path, reports: Reports, wanted: Mapping[str, str]) -> set[str]:
    """The previews in site/ that reports/ is about to lose, or has lost since they were built."""
    former = reports.shown | set(_previews(reports.found).values())
    former -= set(_previews(wanted).values())
    site = root / "site"
    shown = (*site.glob(_PREVIEW), *site.glob(f"*/{_PREVIEW}")) if former else ()
    return former & {digest(path.read_bytes())[:_SHORT] for path in shown if path.is_file()}


def record(root: Path, *made: Mapping[str, str], also: Iterable[tuple[str, str]] = ()) -> None:
    cache.keep(_ledger(root), _written(set(also).union(*map(_entries, made))))


def add_to_ledger(root: Path, reports: Mapping[str, str]) -> None:
    """Another tool may now build site/ from these."""
    if not _entries(reports) <= (known := _recall(root)):
        record(root, reports, also=known)


def strangers(
    root: Path, site: Path, found: Mapping[str, str], stage: Path, new: Mapping[str, str]
) -> list[str]:
    """Those of the files `found` in `site` that this project did not make. `new` is in `stage`."""
    known, present, listed = _recall(root), _entries(found), listed_in(site)
    # Each tool writes these two in its own way, so they show whether one ran after the manifest.
    telling = {entry for entry in present | listed if entry[0] in ("sitemap.xml.gz", _INDEXES[0])}
    current = bool(listed) and telling <= present & listed
    elections = _previews(found)
    manifests = {entry for entry in known if entry[0] == MANIFEST}
    if current and manifests:
        proven = bool(manifests & present)
    else:
        proven = bool(elections) and set(elections.values()) <= {hashed for _, hashed in known}
    known |= {entry for entry in listed if proven or entry[0] == "CNAME"}
    unknown = sorted(path for path, _ in present - known - _entries(new) if path != MANIFEST)
    if not unknown:
        return []

    reports = disk.digests(root / "reports")
    if not proven:
        # Such as a site that came with a clone. Only what this project would make can go.
        same = set(elections.values()) <= set(_previews({**reports, **new}).values())
        forgotten = not manifests and not (root / "site").is_symlink()
        if not (elections and (same or forgotten) and _same_names(root, site, elections)):
            return unknown
    indexed = _indexed(site)
    addresses = _addresses({*reports, *(path for path, _ in known)}, alone="" in elections)
    addresses |= {*new, *_downloads(site, elections), *(indexed if proven else ())}

    def is_ours(path: str) -> bool:
        data = disk.read(site, path)
        if path.endswith(".html") and data:
            generated = GENERATED in data and path in indexed
            return generated or (path in addresses and bool(re.search(_BY_A_TOOL, data)))
        if path == "CNAME":
            return False
        if current and (path, found[path][:_SHORT]) not in listed:
            # A damaged copy of ours is made again. Another file under its name is the user's.
            return path in new and disk.read(stage, path).startswith(data[:64])
        return path in addresses or bool(re.fullmatch(_THEME, path))

    return [path for path in unknown if not is_ours(path)]


def _addresses(sources: Iterable[str], *, alone: bool) -> set[str]:
    """Where these files of reports/ may have gone. An election built alone loses its folder."""
    return {
        built_at(place, folders=folders)
        for path in sources
        for place in {path, path.partition("/")[2] if alone else path}
        for folders in (True, False)
    }


def _downloads(site: Path, elections: Iterable[str]) -> set[str]:
    """The files that each election's own pages offer."""
    paths = set()
    for folder in elections:
        paths.add(folder + _PREVIEW)
        with suppress(OSError):
            page = disk.read(site, f"{folder}sources/index.html").decode(errors="replace")
            paths |= {folder + path for path in re.findall(r'"\.\./(downloads/[\w.-]+)"', page)}
    return paths


def _previews(files: Mapping[str, str]) -> dict[str, str]:
    """By election folder, the hash of its link preview, which shows its title and its scores."""
    folders = (path.removesuffix(_PREVIEW) for path in files if path.endswith(_PREVIEW))
    return {
        folder: files[folder + _PREVIEW][:_SHORT]
        for folder in folders
        if folder.count("/") < 2
        and (f"{folder}method/index.html" in files or f"{folder}method/index.md" in files)
    }


def _same_names(root: Path, site: Path, folders: Iterable[str]) -> bool:
    """With no record left, whether the site and each election on it are named as ours are."""
    from ballotscore.config.load import load_config

    usual = TemplateFiles(root).words("site.name")
    names = {own_values(read_own_settings(root)).get("site_name", usual)}
    for name, path in find_configs(root).items():
        with suppress(InputError):
            names.add(load_config(Files(root), name, path).spec.title)
    pages = [("404.html", "title"), *((f"{folder}index.html", "h1") for folder in folders)]
    try:
        shown = [
            re.search(rf"<{tag}\b[^>]*>([^<]*)", disk.read(site, page).decode(errors="replace"))
            for page, tag in pages
        ]
    except OSError:
        return False
    return all(each and html.unescape(each[1]).strip() in names for each in shown)


def _indexed(site: Path) -> set[str]:
    """The pages in the search index, which is the nearest that those tools come to a manifest."""
    for name in _INDEXES:
        with suppress(OSError, ValueError):
            places = re.findall(rb'"location": ?("[^"]*")', disk.read(site, name))
            urls = (unquote(json.loads(place).partition("#")[0]) for place in places)
            return {url if url.endswith(".html") else f"{url}index.html" for url in urls}
    return set()


def _ledger(root: Path) -> Path:
    return root / cache.FOLDER / "ledger"


def _recall(root: Path) -> Entries:
    """With the files of the last site, which is all that version 0.1 recorded."""
    last = json.loads(cache.recall(root / cache.FOLDER / "state") or b"{}").get("site", {})
    files = last.get("files", {}) | disk.digests(root / "site", last.get("also", ()))
    return _parsed(cache.recall(_ledger(root)) or b"") | _entries(files)


def _entries(files: Mapping[str, str]) -> Entries:
    """A page's Markdown never reaches the site, so one entry does for all of its versions."""
    return {(p, "" if p.endswith("index.md") else hashed[:_SHORT]) for p, hashed in files.items()}


def _written(entries: Entries) -> bytes:
    text = "".join(f"{hashed} {path}\n" for path, hashed in sorted(entries))
    return text.encode(errors="surrogateescape")


def _parsed(data: bytes) -> Entries:
    lines = re.findall(r"(?m)^(\w*) ([^\r\n]+)", data.decode(errors="surrogateescape"))
    return {(path, hashed) for hashed, path in lines}
