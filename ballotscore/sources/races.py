"""Which race a row is about. Spellings match exactly, after folding; near misses are suggested."""

from collections import defaultdict
from collections.abc import Container, Sequence

import numpy as np

from ballotscore.config.load import Config, Entry
from ballotscore.config.models import Forecasts, Lookup, Results
from ballotscore.election import Ints, Race, Region
from ballotscore.errors import Problems, listed, quoted, refuse
from ballotscore.files import RACE
from ballotscore.geography import Area, geography_named
from ballotscore.sources.ids import parse_id
from ballotscore.sources.near_misses import near_miss
from ballotscore.tabular.reader import Account, TableReader
from ballotscore.tabular.table import Coded, Codes, Table, combine, first_of_each
from ballotscore.text.names import fold, letters

IGNORED = -1
UNKNOWN = -2


class Spelling:
    """How the config lets a race's name vary: by geography and by alias."""

    def __init__(self, config: Config) -> None:
        spec = config.spec
        self.geography = geography_named(spec.geography, config.place("geography"))
        self.aliases = {
            fold(other): name for name, others in spec.aliases.items() for other in others
        }
        self.looked_up: dict[str, set[tuple[str, str]]] = {}
        """By an alias from a `lookup` file, each race and office that it stands for."""
        self._regions = {
            letters(each): name for name, also in spec.regions.items() for each in (name, *also)
        }
        self._ignored: dict[str, dict[str, list[str]]] = {}
        self._ignore_races = spec.ignore_races
        self._met: set[str] = set()

    def canonical(self, text: str) -> str:
        return self.aliases.get(fold(text), text)

    def area(self, text: str) -> Area | None:
        return self.geography.find(self.canonical(text)) if self.geography else None

    def region(self, text: str) -> Region:
        text = self._regions.setdefault(letters(text), text)
        area = self.geography.find(text) if self.geography else None
        return (
            Region(area.code, area.name)
            if area and area.code == area.region
            else Region(text, text)
        )

    def key(self, text: str) -> str:
        area = self.area(text)
        return fold(area.code if area else self.canonical(text))

    def office(self, text: str) -> str:
        return self.geography.office(text) if self.geography else fold(text)

    def without_office(self, text: str, office: str) -> str | None:
        """The race in "Arizona Senate" or "Arizona (Senate)", if that is its office."""
        words = text.replace("(", " ").replace(")", " ").split()
        size = len(office.split())
        if (
            size
            and len(words) > size
            and self.office(" ".join(words[-size:])) == self.office(office)
        ):
            return " ".join(words[:-size])
        return None

    def is_ignored(self, text: str, office: str) -> bool:
        if office not in self._ignored:
            self._ignored[office] = defaultdict(list)
            for name in self._ignore_races:
                for race in filter(None, (name, self.without_office(name, office))):
                    self._ignored[office][self.key(race)].append(name)
        names = self._ignored[office].get(self.key(text), [])
        self._met.update(names)
        return bool(names)

    def ignored_in_vain(self) -> list[str]:
        """The entries of `ignore_races` that nothing has matched so far."""
        return [name for name in self._ignore_races if name not in self._met]


def race_columns(spec: Results | Forecasts | Lookup) -> list[str | None]:
    named = [] if spec.race or RACE in (spec.file or "") else spec.columns.race or []
    return [*named, spec.columns.office]


def race_labels(
    table: Table, spec: Results | Forecasts | Lookup
) -> tuple[list[tuple[str, str]], Codes]:
    """The distinct pairs of race and office as written, and each row's index among them."""
    *names, office = race_columns(spec)
    parts = [table.coded(name) for name in names if name]
    parts = parts or [
        Coded([spec.race or origin.race or "" for origin in table.origins], table.file)
    ]
    size = len(parts)
    combinations, codes = combine([*parts, table.coded(office)] if office else parts)
    meanings, labels = {fold(text): meant for text, meant in spec.read_as.items()}, []
    for each in combinations:
        text, implied, _ = parse_id("-".join(filter(None, each[:size])), spec.race_format)
        own = (each[size] if office else "") or implied or spec.office or ""
        labels.append((meanings.get(fold(text), text), own))
    return labels, codes


