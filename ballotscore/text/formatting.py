"""Numbers for people, on the site and in the terminal."""

import math
from functools import lru_cache

NOTHING = "–"


@lru_cache(maxsize=1 << 16)
def number(value: float | None, digits: int = 2, *, sign: bool = False) -> str:
    """With a true minus sign, and without one on a value that rounds to zero."""
    if value is None or value != value:
        return NOTHING
    if math.isinf(value):
        return "−∞" if value < 0 else "+∞"
    text = f"{abs(value):,.{digits}f}"
    if not text.strip("0.,"):
        return text
    return f"−{text}" if value < 0 else f"+{text}" if sign else text


def brief(value: float | None, digits: int = 2) -> str:
    """A count or total without needless decimals."""
    return number(value, digits).rstrip("0").removesuffix(".")


@lru_cache(maxsize=1 << 16)
def percent(p: float | None) -> str:
    """As many decimals as keep 0.9996 from reading 100%, and 0.0004 from reading 0%."""
    if p is None or p != p:
        return NOTHING
    if p <= 0 or p >= 1:
        return f"{p:.0%}"
    edge = min(p, 1 - p)
    if edge < 0.00001:
        return "<0.001%" if p < 0.5 else ">99.999%"
    return f"{p:.{1 if edge >= 0.001 else 2 if edge >= 0.0001 else 3}%}"


def count(n: int, noun: str, plural: str | None = None) -> str:
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"
