"""What `add` does to the project, and how it talks. All data is synthetic."""

import os
import subprocess
import sys

import pytest

from ballotscore import InputError, Project
from tests.support import run, write
from tests.tabular.test_download import HASHES, server  # noqa: F401

HEAD = """title: Synthetic  # a comment
date: 2026-11-03
candidates: [D, R]
results: {file: r.csv, columns: {race: race, winner: winner}}
"""
OLD = "{file: f.csv, columns: {race: race}, probabilities: {D: p_D}}"
FORECAST = "race,p_D\nNorth,.8\nSouth,.3\n"
CONFIGS = {
    "no forecasters": HEAD,
    "no last line end": HEAD.rstrip(),
    "an empty section": f"forecasters:  # none yet\n\n# Then:\n{HEAD}",
    "four spaces": (
        f"{HEAD}forecasters:\n    Old: {OLD}  # why\n\n# Next\nsubsets:\n    Up: [North]\n"
    ),
    "a folded note last": (
        f"{HEAD}forecasters:\n  Old:\n    <<: {OLD}\n    note: >\n      Words\n\n      # "
        "more\nfloor: 0.01\n"
    ),
    "Windows": f"\ufeff{HEAD}forecasters:\n  Öld: {OLD}\nnotes: [a]\n".replace("\n", "\r\n"),
    "no-break spaces": HEAD.replace(": ", ":\xa0"),
    "defaults": f"{HEAD}defaults: {{file: r.csv, where: {{race: North}}, unit: percent}}\n",
    "an alias last": f"{HEAD}forecasters:\n  Old: &old {OLD}\n  Twin: *old\nfloor: 0.01\n",
}


def project(root, config=HEAD):
    files = {"r.csv": "race,winner\nNorth,D\nSouth,R\n", "f.csv": FORECAST}
    return write(root, files | {"config/e.yml": config.encode()})


@pytest.mark.parametrize("case", CONFIGS)
@pytest.mark.parametrize("name", ["New", "null", "a: #b 'c' {d}"])
def test_every_line_of_the_config_stays(tmp_path, case, name):
    project(tmp_path, before := CONFIGS[case]).add("e", "f.csv", name=name)
    after = iter((tmp_path / "config/e.yml").read_bytes().decode().splitlines(keepends=True))
    assert all(
        any(new.startswith(line) for new in after) for line in before.splitlines(keepends=True)
    )
    [row] = Project(tmp_path).score().filter(subset="All races", forecaster=name).to_dicts()
    assert (row["races"], 2 ** row["log_total"]) == (2, pytest.approx(0.56))


def test_a_file_from_elsewhere_is_copied_and_replaces_none(tmp_path):
    made = project(tmp_path / "site")
    for name, text in (("A", FORECAST), ("B", FORECAST.replace(".8", ".9"))):
        write(tmp_path, {"f.csv": text})
        made.add("e", str(tmp_path / "f.csv"), name=name)
    assert (made.root / "data/e/f.csv").read_text() == FORECAST
    assert Project(made.root).score()["forecaster"].to_list() == ["B", "A"]
    assert str(tmp_path) not in (made.root / "config/e.yml").read_text()
    with pytest.raises(InputError, match="'A' is already here"):
        made.add("e", "f.csv", name="a")


def test_an_address_is_pinned_unless_it_holds_a_secret(tmp_path, server):  # noqa: F811
    made = project(tmp_path)
    for name, query in (("A", ""), ("B", "?token=hush")):
        made.add("e", f"{server.url}/f.csv{query}", name=name, whose="D", holds="chances")
    text = (tmp_path / "config/e.yml").read_text()
    assert text.count(HASHES["/f.csv"]) == 2
    assert (text.count(server.url), "hush" in text) == (1, False)
    (tmp_path / "data/e/f.csv").unlink()
    assert set(Project(tmp_path).score()["forecaster"]) == {"A", "B"}


def test_the_command_prints_its_reasons_its_block_and_the_leaderboard(tmp_path):
    project(tmp_path)
    done = run(tmp_path, "add", "e", "f.csv", "--name", "New")
    assert "Race: 'race' gives 2 of the 2 races." in done.stderr
    assert "probabilities: {D: p_D}" in done.stdout
    assert "−0.8365" in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_at_a_terminal_it_asks(tmp_path):
    write(project(tmp_path).root, {"f.csv": FORECAST.replace("p_D", "chance")})
    ours, theirs = os.openpty()
    os.write(ours, b"7\n2\n")
    command = [sys.executable, "-m", "ballotscore", "add", "e", "f.csv", "--name", "New"]
    done = subprocess.run(
        command, cwd=tmp_path, stdin=theirs, capture_output=True, text=True, check=True
    )
    os.close(ours)
    os.close(theirs)
    assert "Whose figure is 'chance'?" in done.stderr
    assert "probabilities: {R: chance}" in done.stdout


@pytest.mark.parametrize(
    "text",
    [
        "race,winner|North,Ash|South,Birch|East,Ash",
        "Seat,Ash,Birch,Total|North,900,200,1100|South,300,400,700|East,500,400,900",
        "ward,name,party,votes|North,Ann,Ash,900|North,Bo,Birch,200|South,Cy,Ash,300|South,Di,Birch,400|East,Ed,Ash,5|East,Flo,Birch,4",
        "ward,candidate,elected|North,Ash,yes|North,Birch,no|South,Ash,no|South,Birch,yes|East,Ash,yes|East,Birch,no",
    ],
)
def test_results_start_an_election(tmp_path, text):
    made = write(tmp_path, {"r.csv": text.replace("|", "\n")})
    made.add("town-2026", "r.csv", results=True, date="3 Nov 2026")
    winners = dict(Project(tmp_path).table("races").select("race", "winner").rows())
    assert winners == {"North": "Ash", "South": "Birch", "East": "Ash"}
    with pytest.raises(InputError, match="already here"):
        made.add("Town-2026", "r.csv", results=True, date="2026-11-03")


def test_version(tmp_path):
    assert run(tmp_path, "--version").stdout.startswith("ballotscore 0.")
