"""Push the site to the gh-pages branch, without touching the user's branches or working tree."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

from ballotscore import progress
from ballotscore.errors import refuse
from ballotscore.publish.build import build_while_locked, exclusive

_BRANCH = "refs/heads/gh-pages"
# These settings are meant for the user's own files, and would alter the site or leave parts out.
_AS_BUILT = ("-c", "core.autocrlf=false", "-c", "core.sparseCheckout=false")
# Hidden files, such as an editor's or a stray .env, are not for publishing.
_VISIBLE = (".", ":(exclude,glob).*", ":(exclude,glob).*/**")


class _Git:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.environment = dict(os.environ)

    def __call__(self, *arguments: str, remedy: str | None = "Mend that, and deploy again.") -> str:
        """With no remedy, a failure is just an empty answer."""
        try:
            done = subprocess.run(
                ["git", *arguments],
                cwd=self.folder,
                env=self.environment,
                input="",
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


def deploy(root: Path, election: str | None, remote: str) -> list[str]:
    git = _Git(root)
    setup = f"Run `git init` and `git remote add {remote} ADDRESS` in the project's folder."
    repository = git("rev-parse", "--absolute-git-dir", remedy=setup)
    git("remote", "get-url", "--", remote, remedy=setup)
    if git("symbolic-ref", "-q", "HEAD", remedy=None) == _BRANCH:
        message = "the project itself is on gh-pages, the branch that the site would replace."
        raise refuse("deploy", message, "Keep the project on another branch, such as main.")
    with exclusive(root), tempfile.TemporaryDirectory() as scratch:
        lines = build_while_locked(root, election).lines()
        # A whole line, because a moving bar would wipe out git's prompt for a password.
        progress.report(f"Pushing to {remote}…\n")
        parent = git("ls-remote", "--", remote, _BRANCH).partition("\t")[0]
        if parent:
            # A shallow clone, as in CI, has no use for every earlier site. A full one stays full.
            shallow = git("rev-parse", "--is-shallow-repository") == "true"
            git("fetch", "--no-tags", *(["--depth=1"] if shallow else []), "--", remote, _BRANCH)
        site = _Git(root / "site")
        site.environment |= {
            "GIT_DIR": repository,
            "GIT_WORK_TREE": str(site.folder),
            "GIT_INDEX_FILE": f"{scratch}/index",
        }
        site(*_AS_BUILT, "add", "--force", "--", *_VISIBLE)
        extras = {".nojekyll": git("hash-object", "-w", "--stdin")}
        if parent and not (site.folder / "CNAME").exists():
            extras["CNAME"] = git("rev-parse", "-q", "--verify", f"{parent}:CNAME", remedy=None)
        for name, blob in extras.items():
            if blob:
                site("update-index", "--add", "--cacheinfo", f"100644,{blob},{name}")
        tree = site("write-tree")
    if parent and tree == git("rev-parse", f"{parent}^{{tree}}"):
        return [*lines, f"gh-pages on {remote} already holds this site."]
    if not git("var", "GIT_COMMITTER_IDENT", remedy=None):
        for role in ("AUTHOR", "COMMITTER"):
            git.environment |= {f"GIT_{role}_NAME": "ballotscore", f"GIT_{role}_EMAIL": ""}
    commit = git("commit-tree", tree, *(["-p", parent] if parent else []), "-m", "Publish the site")
    git("push", "--no-follow-tags", "--", remote, f"{commit}:{_BRANCH}")
    return [*lines, f"Pushed the site to gh-pages on {remote}."]
