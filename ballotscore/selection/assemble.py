"""From a config to an election that is ready to be scored, reporting every fault on the way."""

from dataclasses import dataclass, replace

import numpy as np

from ballotscore import limits
from ballotscore.config.coherence import check_coherence
from ballotscore.config.load import Config
from ballotscore.election import Draws, Election, Forecaster
from ballotscore.errors import Problems, refuse
from ballotscore.selection import ballots, plausibility
from ballotscore.selection.merge import Settled, campaign_days, merge, settle
from ballotscore.selection.normalize import normalize
from ballotscore.selection.others import group_others
from ballotscore.selection.picks import last_said, with_picks_and_votes
from ballotscore.selection.snapshots import Snapshots, take_snapshots
from ballotscore.selection.subsets import with_subsets
from ballotscore.selection.totals import define_totals, with_forecasts
from ballotscore.sources.candidates import Candidates
from ballotscore.sources.forecasters import split_forecasters
from ballotscore.sources.forecasts import LATE, read_forecasts
from ballotscore.sources.results.listings import Returns, read_results
from ballotscore.sources.shapes import Outline, read_shapes
from ballotscore.sources.simulations import Simulated, read_simulations
from ballotscore.tabular.reader import Account, TableReader

LATE_KEYS = {"title", "intro", "notes", "floor", "subsets", "rank_by", "headline", "empty_result"}
"""The config's keys that have no say in which forecasts count."""


@dataclass(frozen=True)
class Loaded:
    config: Config
    election: Election
    accounts: list[Account]
    outlines: list[Outline]
    ignored: list[str]
    """The entries of `ignore_races` that some file names."""


def assemble(reader: TableReader, config: Config) -> Loaded:
    check_coherence(config)
    config, problems = split_forecasters(reader, config), Problems()
    _check_size(config, "subsets", len(config.spec.subsets), limits.PLACINGS)
    candidates = Candidates(config.spec)
    returns = None
    with problems.gather():
        returns = read_results(reader, config, candidates, problems)
    _check_size(config, "races", len(returns.races.all) if returns else 0, limits.FORECASTS)
    accounts = list(returns.accounts) if returns else []
    sources: dict[str, list[Snapshots]] = {name: [] for name in config.spec.forecasters}
    for name, own in sources.items():
        for entry in config.sources(name):
            accounts.append(account := Account(name, entry.spec.kind))
            with problems.gather():
                races = returns.races if returns else None
                long = read_forecasts(reader, config, entry, account, races, candidates, problems)
                own += (
                    [take_snapshots(long, races.all, candidates.listed, problems)] if races else []
                )
    if returns is None or not any(sources.values()):
        problems.raise_any()
    assert returns is not None
    whole = not problems.found
    election = _election(config, returns, sources, candidates, problems)
    known = ballots.known_names([each for own in sources.values() for each in own], candidates)
    if whole or candidates.listed:  # otherwise a source that failed may be the one to name them
        ballots.check_winners(election, returns.listings, known, problems)
    if whole:
        plausibility.check_results(election, returns, config, problems)
        plausibility.check_forecasters(election, config, problems)
    with problems.gather():
        election = replace(
            election, totals=define_totals(config, election, candidates, returns.ignored)
        )
    forecasters = list(election.forecasters)
    for index, forecaster in enumerate(forecasters):
        if spec := config.spec.forecasters[forecaster.name].simulations:
            late = any(LATE in each.source.account.left_out for each in sources[forecaster.name])
            runs = config.entry(spec, *config.path(forecaster.name), "simulations")
            accounts.append(account := Account(forecaster.name, "simulations"))
            with problems.gather():
                draws = read_simulations(reader, runs, account, returns.races, candidates, known)
                if spec.issued and config.instant(spec.issued) > config.cutoff:
                    account.leave_out(LATE, account.kept)
                elif not spec.issued and late and not any(forecaster.origins):
                    account.leave_out("undated", account.kept)
                elif not spec.issued and (late or plausibility.is_early(config)):
                    message = "these simulations have no date, and may be from after the cut-off."
                    raise refuse(runs.place(), message, "Say when they were run, with `issued`.")
                else:
                    made = _draws(election, draws, runs.place("columns", "total"))
                    forecasters[index] = replace(forecaster, draws=made)
    outlines: list[Outline] = []
    if config.spec.map:
        accounts.append(account := Account("Map", "map"))
        with problems.gather():
            entry_of_map = config.entry(config.spec.map, "map")
            outlines = read_shapes(reader, entry_of_map, account, returns.races)
    election = replace(election, forecasters=forecasters)
    if election.totals:
        with problems.gather():
            election = with_forecasts(reader, config, election, candidates, accounts)
    if all(own or not config.sources(name) for name, own in sources.items()):
        with problems.gather():
            election = with_subsets(config, election, returns)
    problems.raise_any()
    unmet = returns.races.spelling.ignored_in_vain()
    ignored = [name for name in config.spec.ignore_races if name not in unmet]
    return Loaded(config, election, accounts, outlines, ignored)


