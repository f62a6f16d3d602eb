"""`deploy`, to a bare repository in the test's own folder. All data is synthetic."""

import pytest

from ballotscore import InputError
from ballotscore.publish.deploy import deploy
from tests.publish.projects import append, files, git, hashes, replace, synthetic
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


def users_state(root):
    questions = ["status --porcelain", "diff", "diff --cached", "branch -v", "config --local -l"]
    return [git(root, *question.split()) for question in questions]


def test_first_later_and_needless_pushes_leave_the_users_work_alone(root, remote):
    share(root, remote)
    git(root, "switch", "-c", "draft")
    write(root, {"staged.txt": "staged", "loose.txt": "loose", "site/.env": "private"})
    git(root, "add", "staged.txt")
    append(root / "staged.txt", " and changed")
    before = users_state(root)
    done = run(root, "deploy")
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
    assert "Pushed the site to gh-pages on origin." in done.stderr
    assert users_state(root) == before
    assert published(remote) == files(root / "site").keys() - {".env"} | {".nojekyll"}
    assert git(remote, "log", "--format=%an", "gh-pages") == "ballotscore"
    first = commits(remote)

    assert "already holds this site" in deploy(root, None, "origin")[-1]
    assert commits(remote) == first

    git(root, "config", "user.name", "Author")
    git(root, "config", "user.email", "author@example.org")
    append(root / "config/mayor.yml", "ignore_races: [South]\n")
    deploy(root, None, "origin")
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
    deploy(clone := tmp_path / "clone", None, "origin")
    assert commits(remote)[1:] == earlier
    assert git(remote, "show", "gh-pages:CNAME") == "scores.example.org"
    assert "old.html" not in published(remote)

    write(clone, {"reports/CNAME": "new.example.org"})
    deploy(clone, None, "origin")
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
    assert copy == hashes(root / "site")
    assert {"windows.csv", "races/north/index.html"} <= copy.keys()


def test_what_cannot_be_deployed_is_explained_and_nothing_is_pushed(root, remote):
    def refused(words, name="origin"):
        with pytest.raises(InputError, match=words) as caught:
            deploy(root, None, name)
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
