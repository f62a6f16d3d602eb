"""The states, their districts and the many ways of writing them."""

import re
from functools import lru_cache

from ballotscore.geography.areas import Area, Geography
from ballotscore.text.names import fold, plain

# Postal code, FIPS code, name.
_STATES = """
AL 1 Alabama, AK 2 Alaska, AZ 4 Arizona, AR 5 Arkansas, CA 6 California, CO 8 Colorado,
CT 9 Connecticut, DE 10 Delaware, DC 11 District of Columbia, FL 12 Florida, GA 13 Georgia,
HI 15 Hawaii, ID 16 Idaho, IL 17 Illinois, IN 18 Indiana, IA 19 Iowa, KS 20 Kansas, KY 21 Kentucky,
LA 22 Louisiana, ME 23 Maine, MD 24 Maryland, MA 25 Massachusetts, MI 26 Michigan, MN 27 Minnesota,
MS 28 Mississippi, MO 29 Missouri, MT 30 Montana, NE 31 Nebraska, NV 32 Nevada,
NH 33 New Hampshire, NJ 34 New Jersey, NM 35 New Mexico, NY 36 New York, NC 37 North Carolina,
ND 38 North Dakota, OH 39 Ohio, OK 40 Oklahoma, OR 41 Oregon, PA 42 Pennsylvania,
RI 44 Rhode Island, SC 45 South Carolina, SD 46 South Dakota, TN 47 Tennessee, TX 48 Texas,
UT 49 Utah, VT 50 Vermont, VA 51 Virginia, WA 53 Washington, WV 54 West Virginia, WI 55 Wisconsin,
WY 56 Wyoming, AS 60 American Samoa, GU 66 Guam, MP 69 Northern Mariana Islands, PR 72 Puerto Rico,
VI 78 Virgin Islands
"""
_ROWS = [entry.split(maxsplit=2) for entry in _STATES.split(",")]
NAMES = {code: name.strip() for code, _, name in _ROWS}
_SPELLINGS = {
    **{plain(text).replace(" ", ""): code for code, *rest in _ROWS for text in (code, *rest)},
    **dict.fromkeys(["washingtondc", "dc", "washingtondistrictofcolumbia"], "DC"),
}
_FILLER = "(?:cd|congressional|district|dist)*"
_DISTRICT = re.compile(rf"{_FILLER}(\d{{1,2}})(?:st|nd|rd|th)?{_FILLER}")
_AT_LARGE = re.compile(rf"{_FILLER}(?:al|atlarge|0|98){_FILLER}")  # 98: the Census's delegates
_ONE_SEAT = {"AK", "DC", "DE", "ND", "SD", "VT", "WY", "AS", "GU", "MP", "PR", "VI"}
_ONCE_ONE_SEAT = {"MT", "NV"}
_OFFICES = {
    "senate": ("s", "sen", "senator"),
    "governor": ("g", "gov", "governors", "gubernatorial"),
    "house": ("h", "houseofrepresentatives"),
    "president": ("p", "pres", "presidential"),
}


_TILES = """
AK .  .  .  .  .  .  .  .  .  ME
.  .  .  .  .  WI .  .  .  VT NH
WA ID MT ND MN IL MI .  NY MA RI
OR NV WY SD IA IN OH PA NJ CT .
CA UT CO NE MO KY WV VA MD DE .
.  AZ NM KS AR TN NC SC DC .  .
.  .  .  OK LA MS AL GA .  .  .
HI .  .  TX .  .  .  .  FL .  .
"""


@lru_cache(maxsize=1 << 14)
def find_area(text: str) -> Area | None:
    text = re.sub(r"'s\b|\.0$|^us-", "", plain(text))
    if geoid := re.fullmatch(r"([1-9]|\d\d)(\d\d)", text):
        text = f"{geoid[1]}-{geoid[2]}"
    words = [word.lstrip("0") or "0" for word in re.findall(r"\d+|[^\W\d_]+", text)]
    for length in range(min(len(words), 4), 0, -1):
        if state := _SPELLINGS.get(_joined(words[:length])):
            return _within(state, words[length:], text)
    return None


def _joined(words: list[str]) -> str:
    """Without spaces, except between numbers: state 1, district 2 is not state 12."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words))


def _within(state: str, words: list[str], text: str) -> Area | None:
    name, rest = NAMES[state], _joined(words)
    at_large = _AT_LARGE.fullmatch(rest)
    # In a state with districts, "at large" means the whole state, as for Maine's electors.
    if rest in ("", "statewide") or (at_large and state not in _ONE_SEAT | _ONCE_ONE_SEAT):
        return Area(state, name, name, state)
    district = _DISTRICT.fullmatch(rest)
    if at_large or district:
        number = int(district[1]) if district and not at_large else 1
        label = "at-large" if at_large or (state in _ONE_SEAT and number == 1) else number
        return Area(f"{state}-{number}", f"{name} {label}", f"{name} {label}", state, district=True)
    # "La Paz" is no part of Louisiana: after a bare code, a label needs its hyphen or bracket.
    if not re.search(r"[-(_]|special|senate|governor|class|runoff|\b(sen|gov|[sg]\d)\b", text):
        return None
    label = re.sub(r"(?<=\b[a-z]) (?=\d)", "", " ".join(words))
    shown = label.upper() if len(label) <= 3 else label
    short = name if re.fullmatch(r"[A-Z]\d", shown) else f"{name} {shown}"
    office = office_key(re.sub(r"(?<=^[sg])\d$", "", label))
    code = f"{state}-{label.upper().replace(' ', '-')}"
    return Area(code, f"{name} {shown}", short, state, office if office in _OFFICES else None)


def office_key(text: str) -> str:
    key = re.sub(r"^(us|unitedstates)(?=...)", "", re.sub(r"[\W_]", "", fold(text)))
    return next((name for name, others in _OFFICES.items() if key in (name, *others)), fold(text))


US_STATES = Geography(
    "us-states",
    find_area,
    office_key,
    tuple(_OFFICES),
    _TILES,
    "d|dem|democrat(s|ic)?",
    "r|rep|gop|republicans?",
)
