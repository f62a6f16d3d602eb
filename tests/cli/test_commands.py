"""What each command prints, where, and how it exits. Data is synthetic unless it is bundled."""

import csv
import io
import json
import re
import shutil

import pytest

from ballotscore import Project
from ballotscore.export import to_csv
from tests.publish.projects import append, hashes, replace, synthetic
from tests.support import copy_bundled, run, write

COLUMNS = {
    "score": "election subset forecaster rank races log_total log_mean brier bias called",
    "score --by race": "election race forecaster winner p_winner log brier error",
    "compare": "election subset a b races metric gap correlation sd low high",
}


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    """Model gives one winner no chance, and Partial covers too little to be ranked."""
    root = synthetic(tmp_path_factory.mktemp("awkward")).root
    replace(root / "data/mayor/model.csv", "0.6", "0")
    append(root / "config/mayor.yml", "  Partial: {file: data/partial.csv}\n")
    return write(root, {"data/partial.csv": "race,p\nNorth,0.123456789012\n"}).root


def table(root, command, format_):
    done = run(root, *command.split(), "--format", format_)
    assert done.returncode == 0, done.stderr
    if format_ == "csv":
        rows = list(csv.DictReader(io.StringIO(done.stdout)))
    else:
        rows = json.loads(done.stdout, parse_constant=pytest.fail)
    assert set(COLUMNS[command].split()) <= rows[0].keys()
    return rows


@pytest.mark.parametrize(("format_", "no_rank"), [("csv", ""), ("json", None)])
def test_tables_for_programs(awkward, format_, no_rank):
    rows = table(awkward, "score", format_)
    rows = {row["forecaster"]: row for row in rows if row["subset"] == "All races"}
    assert [str(rows[name]["rank"]) for name in ("Market", "Model")] == ["1", "2"]
    assert rows["Partial"]["rank"] == no_rank
    assert rows["Model"]["log_total"] == rows["Model"]["log_mean"] == "-inf"
    assert float(rows["Market"]["called"]) == 2

    rows = {(r["forecaster"], r["race"]): r for r in table(awkward, "score --by race", format_)}
    assert rows["Model", "West"]["log"] == "-inf"
    assert float(rows["Partial", "North"]["p_winner"]) == pytest.approx(0.123456789012, abs=1e-15)

    rows = [row for row in table(awkward, "compare", format_) if row["subset"] == "All races"]
    pairs = list(dict.fromkeys((row["a"], row["b"]) for row in rows))
    assert pairs == [("Model", "Market"), ("Model", "Partial"), ("Market", "Partial")]
    gaps = {row["metric"]: row["gap"] for row in rows if row["b"] == "Market"}
    assert gaps.keys() == {"log_total", "brier"} and gaps["log_total"] == "-inf"
    assert float(gaps["brier"]) == pytest.approx((0.04 + 0.09 + 1 - 0.09 - 0.16 - 0.36) / 3)


@pytest.mark.parametrize(
    ("command", "printed"),
    [
        ("score", r"1  Market +3 +−2\.5735(?s:.*)Model gave the winner no chance in West"),
        ("score --by race", r"West +Model +Ann +0% +−∞"),
        ("compare", r"Model +Market +3 +brier +\+0\.173"),
        ("check", r"mayor: 3 races, 3 decided(?s:.*)no forecast for South and West"),
        ("inspect data/mayor/model.csv", r"3 rows(?s:.*)file: data/mayor/model\.csv"),
        ("schema", r'"\$schema"'),
    ],
)
def test_tables_for_people_go_to_stdout(awkward, command, printed):
    done = run(awkward, *command.split())
    assert done.returncode == 0
    assert re.search(printed, done.stdout), done.stdout
    assert "─" not in done.stderr and "No problems" not in done.stdout


def test_weighted_scores_say_which_election_has_no_weights(tmp_path):
    synthetic(tmp_path)
    copy_bundled(tmp_path, "us-2020-president")
    done = run(tmp_path, "score", "--weighted", "--format", "csv")
    elections = {row["election"] for row in csv.DictReader(io.StringIO(done.stdout))}
    assert elections == {"us-2020-president"}
    assert "mayor has no weights" in done.stderr


