"""A page that would be too heavy leaves its bulk in files beside it, for the script to fetch."""

import re
from html import unescape
from itertools import accumulate

from ballotscore.pages.markup import escape
from ballotscore.text.words import Words

PAGE_BYTES = 900_000
"""With the theme around it, a page then stays under a megabyte."""
_BULKY = 20_000
_FEWEST_ROWS = 3
_DATA = re.compile(r" data-(?:chart|scores)='([^']*)'")
_MAP = re.compile(r'(?s)(<svg class="bs-map[^>]*)>(.*?)</svg>')
_TABLE = re.compile(r'(?s)( data-fold="\d+")(.*?<tbody>\n)(.*?)(</tbody>.*?</table></div>)')


def fit(page: str, words: Words) -> tuple[bytes, dict[str, bytes]]:
    """The page, and the files that go beside it."""
    files: dict[str, bytes] = {}
    if len(whole := page.encode()) <= PAGE_BYTES:
        return whole, files

    def set_aside(text: str) -> str:
        files[name := f"rest-{len(files) + 1}.txt"] = text.encode()
        return f' data-rest="{name}"'

    def data(found: re.Match[str]) -> str:
        return found[0] if len(found[1]) < least else set_aside(unescape(found[1]))

    def drawing(found: re.Match[str]) -> str:
        return found[0] if len(found[2]) < least else f"{found[1]}{set_aside(found[2])}></svg>"

    for least in (PAGE_BYTES // 3, _BULKY, _BULKY // 20):  # noqa: B007
        page = _MAP.sub(drawing, _DATA.sub(data, page))
        bodies = [_size(found[3]) for found in _TABLE.finditer(page)]
        if (room := PAGE_BYTES - _size(page) + sum(bodies)) > PAGE_BYTES // 3:
            break
    share = _share(bodies, room * 9 // 10)

    def table(found: re.Match[str]) -> str:
        rows = re.split("(?=<tr)", found[3])[1:]
        kept = max(_FEWEST_ROWS, sum(end <= share for end in accumulate(map(_size, rows))))
        if kept >= len(rows):
            return found[0]
        note = escape(words("site.first_rows", kept=kept, rows=len(rows)))
        marks = f'{found[1]}{set_aside("".join(rows[kept:]))} data-rows="{len(rows)}"'
        return f'{marks}{found[2]}{"".join(rows[:kept])}{found[4]}<p class="bs-note">{note}</p>'

    return _TABLE.sub(table, page).encode(), files


def _size(text: str) -> int:
    return len(text.encode())


def _share(sizes: list[int], room: int) -> int:
    """The most that any one may take, if the smaller ones stay whole and all fit in `room`."""
    for index, size in enumerate(sorted(sizes)):
        if size > (share := room // (len(sizes) - index)):
            return share
        room -= size
    return max(sizes, default=0)
