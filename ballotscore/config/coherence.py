"""Faults that lie between a config's keys, found before any data is read."""

from collections.abc import Iterable
from datetime import datetime

from ballotscore.config.load import Config, Entry
from ballotscore.config.models import Dated, Forecasts, Results, Shares, TotalForecast
from ballotscore.errors import Problems, listed, quoted, suggest
from ballotscore.files import RACE
from ballotscore.text.names import fold


def check_coherence(config: Config) -> None:
    problems = Problems()
    spec = config.spec
    if spec.as_of and not isinstance(spec.as_of, datetime) and spec.as_of >= spec.date:
        problems.add(
            config.place("as_of"),
            f"the cut-off {spec.as_of} means the end of that day, when results may be known.",
            f"Give a time, such as `as_of: {spec.date} 12:00`, or an earlier day.",
        )
    if spec.window.from_ and spec.window.to and spec.window.from_ > spec.window.to:
        message = f"the window ends on {spec.window.to}, before it starts."
        problems.add(config.place("window"), message, "Swap `from` and `to`.")
    spellings = {name: [name, *entry.also] for name, entry in spec.candidates.items()}
    _check_distinct(config, "candidates", spellings.items(), problems)
    _check_distinct(config, "aliases", spec.aliases.items(), problems)
    _check_distinct(config, "regions", spec.regions.items(), problems)
    _check_distinct(config, "forecasters", ((name, [name]) for name in spec.forecasters), problems)
    for results in config.results():
        _check_race(results, problems)
        _check_results(results, problems)
    for name in spec.forecasters:
        for source in config.sources(name):
            _check_race(source, problems)
            _check_forecasts(source, problems)
            for shares in source.spec.shares:
                _check_shares(config, source, shares, problems)
            _check_repeats(source, problems)
        _check_votes(config, name, problems)
        for total in config.totals(name):
            _check_total_forecast(config, total, problems)
    _check_totals(config, problems)
    problems.raise_any()


def _check_distinct(
    config: Config, key: str, spellings: Iterable[tuple[str, list[str]]], problems: Problems
) -> None:
    owners: dict[str, str] = {}
    for name, others in spellings:
        for other in others:
            if (owner := owners.setdefault(fold(other), name)) != name:
                message = f"{quoted(other)} already stands for {quoted(owner)}."
                problems.add(config.place(key, name), message, "Use each spelling once.")


def _check_race(entry: Entry[Results] | Entry[Forecasts], problems: Problems) -> None:
    if not (entry.spec.columns.race or entry.spec.race or RACE in (entry.spec.file or "")):
        remedy = "Add `columns: {race: COLUMN}` or `race: NAME`, or put {race} in the file's name."
        problems.add(entry.place(), "nothing says which race a row is about.", remedy)


def _check_results(entry: Entry[Results], problems: Problems) -> None:
    spec, columns = entry.spec, entry.spec.columns
    named = sum(map(bool, [columns.winner, spec.won, columns.won]))
    counted = sum(map(bool, [columns.votes, spec.votes]))
    if max(named, counted) != 1 or ((columns.won or columns.votes) and not columns.candidate):
        problems.add(
            entry.place(),
            "the results must say who won in exactly one way.",
            "Name `columns: {winner}`, `columns: {candidate, won}` or `columns: {candidate, "
            "votes}`, or give a column per candidate under `won` or `votes`.",
        )
    if spec.rounds and not columns.round:
        remedy = "Add `columns: {round: COLUMN}`."
        problems.add(entry.place("rounds"), "no column is named for these rounds.", remedy)


def _check_forecasts(entry: Entry[Forecasts], problems: Problems) -> None:
    spec, columns = entry.spec, entry.spec.columns
    if spec.kind == "ratings":
        if not columns.rating:
            remedy = "Add `columns: {rating: COLUMN}`."
            problems.add(entry.place("kind"), "these ratings name no column.", remedy)
        if spec.ranked and not spec.ratings:
            remedy = "Say what each one means, as `ratings: {Safe D: 0.99, Lean D: 0.75}`."
            problems.add(entry.place("ranked"), "ratings cannot be ranked as words.", remedy)
        return
    if not spec.gives_chances and (columns.pick or spec.shares):
        return
    for own in filter(None, spec.probabilities.values()):
        if len(set(map(fold, own))) < len(own):
            message = "a column is listed twice for one candidate."
            problems.add(entry.place("probabilities"), message, "List each column once.")
    forms = [any(spec.probabilities.values()), columns.probability, columns.bid or columns.ask]
    whose = forms[0] or columns.candidate or columns.party
    if sum(map(bool, forms)) != 1 or not whose or bool(columns.bid) != bool(columns.ask):
        problems.add(
            entry.place(),
            "a forecast must give its probabilities in exactly one way.",
            "Use `probabilities: {CANDIDATE: COLUMN}`, `columns: {candidate, probability}` or "
            "`columns: {candidate, bid, ask}`. Without chances, give `columns: {pick}` or "
            "`shares`. For ratings, add `kind: ratings`.",
        )


