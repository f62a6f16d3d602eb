import json

import markdown
import pytest
import yaml
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from ballotscore.pages.markup import attribute, block, escape
from tests.pages.synthetic import AWKWARD

EXTENSIONS = [
    "extra", "admonition", "toc", "pymdownx.arithmatex", "pymdownx.caret", "pymdownx.emoji",
    "pymdownx.keys", "pymdownx.magiclink", "pymdownx.mark", "pymdownx.tilde",
]  # fmt: skip
PIECES = [
    *"<>&\"'*_[]()|{}`\\#~^$@-+:!=?./ 1a\n",
    "http://a.b",
    "&amp;",
    "---",
    "!!!",
    "1.",
    *AWKWARD,
]
names = (
    st.lists(st.sampled_from(PIECES) | st.characters(categories=["L", "N", "P", "S"]), max_size=8)
    .map("".join)
    .filter(str.strip)
)
PLACES = {
    "p": "{}",
    "h2": "## {}",
    "li": "- {}",
    "td": "| head |\n|---|\n| {} |",
    "div": '<div class="bs-x">{}</div>',
}


@pytest.mark.parametrize("tag", PLACES)
@settings(max_examples=150)
@given(name=names)
def test_any_name_comes_through_markdown_as_text(tag, name):
    html = markdown.markdown(PLACES[tag].format(escape(name)), extensions=EXTENSIONS)
    (found,) = BeautifulSoup(html, "html.parser").find_all(tag)
    assert found.find() is None
    assert found.get_text().split() == name.split()


@given(names)
def test_any_name_is_one_string_in_front_matter(name):
    assert yaml.safe_load(f'title: "{escape(name)}"') == {"title": str(escape(name))}


@given(names)
def test_json_survives_an_attribute(name):
    html = markdown.markdown(f"<div data-x='{attribute([name])}'></div>")
    assert json.loads(BeautifulSoup(html, "html.parser").div["data-x"]) == [name]


def test_a_block_has_no_blank_line_or_indentation():
    assert block("<div>\n\n    <p>a</p>\n  \n</div>\n") == "<div>\n<p>a</p>\n</div>"
