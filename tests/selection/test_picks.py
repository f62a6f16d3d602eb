"""Picks and vote shares, from the files to `called`. All data is made up."""

import pytest
from pytest import approx

from tests.support import refusal
from tests.trial import BITS, WIDE, bits, trial

PICK = "columns: {race: race, pick: who}"
SHARES = "columns: {race: race}, shares: {quantity: share, estimate: {D: d, R: r}}"
LONG = "columns: {race: race, candidate: who}, shares: {quantity: share, estimate: v}"
COUNTS = {
    "results": "race,d,r,g,all|North,60,30,10,100|South,20,70,10,100|",
    "read": "columns: {race: race, total: all}, votes: {D: d, R: r, G: g}",
    "candidates": "[D, R, G]",
}


def called(project):
    return project.score().filter(subset="All races").select("called", "races").row(0)


@pytest.mark.parametrize(
    ("forecasts", "source", "expected"),
    [
        ("race,who|North,dem|South,D|", PICK, (1, 2)),
        ("race,who|North,D|South,|", PICK, (1, 1)),
        ("race,who|North,D|South,Tossup|", f"{PICK}, missing: tossup", (1, 1)),
        ("race,d,r|North,.5,.4|South,.45,.45|", SHARES, (1.5, 2)),
        ("race,d,r|North,.4,.35|South,.25,.3|", SHARES, (1, 1)),
        ("race,d,r|North,.55,|South,,.45|", SHARES, (1, 1)),
        ("race,who,v|North,D,.5|North,R,.4|South,R,.6|South,D,.3|", LONG, (2, 2)),
        (
            "race,m|North,.1|South,0|",
            "columns: {race: race}, shares: {quantity: margin, estimate: m}",
            (1.5, 2),
        ),
        (
            "race,who,d,r|North,R,.5,.4|South,,.3,.6|",
            SHARES.replace("race}", "race, pick: who}"),
            (1, 2),
        ),
        (
            "race,t,who|North,2026-11-01,R|North,2026-11-02,D|North,2026-11-04,R|South,2026-11-01,R|",
            "columns: {race: race, time: t, pick: who}",
            (2, 2),
        ),
    ],
)
def test_what_counts_as_the_pick(tmp_path, forecasts, source, expected):
    project = trial(tmp_path, forecasts=forecasts, source=source)
    assert called(project) == expected
    assert (
        project.score().drop("called").select("log_total", "brier", "log_loss").row(0)
        == (None,) * 3
    )


@pytest.mark.parametrize(
    ("forecasts", "source", "said"),
    [
        ("race,who|North,Dems|South,R|", PICK, "f.csv, line 2: the pick in 'North', 'Dems'"),
        ("race,who|North,D|North,R|", PICK, "already has a different forecast"),
        ("race,d,r|North,.9,.8|", SHARES, "add up to 170%"),
        ("race,d,r|North,50,40|", SHARES, "unit: percent"),
        (
            "race,who|North,D|",
            f"{PICK}, shares: {{quantity: share, estimate: d, where: {{a: b}}}}",
            "file of their own",
        ),
    ],
)
def test_what_is_refused(tmp_path, forecasts, source, said):
    assert said in refusal(trial(tmp_path, forecasts=forecasts, source=source))


def test_picks_of_people_need_no_list_of_candidates(tmp_path):
    results = "race,winner|North,Ann Ash|South,Bo Birch|"
    options = {"results": results, "source": PICK, "candidates": "{}"}
    assert called(
        trial(tmp_path, forecasts="race,who|North,Ann Ash|South,Cy Cedar|", **options)
    ) == (1, 2)
    assert "'Birch'" in refusal(
        trial(tmp_path, forecasts="race,who|North,Ann Ash|South,Birch|", **options)
    )


def test_other_holds_a_winner_whom_the_forecaster_does_not_name(tmp_path):
    results, candidates = "race,winner|North,G|South,R|East,R|", "[D, R, G, Other]"
    forecasts = "race,who|North,Other|South,Other|East,R|"
    assert called(trial(tmp_path, results, forecasts, source=PICK, candidates=candidates)) == (2, 3)


