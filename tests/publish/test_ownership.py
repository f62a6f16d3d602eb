"""A build replaces only what this project put in site/. All data is synthetic."""

import json
import os
import shutil

import pytest

from ballotscore import InputError, Project
from ballotscore.files import digest
from ballotscore.publish import cache
from tests.publish.projects import (
    append,
    cold,
    files,
    git,
    hashes,
    replace,
    synthetic,
    tool,
    with_hook,
)
from tests.support import write

OWN = {"reports/about.md": "# About\n", "reports/mayor/pic.png": b"picture"}
FEED = """
import pathlib

def on_post_build(config):
    titles = sorted(path.read_text() for path in pathlib.Path(config.docs_dir).rglob("*.md"))
    pathlib.Path(config.site_dir, "feed.xml").write_text(str(len("".join(titles))))
"""


def refused(root, *names, election=None):
    before = hashes((root / "site").resolve())
    for _ in range(2):  # what the first try leaves behind must not convince the second
        with pytest.raises(InputError, match=r"^site/.*\n.*Move") as caught:
            Project(root).build(election)
    assert hashes((root / "site").resolve()) == before
    for name in names:
        assert f"'{name}'" in str(caught.value)


def as_version_0_1(root):
    """It kept no manifest and no ledger, and no hash of a CNAME."""
    state = json.loads(cache.recall(root / ".ballotscore/state"))
    made = state["site"]["files"]
    del made[".ballotscore-files"]
    state["site"]["also"] = ["CNAME"] if made.pop("CNAME", None) else []
    cache.keep(root / ".ballotscore/state", json.dumps(state | {"software": "0.1"}).encode())
    (root / "site/.ballotscore-files").unlink()
    (root / ".ballotscore/ledger").unlink()


BUILDERS = {
    "build": lambda root: Project(root).build(),
    "alone": lambda root: Project(root).build("mayor"),
    "0.1": lambda root: (Project(root).build(), as_version_0_1(root)),
    "0.1 alone": lambda root: (Project(root).build("mayor"), as_version_0_1(root)),
    "mkdocs": lambda root: (Project(root).generate(), tool(root, "mkdocs", "build")),
    "zensical": lambda root: (Project(root).generate(), tool(root, "zensical", "build")),
    "build, mkdocs": lambda root: (Project(root).build(), tool(root, "mkdocs", "build")),
}


@pytest.fixture(scope="module", params=BUILDERS)
def made(request, tmp_path_factory):
    root = synthetic(tmp_path_factory.mktemp("made"), "mayor", "senate").root
    write(root, OWN)
    BUILDERS[request.param](root)
    return root


@pytest.mark.parametrize("then", ["keep", "delete", "generate", "generate and delete"])
def test_our_site_is_known_whoever_built_it(made, tmp_path, then):
    root = shutil.copytree(made, tmp_path / "project")
    (root / "config/senate.yml").unlink()
    append(root / "config/mayor.yml", "ignore_races: [South]\n")
    write(root, {"site/.DS_Store": "x", "site/assets/.DS_Store": "x", "site/Thumbs.db": "x"})
    if "generate" in then:
        Project(root).generate()
    if "delete" in then:
        shutil.rmtree(root / ".ballotscore")
    Project(root).build()
    (root / "site/.DS_Store").unlink()
    assert hashes(root / "site") == cold(root, own=OWN)
    assert "site/ shows" not in (root / "reports/.gitignore").read_text()


@pytest.mark.parametrize("forget", [False, True])
def test_a_file_dropped_into_our_site_is_named_and_kept(made, tmp_path, forget):
    root = shutil.copytree(made, tmp_path / "project")
    dropped = {
        "robots.txt": "Mine",
        "mayor/downloads/mine.csv": "a,b",
        "assets/javascripts/mine.js": "1",
        "assets/.notes": "Mine",
        "old/index.html": (root / "site/index.html").read_bytes(),
        "index.html": "<h1>Synthetic mayor</h1>",
    }
    write(root / "site", dropped)
    if forget:
        shutil.rmtree(root / ".ballotscore")
    refused(root, *dropped)
    for name in dropped.keys() - {"index.html"}:
        (root / "site" / name).unlink()
    write(root / "site", {"index.html": dropped["old/index.html"]})
    Project(root).build()


def test_a_file_of_the_users_under_a_name_of_ours_is_kept(root):
    Project(root).build()
    write(root, {"site/assets/images/favicon.png": b"my icon"})
    refused(root, "assets/images/favicon.png")


def test_a_file_that_comes_during_the_build_is_kept(root):
    Project(root).build()
    late = root / "site/late.txt"
    with_hook(root, f"def on_post_build(config):\n    open({str(late)!r}, 'w').close()\n")
    with pytest.raises(InputError, match=r"late\.txt"):
        Project(root).build()
    assert late.exists()


