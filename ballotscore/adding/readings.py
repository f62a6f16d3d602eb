"""The ways in which a file's columns of figures could be chances, or shares of the vote."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ballotscore.adding.known import AGREEMENT, Known
from ballotscore.adding.sample import Sample, says, tokens
from ballotscore.election import Floats, Ints
from ballotscore.tabular.numbers import ODDS
from ballotscore.text.names import fold

CHANCE = r"prob|chance|\bwin|price|odds|\bpr?\b(?! \d)|wahrsch|\b(bid|ask|last|close)\b"
SHARE = r"share|vote|margin|anteil|\bpoll"
UNITS = ("fraction", "percent", *ODDS)
_WIDEST = 14
_CATCH_ALL = ("other", "others", "field", "3rd", "third")


@dataclass(frozen=True)
class Last:
    """The rows that would be scored: each race's last, for one forecaster or a crowd."""

    sample: Sample
    race: Ints
    known: Known
    whose: str | None
    used: frozenset[str]

    def numbers(self) -> list[str]:
        return [name for name in self.sample.having("number") if name not in self.used]

    def in_unit(self, name: str, unit: str) -> Floats | None:
        values = self.sample.chances(name, unit)
        if values is None or not ((values > 0) & (values < 1)).any():
            return None  # only noughts and ones are outcomes
        if len(values) > 9 and self.sample.distinct(name) == 1:
            return None
        cells = "".join(self.sample.values(name)[:200])
        if (unit == "fractional_odds" and "/" not in cells) or (unit in ODDS and "%" in cells):
            return None
        short_odds = ((values > 0.01) & (values < 0.02)).mean() > 0.25 and np.nanmin(values) >= 0.01
        if unit == "percent" and short_odds and "%" not in cells and says(name, "odds"):
            return None
        return values


class Reading(NamedTuple):
    columns: tuple[str, ...]
    unit: str
    values: Floats
    """By row and column."""
    whole: float | None
    """What a race's figures add up to, if that is the same in all."""
    holds: str = ""
    """Chances or shares; empty where neither the values nor the headers tell."""
    long: bool = False

    @property
    def scale(self) -> float:
        """Other than 1 where percentages were divided by 100 twice."""
        return self.whole if self.whole and self.whole < 0.5 else 1


def find_readings(last: Last) -> list[Reading]:
    found: list[Reading] = []
    for unit in UNITS:
        columns = {x: own for x in last.numbers() if (own := last.in_unit(x, unit)) is not None}
        if last.whose:
            found += _long(last, columns, unit)
        else:
            found += _wide(last, columns, unit) + list(_lone(last, columns, unit))
    grouped = {name for each in found if each.columns[1:] for name in each.columns}
    found = [each for each in found if each.columns[1:] or each.columns[0] not in grouped]
    # Cells such as 47% fit every unit, and are read under the first.
    firsts = {
        each.columns: each for each in sorted(found, key=lambda each: each.whole is None)[::-1]
    }
    return [each._replace(holds=_holds(last, each)) for each in list(firsts.values())[::-1]]


def whole_of(values: Floats, groups: Ints, unit: str) -> float | None:
    """What the figures of each group add up to, if that is a whole."""
    return _whole(np.bincount(groups, np.nan_to_num(values)).astype(float), unit)


def _whole(sums: Floats, unit: str) -> float | None:
    """A market's prices run over 1, and shares that leave out small parties fall short."""
    if not len(sums := sums[sums > 0]):
        return None
    low, middle, high = np.quantile(sums, [0.1, 0.5, 0.9])
    if unit == "fraction" and low > 0.0097 and high < 0.0103:
        return float(middle)
    slack = 0.3 if unit in ODDS else 0.15
    return float(middle) if low > 0.85 and high < 1 + slack and middle > 0.9 else None


def _long(last: Last, columns: dict[str, Floats], unit: str) -> Iterator[Reading]:
    names = [last.known.like(text) or text for text in last.sample.table.texts(last.whose)]
    for name, values in columns.items():
        whole = whole_of(values, last.race, unit)
        spread = np.nanmax(values) > 0.5 and unit not in ODDS
        if whole or (spread and (last.known.agreement(names, values, last.race) or 0) >= AGREEMENT):
            yield Reading((name,), unit, values[:, None], whole, long=True)


def families(names: list[str]) -> list[list[str]]:
    """Columns whose headers differ only in their start, end or middle, as p_dem and p_rep do."""
    found = defaultdict(list)
    for name in names:
        words = tokens(name)
        for start, end in combinations(range(len(words) + 1), 2):
            if end - start < min(len(words), 4):
                found[tuple(words[:start]), tuple(words[end:])].append(name)
    return [list(each) for each in dict.fromkeys(map(tuple, found.values())) if each[1:]]


