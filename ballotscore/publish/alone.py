"""A scratch reports/ for one election built alone, so that the project's own stays as it is."""

import posixpath
import re
import shutil
from pathlib import Path

from ballotscore.config.discover import address, find_configs
from ballotscore.files import decode
from ballotscore.publish import cache, disk
from ballotscore.publish.reports import Reports

_TARGET = re.compile(r"(?m)(\]\(|^\[[^\]\n]+\]: +)(?![\w+.-]+:|[/#<])([^\s)#]+)")


def reports_alone(root: Path, election: str, settings: bytes) -> Reports:
    """With the user's files in that election's folder, and those outside any election's."""
    folder, own = root / cache.FOLDER / "alone" / "reports", address(election)
    if Reports(folder).own:
        shutil.rmtree(folder)
    others = tuple(f"{address(name)}/" for name in find_configs(root) if name != election)
    for path in Reports(root / "reports").own:
        if not path.startswith(others) and path != "index.md":
            data = disk.read(root / "reports", path)
            if path.endswith(".md"):
                data = _relink(decode(data), path, own).encode()
            disk.write_whole(folder / _moved(path, own), data)
    disk.write_whole(folder.parent / "mkdocs.yml", settings)
    return Reports(folder)


def _moved(path: str, own: str) -> str:
    """The election's folder becomes the top of the site."""
    return "." if path == own else path.removeprefix(f"{own}/")


def _relink(markdown: str, page: str, own: str) -> str:
    def follow(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), link[2]))
        if target.startswith(".."):
            return link[0]
        start = posixpath.dirname(_moved(page, own))
        return (
            link[1]
            + posixpath.relpath(f"/{_moved(target, own)}", f"/{start}")
            + "/" * link[2].endswith("/")
        )

    return _TARGET.sub(follow, markdown)
