"""The files that are to be added, which enter the project once their block has been tried."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from ballotscore.adding.choices import Block
from ballotscore.errors import quoted, refuse
from ballotscore.files import Files, digest
from ballotscore.tabular.download import download, public_url
from ballotscore.text.names import shared_start


@dataclass
class Staged:
    paths: list[str]
    """From the project's folder."""
    keys: Block
    new: dict[str, bytes] = field(default_factory=dict)


def stage(root: Path, given: Sequence[str], folder: str, scratch: Path) -> Staged:
    """Files from elsewhere get a place in `folder`, so that the project builds on any machine."""
    if re.match("https?://", given[0], re.IGNORECASE) and not given[1:]:
        return _fetched(root, given[0], folder, scratch)
    files, found = Files(root), []
    for pattern in given:
        if not (own := files.matching(os.path.expanduser(pattern))):  # noqa: PTH111 - a pattern
            raise refuse(pattern, "there is no such file.", "Paths start at the project's folder.")
        found += [Path(os.path.normpath(root / path)) for path in own]
    found = list(dict.fromkeys(found))
    if all(path.is_relative_to(root) for path in found):
        paths = [path.relative_to(root).as_posix() for path in found]
        staged = Staged(paths, {})
    else:
        top = Path(os.path.commonpath([path.parent for path in found]))
        folder += f"/{_safe(top.name)}" if found[1:] else ""
        contents = {
            "/".join(map(_safe, path.relative_to(top).parts)): files.read(str(path))
            for path in found
        }
        staged = _placed(root, folder, contents)
    pattern = _pattern(staged.paths)
    if extra := set(Files(root, extra=staged.new).matching(pattern)) - set(staged.paths):
        message = (
            f"the pattern for these files, {quoted(pattern)}, takes in {quoted(min(extra))} too."
        )
        raise refuse(given[0], message, "Move them to a folder of their own.")
    staged.keys["file"] = pattern
    return staged


def _safe(name: str) -> str:
    return re.sub(r'[\x00-\x1f*?{}\[\]<>:"|\\/]', "_", name).lstrip(".") or "data"


def _placed(root: Path, folder: str, contents: dict[str, bytes]) -> Staged:
    """Beside no other file of the same name."""
    for number in range(1, 1000):
        new = {
            f"{folder}{f'/{number}' * (number > 1)}/{name}": data for name, data in contents.items()
        }
        if all(
            not (root / path).exists() or (root / path).read_bytes() == data
            for path, data in new.items()
        ):
            return Staged(list(new), {}, new)
    raise refuse(folder, "this folder has too many files of that name.", "Rename the file.")


def _pattern(paths: list[str]) -> str:
    """With * for what differs between them."""
    columns = list(zip(*(path.split("/") for path in paths), strict=False))
    if len({path.count("/") for path in paths}) > 1:
        return f"{PurePosixPath(os.path.commonpath(paths))}/**/*{PurePosixPath(paths[0]).suffix}"
    parts = []
    for names in columns:
        start, end = shared_start(names), shared_start([name[::-1] for name in names])[::-1]
        start, end = re.sub(r"[^\W_]*$", "", start), re.sub(r"^[^\W_]*", "", end)
        parts.append(names[0] if len(set(names)) == 1 else f"{start}*{end}")
    return "/".join(parts)


def _fetched(root: Path, url: str, folder: str, scratch: Path) -> Staged:
    url = re.sub(
        r"^https://github\.com/([^/]+/[^/]+)/blob/", r"https://raw.githubusercontent.com/\1/", url
    )
    name = _safe(unquote(urlsplit(url).path.rstrip("/").rpartition("/")[2]))[-100:]
    download(scratch, public_url(url), url, name, None, "Check the address and try again.")
    data = (scratch / name).read_bytes()
    staged = _placed(root, folder, {name: data})
    # The config is committed, so an address with a secret in it stays out.
    address = {"url": url} if public_url(url, query=True) == url else {}
    staged.keys = {"file": staged.paths[0], **address, "sha256": digest(data)}
    return staged
