"""The races of each subset, and its rule."""

from dataclasses import replace

import numpy as np

from ballotscore.config.load import Config
from ballotscore.config.models import Condition, Contested
from ballotscore.config.models import Subset as Rule
from ballotscore.election import ALL, SHARED, Bools, Election, RankBy, Subset
from ballotscore.errors import Problems, listed, nearest, quoted, refuse, suggest
from ballotscore.overlap import shared_races
from ballotscore.sources.results.listings import Returns
from ballotscore.tabular.conditions import describe, passing
from ballotscore.text.names import fold
from ballotscore.text.phrase import Phrase

_SLACK = 1e-12  # 1 − 0.9 is a hair under 0.1


def with_subsets(config: Config, election: Election, returns: Returns) -> Election:
    """With all that decides who is ranked, and on which races."""
    election = replace(election, rank_by=_rank_by(config, election))
    subsets = _with_shared(election, _choose(config, election, returns))
    headline = config.spec.headline
    if headline:
        names = [subset.name for subset in subsets]
        headline = _find(headline, names, "subset", place := config.place("headline"))
        if (chosen := subsets[names.index(headline)]).from_results or not chosen.races.any():
            fault = "was chosen from the results" if chosen.from_results else "has no race"
            remedy = "Choose another. List a column known beforehand in `results.known_before`."
            raise refuse(
                place, f"{quoted(headline)} {fault}, so no finding can rest on it.", remedy
            )
    return replace(election, subsets=subsets, headline=headline)


def _rank_by(config: Config, election: Election) -> RankBy:
    chances = int(election.contenders.sum())
    picks = sum(each.ranked and bool(each.picks) for each in election.forecasters)
    if config.spec.rank_by in ("log", "brier") and picks and not election.covered.any():
        message = f"nobody gives chances, so nobody has a {config.spec.rank_by} score."
        raise refuse(config.place("rank_by"), message, "Remove `rank_by`, or set it to `called`.")
    by_calls = (chances < 2 <= picks) or (not chances and picks)
    return config.spec.rank_by or ("called" if by_calls else "log")


def _with_shared(election: Election, subsets: list[Subset]) -> list[Subset]:
    """After each subset, the races that its nearly complete forecasters share."""
    found: dict[str, Subset] = {}
    taken = {fold(subset.name) for subset in subsets}
    everyone = next((subset for subset in subsets if subset.name == SHARED), None)
    for subset in subsets:
        found.setdefault(subset.name, subset)
        name = f"{subset.name} (shared)"
        races = shared_races(election, election.entered, subset.races)
        if races is None or fold(name) in taken:
            continue
        if everyone and subset.name == ALL and (races == everyone.races)[election.decided].all():
            found[SHARED] = replace(everyone, part_of=ALL)
        else:
            rule = Phrase("rule.nearly")
            found[name] = Subset(name, rule, races, subset.from_results, subset.name)
    return list(found.values())


def _choose(config: Config, election: Election, returns: Returns) -> list[Subset]:
    everything = np.ones(len(election.races), dtype=bool)
    subsets = [Subset(ALL, Phrase("rule.all"), everything)]
    covered = election.entered[election.among(election.entered)]
    shared = Subset(SHARED, Phrase("rule.shared"), np.asarray(covered.all(axis=0)))
    among_decided = shared.races[election.decided]
    if among_decided.any() and not among_decided.all():
        subsets.append(shared)
    own = set(map(fold, config.spec.subsets))
    offices = returns.races.offices
    for office in offices if len(offices) > 1 else ():
        if fold(office) not in own:
            races = np.array([race.office == office for race in election.races])
            subsets.append(Subset(office, Phrase("rule.office", {"office": office}), races))
    chooser = _Chooser(config, election, returns, [*subsets, shared])
    for name in config.spec.subsets:
        with chooser.problems.gather():
            subsets.append(chooser.subset(name, ()))
    chooser.problems.raise_any()
    return subsets


