"""`deploy`, to a bare repository in the test's own folder. All data is synthetic."""

import os
import pty
import shutil
import subprocess

import pytest

from ballotscore import InputError, Project, progress
from tests.publish.projects import append, files, git, hashes, replace, started, synthetic
from tests.support import run, write


@pytest.fixture
def remote(tmp_path):
    git(tmp_path, "init", "--bare", "remote.git")
    return tmp_path / "remote.git"


def share(folder, remote):
    write(folder, {".gitignore": "site/\n"})
    git(folder, "init")
    git(folder, "remote", "add", "origin", remote)
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Start")
    git(folder, "push", "origin", "main")


def published(remote):
    return set(git(remote, "ls-tree", "-r", "--name-only", "gh-pages").splitlines())


def commits(remote):
    return git(remote, "rev-list", "gh-pages").split()


def commit_on_pages(remote, content, subject="By hand"):
    """As GitHub or a colleague would, from elsewhere. None deletes a file."""
    folder = remote.parent / "elsewhere"
    git(remote.parent, "clone", remote, folder)
    exists = git(remote, "branch", "--list", "gh-pages")
    git(folder, "switch", *([] if exists else ["--orphan"]), "gh-pages")
    for name, text in content.items():
        write(folder, {name: text}) if text is not None else (folder / name).unlink()
    git(folder, "add", "--all", "--force")
    git(folder, "commit", "-m", subject)
    git(folder, "push", "origin", "gh-pages")
    shutil.rmtree(folder)


def users_state(root):
    questions = ["status --porcelain", "diff", "diff --cached", "branch -v", "config --local -l"]
    return [git(root, *question.split()) for question in questions]


def test_first_later_and_needless_pushes_leave_the_users_work_alone(root, remote):
    share(root, remote)
    git(root, "switch", "-c", "draft")
    write(root, {"staged.txt": "staged", "loose.txt": "loose", "site/.env": "private"})
    git(root, "add", "staged.txt")
    append(root / "staged.txt", " and changed")
    run(root, "generate")
    before = users_state(root)
    done = run(root, "deploy")
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
    assert "Pushed the site to gh-pages on origin." in done.stderr
    assert users_state(root) == before
    assert published(remote) == files(root / "site").keys() - {".env", ".ballotscore-files"} | {
        ".nojekyll"
    }
    assert git(remote, "log", "--format=%an", "gh-pages") == "ballotscore"
    first = commits(remote)

    assert "already holds this site" in Project(root).deploy()[-1]
    assert commits(remote) == first

    git(root, "config", "user.name", "Author")
    git(root, "config", "user.email", "author@example.org")
    append(root / "config/mayor.yml", "ignore_races: [South]\n")
    Project(root).deploy()
    assert commits(remote)[1:] == first
    assert git(remote, "log", "-1", "--format=%an", "gh-pages") == "Author"
    assert "mayor/races/south/index.html" not in published(remote)
    assert git(remote, "rev-parse", "main") == git(root, "rev-parse", "main")


def test_a_shallow_clone_keeps_the_history_and_the_cname(root, remote, tmp_path):
    share(root, remote)
    git(root, "switch", "--orphan", "gh-pages")
    for name in ("old.html", "CNAME"):
        write(root, {name: "scores.example.org"})
        git(root, "add", name)
        git(root, "commit", "-m", name)
    git(root, "push", "origin", "gh-pages")
    earlier = commits(remote)
    git(tmp_path, "clone", "--depth=1", remote.as_uri(), "clone")
    Project(clone := tmp_path / "clone").deploy(agree=lambda _: True)
    assert commits(remote)[1:] == earlier
    assert git(remote, "show", "gh-pages:CNAME") == "scores.example.org"
    assert "old.html" not in published(remote)

    write(clone, {"reports/CNAME": "new.example.org"})
    Project(clone).deploy()
    assert git(remote, "show", "gh-pages:CNAME") == "new.example.org"


def test_a_project_in_a_subfolder_is_published_byte_for_byte(remote, tmp_path):
    root = synthetic(tmp_path / "work/scores").root
    write(root, {"reports/windows.csv": b"a\r\nb\r\n", "../.gitattributes": "* text=auto\n"})
    share(root.parent, remote)
    git(root.parent, "sparse-checkout", "set", "scores")
    git(root, "config", "core.autocrlf", "input")
    git(root, "remote", "rename", "origin", "pages")
    done = run(root, "deploy", "mayor", "--remote", "pages")
    assert done.returncode == 0, done.stderr
    git(tmp_path, "clone", "-b", "gh-pages", "--separate-git-dir=copy.git", remote, "copy")
    copy = {name: found for name, found in hashes(tmp_path / "copy").items() if name[0] != "."}
    assert copy == {name: found for name, found in hashes(root / "site").items() if name[0] != "."}
    assert {"windows.csv", "races/north/index.html"} <= copy.keys()


def test_what_cannot_be_deployed_is_explained_and_nothing_is_pushed(root, remote):
    def refused(words, name="origin"):
        with pytest.raises(InputError, match=words) as caught:
            Project(root).deploy(remote=name)
        return str(caught.value)

    refused("git init")
    share(root, remote)
    refused("git remote add other", "other")
    git(root, "switch", "-c", "gh-pages")
    refused("another branch")
    git(root, "switch", "main")
    hook = "#!/bin/sh\necho 'Closed: https://me:hidden@example.org/x' >&2\nexit 1\n"
    write(remote, {"hooks/pre-receive": hook})
    (remote / "hooks/pre-receive").chmod(0o755)
    assert "hidden" not in refused(r"Closed: https://example\.org/x")
    (remote / "hooks/pre-receive").unlink()
    replace(root / "data/mayor/model.csv", "0.8", "1.2")
    refused("line 2")
    assert git(remote, "branch", "--list", "gh-pages") == ""


