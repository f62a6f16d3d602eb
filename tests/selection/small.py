"""A small synthetic election, of which a test replaces only the part that it is about."""

from textwrap import dedent

import yaml

from ballotscore.config.load import load_config
from ballotscore.files import Files
from ballotscore.selection.assemble import assemble
from ballotscore.selection.audit import audit_table
from ballotscore.tabular.reader import TableReader
from tests.support import write

BASE = """
title: Test
date: 2020-11-03
candidates: {Ann: {also: [D]}, Bob: {also: [R]}}
results: {file: data/results.csv, columns: {race: race, winner: winner}}
forecasters:
  Model: {file: data/model.csv, columns: {race: race}, probabilities: {Ann: p}}
"""
FILES = {"results": "race,winner\nNorth,Ann\nSouth,Bob\n", "model": "race,p\nNorth,0.8\n"}
LONG = "columns: {race: race, candidate: who, probability: p}"
DATED = "columns: {race: race, time: day, candidate: who, probability: p}"


def election(root, config="", **files):
    """The keys of `config` replace the base's, and each keyword is a CSV file in data/."""
    config = dedent(config)
    own = yaml.load(config, yaml.BaseLoader) or {}
    kept = [line for line in BASE.strip().split("\n")[:-2] if line.split(":")[0] not in own]
    kept += [] if "forecasters" in own else BASE.strip().split("\n")[-2:]
    data = {f"data/{name}.csv": text for name, text in (FILES | files).items()}
    return write(root, {"config/test.yml": "\n".join([*kept, config]), **data})


def results(keys):
    return f"results: {{file: data/results.csv, {keys}}}\n"


def model(keys):
    return f"forecasters: {{Model: {{file: data/model.csv, {keys}}}}}\n"


def races(project):
    return {race.id: race for race in project.load()[0].election.races}


def winners(project):
    return {name: race.winner for name, race in races(project).items()}


def chances(project, race="North"):
    """What stands at the cut-off, by candidate."""
    table = project.table("forecasts").filter(race=race, forecaster="Model")
    return dict(table.select("candidate", "probability").rows())


def assembled(project):
    """Without the refusal of an election in which nobody has a forecast."""
    files = Files(project.root)
    return assemble(TableReader(files), load_config(files, "test", "config/test.yml"))


def account(project, source="Model", role=None):
    rows = audit_table([assembled(project)], []).filter(source=source).to_dicts()
    return next(row for row in rows if role in (None, row["role"]))