def _wide(last: Last, columns: dict[str, Floats], unit: str) -> list[Reading]:
    """The least sets of like or neighbouring columns that make a whole, with any minor ones."""
    filled = {name: np.nan_to_num(values) for name, values in columns.items()}
    found: dict[tuple[str, ...], Reading] = {}
    kin = sorted(families(list(columns)[:300]), key=len)
    for family in [*kin, list(columns)[:300]]:
        for start in range(len(family)):
            sums = np.cumsum([filled[name] for name in family[start : start + _WIDEST]], axis=0)
            size = next((n + 1 for n in range(1, len(sums)) if _whole(sums[n], unit)), 0)
            if not size:
                continue
            names, total = family[start : start + size], sums[size - 1]
            for side in (family[start + size :], family[:start][::-1]):
                for name in side:
                    if not _belongs(last, name, total, filled[name], unit):
                        break
                    names, total = [*names, name], total + filled[name]
            own = tuple(name for name in columns if name in names)
            found.setdefault(
                own,
                Reading(own, unit, np.column_stack([columns[x] for x in own]), _whole(total, unit)),
            )
    for a, b in combinations(list(columns)[:60], 2):
        if np.allclose(filled[a] + filled[b], 1, atol=0.011) and not any(
            {a, b} <= set(x) for x in found
        ):
            found[a, b] = Reading((a, b), unit, np.column_stack([columns[a], columns[b]]), 1)
    best: list[Reading] = []
    for each in sorted(found.values(), key=lambda each: _doubt(last, each, kin)):
        if not any(set(each.columns) & set(other.columns) for other in best):
            best.append(each)
    return best


def _miss(sums: Floats) -> float:
    return float(np.abs(sums[sums > 0] - 1).mean())


def _is_someone(known: Known, name: str) -> bool:
    return bool(known.in_header(name)) or any(fold(word) in _CATCH_ALL for word in tokens(name))


def _belongs(last: Last, name: str, total: Floats, values: Floats, unit: str) -> bool:
    if not _whole(total + values, unit):
        return False
    minor = np.median(values) < 0.03 and _is_someone(last.known, name)
    return bool(minor or _miss(total + values) < _miss(total) - 1e-9)


def _doubt(last: Last, reading: Reading, kin: list[list[str]]) -> tuple[float, bool, int]:
    """Of sets that share a column, the best is nearest to 1, then alike in name, then largest."""
    alike = any(set(reading.columns) <= set(family) for family in kin)
    return round(_miss(np.nansum(reading.values, axis=1)) / 2, 2), not alike, -len(reading.columns)


def _lone(last: Last, columns: dict[str, Floats], unit: str) -> Iterator[Reading]:
    """A column that is one side's chance. Its safe races show that, or else its header must."""
    two_sided = len(set(filter(None, last.known.winners))) <= 2
    for name, values in columns.items():
        if unit in ODDS:
            hinted = says(name, "odds") or (unit != "decimal_odds" and len(last.numbers()) == 1)
        else:
            named = says(name, CHANCE) or (two_sided and last.known.in_header(name))
            high = np.nanmax(values) > (0.5 if len(values) > 9 else 0.02)
            hinted = bool(high and (named or len(last.numbers()) == 1))
        if hinted or last.known.owner(values, last.race):
            yield Reading((name,), unit, values[:, None], None)


def favourites(last: Last, reading: Reading) -> Floats:
    """Each race's highest figure."""
    values = np.nan_to_num(reading.values) / reading.scale
    if not reading.whole and not reading.long:
        values = np.where(np.isnan(reading.values), 0, np.maximum(values, 1 - values))
    top = np.zeros(last.race.max() + 1)
    np.maximum.at(top, last.race, values.max(axis=1))
    given = np.bincount(last.race, ~np.isnan(reading.values).all(axis=1)) > 0
    return np.asarray(top[given] if reading.whole else np.maximum(top, 1 - top)[given])


def _holds(last: Last, reading: Reading) -> str:
    """Safe races have chances near 1, and hardly any has such a share of the vote."""
    top = favourites(last, reading)
    chance, share = (all(says(name, x) for name in reading.columns) for x in (CHANCE, SHARE))
    priced = any("$" in x or "¢" in x for x in last.sample.values(reading.columns[0])[:5])
    if (
        reading.unit in ODDS
        or priced
        or ((top >= 0.9).mean() >= 0.25 and not (share and not chance))
    ):
        return "chances"
    if chance != share:
        return "chances" if chance else "shares"
    return "shares" if len(top) >= 20 and (top >= 0.75).mean() < 0.2 else ""
