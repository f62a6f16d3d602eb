import pytest
from pytest import approx

from tests.selection.small import LONG, account, chances, election, model, results
from tests.support import refusal

WIDE = "columns: {race: race}, probabilities: {Ann: a, Bob: b}"
PARTY = "columns: {race: race, candidate: who, party: party, probability: p}"
RATINGS = "kind: ratings, columns: {race: race, rating: r}"


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        (WIDE, "race,b,a\nNorth,0.25,0.75\n"),
        (f"{WIDE}, unit: percent", "race,a,b\nNorth,75,25\n"),
        ("columns: {race: race}, probabilities: {R: b}", "race,b\nNorth,25%\n"),
        (LONG, "race,who,p\nNorth,R,0.25\nNorth,ann,0.75\n"),
        (LONG, "race,who,p\nNorth,Bob,0.25\n"),
        (PARTY, "race,who,party,p\nNorth,Kim,D,0.5\nNorth,Lee,D,0.25\nNorth,,R,0.25\n"),
        (PARTY, "race,who,party,p\nNorth,Ann,x,0.75\nNorth,D,x,0.75\nNorth,Max,R,0.25\n"),
        (
            "kind: market, columns: {race: race, candidate: who, bid: b, ask: a}",
            "race,who,b,a\nNorth,Ann,70¢,80¢\nNorth,Bob,$0.20,$0.30\n",
        ),
        (f"{RATINGS}, ratings: {{Lean D: 0.75}}", "race,r\nNorth,LEAN D\n"),
        (f"{RATINGS}, ratings: {{Lean D: {{R: 0.25}}, Safe D: {{D: 1}}}}", "race,r\nNorth,Lean D"),
    ],
)
def test_every_layout_gives_the_same_forecast(tmp_path, keys, text):
    assert chances(election(tmp_path, model(keys), model=text)) == {"Ann": 0.75, "Bob": 0.25}


@pytest.mark.parametrize(
    ("keys", "text", "said"),
    [
        (WIDE, "race,a,b\nNorth,1.2,0\n", "model.csv, line 2: 'a' holds '1.2'"),
        (WIDE, "race,a,b\nNorth,47,53\n", "`unit: percent`"),
        (WIDE, "race,a,b\nNorth,>99%,<1%\n", "stands_for"),
        (WIDE, "race,a\nNorth,0.5\n", "there is no column 'b'"),
        (LONG, "race,who,p\nNorth,,0.5\n", "model.csv, line 2: this row names no candidate"),
        (
            "columns: {race: race}, probabilities: {Ann: a, D: b}",
            "race,a,b\nNorth,0.2,0.3\n",
            "'Ann' and 'D' both stand for 'Ann'",
        ),
        (f"{RATINGS}, ratings: {{Lean D: 0.7}}", "race,r\nNorth,Leans D\n", "mean 'Lean D'?"),
        (
            f"{RATINGS}, ratings: {{a: {{Ann: 0.5, Bob: 0.2}}, b: {{Cy: 1}}}}",
            "race,r\nNorth,a\n",
            "sum to 0.7",
        ),
        (RATINGS, "race,r\nNorth,Lean D\nNorth,Safe D\n", "already has a different forecast"),
    ],
)
def test_faulty_forecasts_are_refused(tmp_path, keys, text, said):
    assert said in refusal(election(tmp_path, model(keys), model=text))


def test_faults_in_results_and_forecasts_are_reported_together(tmp_path):
    message = refusal(election(tmp_path, results="race,who\nNorth,Ann\n", model="race,p\nNorth,2"))
    assert "no column 'winner'" in message
    assert "'p' holds '2'" in message


def test_ratings_without_a_table_are_counted_and_not_scored(tmp_path):
    project = election(tmp_path, model(RATINGS), model="race,r\nNorth,Lean D\nSouth,lean d\n")
    table = project.table("ratings").select("races", "candidate", "won")
    assert table.rows() == [(2, "Ann", 1), (2, "Bob", 1)]
    assert project.score(by="race").is_empty()


@pytest.mark.parametrize(("more", "rank"), [("", None), (", ranked: true", 1)])
def test_ratings_are_ranked_only_on_request(tmp_path, more, rank):
    config = model(f"{RATINGS}, ratings: {{Toss-up: 0.5}}{more}")
    project = election(tmp_path, config, model="race,r\nNorth,Toss-up\nSouth,Toss-up\n")
    assert project.score().select("rank", "log_total").rows() == [(rank, -2)]


def test_a_blank_rating_is_a_missing_forecast(tmp_path):
    config = model(f"{RATINGS}, ratings: {{Toss-up: 0.5}}")
    project = election(tmp_path, config, model="race,r\nNorth,\nSouth,Toss-up\n")
    assert account(project)["missing"] == ["North"]


def with_shares(root, shares, keys="columns: {race: race}, probabilities: {Ann: p}", text=None):
    return election(
        root,
        model(f"{keys}, shares: {{unit: percent, {shares}}}")
        + results("columns: {race: race, total: all}, votes: {Ann: a, Bob: b}"),
        results="race,a,b,all\nNorth,60,20,100\n",
        model=text or "race,p,a,b,lo,hi\nNorth,0.5,45,30,20,50\n",
    )


@pytest.mark.parametrize(
    ("shares", "expected"),
    [
        ("quantity: share, estimate: a, low: lo, high: hi, level: 0.8", (45, 20, 50, 60)),
        ("quantity: two_party, estimate: a, versus: b", (60, None, None, 75)),
        ("quantity: margin, estimate: a, versus: b", (15, None, None, 40)),
        (
            "quantity: two_party, candidate: Bob, estimate: b, low: lo, high: hi, level: 0.8",
            (70, 50, 80, 75),
        ),
        (
            "quantity: margin, candidate: Bob, estimate: b, low: lo, high: hi, level: 0.8",
            (-30, -50, -20, 40),
        ),
    ],
)
def test_vote_shares_are_the_first_candidates(tmp_path, shares, expected):
    table = with_shares(tmp_path, shares).table("vote_errors")
    assert table.select("forecast", "low", "high", "result").row(0) == approx(expected)


def test_vote_shares_in_a_long_file_come_from_the_candidates_own_row(tmp_path):
    text = "race,who,p,v\nNorth,Bob,0.6,52\nNorth,Ann,0.4,41\n"
    project = with_shares(tmp_path, "quantity: share, estimate: v", LONG, text)
    assert project.table("vote_errors")["forecast"].to_list() == approx([41, 52])


@pytest.mark.parametrize(
    ("shares", "said"),
    [
        ("quantity: share, estimate: a, low: hi, high: lo, level: 0.8", "Swap `low` and `high`"),
        ("quantity: margin, estimate: b, candidate: Cy", "cannot be compared"),
    ],
)
def test_faulty_vote_shares_are_refused(tmp_path, shares, said):
    assert said in refusal(with_shares(tmp_path, shares))
