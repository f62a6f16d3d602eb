"""The user's files and links, when one election is the whole site. All data is synthetic."""

import json
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

from ballotscore import InputError, Project
from tests.publish.projects import append, page, synthetic
from tests.support import write

INTRO = """\
[Inline](../team.md#team "Title") ![](<../img/a b.png>) ![](../img/a%20b.png) [Ref][r] ![][i]
[Round](../mayor/essay.md) [North](races/north/index.md) [Folder](../team/) ![](../senate/s.png)
<img src="../img/logo.png" srcset="../img/logo.png 1x, ../mayor/pic.png 2x">
<a title="a > b" href='../team/?a=1'>HTML</a> <img src=../img/logo.png> `[code](../team.md)`

  [r]: ../team.md
[i]: <../img/logo.png> "Title"
"""
OWN = {
    "team.md": """\
        # Team
        [North](mayor/races/north/index.md) ![](mayor/pic.png) [Table](mayor/downloads/scores.csv)
        <img src="../mayor/pic.png"> <a href="../mayor/">Up</a> <a href="../mayor/essay/">Essay</a>
        [By address](../mayor/essay/)
        """,
    "mayor/essay.md": """\
        # Essay
        [Team](../team.md#team) [Web](https://example.org/a) [Home](../index.md)
        <img src="../../img/logo.png"> <img src="../pic.png"> <a href="../../">Home</a>
        """,
    "mayor/embed.html": '<img src="../img/logo.png">',
    "mayor/own.css": "p { background: url('../img/logo.png') }",
    **dict.fromkeys(["img/logo.png", "img/a b.png", "mayor/pic.png", "senate/s.png"], b"picture"),
    "senate/unused.png": b"picture",
}


@pytest.mark.parametrize("election", [None, "mayor"])
def test_every_link_and_image_works(tmp_path, election):
    project = synthetic(tmp_path, "mayor", "senate")
    write(tmp_path / "reports", OWN)
    append(tmp_path / "config/mayor.yml", f"intro: {json.dumps(INTRO)}\n")
    assert project.build(election).warnings == []
    site = tmp_path / "site"
    top = site if election else site / "mayor"
    for path in (
        top / "index.html",
        site / "team/index.html",
        top / "essay/index.html",
        top / "embed.html",
    ):
        for tag in BeautifulSoup(path.read_text("utf-8"), "html.parser").find_all(["a", "img"]):
            sizes = [each.split()[0] for each in tag.get("srcset", "").split(",") if each]
            for link in map(urlsplit, [tag.get("href") or tag.get("src") or "", *sizes]):
                target = (path.parent / unquote(link.path)).resolve()
                assert link.scheme or (target.is_relative_to(site) and target.exists()), (path, tag)
    assert "[code](../team.md)" in (top / "index.html").read_text("utf-8")
    assert ("('img/logo.png')" in (top / "own.css").read_text()) == bool(election)
    assert (site / "senate/unused.png").exists() != bool(election)
    assert project.build(election).rescored == []


@pytest.mark.parametrize(
    ("outer", "inner"),
    [
        ("about.md", "mayor/about.md"),
        ("about.md", "mayor/about/index.md"),
        ("about/index.html", "mayor/about.md"),
        ("img/a.png", "mayor/img/a.png"),
        ("notes", "mayor/notes/a.txt"),
    ],
)
def test_two_files_for_one_address_are_both_named(root, outer, inner):
    write(root / "reports", {outer: "One", inner: "Two"})
    with pytest.raises(InputError, match="Rename") as caught:
        Project(root).build("mayor")
    assert f"reports/{outer}" in str(caught.value) and f"reports/{inner}" in str(caught.value)
    Project(root).build()


def test_two_copies_of_one_file_are_no_clash(root):
    write(root / "reports", {"a.md": "# Same", "mayor/a.md": "# Same"})
    Project(root).build("mayor")
    assert "Same" in page(root, "a")


@pytest.mark.parametrize("name", ["method.md", "mayor/index.md", "mayor/luck/index.md"])
def test_a_page_in_the_way_of_ours_goes_by_its_own_name(root, name):
    write(root / "reports", {name: "# Mine"})
    with pytest.raises(InputError, match=f"^reports/{name}: a generated file"):
        Project(root).build("mayor")
