"""When two spellings are the same name, and how a name becomes an address."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile

# Latin accents and invisible characters go. The marks of other scripts are letters, and stay.
_PLAIN: dict[int, str | None] = {
    **dict.fromkeys([*range(0x300, 0x370), 0xAD, *range(0x200B, 0x2010), 0x2060, 0xFEFF]),
    **dict.fromkeys(map(ord, "‐‑‒–—−"), "-"),
    **dict.fromkeys(map(ord, "‘’ʼ"), "'"),
    **{ord(a): b for a, b in zip("łøđıæœ", ["l", "o", "d", "i", "ae", "oe"], strict=True)},
}
_SPACING = re.compile(r"(?<!\d) | (?!\d)")  # "1 11" and "11 1" are different names
_CODE = re.compile(r"(?<![^-])(\d++)(?:\.0++$|$|(?=-))")  # a spreadsheet may write 7 as 7.0
_FULL_STOP = re.compile(r"(?<=[^\W\d])\.$")


def plain(text: str) -> str:
    """Lower case without accents, and single spaces."""
    return " ".join(unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN).split())


@lru_cache(maxsize=1 << 16)
def fold(text: str) -> str:
    """The key under which names match.

    Case, accents, spacing, leading zeros and a closing full stop do not count.
    """
    key = _FULL_STOP.sub("", _SPACING.sub("", plain(text)))
    return _CODE.sub(lambda code: code[1].lstrip("0") or "0", key)


def letters(text: str) -> str:
    """A looser key than `fold`, in which punctuation counts only between numbers."""
    return re.sub(r"(?<!\d)[\W_]+|[\W_]+(?!\d)", "", fold(text)) or text


def natural(text: str) -> list[tuple[int, str]]:
    """A sort key that puts District 2 before District 10."""
    parts = re.findall(r"([0-9]{1,18})|([^0-9]+)", plain(text))
    return [(int(digits), "") if digits else (10**18, words) for digits, words in parts]


def shared_start(texts: Sequence[str]) -> str:
    return "".join(
        each[0] for each in takewhile(lambda x: len(set(x)) == 1, zip(*texts, strict=False))
    )


def tag(name: str) -> str:
    """A short identifier that depends on this name alone."""
    return hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()[:8]


_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # Windows cannot hold folders so named


def slug(name: str) -> str:
    text = "-".join(re.findall(r"[a-z0-9]+", plain(name).replace("'", "")))[:60].strip("-")
    return f"{text}-{tag(name)}".lstrip("-") if not text or _DEVICES.fullmatch(text) else text


def lone_slug(name: str) -> str:
    """An address that needs no look at other names: one that drops a letter is marked."""
    short = slug(name)
    whole = letters(short) == letters(name) or short.endswith(tag(name))
    return short if whole else f"{short}--{tag(letters(name))}"


def slugs(names: Iterable[str]) -> list[str]:
    """An address for each of some different names. No two are equal, whatever their order."""
    pairs = [(name, slug(name)) for name in names]
    uses = Counter(short for _, short in pairs)
    # No slug holds a double hyphen, so a marked one cannot meet an unmarked one.
    return [
        short if uses[short] == 1 or name == short else f"{short}--{tag(name)}"
        for name, short in pairs
    ]


def is_slip(a: str, b: str) -> bool:
    """Whether one slip of the fingers, and not a number, is all that two names differ by."""
    a, b = fold(a), fold(b)
    if a == b or min(len(a), len(b)) < 4 or re.findall(r"\d+", a) != re.findall(r"\d+", b):
        return False
    same = next((n for n in range(len(a)) if a[n] != b[n : n + 1]), len(a))
    a, b = a[same:], b[same:]
    return a[1:] in (b, b[1:]) or b[1:] == a or a[1::-1] + a[2:] == b


def same_surname(a: str, b: str) -> bool:
    """Whether one name's last word is in the other, as in Bob Casey and Casey, Robert P."""
    first, second = (re.findall(r"[^\W\d]{3,}", plain(name)) for name in (a, b))
    return bool({*first[-1:]} & {*second} or {*second[-1:]} & {*first})
