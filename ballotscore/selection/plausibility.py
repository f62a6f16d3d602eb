"""Mistakes that show only when forecasts and results are laid side by side."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import timedelta

import numpy as np

from ballotscore.config.load import Config, Entry
from ballotscore.config.models import Forecasts
from ballotscore.election import DAY, Election, Forecaster, Ints, Race
from ballotscore.errors import SHOWN, Problems, quoted
from ballotscore.selection.normalize import Normalized
from ballotscore.selection.snapshots import starts
from ballotscore.sources.results.listings import Listing, Returns
from ballotscore.tabular.table import numbered
from ballotscore.text.dates import in_words, start_of
from ballotscore.text.formatting import percent
from ballotscore.text.names import is_slip

SAFE = 0.85
_CROWD = 10
OLDEST_DAYS = 550
"""An older forecast is likelier to be of the election before."""


def is_early(config: Config) -> bool:
    """Whether a forecaster's final word may well be later than the cut-off."""
    return config.cutoff < start_of(config.spec.date - timedelta(days=1), config.zone)


def check_sources(
    sources: Mapping[str, list[Normalized]],
    races: list[Race],
    ballots: list[list[str]],
    config: Config,
    problems: Problems,
) -> None:
    pairs = zip(races, ballots, strict=True)
    winner = np.array([ballot.index(race.winner) if race.winner else -1 for race, ballot in pairs])
    office = numbered(np.array([race.office or "" for race in races]))
    doubts = {name: Problems() for name in sources}
    for name, parts in sources.items():
        for part in parts:
            if "sides" not in part.snapshots.source.entry.spec.confirm:
                _check_sides(name, part, winner, office, doubts[name])
    _report_swaps(doubts, config, problems)


def _report_swaps(doubts: dict[str, Problems], config: Config, problems: Problems) -> None:
    """A contest's entrant may be perverse. A swap in its file turns most of them round."""
    entries = defaultdict(list)
    for name, own in doubts.items():
        entries[config.written_as.get(name, name)].append(own.found)
    for members in entries.values():
        found = [problem for own in members for problem in own]
        if len(members) < _CROWD or 2 * len(found) >= len(members):
            problems.add_many(found, len(found))


def _check_sides(
    name: str, part: Normalized, winner: Ints, office: Ints, problems: Problems
) -> None:
    """Losing every close race is bad luck. Losing the safe ones too is a swap of columns."""
    snapshots, table = part.snapshots, part.snapshots.source.table
    used = np.flatnonzero(part.usable & (winner[snapshots.race] >= 0))
    last = used[np.roll(starts(snapshots.race[used]), -1)]
    views = [(last, np.zeros_like(last)), (last, office[snapshots.race[last]])]
    if len(table.origins) > 1:
        file = table.file[snapshots.rows[used].max(axis=1)].astype(np.int64)
        final = np.roll(starts(snapshots.race[used], file), -1)
        views.append((used[final], file[final]))
    for chosen, group in views:
        p = part.p[chosen]
        chance, won = p.max(axis=1), p.argmax(axis=1) == winner[snapshots.race[chosen]]
        counted = None, won, chance, chance > 0.65, chance >= SAFE, won * (chance >= SAFE)
        races, wins, expected, firm, safe, held = (np.bincount(group, each) for each in counted)
        hopeless = (races >= 5) & (firm > 0) & (wins < expected - 0.6 * races)
        for each in np.flatnonzero(hopeless | ((safe >= 3) & (held <= safe / 5)))[:1].tolist():
            worst = int(np.argmax(chance * (group == each) * ~won))
            problems.add(
                table.place(snapshots.rows[chosen[worst]].max()),
                f"the favourite of {quoted(name)} won only {wins[each]:.0f} of {races[each]:,} "
                f"races, and lost this one at {percent(chance[worst])}.",
                "Are the candidates' columns swapped, here or in the results? If they are right, "
                "add `confirm: sides` to this forecaster.",
            )
            return


