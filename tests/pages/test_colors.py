from ballotscore.pages.colors import PALETTE, assign_colors, color_class, ink


def colors(*elections, parties=(), **given):
    fields = [({name: given.get(name) for name in names}, list(parties)) for names in elections]
    found = assign_colors(fields)
    return {name: found[color_class(name)] for names in elections for name in names}


def test_those_in_most_elections_choose_first():
    assert colors("abz", "cz") == dict(zip("zabc", PALETTE, strict=False))


def test_a_given_colour_is_kept_everywhere_and_avoided_by_rivals():
    assert colors("ab", "bc", b=PALETTE[0]) == {"a": PALETTE[1], "b": PALETTE[0], "c": PALETTE[2]}


def test_a_colour_near_a_partys_is_passed_over():
    assert colors("a", parties=["#e8a005"]) == {"a": PALETTE[1]}


def test_no_two_share_a_colour_as_a_regions_page_brings_elections_together():
    found = colors(*([f"Forecaster {n} {m}" for n in range(60)] for m in range(5)))
    assert len(set(found.values())) == 300


def test_spellings_of_one_name_share_a_class():
    assert color_class("The Economist") == color_class("the  economist") != color_class("Economist")


def test_labels_are_black_on_light_colours_and_white_on_dark():
    assert [ink("#e69f00"), ink("#775588")] == ["#000", "#fff"]
