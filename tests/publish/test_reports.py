"""The user's files beside ours, and what stays private. All data is synthetic."""

import re
import shutil

import pytest

from ballotscore import InputError, Project
from tests.publish.projects import append, cold, files, git, hashes, page, replace, synthetic
from tests.support import REPOSITORY, write

OWN = {
    "reports/about.md": "# Who we are\n",
    "reports/mayor/essay.md": "# Our essay\n",
    "reports/mayor/races/south/photo.svg": "<svg/>",
}


def untracked(root):
    return set(git(root, "ls-files", "-o", "--exclude-standard", "reports", ".ballotscore").split())


def test_own_pages_are_published_and_outlive_their_election(tmp_path):
    project = synthetic(tmp_path, "mayor", "senate")
    write(tmp_path, OWN)
    git(tmp_path, "init")
    project.build()
    assert "Who we are" in page(tmp_path, "senate/races/north")
    assert "Our essay" in page(tmp_path, "mayor")
    assert untracked(tmp_path) == {*OWN, "reports/index.md"}

    (tmp_path / "config/mayor.yml").unlink()
    append(tmp_path / "config/senate.yml", "ignore_races: [South]\n")
    shutil.rmtree(tmp_path / ".ballotscore")
    project.build()
    assert {name: (tmp_path / name).read_text() for name in OWN} == OWN
    assert untracked(tmp_path) == {*OWN, "reports/index.md"}
    assert files(tmp_path / "reports/mayor").keys() == {"essay.md", "races/south/photo.svg"}
    assert files(tmp_path / "site/mayor").keys() == {"essay/index.html", "races/south/photo.svg"}
    for folder in ("reports", "site"):
        assert {p.name for p in (tmp_path / folder / "senate/races").iterdir()} == {"north", "west"}
    assert "senate/races/south" not in (tmp_path / "site/search/search_index.json").read_text()


def test_the_users_home_page_takes_the_place_of_ours(root):
    git(root, "init")
    Project(root).build()
    ours = page(root)
    write(root, {"reports/index.md": "# Welcome in\n"})
    assert "reports/index.md is yours" in Project(root).build().warnings[0]
    assert "Welcome in" in page(root)
    assert untracked(root) == {"reports/index.md"}
    (root / "reports/index.md").unlink()
    Project(root).build()
    assert page(root) == ours


@pytest.mark.parametrize("name", ["mayor/index.md", "mayor/method.md", "index.md"])
def test_a_file_in_the_way_is_refused_and_kept(root, name):
    Project(root).generate()
    append(root / "reports" / name, "My words\n")
    git(root, "init")
    before = hashes(root / "reports") | {".gitignore": ""}
    with pytest.raises(InputError, match=f"^reports/{name}: .*\n.*Move it"):
        Project(root).generate()
    assert hashes(root / "reports") | {".gitignore": ""} == before
    assert f"reports/{name}" in untracked(root)


def test_a_new_home_page_is_committed_with_no_build_between(root, tmp_path):
    git(root, "init")
    Project(root).generate()
    write(root, {"reports/index.md": "# Welcome in\n"})
    git(root, "add", ".")
    assert git(root, "ls-files", "reports") == "reports/index.md"
    git(root, "commit", "-m", "Home")
    git(tmp_path, "clone", root, "clone")
    Project(tmp_path / "clone").build()
    assert "Welcome in" in page(tmp_path / "clone")


@pytest.mark.parametrize("line_ends", ["false", "true"])
def test_a_committed_home_page_of_ours_is_ours_in_a_clone(root, tmp_path, line_ends):
    git(root, "init")
    Project(root).generate()
    replace(root / "config/mayor.yml", "title: Synthetic", "title: Later")
    git(root, "add", ".")
    git(root, "commit", "-m", "All")
    git(tmp_path, "clone", "-c", f"core.autocrlf={line_ends}", root, "clone")
    assert Project(clone := tmp_path / "clone").build().warnings == []
    assert "Later mayor" in page(clone) and "Replace this file" not in page(clone)


def test_a_home_page_from_version_0_1_is_no_longer_ignored(root):
    git(root, "init")
    Project(root).generate()
    home = root / "reports/index.md"
    stamped = home.read_bytes()
    home.write_bytes(stamped.rpartition(b"\n[//]")[0])
    replace(root / "reports/.gitignore", "#/index.md", "/index.md")
    shutil.rmtree(root / ".ballotscore")
    Project(root).generate()
    assert untracked(root) == {"reports/index.md"}
    assert home.read_bytes() == stamped


