"""One build, from the configs to site/. Bad input stops it before anything is replaced."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape as html_escape
from pathlib import Path

from filelock import FileLock

from ballotscore import progress
from ballotscore.config.discover import find_configs
from ballotscore.errors import refuse
from ballotscore.files import digest
from ballotscore.formatting import count, series
from ballotscore.publish import cache, disk, ownership
from ballotscore.publish.alone import Alone
from ballotscore.publish.exclusions import KEYS, Exclusions, Verdicts, check_plain_mkdocs
from ballotscore.publish.job import prepare
from ballotscore.publish.parts import Parts
from ballotscore.publish.reports import HOME, Reports, check_addresses, is_note
from ballotscore.publish.settings import INHERITED, own_values, read_own_settings, without_pages
from ballotscore.publish.site import Edition, update_site


@dataclass(frozen=True)
class Built:
    """What a build did."""

    folder: Path
    elections: int
    rescored: list[str]
    """The elections that were read and scored again."""
    rebuilt: int
    """How many pages of the site, or files of the reports, were made again."""
    changed: bool
    """Whether anything in the folder is different."""
    warnings: list[str]
    seconds: float

    def lines(self) -> list[str]:
        scored = f"Scored {series(self.rescored, 4)}" if self.rescored else "No election changed"
        noun = "page" if self.folder.name == "site" else "file"
        return [
            *self.warnings,
            f"{scored}; rebuilt {count(self.rebuilt, noun)}. {self.folder.name}/ is up to date, "
            f"with {count(self.elections, 'election')} ({self.seconds:.1f} s).",
        ]


def build(root: Path, election: str | None = None, *, html: bool = True) -> Built:
    with exclusive(root):
        return build_while_locked(root, election, html=html)


@contextmanager
def exclusive(root: Path) -> Iterator[None]:
    """Builds of one project take turns. A failed write becomes a message."""
    find_configs(root)  # leave no trace in a folder that is no project
    try:
        if not (ignore := root / cache.FOLDER / ".gitignore").is_file():
            disk.write_whole(ignore, b"*\n")
        progress.report("Waiting for another build of this project")
        with FileLock(root / cache.FOLDER / "lock"):
            progress.report("Looking for changes")
            yield
    except OSError as error:
        remedy = "Check the permissions and free space, and build again. The last site is intact."
        raise refuse(str(error.filename or root), f"{error.strerror or error}.", remedy) from error


def build_while_locked(root: Path, election: str | None, *, html: bool = True) -> Built:
    start = time.perf_counter()
    configs = find_configs(root, election)
    settings = read_own_settings(root)
    values = own_values(settings, if_any=(*KEYS, "use_directory_urls"))
    ownership.open_ledger(root)
    alone = Alone(root, min(configs), settings, values) if election else None
    reports = alone.reports if alone else Reports(root / "reports")
    record = root / cache.FOLDER / "state"
    state = cache.load(record)
    scope = "alone" if election else "all"

    parts = Parts(root, reports, state.get(scope, {}), prepare if html else None)
    elections = parts.make(configs, alone=bool(election))
    if alone and HOME in parts.contents:
        parts.contents[HOME] = alone.relink(parts.contents[HOME])
        parts.parts[f"election {min(configs)}"]["files"][HOME] = digest(parts.contents[HOME])
    wanted = parts.wanted()
    own = reports.own.keys() - wanted.keys()
    verdicts = Exclusions(values).judge(own, wanted, reports.origin)
    folders = bool(values.get("use_directory_urls", True))
    check_addresses({path: path for path in own & verdicts.published}, folders=folders)
    progress.report("Writing reports/")
    reports.shown = ownership.still_shown(root, reports, wanted)
    rebuilt = _write_reports(reports, wanted, parts.contents, verdicts)
    changed = rebuilt > 0
    new = state | {scope: parts.parts}
    warnings = [caution for each in elections for caution in each["cautions"]]
    if reports.has_own_home():
        warnings.append(
            "reports/index.md is yours, so it takes the place of the list of elections."
        )
    if html:
        title = html_escape(elections[0]["title"]) if election else None
        edition = Edition(root, reports, settings, elections[0]["date"], title, verdicts)
        progress.report("Building the site")
        new["site"], rebuilt = update_site(edition, state.get("site", {}))
        reports.forget_shown()
        changed = new["site"]["files"] != state.get("site", {}).get("files")
        warnings += new["site"]["warnings"]
    else:
        ownership.add_to_ledger(root, reports.found)
        check_plain_mkdocs(values, verdicts)
    if new != state:
        cache.save(record, new)
    folder = root / ("site" if html else "reports")
    seconds = time.perf_counter() - start
    return Built(folder, len(elections), parts.rescored, rebuilt, changed, warnings, seconds)


def _write_reports(
    reports: Reports, wanted: dict[str, str], contents: dict[str, bytes], verdicts: Verdicts
) -> int:
    notes = {path for path in reports.own if is_note(path, wanted) or is_note(path, reports.own)}
    if hidden := verdicts.withheld | verdicts.unlisted | notes:
        whole = contents.get(INHERITED) or disk.read(reports.folder, INHERITED)
        contents = contents | {INHERITED: without_pages(whole, hidden)}
        wanted = wanted | {INHERITED: digest(contents[INHERITED])}
    return reports.update(wanted, contents)
