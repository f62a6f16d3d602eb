import pytest

from ballotscore import InputError
from ballotscore.config.document import parse_document


def complaint(text):
    with pytest.raises(InputError) as caught:
        parse_document("e.yml", text)
    return str(caught.value)


def test_scalars_stay_as_written():
    text = "NO: [NO, ON, 06037, 19:00, 1e3, 1.10, 2020-11-03, 'null', null]"
    values = ["NO", "ON", "06037", "19:00", "1e3", "1.10", "2020-11-03", "null", None]
    assert parse_document("e.yml", text).value == {"NO": values}


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_key_and_item_knows_its_line(end):
    document = parse_document("e.yml", "# c\na:\n\n  b:\n    - x\n    - y\n".replace("\n", end))
    assert document.place("a", "b", 1) == "e.yml, line 6"
    assert document.place("a", "b", "absent") == "e.yml, line 4"


def test_merged_keys_yield_to_written_ones_and_keep_their_lines():
    text = "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}\nd: {<<: *b}"
    document = parse_document("e.yml", text)
    assert document.value["c"] == {"x": "3", "y": "1", "z": "2"}
    assert [document.lines["c", key] for key in "xyz"] == [3, 1, 2]
    assert document.value["d"] == document.value["b"]


def test_every_repeated_key_names_both_lines():
    said = complaint("a: 1\nb:\n  c: 1\n  'c ': 2\na: 2\n")
    assert "line 4: the key 'c' is already on line 3" in said
    assert "line 5: the key 'a' is already on line 1" in said


@pytest.mark.parametrize(
    ("text", "line", "remedy"),
    [
        ("a:\n\tb: 1", 2, "Indent with spaces"),
        ("a: 1\ntitle: 2020: the end", 2, "put quotes around"),
        ("```yaml\na: 1\n```", 1, "Remove the ``` lines"),
        ('a: "data\\Users.csv"', 1, "Write a path with /"),
        ('a: "data\\polls.csv"', 1, "Write a path with /"),
        ("a: éééééééé\nb: \x07\nc: 1\nd: 1", 2, "not valid YAML"),
        ("a: *b", 1, "no anchor"),
        ("a: &a [*a]", 1, "nested deeper"),
        ("a: 1\n---\nb: 1", 3, "second YAML document"),
        ("[a]: 1", 1, "stands for a key"),
    ],
)
def test_faulty_yaml(text, line, remedy):
    assert complaint(text).startswith(f"e.yml, line {line}:")
    assert remedy in complaint(text)


def chain(first, link, length):
    links = (f"a{n}: &a{n} {link.replace('@', f'*a{n - 1}')}" for n in range(1, length))
    return "\n".join([f"a0: &a0 {first}", *links])


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("[" * 500 + "]" * 500, "20 levels"),
        (chain("x", "[@]", 30), "20 levels"),
        (chain("x", "[@, @, @, @, @, @, @, @, @]", 12), "200,000 values"),
        (chain("{x: 1}", "{<<: [@, @, @, @]}", 30), "200,000 values"),
        (chain("x" * 500_000, "[@, @, @, @, @, @, @, @, @]", 4), "200,000 values"),
    ],
    ids=["brackets", "nested aliases", "aliases", "merges", "long text"],
)
def test_limits(text, limit):
    assert f"the limit of {limit}" in complaint(text)
