"""Push the site to the gh-pages branch, without touching the user's branches or working tree."""

import os
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from ballotscore import progress
from ballotscore.config.discover import address, find_configs
from ballotscore.errors import listed, quoted, refuse
from ballotscore.publish.assets import FOLDER
from ballotscore.publish.build import Built, exclusive
from ballotscore.publish.ownership import listed_in

FILE_BYTES, SITE_BYTES = 100 * 2**20, 10**9
"""GitHub's own limits."""
_BRANCH = "refs/heads/gh-pages"
# These settings are meant for the user's own files, and would alter the site or leave parts out.
_AS_BUILT = ("-c", "core.autocrlf=false", "-c", "core.sparseCheckout=false")
_SUBJECT = "Publish the site"
_GITHUBS = {"CNAME", ".nojekyll"}
_LOOK_BACK = 50
"""GitHub commits each change of domain, so our last commit may lie this far down."""


class _Git:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.environment = dict(os.environ)

    def __call__(
        self, *arguments: str, remedy: str | None = "Mend that, and deploy again.", given: str = ""
    ) -> str:
        """With no remedy, a failure is just an empty answer."""
        try:
            done = subprocess.run(
                ["git", *arguments],
                cwd=self.folder,
                env=self.environment,
                input=given,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                check=False,
            )
        except FileNotFoundError:
            raise refuse("deploy", "git is not installed.", "Install git.") from None
        if done.returncode and remedy:
            said = re.sub(r"//[^/\s]*@", "//", done.stderr.strip())
            raise refuse("deploy", f"git says: {said}", remedy)
        return "" if done.returncode else done.stdout.strip()


def deploy(
    root: Path, build: Callable[[], Built], remote: str, agree: Callable[[str], bool]
) -> list[str]:
    """`agree` is told what the push would replace, if that is not ours, and may allow it."""
    git = _Git(root)
    setup = f"Run `git init` and `git remote add {remote} ADDRESS` in the project's folder."
    repository = git("rev-parse", "--absolute-git-dir", remedy=setup)
    git("remote", "get-url", "--", remote, remedy=setup)
    if git("symbolic-ref", "-q", "HEAD", remedy=None) == _BRANCH:
        message = "the project itself is on gh-pages, the branch that the site would replace."
        raise refuse("deploy", message, "Keep the project on another branch, such as main.")
    with exclusive(root), tempfile.TemporaryDirectory() as scratch:
        # Whole lines are shown at once. A moving bar would also wipe out a prompt for a password.
        for line in build().lines():
            progress.report(f"{line}\n")
        progress.report(f"Looking at gh-pages on {remote}…\n")
        parent = git("ls-remote", "--", remote, _BRANCH).partition("\t")[0]
        doubt = _fetch_and_judge(git, remote, parent) if parent else None
        site = _Git(root / "site")
        site.environment |= {
            "GIT_DIR": repository,
            "GIT_WORK_TREE": str(site.folder),
            "GIT_INDEX_FILE": f"{scratch}/index",
        }
        # Only what the build made: never a stray .env, or what a file manager left.
        made = {path for path, _ in listed_in(site.folder) if not path.startswith(".")}
        _check_sizes({path: (site.folder / path).stat().st_size for path in made})
        paths = "".join(f"{path}\0" for path in sorted(made))
        site(*_AS_BUILT, "update-index", "--add", "-z", "--stdin", given=paths)
        domain = parent and git("rev-parse", "-q", "--verify", f"{parent}:CNAME", remedy=None)
        if (site.folder / "CNAME").is_file():
            theirs, domain = domain, site("hash-object", "-w", "--no-filters", "CNAME")
            if parent and theirs != domain and "CNAME" not in made:
                doubt = doubt or _former_domain(git, parent, domain)
        for name, blob in ((".nojekyll", git("hash-object", "-w", "--stdin")), ("CNAME", domain)):
            if blob:
                site("update-index", "--add", "--cacheinfo", f"100644,{blob},{name}")
        tree = site("write-tree")
    if parent and tree == git("rev-parse", f"{parent}^{{tree}}"):
        return [f"gh-pages on {remote} already holds this site."]
    if doubt and not agree(f"gh-pages on {remote}: {doubt[0]}"):
        remedy = f"Nothing was pushed. {doubt[1]}, or deploy with --replace."
        raise refuse(f"gh-pages on {remote}", doubt[0], remedy)
    if not git("var", "GIT_COMMITTER_IDENT", remedy=None):
        for role in ("AUTHOR", "COMMITTER"):
            git.environment |= {f"GIT_{role}_NAME": "ballotscore", f"GIT_{role}_EMAIL": ""}
    commit = git("commit-tree", tree, *(["-p", parent] if parent else []), "-m", _SUBJECT)
    progress.report(f"Pushing to {remote}…\n")
    git("push", "--no-follow-tags", "--", remote, f"{commit}:{_BRANCH}")
    return [f"Pushed the site to gh-pages on {remote}."]