def test_a_name_cannot_steer_the_terminal(tmp_path):
    synthetic(tmp_path)
    for path in tmp_path.glob("data/mayor/*"):
        replace(path, "West", "We\x1b[2Jst")
    done = run(tmp_path, "score", "--by", "race")
    assert "[2Jst" in done.stdout + done.stderr
    assert "\x1b" not in done.stdout + done.stderr


def test_help_lists_the_commands_and_loads_no_heavy_library(tmp_path):
    done = run(tmp_path, "--help", PYTHONPROFILEIMPORTTIME="1")
    assert done.returncode == 0
    for command in ("init", "check", "score", "compare", "generate", "build", "serve", "deploy"):
        assert f"\n  {command} " in done.stdout
    loaded = set(re.findall(r"(?m)\| +(\w+)", done.stderr))
    assert "typer" in loaded and not loaded & {"polars", "altair", "numpy", "mkdocs"}


@pytest.mark.parametrize("command", ["check", "generate", "build", "serve"])
def test_a_folder_that_is_no_project_is_left_empty(tmp_path, command):
    done = run(tmp_path, command)
    assert (done.returncode, done.stdout) == (1, "")
    assert "ballotscore init DIR" in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("command", "code", "said"),
    [("build mayro", 1, "Did you mean 'mayor'?"), ("score --format xml", 2, "'csv'")],
)
def test_a_wrong_argument(awkward, command, code, said):
    done = run(awkward, *command.split())
    assert (done.returncode, done.stdout) == (code, "")
    assert said in done.stderr


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = synthetic(tmp_path_factory.mktemp("built")).root
    done = run(root, "build")
    assert (done.returncode, done.stdout) == (0, "")
    assert re.search(r"Scored mayor; rebuilt \d+ pages\. site/ is up to date", done.stderr)
    return root


@pytest.mark.parametrize(
    ("old", "new", "line", "found", "remedy"),
    [
        ("South", "Suoth", 3, "'Suoth'", "Did you mean 'South'?"),
        ("0.3", "1.2", 3, "1.2", "unit"),
        ("race,p", "race,prob", 1, "'p'", "'prob'"),
        ("West,0.6", "West,0.6\nWest,0.7", 5, "0.7", "where"),
    ],
    ids=["unknown race", "probability of 1.2", "missing column", "conflicting duplicate"],
)
def test_bad_data_stops_a_build_and_keeps_the_site(built, tmp_path, old, new, line, found, remedy):
    root = shutil.copytree(built, tmp_path / "project")
    replace(root / "data/mayor/model.csv", old, new)
    done = run(root, "build")
    assert (done.returncode, done.stdout) == (1, "")
    problem = re.search(rf"(?m)^(.*data/mayor/model\.csv, line {line}\b.*)\n  (.+)", done.stderr)
    assert problem and found in problem[1] and remedy in problem[2], done.stderr
    assert "Traceback" not in done.stderr
    assert hashes(root / "site") == hashes(built / "site")


def test_the_problems_of_every_election_come_at_once(tmp_path):
    synthetic(tmp_path, "mayor", "senate")
    for path in tmp_path.glob("data/*/model.csv"):
        replace(path, "0.3", "1.2")
    said = run(tmp_path, "build").stderr
    assert "data/mayor/model.csv" in said and "data/senate/model.csv" in said
    assert said.endswith("Stopped: 2 problems.\n")


@pytest.mark.parametrize("name", ["skill", "race_scores", "track_record"])
def test_table_prints_what_the_api_returns(awkward, name):
    wanted = Project(awkward).table(name)
    done = run(awkward, "table", name.replace("_", "-"), "--format", "csv")
    assert (done.returncode, done.stdout) == (0, to_csv(wanted))
    lines = run(awkward, "table", name).stdout.strip().splitlines()
    assert len(lines) == wanted.height + 2 + ("election" in wanted.columns)


def test_an_unknown_table_is_named_with_the_nearest(awkward):
    done = run(awkward, "table", "skil")
    assert (done.returncode, done.stdout) == (1, "")
    assert "Did you mean 'skill'?" in done.stderr
