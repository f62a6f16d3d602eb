"""Which files of reports/ stay off the site, and which pages out of its nav."""

import re
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from fnmatch import translate
from typing import Any

from ballotscore.errors import listed, refuse

_ENDINGS = "autosave backup bak bk bkp old orig rej save swn swo swp tmp wbk xlk"
LITTER = [
    *("*~", "[#]*#", "~$*", "*___jb_*___", "*.bak[0-9]", "*.bak.*", "*.kate-swp", "*.save.[0-9]*"),
    *("*." + "".join(f"[{c}{c.upper()}]" for c in ending) for ending in _ENDINGS.split()),
    *(f"*_{side}_[0-9]*.md" for side in ("BACKUP", "BASE", "LOCAL", "REMOTE")),  # git mergetool
    *("*conflicted copy*", "*.sync-conflict-*", "Thumbs.db", "[Dd]esktop.ini"),
]
"""What editors, merges and file managers leave beside a file, as .gitignore would name it."""
ALWAYS = "\n".join(["/README.md", *LITTER])

KEYS = ("exclude_docs", "draft_docs", "not_in_nav")
_LITTER = "|".join(map(translate, LITTER))


def _is_litter(path: str) -> bool:
    return any(re.match(_LITTER, name) for name in path.split("/"))


@dataclass(frozen=True)
class Verdicts:
    """What becomes of the files that a rule could touch."""

    published: set[str]
    withheld: set[str]
    unlisted: set[str]
    """Published, but in neither the nav, the search nor the sitemap."""


class Exclusions:
    """MkDocs's own rules, ours, and those in the user's mkdocs.yml. Paths start at reports/."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        excluded, drafts, unlisted = (str(settings.get(key) or "") for key in KEYS)
        self._customised = bool(excluded or drafts)
        # The user's lines come last, so that their `!name` can bring a file back.
        lines = f".*\n/templates/\n{ALWAYS}\n{excluded}"
        self._excluded = _matcher(lines) if excluded else _excluded_by_default
        self._draft, self._unlisted = _matcher(drafts), _matcher(unlisted)

    def withholds(self, path: str) -> bool:
        return self._excluded(path) or self._draft(path)

    def judge(
        self, own: set[str], generated: Iterable[str], origin: Callable[[str], str]
    ) -> Verdicts:
        """`origin` gives the path by which the user's rules name a file."""
        paths = own.union(generated) if self._customised else own
        withheld = {path for path in paths if self.withholds(origin(path))}
        unlisted = {path for path in own - withheld if self._unlisted(origin(path))}
        return Verdicts(paths - withheld, withheld, unlisted)


def check_plain_mkdocs(settings: Mapping[str, Any], verdicts: Verdicts) -> None:
    """With both keys set by the user, none of our rules reaches a tool that is run by hand."""
    if all(key in settings for key in KEYS[:2]):
        excluded, draft = (_matcher(str(settings[key] or "")) for key in KEYS[:2])
        litter = (path for path in verdicts.withheld if _is_litter(path) and "/." not in f"/{path}")
        if left := sorted(path for path in litter if not excluded(path) and not draft(path)):
            message = (
                "it sets both `exclude_docs` and `draft_docs`, so plain MkDocs would publish "
                f"these backups in reports/: {listed(left)}."
            )
            raise refuse("mkdocs.yml", message, "Delete them, or add them to `exclude_docs`.")


def _excluded_by_default(path: str) -> bool:
    hidden = "/." in f"/{path}" or path.startswith("templates/")
    return hidden or path == "README.md" or _is_litter(path)


def _matcher(lines: str) -> Callable[[str], bool]:
    if not lines:
        return lambda _: False
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(lines.splitlines()).match_file
    except ValueError:  # MkDocs stops at this too, and says why
        return lambda _: False


def without(nav: Any, pages: Container[str]) -> Any:
    """A nav without these pages, or the sections that this leaves empty."""
    if isinstance(nav, list):
        return [rest for item in nav if (rest := without(item, pages))]
    if isinstance(nav, dict):
        return {title: rest for title, item in nav.items() if (rest := without(item, pages))}
    return None if isinstance(nav, str) and nav.lstrip("/") in pages else nav
