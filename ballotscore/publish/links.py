"""The links and images in a page or style sheet, and what they become when files move."""

import posixpath
import re
from collections.abc import Callable, Container
from urllib.parse import quote, unquote

# The last group of each alternative is the address. Code has none, and stays as it is.
# Most builds need none of these, so they are not compiled here.
_CODE = r"^ {0,3}(?P<fence>```+|~~~+)(?s:.*?)^ {0,3}(?P=fence)|(?P<tick>`+)[^`\n]+(?P=tick)"
_MARKDOWN = r"(?:\]\(\s*|^[ >]*\[(?!\^)[^\]\n]+\]:\s*)(?P<markdown><[^>\n]*>|[^\s)]+)"
_TAG = r"(?P<tag><[a-z][\w-]*\s(?:\"[^\"]*\"|'[^']*'|[^<>\"'])*>)"
_STYLE = r"\burl\(\s*(?P<style>\"[^\"]*\"|'[^']*'|[^\s)]+)"
_ATTRIBUTE = r"\s(?:href|src|poster|data|(?P<set>srcset))\s*=\s*(?P<at>\"[^\"]*\"|'[^']*'|[^\s>]+)"
_IN_TAG = f"(?i){_ATTRIBUTE}|{_STYLE}"
_IN_HTML = f"(?i){_TAG}|{_STYLE}"
_IN_PAGE = f"(?im){_CODE}|{_MARKDOWN}|{_TAG}|{_STYLE}"
_PARTS = r"(?s)([<\"']?)(.*?)((?:[?#].*?)?[>\"']?)"

LINKING = (".md", ".html", ".htm", ".css")


def built_at(path: str, *, folders: bool) -> str:
    """Where MkDocs puts a file. `folders` is its `use_directory_urls`."""
    if not path.endswith(".md"):
        return path
    stem = re.sub(r"(^|/)README$", r"\1index", path.removesuffix(".md"))
    at_index = posixpath.basename(stem) == "index"
    return f"{stem}/index.html" if folders and not at_index else f"{stem}.html"


def relink(
    data: bytes, page: str, moved: Callable[[str], str], files: Container[str], *, folders: bool
) -> bytes:
    """`page` and all that it links to go where `moved` says. `files` are known to exist."""

    def follow(written: str, *, markdown: bool) -> str:
        parts = re.fullmatch(_PARTS, written)
        if not parts or not parts[2] or re.match(r"[\w+.-]+:|//", parts[2]):
            return written
        link = unquote(parts[2])
        if link.startswith("/"):
            new = posixpath.normpath(f"/{moved(link.strip('/'))}")
        else:
            # MkDocs resolves a Markdown link to a file from the source. The browser resolves all
            # others from the built page, which may be a folder deeper.
            source, built = (
                posixpath.normpath(posixpath.join(posixpath.dirname(start), link))
                for start in (page, built_at(page, folders=folders))
            )
            names_file = posixpath.splitext(link)[1] not in ("", ".html") and built not in files
            by_source = markdown and not source.startswith("..") and (source in files or names_file)
            target, start = source, moved(page)
            if not by_source:
                target, start = built, built_at(start, folders=folders)
            if target.startswith(".."):
                return written
            new = posixpath.relpath(f"/{moved(target)}", f"/{posixpath.dirname(start)}")
        if new == posixpath.normpath(link):
            return written
        new = new.rstrip("/") + "/" * (link.endswith("/") or new == "/")
        return parts[1] + (quote(new) if link != parts[2] else new) + parts[3]

    def replace(found: re.Match[str]) -> str:
        kind = found.lastgroup
        if kind == "tag":
            return re.sub(_IN_TAG, replace, found[0])
        if kind not in ("markdown", "style", "at"):
            return found[0]
        if kind == "at" and found["set"]:
            each = r"((?:^[\"']?|,)\s*)([^\s,\"']+)"
            new = re.sub(each, lambda one: one[1] + follow(one[2], markdown=False), found[kind])
        else:
            new = follow(found[kind], markdown=kind == "markdown")
        return found[0].removesuffix(found[kind]) + new

    pattern = _IN_PAGE if page.endswith(".md") else _IN_HTML
    text = re.sub(pattern, replace, data.decode(errors="surrogateescape"))
    return text.encode(errors="surrogateescape")