def test_swapped_picks_stop(tmp_path):
    results = "race,winner|" + "".join(f"r{n},{'DR'[n % 2]}|" for n in range(12))
    forecasts = "race,who|" + "".join(f"r{n},{'RD'[n % 2]}|" for n in range(12))
    assert "confirm: sides" in refusal(trial(tmp_path, results, forecasts, source=PICK))


@pytest.mark.parametrize(
    "source",
    [
        f"{WIDE}, shares: {{file: s.csv, quantity: share, estimate: {{D: d, R: r}}}}",
        f"sources: [{{file: f.csv, {WIDE}}}, {{file: s.csv, {SHARES}}}]",
    ],
)
def test_shares_from_a_file_of_their_own_leave_the_chances_alone(tmp_path, source):
    files = {"s.csv": "race,d,r|North,.3,.6|South,.25,.65|"}
    own = "file: f.csv, " * source.startswith("columns") + source
    project = trial(tmp_path, source=own, files=files, **COUNTS | {"candidates": "[D, R]"})
    assert (bits(project), called(project)) == (approx(BITS), (2, 2))
    rows = project.table("vote_scores").select("candidate", "signed_error").rows()
    assert rows == [("D", approx(12.5)), ("R", approx(-12.5))]


@pytest.mark.parametrize(
    ("chances", "pickers", "config", "ranked"),
    [
        (2, 2, {}, {"C0", "C1"}),
        (1, 1, {}, {"C0"}),
        (1, 2, {}, {"C0", "P0", "P1"}),
        (0, 1, {}, {"P0"}),
        (2, 1, {"rank_by": "called"}, {"C0", "C1", "P0"}),
        (1, 2, {"rank_by": "brier"}, {"C0"}),
    ],
)
def test_who_is_ranked_where_kinds_are_mixed(tmp_path, chances, pickers, config, ranked):
    entries = [f"P{n}: {{file: f.csv, {PICK}}}" for n in range(pickers)]
    entries += [f"C{n}: {{file: f.csv, {WIDE}}}" for n in range(chances)]
    forecasts = "race,p,who|North,.8,D|South,.3,D|"
    project = trial(
        tmp_path, forecasts=forecasts, forecasters=f"{{{', '.join(entries)}}}", **config
    )
    board = project.score()
    assert set(board.head(len(ranked)).drop_nulls("rank")["forecaster"]) == ranked
    assert board["rank"].null_count() == chances + pickers - len(ranked)
    assert project.table("calls")["shared_called"].to_list() == [2] * chances + [1] * pickers


def test_chances_cannot_be_ranked_where_nobody_gives_them(tmp_path):
    project = trial(tmp_path, forecasts="race,who|North,D|", source=PICK, rank_by="log")
    assert "nobody gives chances" in refusal(project)


def test_an_office_with_only_picks_has_its_own_finding(tmp_path):
    results = "race,o,winner|North,Senate,D|North,Mayor,D|South,Mayor,R|"
    chances = f"{{file: f.csv, office: Senate, {WIDE}}}"
    picks = "{file: p.csv, office: Mayor, columns: {race: race, pick: %s}}"
    project = trial(
        tmp_path,
        results,
        "race,p|North,.8|",
        read="columns: {race: race, office: o, winner: winner}",
        files={"p.csv": "race,a,b|North,D,D|South,R,D|"},
        forecasters=f"{{A: {chances}, B: {chances}, P: {picks % 'a'}, Q: {picks % 'b'}}}",
    )
    project.generate()
    finding = (tmp_path / "reports/trial/index.md").read_text("utf-8").splitlines()[2]
    assert "A and B scored best in the Senate races" in finding
    assert "Nobody gave chances in the Mayor races. P called the most of them, 2 of 2." in finding


def test_shares_that_name_no_winner_are_pointed_out(tmp_path):
    project = trial(tmp_path, forecasts="race,d,r|North,.55,|South,.4,|", source=SHARES, **COUNTS)
    assert "M has no pick in 1 race" in project.cautions()[0]