def check_forecasters(election: Election, config: Config, problems: Problems) -> None:
    doubts = {each.name: Problems() for each in election.forecasters}
    for forecaster in election.forecasters:
        entries = config.sources(forecaster.name)
        for entry in entries if is_early(config) else ():
            if not (entry.spec.columns.time or entry.spec.issued):
                problems.add(
                    entry.place(),
                    f"{quoted(forecaster.name)} has no dates, so its forecasts may be from after "
                    f"the cut-off ({in_words(config.cutoff, config.zone)}).",
                    "Date them with `columns.time` or `issued`.",
                )
        old = forecaster.dated & (forecaster.issued < election.cutoff - OLDEST_DAYS * DAY)
        if old.any() and not any("dates" in each.spec.confirm for each in entries):
            race = int(old.argmax())
            problems.add(
                forecaster.origins[race],
                f"the last forecast for {quoted(election.races[race].id)} is from "
                f"{in_words(forecaster.issued.item(race), election.zone)}, and is far too old.",
                "Check `date`, and keep only this election's rows with `where`. If the forecast "
                "is that old, add `confirm: dates`.",
            )
        _check_shares(election, forecaster, entries, problems)
        if not any("sides" in each.spec.confirm for each in entries):
            _check_picks(election, forecaster, doubts[forecaster.name])
    _report_swaps(doubts, config, problems)


def _check_shares(
    election: Election, forecaster: Forecaster, entries: list[Entry[Forecasts]], problems: Problems
) -> None:
    if not (entry := next((each for each in entries if each.spec.shares), None)):
        return
    counted = [race.votes.keys() for race in election.races if race.status == "final"]
    if not forecaster.votes and not forecaster.picks and any(forecaster.origins):
        if entry.spec.gives_chances or entry.spec.file != entries[0].spec.file:
            message = f"no forecast of {quoted(forecaster.name)} has a number for its `shares`."
            remedy = "Check the columns, their dates, and that the first candidate has a row."
            problems.add(entry.place("shares"), message, remedy)
        return
    for quantity in dict.fromkeys(votes.quantity for votes in forecaster.votes):
        own = [[v.candidate] for v in forecaster.votes if v.quantity == quantity]
        options = own if quantity == "share" else [election.listed[:2]]
        scorable = any({*sides} <= names for sides in options for names in counted)
        if not scorable and (any(counted) or (counted and not forecaster.picks)):
            message = f"these `shares` need votes for {' and '.join(map(quoted, options[0]))}."
            remedy = "Name them in the results, or add the results' spelling under `also`."
            problems.add(entry.place("shares"), message, remedy)


def _check_picks(election: Election, forecaster: Forecaster, problems: Problems) -> None:
    """Nobody who can tell a safe seat misses four in five."""
    races = [race for race in forecaster.picks if election.decided[race]]
    missed = [race for race in races if election.races[race].winner not in forecaster.picks[race]]
    if len(races) >= 10 and len(missed) >= 0.8 * len(races):
        problems.add(
            forecaster.origins[missed[0]],
            f"the pick of {quoted(forecaster.name)} lost this race, and {len(missed):,} of "
            f"{len(races):,} in all.",
            "Are the candidates' columns or names swapped, here or in the results? If they are "
            "right, add `confirm: sides` to this forecaster.",
        )


