"""Fetch a source's missing files, and hold present ones to their checksums."""

import logging
import re
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from urllib.parse import quote, urlsplit

from ballotscore import limits, progress
from ballotscore.config.load import Entry
from ballotscore.config.models import File
from ballotscore.errors import Problems, quoted, refuse, suggest
from ballotscore.files import RACE, Files, decode, race_in

_HASH = "[0-9a-fA-F]{64}"
_SECRET = re.compile(r"(?i)token|key|secret|sig|auth|pass|credential")


def public_url(url: str, *, query: bool = False) -> str:
    """An address without its user and password, and by default without its query."""
    # A password with a raw / ? or # would otherwise pass for a port and the start of the path.
    parts = urlsplit(re.sub(r"^(\w+://)[^/?#@\[]*:(?!\d*(?:[/?#]|$))[^@]*@", r"\1", url))
    parts = parts._replace(netloc=parts.netloc.rpartition("@")[2])
    if not query or _SECRET.search(f"{parts.query}#{parts.fragment}"):
        parts = parts._replace(query="", fragment="")
    return parts.geturl()


def checksum_file(spec: File) -> str | None:
    return spec.sha256 if spec.sha256 and not re.fullmatch(_HASH, spec.sha256) else None


def locate(files: Files, entry: Entry[File], races: Iterable[str] = ()) -> list[str]:
    """The source's files, all present and verified. `races` fill {race} if no checksums do."""
    pattern = entry.spec.file
    if not pattern:
        raise refuse(entry.place(), "no file is named.", "Add `file: data/NAME.csv`.")
    _check_pattern(entry, pattern)
    hashes = _checksums(files, entry, pattern)
    if url := entry.spec.url:
        wanted = [pattern]
        if RACE in pattern:
            wanted = list(hashes) or [pattern.replace(RACE, race) for race in races]
        for path in wanted:
            if not (files.root / path).exists():
                race = race_in(pattern, _normal(path)) if RACE in pattern else ""
                if race is None:
                    remedy = "Save the files under other names, and match them with `aliases`."
                    raise refuse(entry.place("file"), f"{quoted(path)} is no file name.", remedy)
                address = url.replace(RACE, quote(race, safe=""))
                _download(files.root, entry, address, path, hashes.get(_normal(path)))
    paths = files.matching(pattern)
    if not paths:
        nearby = files.matching(f"{PurePosixPath(pattern).parent}/*") or files.matching("data/**")
        remedy = f"{suggest(pattern, nearby)}Paths start at the project's folder."
        raise refuse(entry.place("file"), f"no file matches {quoted(pattern)}.", remedy)
    problems = Problems()
    for path in paths if entry.spec.sha256 else ():
        if files.digest(path) != hashes.get(path):
            expected = f"not {hashes[path]}" if path in hashes else "and none is listed for it"
            problems.add(
                entry.place("sha256"),
                f"{path} has the SHA-256 {files.digest(path)}, {expected}.",
                "Delete the file to download it again, or update `sha256` if the change is meant.",
            )
    problems.raise_any()
    return paths


def _check_pattern(entry: Entry[File], pattern: str) -> None:
    spec = entry.spec
    if spec.url and (RACE in spec.url) != (RACE in pattern):
        message = "only one of `file` and `url` holds {race}."
        raise refuse(entry.place("url"), message, "Write {race} in both, or in neither.")
    if RACE in pattern and spec.sha256 and not checksum_file(spec):
        remedy = "Give the path of a checksum file, as `sha256sum *.csv` writes."
        raise refuse(entry.place("sha256"), "one hash cannot fit a file per race.", remedy)


def _normal(path: str) -> str:
    return PurePosixPath(path).as_posix()


def _checksums(files: Files, entry: Entry[File], pattern: str) -> dict[str, str]:
    """The expected hash of each file, by its path in the project."""
    listing = checksum_file(entry.spec)
    if not listing:
        return {_normal(pattern): entry.spec.sha256.lower()} if entry.spec.sha256 else {}
    if not files.matching(listing):
        raise refuse(
            entry.place("sha256"),
            f"{quoted(listing)} is neither a SHA-256 nor a file.",
            "Give 64 hexadecimal digits, or the path of a file that sha256sum wrote.",
        )
    fixed_part = re.split(rf"[*?]|{re.escape(RACE)}", pattern)[0]
    folders = ["", listing.rpartition("/")[0], fixed_part.rpartition("/")[0]]
    matcher = pattern if RACE in pattern else pattern + RACE
    return {
        path: found.lower()
        for found, name in re.findall(rf"(?m)^({_HASH}) +\*?(.+?)\s*$", decode(files.read(listing)))
        for path in (PurePosixPath(folder, name).as_posix() for folder in folders)
        if race_in(matcher, path if RACE in pattern else path + "?")
    }


class _Meter:
    """Stands where pooch expects a tqdm bar."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.total = 0
        self.received = 0

    def update(self, size: int) -> None:
        self.received += size
        if max(self.total, self.received) > limits.FILE_BYTES:
            raise OverflowError(f"the file is past the limit of {limits.FILE_BYTES:,} bytes")
        done = min(self.received / self.total, 1) if self.total else 0
        progress.report(f"Downloading {self.path}", done)

    def reset(self) -> None:
        self.received = 0

    def close(self) -> None:
        pass


def _download(root: Path, entry: Entry[File], url: str, path: str, sha256: str | None) -> None:
    import pooch
    import requests

    target = root / path
    if ".." in target.parts[len(root.parts) :] or not target.is_relative_to(root) or "*" in path:
        remedy = "With `url`, name one file inside the project, such as data/forecast.csv."
        raise refuse(entry.place("file"), f"nothing can be downloaded to {quoted(path)}.", remedy)
    pooch.get_logger().setLevel(logging.ERROR)  # it would print the address, password and all
    progress.report(f"Downloading {path}", 0)
    downloader = pooch.HTTPDownloader(progressbar=_Meter(path), chunk_size=1 << 16, timeout=30)
    remedy = f"Check the address and try again, or save the file as {path} yourself."
    if RACE in (entry.spec.url or "") and not entry.spec.sha256:
        remedy += " If only some races have a file, list those in a checksum file under `sha256`."
    try:
        pooch.retrieve(url, sha256, fname=target.name, path=target.parent, downloader=downloader)
        return
    except requests.HTTPError as error:
        reason = f"the server answered {getattr(error.response, 'status_code', 'with an error')}"
    except requests.RequestException:
        reason = "the connection failed or was cut"
    except (OverflowError, OSError) as error:
        reason = str(error)
    except ValueError as error:
        reason = "the address, or one that it redirects to, is not valid"
        if got := re.search(f"but got ({_HASH})", str(error)):
            reason = f"its SHA-256 is {got[1]}, not {sha256}"
            remedy = "If the publisher changed the file and you trust the change, update `sha256`."
    message = f"{path} was not downloaded from {public_url(url)}: {reason}."
    raise refuse(entry.place("url"), message, remedy)