def test_the_users_lines_in_gitignore_stay(root):
    git(root, "init")
    write(root, {"reports/.gitignore": "draft.md\n", "reports/draft.md": "# Draft\n"})
    Project(root).generate()
    append(root / "reports/.gitignore", "*.bak\n")
    replace(root / "data/mayor/model.csv", "0.8", "0.9")
    Project(root).generate()
    assert (root / "reports/.gitignore").read_text().startswith("draft.md\n*.bak\n")
    assert untracked(root) == {"reports/.gitignore", "reports/index.md"}


def test_an_editors_lock_does_not_stop_a_build(root):
    write(root, {"reports/about.md": "# Who we are\n", "templates/.gitkeep": ""})
    for name in ("reports/.#about.md", "templates/.#race.md"):
        (root / name).symlink_to("someone@somewhere.1234")
    Project(root).build()
    assert "Who we are" in page(root, "about")


def test_a_site_folder_that_no_build_made_is_not_replaced(root):
    write(root, {"site/thesis.txt": "Mine"})
    with pytest.raises(InputError, match=r"thesis\.txt"):
        Project(root).build()
    assert files(root / "site").keys() == {"thesis.txt"}


def test_hidden_files_and_cname_stay_in_the_site(root):
    kept = {"site/.gitkeep": "", "site/CNAME": "example.org", "site/.well-known/a.txt": "a"}
    write(root, kept).build()
    assert {name: (root / name).read_text() for name in kept} == kept


def test_a_site_on_a_system_that_cannot_swap_folders(root, monkeypatch):
    monkeypatch.setattr("ballotscore.publish.disk._exchange", lambda *_: False)
    Project(root).build()
    append(root / "config/mayor.yml", "ignore_races: [South]\n")
    Project(root).build()
    monkeypatch.undo()
    assert hashes(root / "site") == cold(root)


def test_one_election_is_a_site_of_its_own(tmp_path):
    project = synthetic(tmp_path, "mayor", "senate")
    write(tmp_path, OWN | {"reports/senate/other.md": "# Another essay\n"}).build()
    reports = hashes(tmp_path / "reports")
    project.build("mayor")
    site = tmp_path / "site"
    assert hashes(tmp_path / "reports") == reports
    assert "Who we are" in page(tmp_path) and "Our essay" in page(tmp_path, "essay")
    assert "North" in page(tmp_path, "races/north")
    for path in site.rglob("index.html"):
        text = path.read_text(encoding="utf-8")
        assert "senate" not in text and "Another essay" not in text
        for link in re.findall(r'(?:href|src)="(?!\w+:)([^"#?]+)', text):
            target = (path.parent / link).resolve()
            assert target.is_relative_to(site) and target.exists(), (path, link)
    (tmp_path / "reports/about.md").unlink()
    project.build("mayor")
    assert hashes(site) == cold(tmp_path, "mayor", own=list(OWN)[1:])


@pytest.mark.parametrize("election", [None, "mayor"])
def test_nothing_private_reaches_the_site(root, tmp_path, election):
    # The file is there already, so its address is never asked for anything.
    url = "http://hidden-user:hidden-password@127.0.0.1/m.csv?token=hidden-token"
    link = "https://hidden-user:hidden-password@example.org/about"
    outside = shutil.move(root / "data/mayor/market.csv", tmp_path)
    replace(root / "config/mayor.yml", "model.csv", f"model.csv, url: '{url}', link: '{link}'")
    replace(root / "config/mayor.yml", "data/mayor/market.csv", outside)
    Project(root).build(election)
    published = files(root / "site")
    assert "market.csv" in page(root, "sources" if election else "mayor/sources")
    hidden = [name for name in published if "/." in f"/{name}" or name.endswith(".md")]
    assert hidden == [".ballotscore-files"]
    cached = {name for name in ("state", "lock") if (root / ".ballotscore" / name).exists()}
    assert cached and not cached & {path.name for path in published.values()}
    for secret in ("hidden-user", "hidden-password", "hidden-token", tmp_path, REPOSITORY):
        assert [n for n, p in published.items() if str(secret).encode() in p.read_bytes()] == []


def test_a_note_under_a_table_is_shown_to_the_author_and_never_published(tmp_path):
    project = synthetic(tmp_path)
    with (tmp_path / "data/mayor/model.csv").open("a") as file:
        file.write("\nNote: embargoed until noon\n")
    assert "embargoed" in " ".join(project.check()["remarks"].explode().drop_nulls())
    project.build()
    assert "1 below the table" in page(tmp_path, "mayor/sources")
    assert "embargoed" not in page(tmp_path, "mayor/sources")