def _check_sizes(sizes: dict[str, int]) -> None:
    if (size := sizes[largest := max(sizes, key=sizes.__getitem__)]) > FILE_BYTES:
        message = f"it holds {size:,} bytes, and GitHub refuses a file over {FILE_BYTES:,}."
        remedy = "Nothing was pushed. Take it out of reports/, and link to a copy elsewhere."
        raise refuse(f"site/{largest}", message, remedy)
    if (size := sum(sizes.values())) > SITE_BYTES:
        folders = Counter[str]()
        for path, own in sizes.items():
            folders[path.partition("/")[0]] += own
        most = listed(name for name, _ in folders.most_common(3))
        message = f"it holds {size:,} bytes, and GitHub Pages takes at most {SITE_BYTES:,}."
        remedy = f"Nothing was pushed. Most of it is {most}. Give an election a project of its own."
        raise refuse("site/", message, remedy)


def _fetch_and_judge(git: _Git, remote: str, tip: str) -> tuple[str, str] | None:
    """What the branch holds that no deploy put there, and a way to keep it."""
    # A shallow clone, as in CI, has no use for every earlier site. A full one stays full.
    shallow = git("rev-parse", "--is-shallow-repository") == "true"
    for depth in (["--depth=1"], [f"--depth={_LOOK_BACK}"]) if shallow else ([],):
        git("fetch", "--no-tags", *depth, "--", remote, _BRANCH)
        files = _files(git, tip)
        others = {path for path, _ in files - _last_deployed(git, tip)} - _GITHUBS
        if not others:
            return None
    message = f"it holds files that this project did not put there: {listed(sorted(others), 6)}."
    return message, "Move them off the branch (reports/ publishes what it holds)"


def _last_deployed(git: _Git, tip: str) -> set[tuple[str, str]]:
    for line in git("rev-list", "--pretty=oneline", f"-{_LOOK_BACK}", tip).splitlines():
        commit, _, subject = line.partition(" ")
        if subject == _SUBJECT:
            files = _files(git, commit)
            # Anyone may use those words, and another project's site has other elections.
            shown = {m[1] for path, _ in files if (m := re.fullmatch(r"([^/]+)/preview.png", path))}
            ours = not shown or shown & set(map(address, find_configs(git.folder)))
            if ours and any(path.startswith(FOLDER) for path, _ in files):
                return files
    return set()


def _files(git: _Git, commit: str) -> set[tuple[str, str]]:
    entries = git("ls-tree", "-rz", "--full-tree", commit).split("\0")
    return {(path, blob) for blob, _, path in (each.partition("\t") for each in entries if each)}


def _former_domain(git: _Git, tip: str, blob: str) -> tuple[str, str] | None:
    """A CNAME in site/ that the branch has had and given up is a leftover, more likely than not."""
    if not git("log", "-1", "--format=%H", f"--find-object={blob}", tip, "--", ":/CNAME"):
        return None
    domain = quoted(git("cat-file", "blob", blob))
    return f"site/CNAME would bring back its former domain, {domain}.", "Delete site/CNAME"