def nameless_row(spec: Results | Forecasts) -> tuple[str, str]:
    columns = ", ".join(spec.columns.race or ["COLUMN"])
    return "this row names no race.", (
        f"If its cell was merged with the one above, add `fill_down: [{columns}]`. Otherwise fill "
        "it in, or leave the row out with `where`."
    )


def read_lookup(
    reader: TableReader, entry: Entry[Lookup], races: "Races", problems: Problems
) -> Account:
    spec, account = entry.spec, Account("Lookup", "lookup")
    keys = race_columns(spec)
    table = reader.rows(entry, [*keys, spec.columns.alias], account, problems, keys=keys)
    labels, codes = race_labels(table, spec)
    found = [races.find(*label) for label in labels]
    if not any(found):
        message = f"no row of {spec.file} is about a race in the results."
        remedy = "`columns.race` holds the results' names, and `alias` the others: swap them?"
        raise refuse(entry.place("columns"), message, remedy)
    account.races = len({race for each in found for race in each})
    account.leave_out("other_races", sum(not found[code] for code in codes.tolist()))
    for alias, code in zip(table.texts(spec.columns.alias), codes.tolist(), strict=True):
        if alias and labels[code][0]:
            races.spelling.looked_up.setdefault(fold(alias), set()).add(labels[code])
    return account


