"""The columns that divide a race's rows: by year, office, candidate or model."""

from collections import Counter
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from ballotscore.adding.choices import Block, Choices, in_pairs
from ballotscore.adding.known import Known
from ballotscore.adding.race_finder import Match
from ballotscore.adding.readings import CHANCE, SHARE, UNITS, whole_of
from ballotscore.adding.sample import Sample, says, tokens
from ballotscore.election import Ints
from ballotscore.errors import listed, quoted, refuse
from ballotscore.text.names import fold, letters

RATING = r"\b(safe|solid|likely|leans?|tilts?|toss|favou?red)"
_ENTRANT = r"user|entrant|player|participant|forecaster"
_MARGIN = 0.15


def keep_year(sample: Sample, choices: Choices) -> Sample:
    for name in sample.having("number"):
        years = [fold(value) for value in sample.values(name)[:200]]
        if not sample.year or not all(
            x.isdigit() and 1788 < int(x) < sample.year + 20 for x in years
        ):
            continue
        if str(sample.year) in years and years[1:]:
            choices.say(f"Year: only the rows whose {quoted(name)} is {sample.year}.")
            return sample.where(name, str(sample.year))
        if (
            str(sample.year) not in years
            and says(name, "^(year|cycle)$")
            and name not in sample.keys.get("where", ())
        ):
            message = f"{quoted(name)} holds {listed(years)}, and the election is in {sample.year}."
            raise refuse(
                choices.place, message, f"If that is meant, add --where {name}={years[-1]}."
            )
    return sample


def _parts(match: Match, name: str) -> dict[str, Match]:
    values = {fold(value): value for value in match.sample.table.coded(name).values}
    return {x: Match(match.sample.where(name, x), match.known) for x in values.values()}


def _clear_best(fits: dict[str, float]) -> list[str]:
    return [name for name, fit in fits.items() if fit > max(fits.values()) - _MARGIN]


def _fit(match: Match, office: str) -> float:
    own = {n for n, race in enumerate(match.known.races.all) if race.office == office}
    return len(match.covered & own) / (len(own) + sum(not own & set(each) for each in match.found))


def find_office(match: Match, choices: Choices) -> Match:
    """So that no row could be two of the results' races."""
    sample, known, races = match.sample, match.known, match.known.races
    names = [
        x
        for x in sample.having("text", "yes or no", "number")
        if sample.distinct(x) <= 8 and x not in match.columns
    ]
    key, offices = races.spelling.office, set(map(races.spelling.office, races.offices))
    for name in names:
        keys = {value: key(value) for value in sample.values(name)}
        if own := [value for value in keys if keys[value] in offices]:
            choices.say(f"Office: {quoted(name)} holds the results' offices.")
            kept = sample.where(name, *own) if len(own) < len(keys) else sample
            return Match(kept.add(columns={"office": name}), known)
        geography = races.spelling.geography
        if (
            len(keys) > 1
            and geography
            and not offices
            and set(keys.values()) <= set(geography.offices)
        ):
            return _one_part(match, name, choices)
    if all(len(found) < 2 for found in match.found) or len(offices) < 2:
        return match
    fits = {office: _fit(match, office) for office in races.offices}
    for name in (name for name in names if sample.count(match.codes, name) > len(match.labels)):
        parts = _parts(match, name)
        best = {x: _clear_best({o: _fit(part, o) for o in fits}) for x, part in parts.items()}
        if len({own[0] for own in best.values() if not own[1:]}) == len(parts):
            meanings = {value: own[0] for value, own in best.items()}
            choices.say(f"Office: by their races, {quoted(name)} says it: {in_pairs(meanings)}.")
            return Match(sample.respelled(name, meanings).add(columns={"office": name}), known)
    words = set(
        map(key, tokens(sample.table.origins[0].public + " " + sample.keys.get("sheet", "")))
    )
    likely = [office for office in fits if key(office) in words] or _clear_best(fits)
    office = choices.choose("set office=", "Which office is the file about?", likely)
    choices.say(f"Office: {office}, whose races it fits.")
    return Match(sample.add(office=office), known)