def _check_shares(
    config: Config, entry: Entry[Forecasts], shares: Shares, problems: Problems
) -> None:
    place, several = entry.place("shares"), "" not in shares.estimate
    named = several or shares.candidate or entry.spec.is_long
    if len(config.spec.candidates) < 2 and not (shares.quantity == "share" and named):
        remedy = "List at least two `candidates`."
        problems.add(place, "vote shares need a first and a second candidate.", remedy)
    if several and (shares.quantity != "share" or shares.candidate or entry.spec.is_long):
        message = "a column for each candidate is for `quantity: share` in a wide file."
        problems.add(place, message, "Name one column as `estimate`, or remove `candidate`.")
    if len({not shares.low, not shares.high, not shares.level}) > 1:
        remedy = "Give all three, such as `level: 0.8` for the 10th to 90th percentile."
        problems.add(place, "an interval needs `low`, `high` and `level`.", remedy)
    elif not shares.low.keys() == shares.high.keys() <= shares.estimate.keys():
        message = "`low` and `high` are not for the candidates of `estimate`."
        problems.add(place, message, "Write all three alike.")
    if shares.versus and (shares.low or shares.quantity == "share"):
        message = "`versus` gives a two-party share or a margin, and no interval."
        problems.add(place, message, "List the interval as an entry of its own.")
    if not shares.file and (keys := shares.model_fields_set & {*Dated.model_fields, "columns"}):
        message = f"{listed(sorted(keys))} can only be for shares in a file of their own."
        problems.add(place, message, "Add `file`, or move that up to the forecaster.")


def _check_repeats(entry: Entry[Forecasts], problems: Problems) -> None:
    given = [
        (shares.quantity, fold(name or shares.candidate or "") * (shares.quantity == "share"))
        for shares in entry.spec.shares
        for name in shares.estimate
    ]
    if len(set(given)) < len(given):
        problems.add(entry.place("shares"), "a quantity is listed twice.", "Keep one of them.")


def _check_votes(config: Config, forecaster: str, problems: Problems) -> None:
    """Shares that only the votes could score. Without chances beside them, they are picks too."""
    entries = config.sources(forecaster)
    counted = [each for each in config.spec.results if each.has_votes or each.shares]
    whole = any(each.columns.votes or each.columns.total or each.shares for each in counted)
    needed = any(each.spec.gives_chances for each in entries)
    for entry in entries:
        for shares in entry.spec.shares:
            if not counted and needed:
                message = "the results have no votes to score these `shares` by."
                remedy = "Give the results `votes` or `shares`, or remove `shares` here."
                problems.add(entry.place("shares"), message, remedy)
            elif counted and shares.quantity != "two_party" and not whole:
                message = f"these `shares` ({shares.quantity}) need the number of all votes cast."
                remedy = "Name it in the results, as `columns.total`."
                problems.add(entry.place("shares"), message, remedy)


def _check_totals(config: Config, problems: Problems) -> None:
    totals = config.spec.total
    names = [fold(each.name or "") for each in totals]
    for index, name in enumerate(names if totals[1:] else ()):
        if not name or name in names[:index]:
            place = config.place("total", index)
            problems.add(place, "this total has no name of its own.", "Give it one, with `name`.")


def _check_total_forecast(config: Config, entry: Entry[TotalForecast], problems: Problems) -> None:
    spec, columns, totals = entry.spec, entry.spec.columns, config.spec.total
    names = [each.name for each in totals if each.name]
    if spec.name and fold(spec.name) not in map(fold, names):
        remedy = f"{suggest(spec.name, names)}Add it to the election's `total`."
        problems.add(entry.place("name"), f"there is no total {quoted(spec.name)}.", remedy)
    elif not spec.name and totals[1:]:
        remedy = f"Add `name`, which is one of {listed(names)}."
        problems.add(entry.place(), "it is not said which total this is.", remedy)
    typed = spec.control is not None or spec.estimate or (spec.low, spec.high) != (None, None)
    stated = columns.control or columns.estimate or columns.low or columns.high
    forms = [typed, stated, columns.value or columns.probability, columns.draw]
    if (
        sum(map(bool, forms)) != 1
        or bool(typed) == bool(spec.file)
        or bool(columns.value) != bool(columns.probability)
    ):
        problems.add(
            entry.place(),
            "a forecast of a total must be given in exactly one way.",
            "Type `control`, `estimate`, `low` and `high` here, or name a `file` with those as "
            "`columns`, or with `columns: {value, probability}` or `columns: {draw}`.",
        )
        return
    ends = [spec.low, spec.high] if typed else [columns.low, columns.high]
    if (typed or stated) and len({each is None for each in (*ends, spec.level)}) > 1:
        remedy = "Give all three, such as `level: 0.8` for the 10th to 90th percentile."
        problems.add(entry.place(), "an interval needs `low`, `high` and `level`.", remedy)
    if (spec.estimate and "" not in spec.estimate) and (spec.candidate or spec.level):
        message = "`candidate` and an interval are for one party, and `estimate` names several."
        problems.add(entry.place("estimate"), message, "Give that party an entry of its own.")
    if spec.candidate and columns.candidate:
        message = "both `candidate` and `columns.candidate` say whose total this is."
        problems.add(entry.place("candidate"), message, "Keep one. `where` picks some rows.")
