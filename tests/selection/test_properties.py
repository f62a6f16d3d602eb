"""What must change no score, on random elections of three candidates."""

from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from tests.selection.small import DATED, election, model, results

RACES, NAMES = ["North", "South", "West"], ["Ann", "Bob", "Cy"]
KINDS = st.sampled_from(["normalize: true", "kind: market, normalize: true"])
VOTES = st.lists(st.integers(0, 5), min_size=9, max_size=9).map(
    lambda votes: [f"{RACES[i // 3]},{NAMES[i % 3]},{n}" for i, n in enumerate(votes)]
)


def forecasts(days, names=NAMES):
    keys = st.tuples(st.sampled_from(RACES), st.sampled_from(days))
    prices = st.dictionaries(st.sampled_from(names), st.integers(1, 99), min_size=2)
    return st.dictionaries(keys, prices, min_size=1, max_size=6).map(
        lambda made: [
            f"{race},{day},{name},{price}%"
            for (race, day), each in made.items()
            for name, price in each.items()
        ]
    )


EARLY = forecasts(["2020-10-27", "2020-11-01", "2020-11-02"])


def tables(kind, rows, votes, names=NAMES):
    config = (
        f"candidates: [{', '.join(names)}]\nsubsets: {{Close: {{contested: {{}}}}}}\n"
        + model(f"{DATED}, {kind}")
        + results("columns: {race: race, candidate: who, votes: n}")
    )
    with TemporaryDirectory() as root:
        project = election(
            root,
            config,
            model="\n".join(["race,day,who,p", *rows]),
            results="\n".join(["race,who,n", *votes]),
        )
        return [project.table(name) for name in ("scores", "race_scores", "daily_scores")]


def assert_same(ours, theirs, ignoring=()):
    for a, b in zip(ours, theirs, strict=True):
        assert_frame_equal(*(t.drop(ignoring, strict=False) for t in (a, b)), rel_tol=1e-12)


@given(KINDS, EARLY, VOTES, st.data())
def test_the_order_of_rows(kind, rows, votes, data):
    shuffled = [data.draw(st.permutations(each)) for each in (rows, votes)]
    assert_same(tables(kind, rows, votes), tables(kind, *shuffled))


@given(KINDS, EARLY, VOTES, st.permutations(NAMES))
def test_the_order_of_candidates_changes_only_the_signed_error(kind, rows, votes, names):
    ignoring = () if names[0] == NAMES[0] else ("bias", "error")
    assert_same(tables(kind, rows, votes), tables(kind, rows, votes, names), ignoring)


@given(KINDS, EARLY, VOTES, forecasts(["2020-11-03", "2020-12-01"], [*NAMES, "Dee"]))
def test_forecasts_after_the_cut_off(kind, rows, votes, late):
    assert_same(tables(kind, rows, votes), tables(kind, late + rows, votes))
