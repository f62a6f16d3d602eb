"""A made-up language in Greek letters, in which any English that is left stands out."""

import json
import re
import string

from ballotscore.text.words import SLOT, english
from tests.pages.synthetic import deep, mixed
from tests.support import write

_GREEK = str.maketrans(string.ascii_letters, "αβψδεφγηιξκλμνοπϙρστθωςχυζ" * 2)
# The synthetic election's own names, and the names of files, formats and software.
_NOT_OURS = re.compile(
    r"Synthetic wards|Steady|Keen|Rash|Synthetic mixture|Ward|Ash|Birch|Cedar"
    r"|Council seats|Council|Board|Hill|Vale|(Chance|Pick|Share|Total) \d"
    r"|CSV|JSON|Parquet|PNG|SVG|Vega|UTC|SHA"
    r"|[\w./-]+\.(csv|json|txt)|\b[0-9a-f]{8,}"
)


def _translated(phrase):
    def slot(found):
        plural = "|" in (found[2] or "")
        return f"{{{found[1]}:{found[2].translate(_GREEK)}}}" if plural else found[0]

    return re.sub(
        rf"{SLOT.pattern}|[A-Za-z]+",
        lambda found: slot(found) if found[1] else found[0].translate(_GREEK),
        phrase,
    )


def translated(root):
    deep(root)
    mixed(root, 1, empty_result="unknown")
    words = {key: _translated(text) for key, text in english().phrases.items()}
    words |= {"language": "el", "format.decimal": ",", "format.thousands": "."}
    return write(root, {"templates/words.yml": json.dumps(words, ensure_ascii=False)})


def english_in(text):
    return set(re.findall(r"[A-Za-z]{2,}", _NOT_OURS.sub(" ", text)))
