"""Pages with their text taken out, so that MkDocs has less to do.

MkDocs spends its time parsing HTML that it then leaves as it is, and laying out the same theme
around each of hundreds of race pages. So that text gives way to slots, the shell that is left goes
through MkDocs once for all pages that share it, and the text is put back in.
"""

import html
import re
from typing import NamedTuple

from markdown.extensions.toc import slugify

_FIELD = re.compile(r'(?m)^(title|description|code|label): "([^"\\\n]+)"$')
_BLOCK = re.compile(r'<(\w+) class="bs-')
_MARKDOWN_INSIDE = re.compile(r"<[^<>]*\smarkdown\b")
_PLAIN = r"(?:[^\n\t&<>*_`\[\\{#]|&#\d+;)+(?<! )"
_HEADING, _SENTENCE = re.compile(rf"# (?! )({_PLAIN})"), re.compile(rf"[^\W\d_]{_PLAIN}")
_SLOT = re.compile(r"(BS[A-Z]+\d*\b)")
_WRAPPED = re.compile(r"<div>(BSBLOCK\d+)</div>")
UNSEARCHED = ' data-search-exclude="true"'
ADDRESS = "BSADDRESS"


class Shell(NamedTuple):
    markdown: str
    fillings: dict[str, str]


def without_tables(markdown: str) -> Shell:
    """For any page. Only HTML blocks that search passes over are taken out."""
    chunks, fillings = markdown.rstrip("\n").split("\n\n"), {}
    for index in _outside_code(chunks):
        if _is_block(chunks[index]) and UNSEARCHED in chunks[index].partition(">")[0]:
            fillings[slot := f"BSBLOCK{index}"] = chunks[index]
            chunks[index] = f"<div{UNSEARCHED}>{slot}</div>"
    return Shell("\n\n".join(chunks) + "\n", fillings)


def without_text(markdown: str) -> Shell:
    """For a race page. All that Markdown and the theme would leave as it is, is taken out."""
    chunks, fillings = markdown.rstrip("\n").split("\n\n"), {}

    def field(found: re.Match[str]) -> str:
        fillings[slot := f"BS{found[1].upper()}"] = found[2]
        return f'{found[1]}: "{slot}"'

    if chunks[0].startswith("---\n"):
        chunks[0] = _FIELD.sub(field, chunks[0])
    taken = {_anchor(chunk) for chunk in chunks if chunk.startswith("##")}
    for index in _outside_code(chunks) if "BSTITLE" in fillings else ():
        if _is_block(chunk := chunks[index]):
            fillings[f"BSBLOCK{index}"], chunks[index] = chunk, f"<div>BSBLOCK{index}</div>"
        elif _SENTENCE.fullmatch(chunk):
            fillings[f"BSTEXT{index}"], chunks[index] = chunk, f"BSTEXT{index}"
        elif (
            (found := _HEADING.fullmatch(chunk))
            and "BSHEADING" not in fillings
            and _anchor(chunk) not in taken
        ):
            fillings |= {"BSHEADING": found[1], "BSANCHOR": _anchor(chunk) or "_1"}
            chunks[index] = "# BSHEADING"
    return Shell("\n\n".join(chunks) + "\n", fillings)


def _anchor(heading: str) -> str:
    return str(slugify(html.unescape(heading), "-"))


def _is_block(chunk: str) -> bool:
    tag = _BLOCK.match(chunk)
    parsed = "markdown" in chunk and _MARKDOWN_INSIDE.search(chunk)
    return bool(tag and chunk.endswith(f"</{tag[1]}>") and not parsed)


def _outside_code(chunks: list[str]) -> range:
    """The chunks before the first fence, in which anything may look like a block."""
    fences = (i for i, chunk in enumerate(chunks) if "```" in chunk or "~~~" in chunk)
    return range(next(fences, len(chunks)))


class Rendered:
    """A shell that has been through MkDocs."""

    def __init__(self, page: str) -> None:
        parts = _SLOT.split(_WRAPPED.sub(r"\1", page).replace("bsheading", "BSANCHOR"))
        self._between, self._slots = parts[::2], parts[1::2]

    def fill(self, fillings: dict[str, str]) -> str:
        pairs = zip(self._slots, self._between[1:], strict=True)
        return self._between[0] + "".join(fillings.get(slot, slot) + text for slot, text in pairs)
