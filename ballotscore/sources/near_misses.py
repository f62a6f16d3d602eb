"""Which race an unknown name may have meant. It is only ever suggested."""

import re

from ballotscore.errors import nearest
from ballotscore.text.names import plain


def near_miss(text: str, names: dict[str, bool]) -> str | None:
    """The same words in another order, or all but the same spelling.

    `names` says of each whether the source already has it, which makes it less likely.
    """
    words = words_of(text)
    others = {name: own for name in names if _numbers(own := words_of(name)) == _numbers(words)}
    same = (name for name, own in others.items() if own == words)
    alike = [name for name, own in others.items() if not _differ_in_a_word(words, own)]
    free = [name for name in alike if not names[name]]
    return next(same, None) or nearest(text, free, 0.7) or nearest(text, alike, 0.8)


def words_of(name: str) -> list[str]:
    found = re.findall(r"\d+|[^\W\d_]+", plain(name).replace("&", " and "))
    return sorted(word.lstrip("0") or "0" for word in found)


def _numbers(words: list[str]) -> list[str]:
    return [word for word in words if word.isdigit()]


def _differ_in_a_word(a: list[str], b: list[str]) -> bool:
    """A word of its own, as East is beside West, makes another place and no slip."""
    ours, theirs = set(a) - set(b), set(b) - set(a)
    return len(ours) == len(theirs) == 1 and not nearest(min(ours), theirs, 0.65)
