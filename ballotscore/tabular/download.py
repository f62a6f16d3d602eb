"""Fetch a source's missing files, and hold present ones to their checksums."""

import gzip
import io
import logging
import re
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from urllib.parse import quote, urlsplit

from ballotscore import limits, progress
from ballotscore.config.load import Entry
from ballotscore.config.models import File, Source
from ballotscore.errors import InputError, Problems, quoted, refuse, suggest
from ballotscore.files import RACE, Files, decode, digest, race_in
from ballotscore.tabular import formats, records
from ballotscore.tabular.archives import unpack
from ballotscore.tabular.formats import OLD_WORKBOOK

_HASH = "[0-9a-fA-F]{64}"
_SECRET = re.compile(r"(?i)token|key|secret|sig|auth|pass|credential")
_MARKUP = re.compile(
    r"(?im)\A\s*<(?:[!?]|(?:head|body|script|meta|title|form|div|p|h1)[\s>]|(?s:.*?)</\w+>)"
    r"|^\s*<(?:!doctype html|html[\s>])"
)
_PEEK = 1 << 16
_BINARY = (".zip", ".xlsx", ".xlsm", ".xlsb", ".ods", ".parquet")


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
            if not files.exists(path):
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


class _UnusableError(Exception):
    """What came, in place of the file."""


def _fetch(url: str, path: str, into: str) -> bool:
    """Save the body, and say whether the server marked its end, so that a cut would have shown."""
    import requests
    from urllib3.util import Retry

    # Only a server that says it is busy is asked again, and never after more than a minute.
    retry = Retry(
        total=4,
        connect=0,
        read=False,
        other=0,
        status_forcelist=(429, 502, 503, 504),
        backoff_factor=1,
        raise_on_status=False,
        retry_after_max=60,
    )
    session, headers = requests.Session(), {"Accept-Encoding": "gzip"}
    for scheme in ("http://", "https://"):
        session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=retry))
    with session, session.get(url, headers=headers, stream=True, timeout=30) as answer:
        if answer.status_code not in (200, 203):  # 202, 204 and 206 are no error, and no file
            raise _UnusableError(f"the server answered {answer.status_code}")
        # urllib3 would unpack this too, but does not notice if it is cut short.
        packed = answer.headers.get("Content-Encoding", "").lower() in ("gzip", "x-gzip")
        answer.raw.decode_content = not packed
        body = gzip.GzipFile(fileobj=answer.raw) if packed else answer.raw
        total = answer.raw.length_remaining
        with Path(into).open("wb") as file:
            while chunk := body.read(_PEEK):
                file.write(chunk)
                if max(total or 0, file.tell()) > limits.FILE_BYTES:
                    message = f"the file is past the limit of {limits.FILE_BYTES:,} bytes"
                    raise _UnusableError(message)
                progress.report(f"Downloading {path}", answer.raw.tell() / total if total else 0)
        return packed or total is not None or answer.raw.chunked


def _check_content(data: bytes, name: str, *, ended: bool) -> None:
    """Raise unless our readers take this for a whole data file. `ended`: its end was marked."""
    if data.startswith(OLD_WORKBOOK) and not ended and len(data) % 512:  # the size of a sector
        raise _UnusableError("the workbook is cut short")
    if data.startswith(OLD_WORKBOOK) or zipfile.is_zipfile(io.BytesIO(data)):
        return
    file = unpack(name, data, None)
    text = "" if file.data.startswith(b"PAR1") else formats.as_text(name, file.data, None)
    if _MARKUP.search(text[:4096]):
        title = re.search(r"(?is)<title[^>]*>(.*?)</title>", text[:_PEEK])
        named = f" titled {quoted(title[1].strip())}" if title else ""
        raise _UnusableError(f"the server sent a web page{named}, such as a login or error page")
    if records.is_json(file.suffix, text) and not records.is_json_lines(file.suffix, text):
        records.parse_json(name, text)  # which may be a map, or have several lists
        whole = bool(re.search(r"(^|:)\s*\[|:\s*\{", text))
    else:
        grid = formats.open_sheet(name, file, Source()).grid(())
        cut = grid.unit == "line" and not ended and text[-1] not in "\n,;\t|"
        if cut and len(grid.lines) and grid.columns[-1][-1] is None:
            raise _UnusableError(f"the table stops in the middle of a row, at {quoted(text[-20:])}")
        prose = len(grid.header) == 1 and (not len(grid.lines) or "git-lfs" in grid.header[0])
        whole = not text or not (prose or file.suffix in _BINARY)
    if not whole:
        raise _UnusableError(f"the server sent {quoted(text.strip())} in place of the data")


def _download(root: Path, entry: Entry[File], url: str, path: str, sha256: str | None) -> None:
    target = root / path
    if ".." in target.parts[len(root.parts) :] or not target.is_relative_to(root) or "*" in path:
        remedy = "With `url`, name one file inside the project, such as data/forecast.csv."
        raise refuse(entry.place("file"), f"nothing can be downloaded to {quoted(path)}.", remedy)
    remedy = f"Check the address and try again, or save the file as {path} yourself."
    if RACE in (entry.spec.url or "") and not entry.spec.sha256:
        remedy += " If only some races have a file, list those in a checksum file under `sha256`."
    download(root, entry.place("url"), url, path, sha256, remedy)


def download(root: Path, place: str, url: str, path: str, sha256: str | None, remedy: str) -> None:
    import pooch
    import requests
    import urllib3

    target = root / path
    pooch.get_logger().setLevel(logging.ERROR)  # it would print the address, password and all
    progress.report(f"Downloading {path}", 0)

    def downloader(url: str, into: str, _: object) -> None:
        """pooch moves the file to its place only if this returns."""
        ended = _fetch(url, path, into)
        data = Path(into).read_bytes()
        if digest(data) != sha256:
            _check_content(data, target.name, ended=ended)

    try:
        pooch.retrieve(url, sha256, fname=target.name, path=target.parent, downloader=downloader)
        return
    except requests.exceptions.SSLError as error:
        trust = "CERTIFICATE_VERIFY_FAILED" in str(error)
        reason = (
            "the server's certificate is not trusted"
            if trust
            else "no secure connection came about"
        )
        remedy += " Behind a proxy, REQUESTS_CA_BUNDLE names its certificate." * trust
    except (requests.RequestException, urllib3.exceptions.HTTPError, EOFError, zlib.error):
        reason = "the connection failed or was cut"
    except InputError as error:
        reason = f"what came is damaged or cut short ({error.problems[0].message.rstrip('.')})"
    except (_UnusableError, OSError) as error:
        reason = str(error)
    except ValueError as error:
        reason = "the address, or one that it redirects to, is not valid"
        if got := re.search(f"but got ({_HASH})", str(error)):
            reason = f"its SHA-256 is {got[1]}, not {sha256}"
            remedy = "If the publisher changed the file and you trust the change, update `sha256`."
    message = f"{path} was not downloaded from {public_url(url)}: {reason}."
    raise refuse(place, message, remedy)
