from math import log2

import pytest

from tests.support import refusal, run
from tests.trial import BITS, WIDE, holds, trial

pytestmark = pytest.mark.usefixtures("either_size")
TIMED = "columns: {race: race, time: day}, probabilities: {D: p}"
BOTH = "kind: market, columns: {race: race}, probabilities: {D: d, R: r}"
LONG = "kind: market, columns: {race: race, candidate: who, probability: p}"
ODDS = {
    BOTH: "race,d,r|North,1.25,5.0|South,3.5,1.4|",
    LONG: "race,who,p|North,D,1.25|North,R,5|South,D,3.5|South,R,1.4|",
    f"kind: market, {WIDE}": "race,p|North,1.25|South,3.5|",
}


@pytest.mark.parametrize("source", ODDS, ids=["wide", "long", "one side"])
def test_odds_are_never_taken_for_percentages(tmp_path, source):
    for more in ("", ", unit: percent", ", unit: cents, normalize: true"):
        said = refusal(trial(tmp_path, forecasts=ODDS[source], source=source + more))
        assert said.index("`unit: decimal_odds`") < (said + "percent").index("percent")
    project = trial(tmp_path, forecasts=ODDS[source], source=f"{source}, unit: decimal_odds")
    holds(project, log2(0.8) + log2(5 / 7))


@pytest.mark.parametrize("source", list(ODDS)[:2], ids=["wide", "long"])
def test_inspect_knows_odds(tmp_path, source):
    trial(tmp_path, forecasts=ODDS[source])
    block = run(tmp_path, "inspect", "f.csv").stdout
    assert "unit: decimal_odds" in block
    assert "unit: percent" not in block


def test_odds_below_one_and_percentages_that_could_be_odds(tmp_path):
    text = "race,d,r|North,0.8,0.2|"
    holds(trial(tmp_path, forecasts=text, source=f"{BOTH}, unit: decimal_odds"), "are 1 or more")
    text = "race,d,r|North,98.99,1.01|South,1.02,98.98|"
    holds(trial(tmp_path, forecasts=text, source=f"{BOTH}, unit: percent"), log2(0.9899 * 0.9898))


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"1": "North,2026-11-01,75", "2": "North,2026-11-02,0.8"}, "f/2.csv, line 2"),
        ({"1": "South,2026-11-01,0.3", "2": "South,2026-11-02,35"}, "f/1.csv, line 2"),
        ({"1": "North,2026-11-02,0.8", "2": "South,2026-11-02,30"}, "f/1.csv, line 2"),
        (
            {
                "1": "North,2026-11-01,75|South,2026-11-01,35|"
                "North,2026-11-02,.8|South,2026-11-02,.3"
            },
            "this day has nothing above 1",
        ),
        ({"1": "North,2026-11-02,80", "2": "South,2026-11-02,0.5"}, log2(0.8 * 0.995)),
    ],
)
def test_fractions_among_percentages(tmp_path, files, expected):
    files = {f"f/{name}.csv": f"race,day,p|{rows}|" for name, rows in files.items()}
    holds(trial(tmp_path, source=f"file: 'f/*', unit: percent, {TIMED}", files=files), expected)


@pytest.mark.parametrize(
    ("south", "more", "expected"),
    [
        ("1", "", "line 3: 'p' holds '1' among percentages"),
        ("1", ", unit: percent", log2(0.8 * 0.99)),
        (".3", "", BITS),
        ("0", "", log2(0.8)),
    ],
)
def test_a_bare_number_among_percentages(tmp_path, south, more, expected):
    holds(
        trial(tmp_path, forecasts=f"race,p|North,80%|South,{south}|", source=WIDE + more), expected
    )


def test_a_lone_race_that_turns_to_fractions(tmp_path):
    text = "race,day,p|North,2026-10-30,60|South,2026-10-30,30|North,2026-11-01,0.8|"
    source = "columns: {race: race, time: day}, probabilities: {D: p}, unit: percent"
    holds(trial(tmp_path, forecasts=text, source=source), "line 4: the unit is percent")