class _Chooser:
    def __init__(
        self, config: Config, election: Election, returns: Returns, given: list[Subset]
    ) -> None:
        self.config, self.election, self.returns = config, election, returns
        self.made = {subset.name: subset for subset in given}
        self.problems = Problems()

    def subset(self, name: str, path: tuple[str, ...]) -> Subset:
        place = self.config.place("subsets", name)
        rule = self.config.spec.subsets.get(name)
        if rule is not None and fold(name) in (fold(ALL), fold(SHARED)):
            raise refuse(place, f"the subset {quoted(name)} is built in.", "Choose another name.")
        if name in path:
            message = f"{listed(path[path.index(name) :])} cannot be defined through itself."
            raise refuse(place, message, "Break the circle of `except`.")
        if len(path) > 50:
            message = "the chain of `except` is longer than the limit of 50."
            raise refuse(place, message, "List this subset below those that it refers to.")
        if rule is not None and name not in self.made:
            self.made[name] = self._apply(name, rule, (*path, name))
        return self.made[name]

    def _apply(self, name: str, rule: Rule, path: tuple[str, ...]) -> Subset:
        election = self.election
        tests: list[tuple[Bools, Phrase, bool]] = []

        def place(*key: str | int) -> str:
            return self.config.place("subsets", name, *key)

        if rule.races is not None:
            races = np.zeros(len(election.races), dtype=bool)
            for number, race in enumerate(rule.races):
                with self.problems.gather():
                    races[self.returns.races.named(race, place("races", number))] = True
            tests.append((races, Phrase("rule.list"), False))
        if rule.contested:
            tests.append((*self._contested(rule.contested, place("contested")), False))
        for text in rule.covered_by or ():
            who = _find(text, election.names, "forecaster", place("covered_by"))
            origins = election.forecasters[election.index[who]].origins
            tests.append((np.array(origins) != "", Phrase("rule.covered", {"name": who}), False))
        for column, condition in (rule.where or {}).items():
            tests.append(self._where(column, condition, place("where", column)))
        for text in rule.except_ or ():
            names = [*self.config.spec.subsets, *self.made]
            other = self.subset(_find(text, names, "subset", place("except")), path)
            words = Phrase("rule.except", {"subset": other.name})
            tests.append((~other.races, words, other.from_results))
        if not tests:
            remedy = "Give it `races`, `contested`, `covered_by`, `where` or `except`."
            raise refuse(place(), f"the subset {quoted(name)} has no rule.", remedy)
        masks, phrases, hindsight = zip(*tests, strict=True)
        words = Phrase("rule.own", {"tests": list(phrases)})
        return Subset(name, words, np.all(masks, axis=0), any(hindsight))

    def _contested(self, rule: Contested, place: str) -> tuple[Bools, Phrase]:
        low, high = rule.between
        if low > high:
            raise refuse(place, f"the bounds {low:g} and {high:g} are reversed.", "Swap them.")
        election = self.election
        p = (election.p if election.ungrouped is None else election.ungrouped)[election.contenders]
        within = (p >= low - _SLACK) & (p <= high + _SLACK) & (election.on_ballot | (p > 0))
        values = {"forecasters": rule.at_least, "low": 100 * low, "high": 100 * high}
        words = Phrase("rule.contested", dict(values))
        return within.any(axis=2).sum(axis=0) >= rule.at_least, words

    def _where(self, column: str, condition: Condition, place: str) -> tuple[Bools, Phrase, bool]:
        """A race is tested on its winner's row. Sources without the column do not pass."""
        races = np.zeros(len(self.election.races), dtype=bool)
        values: list[str] = []
        hindsight = False
        listings = self.returns.listings
        for number, entry in enumerate(self.config.results()):
            table, spec = self.returns.tables[number], entry.spec
            name = next((name for name in table.columns if fold(name) == fold(column)), None)
            own = [index for index, each in enumerate(listings) if each.source == number]
            if name is None or not own:
                continue
            passed = passing(table, None, name, condition, spec.decimal, self.problems)
            races[own] = passed[[listings[index].row for index in own]]
            values += table.coded(name).values
            known = [*(spec.columns.race or ()), spec.columns.office, spec.columns.weight]
            hindsight |= fold(column) not in {fold(c) for c in [*known, *spec.known_before] if c}
            # Where a race's rows differ, who won decides the test, however early it was known.
            hindsight |= any(len(set(passed[listings[index].rows])) > 1 for index in own)
        if not values:
            columns = [name for table in self.returns.tables for name in table.columns]
            _find(column, columns, "column in the results called", place)
        present = set(map(fold, values))
        absent = [value for value in condition.is_ or () if fold(value) not in present]
        for value in absent:
            if absent == condition.is_ or nearest(value, values, 0.8):
                _find(value, values, f"race whose {column} is", place)
        return races, Phrase("rule.where", {"tests": describe({column: condition})}), hindsight


def _find(text: str, names: list[str], kind: str, place: str) -> str:
    found = text if text in names else next((n for n in names if fold(n) == fold(text)), None)
    if found is None:
        remedy = f"{suggest(text, names)}Choose from {listed(dict.fromkeys(names))}."
        raise refuse(place, f"there is no {kind} {quoted(text)}.", remedy)
    return found