def reassemble(reader: TableReader, earlier: Loaded) -> Loaded:
    """`earlier` under its config, of which only LATE_KEYS have changed since it was assembled."""
    config, problems = earlier.config, Problems()
    _check_size(config, "subsets", len(config.spec.subsets), limits.PLACINGS)
    returns = read_results(reader, config, Candidates(config.spec), problems)
    problems.raise_any()
    election = replace(earlier.election, title=config.spec.title, floor=config.spec.floor)
    return replace(earlier, election=with_subsets(config, election, returns))


def _check_size(config: Config, what: str, each: int, limit: int) -> None:
    if (size := len(config.spec.forecasters) * each) > limit:
        message = f"forecasters times {what} come to {size:,}, and the limit is {limit:,}."
        remedy = "Split the election into several configs, or keep fewer forecasters with `where`."
        raise refuse(config.place("forecasters"), message, remedy)


def _election(
    config: Config,
    returns: Returns,
    sources: dict[str, list[Snapshots]],
    candidates: Candidates,
    problems: Problems,
) -> Election:
    races, spec = returns.races.all, config.spec
    chances = {
        name: [each for each in own if each.source.entry.spec.gives_chances]
        for name, own in sources.items()
    }
    every = [each for own in chances.values() for each in own]
    names, on_ballot = ballots.draw_up_ballots(races, every, candidates)
    _check_size(config, "races times candidates", on_ballot.size, limits.CHANCES)
    ballots.check_spellings(every, races, candidates, problems)
    merged = {
        name: merge(
            [
                normalize(each, races, names, on_ballot.shape[1], candidates, problems)
                for each in own
            ],
            races,
            problems,
        )
        for name, own in chances.items()
        if own
    }
    parts = {name: each.parts for name, each in merged.items()}
    plausibility.check_sources(parts, races, names, config, problems)
    merged, races, ungrouped = group_others(merged, races, names, candidates)
    days = campaign_days(config, list(merged.values()), len(races))
    known = ballots.known_names(every, candidates)
    known |= {name for race in races for name in [race.winner, *race.votes] if name}
    forecasters, p = [], np.full((len(sources), *on_ballot.shape), np.nan)
    for index, (name, own) in enumerate(sources.items()):
        settled = Settled(_blank(config, name, len(races)), p[index], [])
        if name in merged:
            settled = settle(settled.forecaster, merged[name], config, len(races), days, candidates)
        p[index] = settled.p
        rest = (last_said(s, len(races)) for s in own if not s.source.entry.spec.gives_chances)
        standing, has = [*settled.standing, *rest], ~np.isnan(settled.p[:, 0])
        forecasters.append(
            with_picks_and_votes(
                settled.forecaster, standing, has, races, candidates, known, problems
            )
        )
    if ungrouped is not None:
        before, ungrouped = ungrouped, p.copy()
        ungrouped[[name in merged for name in sources]] = before
    grouped = np.zeros_like(on_ballot)
    for index, race in enumerate(races):
        grouped[index, list(map(names[index].index, race.group))] = True
    return Election(
        name=config.name,
        title=spec.title,
        date=spec.date,
        zone=config.zone,
        cutoff=config.cutoff,
        floor=spec.floor,
        listed=candidates.listed,
        races=races,
        candidates=names,
        on_ballot=(on_ballot | (p > 0).any(axis=0)) & ~grouped,
        forecasters=forecasters,
        p=p,
        days=days,
        window=(spec.window.from_, spec.window.to),
        ungrouped=ungrouped,
    )


def _blank(config: Config, name: str, races: int) -> Forecaster:
    entries = config.sources(name)
    spec = entries[0].spec if entries else config.described(name)
    ranked = spec.kind != "ratings" if spec.ranked is None else spec.ranked
    return replace(Forecaster.blank(name, spec.kind, races, ranked=ranked), of_races=bool(entries))


def _draws(election: Election, simulated: Simulated, place: str) -> Draws:
    columns = []
    for race, (names, codes) in simulated.winners.items():
        ballot, group = election.candidates[race], election.races[race].group
        if group:  # someone whom no forecast names is among the others too
            winner = election.races[race].winner or ""
            names = [winner if name in group or name not in ballot else name for name in names]
        ballot = list(dict.fromkeys([*ballot, *names]))
        columns.append(np.array(list(map(ballot.index, names)), dtype=np.int16)[codes])
    races, winners = np.array(list(simulated.winners)), np.column_stack(columns)
    totals = simulated.totals
    if totals is not None and election.total is None:
        # Rounded shares flip a close race now and then, so most draws must agree, not all.
        weights = election.worth[races]
        if len(races) < len(election.races) or np.mean((winners == 0) @ weights == totals) < 0.9:
            raise refuse(
                place,
                "this total is not the sum of the scored races, so its real value is unknown.",
                "Give the first candidate's real total, as `total: {result: 306}`.",
            )
        totals = None
    return Draws(races, winners, simulated.shares, totals)
