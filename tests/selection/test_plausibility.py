import pytest

from tests.support import refusal
from tests.trial import BITS, WIDE, bits, holds, trial


def field(root, chances, more=""):
    """D won every race, and had these chances."""
    results = "race,winner|" + "".join(f"R{n},D|" for n in range(len(chances)))
    forecasts = "race,p|" + "".join(f"R{n},{p}|" for n, p in enumerate(chances))
    return trial(root, results, forecasts, source=WIDE + more)


@pytest.mark.parametrize("chances", [[0.01, 0.02, 0.1], [0.3] * 6, [0.02] * 4 + [0.45] * 20])
def test_swapped_columns_stop_until_they_are_confirmed(tmp_path, chances):
    holds(field(tmp_path, chances), "add `confirm: sides`")
    assert bits(field(tmp_path, chances, ", confirm: sides")) < -10


@pytest.mark.parametrize("chances", [[0.4] * 12, [0.3] * 8 + [0.95] * 5, [0.01, 0.02] + [0.9] * 3])
def test_losing_every_close_race_is_no_swap(tmp_path, chances):
    assert bits(field(tmp_path, chances)) < -10


def test_one_swapped_file_among_several(tmp_path):
    results = "race,winner|" + "".join(f"R{n},D|" for n in range(9))
    files = {
        f"f/{file}.csv": "race,p|" + "".join(f"R{3 * file + n},{p}|" for n in range(3))
        for file, p in enumerate((0.9, 0.05, 0.9))
    }
    holds(trial(tmp_path, results, source=f"file: 'f/*', {WIDE}", files=files), "f/1.csv, line 2")


@pytest.mark.parametrize(
    ("read", "quantity", "expected"),
    [
        ("columns: {race: race, winner: w}", "share", "no votes to score these `shares`"),
        ("columns: {race: race}, votes: {D: d, R: r}", "margin", "`columns.total`"),
        ("columns: {race: race, winner: w}, shares: {D: s}", "margin", "votes for 'D' and 'R'"),
        ("columns: {race: race}, votes: {D: d, R: r}", "two_party", BITS),
    ],
)
def test_shares_are_scored_or_refused(tmp_path, read, quantity, expected):
    source = f"{WIDE}, shares: {{quantity: {quantity}, estimate: s}}"
    results = "race,w,d,r,s|North,D,6,4,.6|South,R,4,6,.4|"
    holds(
        trial(tmp_path, results, "race,p,s|North,.8,.5|South,.3,.4|", read=read, source=source),
        expected,
    )


def test_shares_without_a_number(tmp_path):
    source = f"{WIDE}, shares: {{quantity: two_party, estimate: s}}"
    read = "columns: {race: race}, votes: {D: d, R: r}"
    project = trial(
        tmp_path, "race,d,r|North,6,4|", "race,p,s|North,.8,|", read=read, source=source
    )
    holds(project, "has a number for its `shares`")


@pytest.mark.parametrize(
    ("aliases", "expected"),
    [
        ("{Arizona Senate: [s1], AZ (Governor): [g1]}", BITS),
        ("{Arizona Senate: [s1], Arizona Mayor: [g1]}", "aliases are for 'Arizona Mayor'"),
        ("{Arizona Senate: [s1], Arizona: [g1]}", "'g1' could be 'AZ Governor', 'AZ Senate'"),
    ],
)
def test_aliases_name_a_race_with_its_office(tmp_path, aliases, expected):
    project = trial(
        tmp_path,
        "state,office,winner|AZ,Senate,D|AZ,Governor,R|",
        "race,p|s1,.8|g1,.3|",
        read="columns: {race: state, office: office, winner: winner}",
        geography="us-states",
        aliases=aliases,
    )
    holds(project, expected)


def test_a_party_left_blank_on_one_day_is_the_persons_usual_one(tmp_path):
    text = (
        "race,day,who,party,p|North,2026-11-01,Lund,D,.6|North,2026-11-01,Berg,R,.4|"
        "North,2026-11-02,Lund,,.8|North,2026-11-02,Berg,R,.2|South,2026-11-02,Dahl,R,.7|"
    )
    source = "columns: {race: race, time: day, candidate: who, party: party, probability: p}"
    holds(trial(tmp_path, forecasts=text, source=source), BITS)


@pytest.mark.parametrize(("perverse", "refused"), [(2, False), (9, True)])
def test_a_contest_stops_only_if_most_entrants_seem_swapped(tmp_path, perverse, refused):
    rows = (f"E{n},R{r},{0.05 if n < perverse else 0.95}|" for n in range(12) for r in range(6))
    results = "race,winner|" + "".join(f"R{r},D|" for r in range(6))
    source = "columns: {race: race, forecaster: who}, probabilities: {D: p}"
    project = trial(tmp_path, results, "who,race,p|" + "".join(rows), source=source)
    if refused:
        assert "columns swapped" in refusal(project)
    else:
        assert project.score()["forecaster"][-2:].to_list() == ["E0", "E1"]