@pytest.mark.parametrize("subject", ["By hand", "Publish the site"])
def test_a_branch_of_someone_elses_is_replaced_only_when_told(root, remote, subject):
    share(root, remote)
    commit_on_pages(remote, {"index.html": "Blog", "404.html": "", ".nojekyll": ""}, subject)
    before = commits(remote)
    with started(root, "deploy", stdin=subprocess.DEVNULL) as process:
        said = process.communicate()[1]
    assert process.returncode == 1 and "'index.html'" in said and "--replace" in said
    assert commits(remote) == before
    assert run(root, "deploy", "--replace").returncode == 0
    assert commits(remote)[1:] == before


@pytest.mark.parametrize(("answer", "pushed"), [("y", True), ("n", False), ("", False)])
def test_a_terminal_is_asked(root, remote, answer, pushed):
    share(root, remote)
    commit_on_pages(remote, {"blog.html": "Blog"})
    keyboard, terminal = pty.openpty()
    os.write(keyboard, f"{answer}\n".encode())
    with started(root, "deploy", stdin=terminal) as process:
        said = process.communicate()[1]
    os.close(keyboard)
    os.close(terminal)
    assert "'blog.html'" in said and "[y/N]" in said
    assert (process.returncode == 0, "blog.html" not in published(remote)) == (pushed, pushed)


@pytest.mark.parametrize("depth", [[], ["--depth=1"]])
def test_githubs_own_commits_need_no_asking_but_a_colleagues_do(root, remote, tmp_path, depth):
    share(root, remote)
    commit_on_pages(remote, {"CNAME": "a.example.org", ".nojekyll": ""})
    Project(root).deploy()
    commit_on_pages(remote, {"CNAME": None}, "Delete CNAME")
    commit_on_pages(remote, {"CNAME": "b.example.org"}, "Create CNAME")
    git(tmp_path, "clone", *depth, remote.as_uri(), clone := tmp_path / "clone")
    replace(clone / "data/mayor/model.csv", "0.8", "0.9")
    assert "Pushed" in Project(clone).deploy()[-1]
    assert git(remote, "show", "gh-pages:CNAME") == "b.example.org"

    commit_on_pages(remote, {"verify.html": "Mine"})
    with pytest.raises(InputError, match=r"put there: 'verify\.html'\."):
        Project(clone).deploy()


@pytest.mark.parametrize("cache", ["kept", "deleted"])
def test_a_deleted_cname_does_not_overwrite_the_domain(root, remote, cache):
    share(root, remote)
    write(root, {"reports/CNAME": "old.example.org"})
    Project(root).deploy()
    commit_on_pages(remote, {"CNAME": "new.example.org"}, "Update CNAME")
    (root / "reports/CNAME").unlink()
    if cache == "deleted":
        shutil.rmtree(root / ".ballotscore")
    Project(root).deploy()
    assert not (root / "site/CNAME").exists()
    assert git(remote, "show", "gh-pages:CNAME") == "new.example.org"

    write(root, {"site/CNAME": "old.example.org"})
    with pytest.raises(InputError, match=r"former domain, 'old\.example\.org'"):
        Project(root).deploy()
    write(root, {"site/CNAME": "own.example.org"})
    Project(root).deploy()
    assert git(remote, "show", "gh-pages:CNAME") == "own.example.org"


def test_warnings_come_before_the_push(root, remote, monkeypatch):
    share(root, remote)
    write(root, {"reports/about.md": "# About\n\n[Gone](gone.md)\n"})
    seen = []

    def listen(doing, _):
        if "gone.md" in doing:
            seen.append(git(remote, "branch", "--list", "gh-pages"))

    monkeypatch.setattr(progress, "listeners", [listen])
    Project(root).deploy()
    assert seen == [""]
    assert "gone.md" in run(root, "deploy").stderr


def test_litter_and_a_repository_in_the_site_are_not_pushed(root, remote):
    share(root, remote)
    git(root, "init", "site")
    Project(root).deploy()
    before = commits(remote)
    write(root, {"site/mayor/.DS_Store": "x", "site/Thumbs.db": "x"})
    Project(root).deploy()
    assert commits(remote) == before
    assert "index.html" in published(remote)


def test_another_projects_site_is_not_replaced_unasked(root, remote, tmp_path):
    share(root, remote)
    Project(root).deploy()
    other = synthetic(tmp_path / "other", "council")
    git(other.root, "init")
    git(other.root, "remote", "add", "origin", str(remote))
    with pytest.raises(InputError, match="files that this project did not put there"):
        other.deploy()
    assert git(remote, "ls-tree", "gh-pages", "mayor")
    assert "Pushed" in other.deploy(agree=lambda _: True)[-1]


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ("FILE_BYTES", "site/film.mp4: it holds 2,000,000 bytes"),
        ("SITE_BYTES", "at most 1,500,000"),
    ],
)
def test_what_github_would_refuse_is_not_pushed(root, remote, monkeypatch, limit, message):
    share(root, remote)
    write(root, {"reports/film.mp4": bytes(2_000_000)})
    monkeypatch.setattr(f"ballotscore.publish.deploy.{limit}", 1_500_000)
    with pytest.raises(InputError, match=message):
        Project(root).deploy()
    assert not git(remote, "branch", "--list", "gh-pages")
