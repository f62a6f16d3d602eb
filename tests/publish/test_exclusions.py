"""Backups, drafts and excluded pages stay off the site. All data is synthetic."""

import pytest

from ballotscore import InputError, Project
from tests.publish.projects import append, files, page, synthetic, tool
from tests.support import write

LITTER = [
    *("about.md~", "#about.md#", ".about.md.swp", "about.md.swp", "about.md.bak", "ABOUT.BAK"),
    *("about.md.orig", "~$notes.docx", "~$about.md", "about.md.~1~", "about_BACKUP_12.md"),
    *("mayor/essay.md~", "old.bak/page.md", "Thumbs.db"),
]


def leaks(root, word="embargoed"):
    found = files(root / "site").items()
    return [name for name, path in found if word.encode() in path.read_bytes().lower()]


def build(root, how):
    if how in ("mkdocs", "zensical"):
        Project(root).generate()
        tool(root, how, "build")
    else:
        assert Project(root).build("mayor" if how == "alone" else None).warnings == []


@pytest.mark.parametrize("how", ["build", "alone", "mkdocs", "zensical"])
@pytest.mark.parametrize("settings", ["", "exclude_docs: x.md", "draft_docs: x.md"])
def test_backups_are_not_published(root, how, settings):
    write(root / "reports", dict.fromkeys(LITTER, "# Embargoed\n") | {"about.md": "# About\n"})
    write(root, {"templates/assets/site.css.bak": "embargoed"})
    append(root / "mkdocs.yml", settings)
    build(root, how)
    assert leaks(root) == []
    assert "About" in page(root, "about")


def test_with_both_keys_set_generate_names_the_backups(root):
    write(root, {"reports/about.md~": "Embargoed", "reports/kept.bak": "Wanted"})
    append(root / "mkdocs.yml", "exclude_docs: '!kept.bak'\ndraft_docs: x.md\n")
    with pytest.raises(InputError, match=r"reports/: 'about\.md~'\."):
        Project(root).generate()
    Project(root).build()
    assert leaks(root) == [] and (root / "site/kept.bak").exists()


@pytest.mark.parametrize("how", ["build", "alone", "mkdocs"])
@pytest.mark.parametrize("key", ["exclude_docs", "draft_docs"])
def test_a_page_that_is_left_out_leaves_no_title(root, how, key):
    pages = ["embargoed.md", "mayor/embargoed-too.md", "drafts/embargoed.md", "mayor/plan.md"]
    write(root / "reports", dict.fromkeys(pages, "# Embargoed\n") | {"mayor/open.md": "# Open\n"})
    rules = ["embargoed*.md", "drafts/", "/mayor/plan.md", "/open.md"]
    append(root / "mkdocs.yml", f"{key}: |\n" + "".join(f"  {rule}\n" for rule in rules))
    build(root, how)
    assert leaks(root) == [] and leaks(root, "plan/") == []
    assert "Open" in page(root, "open" if how == "alone" else "mayor/open")


@pytest.mark.parametrize("election", [None, "mayor"])
def test_a_generated_page_can_be_left_out_and_brought_back(tmp_path, election):
    project = synthetic(tmp_path)
    settings = (tmp_path / "mkdocs.yml").read_text()
    method = tmp_path / "site" / ("" if election else "mayor") / "method"
    project.build(election)
    append(tmp_path / "mkdocs.yml", "exclude_docs: /mayor/method/\n")
    project.build(election)
    assert not method.exists()
    assert (
        "How the scoring works"
        not in page(tmp_path, "" if election else "mayor").partition("<article")[0]
    )
    write(tmp_path, {"mkdocs.yml": settings}).build(election)
    assert method.exists()


def test_a_draft_leaves_the_users_own_nav_too(root, monkeypatch):
    monkeypatch.setenv("DRAFTS", "plan.md")
    write(root, {"reports/plan.md": "# Embargoed\n"})
    append(root / "mkdocs.yml", "draft_docs: !ENV DRAFTS\nnav: [index.md, Embargoed: [plan.md]]\n")
    Project(root).build()
    assert leaks(root) == []


def test_an_unlisted_page_is_published_and_named_nowhere_else(root):
    write(root, {"reports/embargoed.md": "# Embargoed\n"})
    append(root / "mkdocs.yml", "not_in_nav: |\n  index.md\n  embargoed.md\n")
    Project(root).build()
    assert set(leaks(root)) == {"embargoed/index.html", ".ballotscore-files"}
    assert "races/north" in (root / "site/sitemap.xml").read_text()