def _one_part(match: Match, name: str, choices: Choices) -> Match:
    parts = _parts(match, name)
    title = set(map(match.known.races.spelling.office, tokens(match.known.config.spec.title)))
    named = [x for x in parts if len(x) > 0 and match.known.races.spelling.office(x) in title]
    best = named or _clear_best({value: part.fit for value, part in parts.items()})
    value = choices.choose(
        f"where {name}=", f"Which rows of {quoted(name)} are this election's?", best
    )
    choices.say(
        f"Rows: only those whose {quoted(name)} is {quoted(value)}, which fit this election."
    )
    return parts[value]


class Layout(NamedTuple):
    whose: list[str]
    """The columns that name a row's candidate: the main one, then any for the person."""
    model: str | None = None
    """The column that tells forecasters apart."""

    @property
    def keys(self) -> Block:
        roles = ["party", "candidate"][-len(self.whose) :] if self.whose else []
        return dict(zip(roles, self.whose, strict=True)) | (
            {"forecaster": self.model} if self.model else {}
        )


def first_layout(match: Match) -> Layout:
    """Where some rows have no party, as "Others" may not, the person names them."""
    sample = match.sample
    if not (whose := find_whose(match, sample.times)):
        return Layout([])
    people = (x for x in sample.having("text") if x not in match.columns and _fills(match, x))
    person = [] if _fills(match, whose) else [x for x in people if _are_people(match, x)]
    return Layout([whose, *person[:1]])


def find_whose(match: Match, times: Ints) -> str | None:
    """The column that names each row's candidate, if a race has a row for each."""
    sample, base = match.sample, match.sample.count(match.race, times)
    names = [
        x
        for x in sample.having("text")
        if x not in match.columns and sample.count(match.race, times, x) > 1.3 * base
    ]
    # Where each of several models names a favourite, that is no row for each candidate.
    unique = [x for x in names if sample.count(match.race, times, x) == len(sample)]
    if any(
        not _are_people(match, x) and not any(map(match.known.like, sample.values(x)[:50]))
        for x in unique
    ):
        names = unique
    naming = {}
    for name in names:
        first = np.unique(sample.groups(match.race, name), return_index=True)[1]
        texts = sample.table.take(first).texts(name)
        filled = float(
            (np.array(sample.table.coded(name).values) != "")[sample.table.coded(name).codes].mean()
        )
        rated = sum(says(text, RATING) for text in texts) > len(texts) / 2
        naming[name] = round(match.known.naming(texts, match.race[first]) * filled, 1) * (not rated)
    if names and max(naming.values()) >= 0.3:
        return max(
            names,
            key=lambda x: (
                naming[x],
                sum(bool(match.known.exact(v)) for v in sample.values(x)) / sample.distinct(x)
                > 0.5,
                -sample.distinct(x),
            ),
        )
    figures = product(sample.having("number") * bool(names), UNITS)
    readings = [(own, unit) for x, unit in figures if (own := sample.chances(x, unit)) is not None]
    for model in [None, *(x for x in names if sample.distinct(x) <= 12)]:
        forecast = sample.groups(match.race, times, *filter(None, [model]))
        others = [x for x in names if sample.count(forecast, x) > sample.count(forecast)]
        if others and any(whole_of(values, forecast, unit) for values, unit in readings):
            return max(others, key=lambda x: (sample.count(forecast, x), -sample.distinct(x)))
    return None


