"""Users' text stays text. One escape serves Markdown, HTML, attributes, SVG and front matter."""

import re
from functools import lru_cache

from markupsafe import Markup
from pydantic_core import to_json

# Character references mean the same in all of those, so every active character becomes one: the
# ones that always are, the ones that open a block, and the ones that common extensions give a use.
_ACTIVE = re.compile(
    r"""[&<>"'*_\[\]|{}`\\#~^$@]|^[-+:!=?](?=\s|[-+:!=?]|$)|(?<=\d)[.)](?=\s)|[:=+](?=[^\s\d])"""
)
_BLANK = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ufffe\uffff]+")


@lru_cache(maxsize=1 << 16)
def _escape(text: str) -> Markup:
    return Markup(_ACTIVE.sub(lambda found: f"&#{ord(found[0])};", _BLANK.sub(" ", text)))


def escape(value: object) -> Markup:
    """Applied to everything that a template prints."""
    return value if isinstance(value, Markup) else _escape("" if value is None else str(value))


def attribute(value: object) -> Markup:
    """JSON for an attribute in single quotes."""
    text = to_json(value, inf_nan_mode="null").decode()
    for character in "&'<>":
        text = text.replace(character, f"&#{ord(character)};")
    return Markup(text)


def block(html: str) -> Markup:
    """HTML without blank lines or indentation, so that Markdown takes it as one raw block."""
    return Markup("\n".join(filter(None, map(str.strip, str(html).split("\n")))))