@pytest.mark.parametrize("builder", ["build", "0.1", "mkdocs"])
def test_what_a_hook_wrote_is_ours(root, builder):
    with_hook(root, FEED)
    BUILDERS[builder](root)
    shutil.rmtree(root / ".ballotscore")
    append(root / "config/mayor.yml", "ignore_races: [South]\n")
    Project(root).build()
    assert hashes(root / "site") == cold(root)


def any_generator(other):
    write(other, {"site/index.html": "Blog", "site/404.html": "Lost", "site/sitemap.xml": "<a/>"})


def another_mkdocs(other):
    write(other, {"mkdocs.yml": "site_name: Synthetic\ntheme: material", "docs/index.md": "# A"})
    tool(other, "mkdocs", "build")


def another_election(other):
    synthetic(other, "senate").build()


def one_more_election(other):
    synthetic(other, "mayor", "senate").build()


def one_more_page(other):
    synthetic(other)
    write(other, OWN).build()


def another_title(other):
    synthetic(other)
    replace(other / "config/mayor.yml", "title: Synthetic", "title: Their")
    Project(other).build()


def another_name(other):
    synthetic(other)
    replace(other / "mkdocs.yml", "Synthetic", "Theirs")
    Project(other).build()


@pytest.mark.parametrize(
    "make",
    [
        *(any_generator, another_mkdocs, another_election, one_more_election),
        *(one_more_page, another_title, another_name),
    ],
)
def test_someone_elses_site_is_never_replaced(root, tmp_path, make):
    make(other := tmp_path / "other")
    shutil.copytree(other / "site", root / "site")
    refused(root)
    shutil.rmtree(root / "site")
    Project(root).build()
    shutil.rmtree(root / "site")
    (root / "site").symlink_to(other / "site")
    refused(root)


def test_our_own_site_may_be_a_link(root, tmp_path):
    (tmp_path / "www").mkdir(mode=0o750)
    (root / "site").symlink_to(tmp_path / "www")
    Project(root).build()
    append(root / "config/mayor.yml", "ignore_races: [South]\n")
    Project(root).build()
    assert (root / "site").is_symlink() and (tmp_path / "www").stat().st_mode & 0o777 == 0o750
    assert hashes(tmp_path / "www") == cold(root)


@pytest.mark.parametrize("target", ["data", "data/mayor/model.csv", "nowhere"])
def test_a_link_inside_the_site_is_kept(root, target):
    Project(root).build()
    (root / "site/mayor/link").symlink_to(root / target)
    with pytest.raises(InputError, match="mayor/link"):
        Project(root).build()
    assert (root / "site/mayor/link").is_symlink() and len(files(root / "data")) == 3


def everything(folder):
    return {
        path: (path.lstat().st_mode, path.is_file() and digest(path.read_bytes()))
        for path in (folder, *folder.rglob("*"))
    }


@pytest.mark.parametrize("swaps", [True, False])
def test_a_repository_in_the_site_stays_whole(root, monkeypatch, swaps):
    if not swaps:
        monkeypatch.setattr("ballotscore.publish.disk._exchange", lambda *_: False)
    git(root, "init", "site")
    (root / "site/.git/private").mkdir(mode=0o700)
    (root / "site/.git/hooks/pre-push").symlink_to("../../nowhere")
    (root / "site/.git/data").symlink_to(root / "data")
    for edit in ("", "ignore_races: [South]\n"):
        append(root / "config/mayor.yml", edit)
        before = everything(root / "site/.git")
        Project(root).build()
        assert everything(root / "site/.git") == before
        assert git(root / "site", "rev-parse", "--git-dir") == ".git"
        git(root / "site", "add", ".")
        git(root / "site", "commit", "-m", "Site")
    git(root / "site", "fsck")


def test_a_worktree_in_the_site_stays_whole(root):
    git(root, "init")
    git(root, "commit", "--allow-empty", "-m", "Start")
    git(root, "worktree", "add", "site", "-b", "pages")
    Project(root).build()
    assert git(root / "site", "branch", "--show-current") == "pages"


@pytest.mark.parametrize("builder", ["build", "alone", "0.1", "mkdocs"])
def test_a_cname_goes_with_its_source_but_the_users_stays(root, builder):
    write(root, {"reports/CNAME": "example.org"})
    BUILDERS[builder](root)
    (root / "reports/CNAME").unlink()
    Project(root).build()
    assert not os.path.lexists(root / "site/CNAME")

    write(root, {"site/CNAME": "example.org"})
    append(root / "config/mayor.yml", "ignore_races: [South]\n")
    Project(root).build()
    assert (root / "site/CNAME").read_text() == "example.org"
    write(root, {"reports/CNAME": "other.example.org"})
    refused(root, "CNAME")
