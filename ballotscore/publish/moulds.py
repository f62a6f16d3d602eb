"""A generated page as a mould and its fillings.

MkDocs spends its time parsing HTML that it then leaves as it is, and laying out the same theme
around each of hundreds of race pages. So a page's title, heading and raw "bs-" blocks are lifted
out, what is left goes through MkDocs once for all pages that share it, and they are put back in.
"""

import html
import re
from dataclasses import dataclass

from markdown.extensions.toc import slugify

_FIELD = re.compile(r'(?m)^(title|description|code): "([^"\\\n]*)"$')
_BLOCK = re.compile(r'<(\w+) class="bs-')
_HEADING = re.compile(r"# ((?:[^\n&<>*_`\[\\{#]|&#\d+;)+)")
_SLOT = re.compile(r"<div>(BSBLOCK\d+)</div>|\b(BS[A-Z]+|bsheading)\b")
_INDENT = re.compile(r"(?s)(<(article|pre|textarea)\b.*?</\2>)|\n\s+")
_UNSEARCHED = ' data-search-exclude="true"'  # the search plugin takes this out of what it sees
ADDRESS = "BSADDRESS"


@dataclass(frozen=True)
class Lifted:
    mould: str
    fillings: dict[str, str]

    def search_entry(self, url: str) -> dict[str, object]:
        headings = (
            re.findall(r"(?m)^## (.*)$", self.mould) if not self.fillings.get("BSCODE") else []
        )
        title, description, code, *headings = (
            html.escape(html.unescape(text), quote=False)
            for text in (
                *(self.fillings.get(f"BS{k}", "") for k in ("TITLE", "DESCRIPTION", "CODE")),
                *headings,
            )
        )
        text = f"<p>{description} {' · '.join(headings)}</p>"
        return {"location": url, "title": title, "text": text} | ({"tags": [code]} if code else {})


def lift(markdown: str) -> Lifted:
    fillings: dict[str, str] = {}

    def field(found: re.Match[str]) -> str:
        fillings[slot := f"BS{found[1].upper()}"] = found[2]
        return f'{found[1]}: "{slot}"'

    chunks = markdown.rstrip("\n").split("\n\n")
    if chunks[0].startswith("---\n"):
        chunks[0] = _FIELD.sub(field, chunks[0])
    for place, chunk in enumerate(chunks):
        if chunk.startswith(("```", "~~~")):
            break  # what looks like a block may be inside this fence
        if (tag := _BLOCK.match(chunk)) and chunk.endswith(f"</{tag[1]}>"):
            fillings[f"BSBLOCK{place}"] = chunk.replace(_UNSEARCHED, "")
            chunks[place] = f"<div>BSBLOCK{place}</div>"
        elif "BSHEADING" not in fillings and (heading := _HEADING.fullmatch(chunk)):
            text = heading[1].strip()
            fillings |= {"BSHEADING": text, "bsheading": slugify(html.unescape(text), "-") or "_1"}
            chunks[place] = "# BSHEADING"
    return Lifted("\n\n".join(chunks) + "\n", fillings)


class Cast:
    """A mould that has been through MkDocs."""

    def __init__(self, page: str) -> None:
        # The theme's indentation is a third of its bytes.
        parts = _SLOT.split(_INDENT.sub(lambda found: found[1] or "\n", page))
        self._between = parts[::3]
        self._slots = [block or word for block, word in zip(parts[1::3], parts[2::3], strict=True)]

    def fill(self, fillings: dict[str, str]) -> str:
        pairs = zip(self._slots, self._between[1:], strict=True)
        return self._between[0] + "".join(fillings.get(slot, slot) + text for slot, text in pairs)