def next_split(
    match: Match, times: Ints, layout: Layout, name_given: str, choices: Choices
) -> tuple[Match, Layout] | None:
    """One more step towards a single row for each race, time, candidate and forecaster."""
    sample = match.sample
    entrant = sample.groups(match.race, *layout.whose, *filter(None, [layout.model]))
    rows = sample.groups(entrant, times)
    used = {
        *match.columns,
        *layout.whose,
        layout.model,
        sample.keys.get("columns", {}).get("office"),
    }
    names = [
        x
        for x in sample.having("text", "yes or no", "number")
        if x not in used and sample.is_label(x) and sample.distinct(x) > 1
    ]
    gains = {x: sample.count(rows, x) - sample.count(rows) for x in names}
    gains = {
        x: gain
        for x, gain in gains.items()
        if gain and (sample.kind(x) != "number" or sample.distinct(x) <= 12 or says(x, _ENTRANT))
    }
    if not gains:
        hidden = [x for x in names if not layout.model and _hides_models(match, entrant, times, x)]
        return _models(match, layout, hidden[0], name_given, choices) if hidden else None
    people = [x for x in gains if layout.whose and not layout.whose[1:] and _are_people(match, x)]
    crossed = [x for x in gains if sample.count(entrant, x) >= 1.5 * sample.count(entrant)]
    crossed = [
        x for x in crossed if x not in people and sample.kind(x) != "yes or no" and _fills(match, x)
    ]
    if people and not crossed:
        return match, layout._replace(whose=[*layout.whose, max(people, key=gains.__getitem__)])
    name = max(
        crossed or gains, key=lambda x: (gains[x], sample.kind(x) == "text", -sample.distinct(x))
    )
    if crossed and not layout.model:
        return _models(match, layout, name, name_given, choices)
    return _one_part(match, name, choices), layout


def _are_people(match: Match, name: str) -> bool:
    """Most stand in one race only, or else some are known candidates."""
    sample, values = match.sample, match.sample.values(name)
    local = sample.count(match.race, name) < 2 * sample.distinct(name) and len(match.covered) > 3
    return sample.kind(name) == "text" and (
        local or sum(bool(match.known.exact(x)) for x in values[:200]) > 1
    )


def _fills(match: Match, name: str) -> bool:
    return "" not in match.sample.table.coded(name).values


def _hides_models(match: Match, entrant: Ints, times: Ints, name: str) -> bool:
    """Models that never share a time would pass for one forecaster's history."""
    sample, values = match.sample, match.sample.values(name)
    if sample.kind(name) != "text" or sample.count(entrant, name) < 1.5 * sample.count(entrant):
        return False
    if (
        sum(says(x, RATING) or bool(match.known.like(x)) for x in values[:50])
        > len(values[:50]) / 2
    ):
        return False
    codes = sample.codes(name)
    spans = sorted(
        (times[codes == code].min(), times[codes == code].max()) for code in np.unique(codes)[:200]
    )
    phases = all(a[1] < b[0] for a, b in pairwise(spans))
    return _fills(match, name) and not (
        phases and (len(spans) > 12 or any(a < b for a, b in spans))
    )


def _models(
    match: Match, layout: Layout, name: str, name_given: str, choices: Choices
) -> tuple[Match, Layout]:
    sample, chosen = one_model(match.sample, name, name_given, match.known, choices)
    return Match(sample, match.known), layout._replace(model=None if chosen else name)


def one_model(
    sample: Sample, name: str, name_given: str, known: Known, choices: Choices
) -> tuple[Sample, bool]:
    """The rows of the model that --name names. If it names none, all rows, as several."""
    # "NA" is a name here, as it is to `columns.forecaster`.
    values = list({fold(x): x for x in sample.table.coded(name).values if x}.values())
    wanted = set(tokens(name_given))
    common = {
        word
        for word, n in Counter(w for x in values for w in set(tokens(x))).items()
        if n == len(values)
    }
    own = {x: set(tokens(x)) - common for x in values}
    named = [x for x in values if letters(x) == letters(name_given)]
    named = named or [x for x in values if own[x] and own[x] <= wanted]
    named = named or [x for x in values if wanted and wanted <= set(tokens(x))]
    if not named and any(says(x, SHARE) for x in values):  # quantities, and not models
        named = [x for x in values if says(x, CHANCE) and not says(x, SHARE)]
    taken = {fold(x) for x in (known.election.names if known.election else ())}
    if (
        not named
        and (sample.kind(name) == "text" or says(name, _ENTRANT))
        and not taken & set(map(fold, values))
    ):
        choices.say(
            f"Forecasters: {quoted(name)} has {listed(values)}, and each is scored under that name."
        )
        return sample, False
    value = choices.choose(
        f"where {name}=", f"Which model in {quoted(name)} is {name_given}?", named or values
    )
    choices.say(f"Model: {quoted(value)}, of the {len(values):,} in {quoted(name)}.")
    return sample.where(name, value), True