def check_results(election: Election, returns: Returns, config: Config, problems: Problems) -> None:
    highest = np.nan_to_num(election.p if election.ungrouped is None else election.ungrouped).max(
        0, initial=0
    )
    chances = [
        dict(zip(b, p, strict=False))
        for b, p in zip(election.candidates, highest.tolist(), strict=True)
    ]
    backed = Counter(name for each in chances for name, chance in each.items() if chance)
    faults = Problems()
    for listing, chance in zip(returns.listings, chances, strict=True):
        if listing.race.status == "final":
            spec = config.spec.results[listing.source]
            if "counts" not in spec.confirm and not spec.names_winner:
                _check_counts(listing, chance, returns, faults)
            if "names" not in spec.confirm:
                _check_surname(listing, backed, faults)
    problems.add_many(faults.found, len(faults.found))
    forecast = np.asarray(election.picked.any(axis=0)).tolist()
    if any(forecast):
        _check_extra_races(returns.listings, forecast, chances, problems)
    spelling = returns.races.spelling
    for name in spelling.ignored_in_vain():
        near = (each.written for each in returns.listings if is_slip(name, each.written))
        if not spelling.area(name) and (meant := next(near, None)):
            message = f"no file has the race {quoted(name)}, which is to be ignored."
            remedy = f"Did you mean {quoted(meant)}? Correct it, or remove it."
            problems.add(config.place("ignore_races"), message, remedy)


def _check_counts(
    listing: Listing, chance: dict[str, float], returns: Returns, problems: Problems
) -> None:
    """No count means that a party did not stand, unless the forecasts had it in the running."""
    race, outcome = listing.race, listing.outcome
    if 0 < outcome.top < (rest := (race.total or 0) - outcome.counted):
        problems.add(
            listing.place,
            f"{rest:,.0f} votes in the total of {quoted(race.id)} are nobody's, which is more than "
            "the leader has, so it is not known who won.",
            "Give the others' votes too. If none of them won, add `confirm: counts`.",
        )
    gaps = [(gap.row, gap.candidate, 0.05 if gap.on_ballot else 1 / 3) for gap in outcome.gaps]
    if len(outcome.votes) == 1:
        gaps += [(outcome.row, name, 0.5 if outcome.top else 1 / 3) for name in chance]
    for row, name, least in gaps:
        if name != race.winner and chance.get(name, 0) > least:
            problems.add(
                returns.tables[listing.source].place(row),
                f"{quoted(name)} has no count in {quoted(race.id)}, though a forecast gave them "
                f"{percent(chance[name])}, so it is not known who won.",
                "Fill it in, or settle the race under `overrides`, where an empty winner means "
                "undecided. If no count always means no votes, add `confirm: counts`.",
            )
            return


def _check_surname(listing: Listing, backed: Counter[str], problems: Problems) -> None:
    """A winner called Green, of a party that the config does not list, is no Green."""
    winner, party = listing.race.winner or "", listing.outcome.party
    if party and backed[winner] > 1:
        problems.add(
            listing.place,
            f"the winner's name stands for {quoted(winner)}, but their party is {quoted(party)}.",
            f"If the party decides, list {quoted(party)} under `candidates`. If the name does, "
            "add `confirm: names`.",
        )


def _check_extra_races(
    listings: list[Listing],
    forecast: list[bool],
    chances: list[dict[str, float]],
    problems: Problems,
) -> None:
    """Races that nobody forecast may be a row of totals, or one mistyped line of a real race."""
    extra = [each for each, covered in zip(listings, forecast, strict=True) if not covered]
    everywhere: Counter[str] = Counter()
    for each in listings if extra else ():
        everywhere.update(each.race.votes)
    for each in extra:
        votes = each.race.votes
        miss = sum(abs(2 * count - everywhere[name]) for name, count in votes.items())
        if len(listings) > 2 and len(votes) > 1 and miss + 0.1 < sum(votes.values()) / 200:
            problems.add(
                each.place,
                f"the votes of {quoted(each.written)} are the total of the other races.",
                "List it under `ignore_races`.",
            )
    for each in extra if len(extra) <= SHOWN else ():
        for other, chance in zip(listings, chances, strict=True):
            lost = [n for n in each.race.votes if chance.get(n) and n not in other.race.votes]
            if (lost or len(each.rows) < len(other.rows) > len(other.race.votes)) and is_slip(
                each.written, other.written
            ):
                problems.add(
                    each.place,
                    f"nobody forecast {quoted(each.written)}, and its votes seem to belong to "
                    f"{quoted(other.written)}.",
                    "Correct it, or list it under `aliases` or `ignore_races`.",
                )