class Races:
    """The races that the results list, to be found by any of their spellings."""

    def __init__(self, spelling: Spelling, races: list[Race], written: Sequence[str]) -> None:
        self.spelling = spelling
        self.all = races
        self.written = list(written)
        """Each race as the results spell it."""
        self.offices = list(dict.fromkeys(race.office for race in races if race.office))
        self._by_key: dict[str, list[int]] = defaultdict(list)
        by_name: dict[str, list[int]] = defaultdict(list)
        for index, (race, text) in enumerate(zip(races, written, strict=True)):
            self._by_key[spelling.key(text)].append(index)
            by_name[fold(race.name)].append(index)
        self._by_name = dict(by_name)
        self._statewide: dict[str, dict[int, Area]] = defaultdict(dict)
        for index, area in enumerate(map(spelling.area, written)):
            if area and not area.district:
                self._statewide[area.region][index] = area

    def find(self, text: str, office: str = "") -> list[int]:
        found = self._find(text, office)
        for race, own in self.spelling.looked_up.get(fold(text), ()):
            if not (own and office) or self.spelling.office(own) == self.spelling.office(office):
                found = sorted({*found, *self._find(race, own or office)})
        return found

    def _find(self, text: str, office: str) -> list[int]:
        found = self._spelled(text)
        for each in () if found else self.offices:
            if name := self.spelling.without_office(self.spelling.canonical(text), each):
                found = self._in_office(self._spelled(name), each)
                break
        found = self._in_office(found, office) if office and self.offices else found
        return found or self._by_region(text, office)

    def _by_region(self, text: str, office: str) -> list[int]:
        """Wisconsin is WI-S3, and the reverse, unless it has other races for that office."""
        area = self.spelling.area(text)
        if not area or not (area.office or area.code == area.region):
            return []
        own = self._statewide.get(area.region, {})
        key, found = self.spelling.office, []
        for index, other in own.items():
            offices = {area.office, key(office), other.office, key(self.all[index].office or "")}
            found += [index] * (len(offices - {None, ""}) < 2)
        lone = own[found[0]] if len(found) == 1 else None
        if lone and not lone.office and lone.code != lone.region:
            return []  # such as a special election
        classes = {each.code for each in (area, lone) if each and each.code[-1].isdigit()}
        return [] if len(classes) > 1 else found

    def _spelled(self, text: str) -> list[int]:
        by_name = self._by_name.get(fold(self.spelling.canonical(text)), [])
        return self._by_key.get(self.spelling.key(text)) or by_name

    def _in_office(self, races: list[int], office: str) -> list[int]:
        offices = {index: self.all[index].office or "" for index in races}
        exact = [index for index, own in offices.items() if fold(own) == fold(office)]
        key = self.spelling.office
        return exact or [index for index, own in offices.items() if key(own) == key(office)]

    def named(self, text: str, place: str) -> list[int]:
        """The races that a name in the config stands for."""
        if not (found := self.find(text)) and not self.spelling.is_ignored(text, ""):
            message = f"the race {quoted(text)} is not in the results."
            raise refuse(place, message, f"{self.hint(text)}Correct it, or remove it.")
        return found

    def hint(self, text: str, taken: Container[int] = ()) -> str:
        """A race that the source already has, among `taken`, is not the one that was meant."""
        meant = self.resembling(text, taken)
        return f"Did you mean {quoted(meant)}? " if meant else ""

    def resembling(self, text: str, taken: Container[int] = ()) -> str | None:
        area = self.spelling.area(text)
        names = {
            name: index in taken
            for index, race in enumerate(self.all)
            if not area or (race.region and race.region.code == area.region)
            for name in (race.name, self.written[index])
        }
        return near_miss(text, names)

    def match(self, table: Table, spec: Forecasts, problems: Problems) -> Ints:
        """Each row's race, or IGNORED, or UNKNOWN once it has been reported."""
        labels, codes = race_labels(table, spec)
        dropped = set(map(self.spelling.key, spec.ignore_races))
        matches = [
            IGNORED if dropped and self.spelling.key(label[0]) in dropped else self._match(*label)
            for label in labels
        ]
        self._keep_apart(table, labels, matches)
        offices = {
            self.spelling.office(o): o
            for (_, o), at in zip(labels, matches, strict=True)
            if at >= 0
        }
        if len(offices) > 1 and not self.offices:
            raise refuse(
                table.origins[0].path,
                f"the forecasts are for the offices {listed(offices.values())}, "
                "but the results name no office.",
                "Keep one of them with `where`, or give the results `office` or `columns.office`.",
            )
        indices = np.array(matches, dtype=np.int64)[codes]
        if (indices == UNKNOWN).any():
            unknown = first_of_each(codes, indices == UNKNOWN)
            taken = set(matches)
            table.complain(
                unknown, lambda row: self._explain(spec, taken, *labels[codes[row]]), problems
            )
        return indices

    def _keep_apart(self, table: Table, labels: list[tuple[str, str]], matches: list[int]) -> None:
        """MN-S1 and MN-S2 are two races, though each alone could be the results' Minnesota."""
        first: dict[int, Area] = {}
        for (text, _), race in zip(labels, matches, strict=True):
            area = self.spelling.area(text) if race >= 0 else None
            if area:
                other = first.setdefault(race, area)
                if other.code != area.code and (area.office or other.office):
                    raise refuse(
                        table.origins[0].path,
                        f"{quoted(other.code)} and {quoted(area.code)} would both be the results' "
                        f"{quoted(self.all[race].id)}.",
                        "Give the results both races, or list the other under `ignore_races`. If "
                        "they are one race, list one under `aliases`.",
                    )

    def _match(self, text: str, office: str) -> int:
        if self.spelling.is_ignored(text, office):
            return IGNORED
        if len(found := self.find(text, office)) == 1:
            return found[0]
        meant = () if found else self.spelling.looked_up.get(fold(text), ())
        ignored = [self.spelling.is_ignored(race, own or office) for race, own in meant]
        if not found and (area := self.spelling.area(text)) and area.office:
            ignored.append(self.spelling.is_ignored(area.region, office))
        return IGNORED if any(ignored) else UNKNOWN

    def _explain(self, spec: Forecasts, taken: set[int], text: str, office: str) -> tuple[str, str]:
        if not text:
            return nameless_row(spec)
        if len(found := self.find(text, office)) > 1:
            return (
                f"{quoted(text)} could be {listed(self.all[index].id for index in found)}.",
                "Say which office the source is about, with `office` or `columns.office`."
                if len({self.all[index].office for index in found}) > 1
                else "`lookup` gives it two meanings. Keep one of its rows with `where`."
                if fold(text) in self.spelling.looked_up
                else "Say which with `read_as`.",
            )
        if not self.find(text) and (meant := self.spelling.looked_up.get(fold(text))):
            return (
                f"{quoted(text)} is looked up as {quoted(min(meant)[0])}, which is not in the "
                "results.",
                "List that under `aliases` or `ignore_races`.",
            )
        if self.find(text):
            return (
                f"the results have no {quoted(office)} race in {quoted(text)}.",
                f"Their offices are {listed(self.offices)}. Set `office`, or use `where`.",
            )
        return (
            f"the race {quoted(text)} is not in the results.",
            f"{self.hint(text, taken)}Correct it, or list it under `aliases` or `ignore_races`. "
            "If it is undecided, give it a row in the results with an empty winner.",
        )
