"""The generated files, in parts that are each made again only if their inputs have changed."""

from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ballotscore import limits, worker
from ballotscore.bundled import BUNDLED
from ballotscore.config.discover import address
from ballotscore.errors import Problems
from ballotscore.files import Files, decode, digest
from ballotscore.pages.summary import Content, Summary, told_apart
from ballotscore.publish import assets, cache, disk
from ballotscore.publish.reports import Reports
from ballotscore.publish.settings import INHERITED, inherited_settings

if TYPE_CHECKING:
    from ballotscore.pages.templates import Templates

Part = dict[str, Any]
"""`key` and `inputs` say what it was made from, and `files` holds the hash of each output."""


def _read_templates(folder: Path) -> dict[str, bytes]:
    names = (name for name in sorted(disk.walk(folder)) if "/." not in f"/{name}")
    return {name: disk.read(folder, name) for name in names if not name.endswith("~")}


class Parts:
    def __init__(
        self, root: Path, reports: Reports, old: dict[str, Part], warm_up: Callable[[], None] | None
    ) -> None:
        """`warm_up` goes to the worker as soon as an election turns out to need scoring."""
        self.root, self.reports, self.old, self.warm_up = root, reports, old, warm_up
        self.files = Files(root)
        self.parts: dict[str, Part] = {}
        self.contents: dict[str, bytes] = {}
        """The files of the parts that were made again."""
        self.rescored: list[str] = []
        self._selections = root / cache.FOLDER / "selections"
        self._compiled: Callable[[], dict[str, bytes]] = dict
        self._pending: dict[str, Mapping[str, Content]] = {}
        self._defaults = _read_templates(BUNDLED / "templates")
        own = _read_templates(root / "templates")
        self._own = {name: data for name, data in own.items() if data != self._defaults.get(name)}
        self._page_key: dict[str, str] = {}
        self._asset_key: dict[str, str] = {}
        for name, data in (self._defaults | self._own).items():
            key = self._asset_key if name.startswith(("assets/", "theme/")) else self._page_key
            key[name] = digest(data)

    def make(self, configs: dict[str, str], *, alone: bool) -> list[Summary]:
        """Bring every part up to date, and return the elections, newest first."""
        folders = {name: "" if alone else f"{address(name)}/" for name in configs}
        problems = Problems()
        for name, path in configs.items():
            with problems.gather():
                config = digest(self.files.read(path, limits.CONFIG_BYTES))
                if self._is_stale(f"election {name}", [self._page_key, config, folders[name]]):
                    self.rescored.append(name)
        if self.rescored:
            self._compiled = worker.start(_precompile, self._texts(self._defaults, bytes.decode))
            if self.warm_up:
                worker.start(self.warm_up)
        if self._is_stale("assets", self._asset_key):
            self._pending["assets"] = assets.shared_assets(self._defaults | self._own)
        self._elections({name: (configs[name], folders[name]) for name in self.rescored}, problems)
        summaries = told_apart([self.parts[f"election {name}"]["summary"] for name in configs])
        summaries.sort(key=lambda each: each["date"], reverse=True)
        if not alone:
            for gone in set(disk.walk(self._selections)) - set(map(address, configs)):
                disk.remove(self._selections, gone)
        self._across(summaries)
        self._collect()
        own = sorted(self.reports.own.keys() - self.wanted().keys())
        if self._is_stale("settings", [[(each["title"], each["menu"]) for each in summaries], own]):
            docs = self.reports.folder.relative_to(self.root).as_posix()
            self._pending["settings"] = {INHERITED: inherited_settings(docs, summaries, own)}
        self._collect()
        return summaries

    def wanted(self) -> dict[str, str]:
        return {path: d for part in self.parts.values() for path, d in part["files"].items()}

    def _elections(self, stale: dict[str, tuple[str, str]], problems: Problems) -> None:
        """All are read before any is rendered: faults show early, and luck runs meanwhile."""
        if not stale:
            return problems.raise_any()
        from ballotscore.config.load import load_config
        from ballotscore.pages.election import analyse, render_election
        from ballotscore.publish.selections import select
        from ballotscore.selection.audit import require_forecasts
        from ballotscore.sources.library import Library

        library = Library(self.files)
        ready = []
        for name, (path, folder) in stale.items():
            with problems.gather():
                config = load_config(self.files, name, path)
                loaded, inputs = select(library, config, self._selections / address(name))
                require_forecasts(loaded)
                self.parts[f"election {name}"]["inputs"] = inputs
                ready.append((f"election {name}", loaded, analyse(loaded.election), folder))
        problems.raise_any()
        del library  # the files' bytes and cells are most of the memory
        self.files = Files(self.root)
        while ready:
            part, loaded, analysis, folder = ready.pop(0)
            files, summary = render_election(loaded, analysis, folder, self._templates)
            self._pending[part], self.parts[part]["summary"] = files, summary

    def _across(self, elections: list[Summary]) -> None:
        own_home = self.reports.has_own_home()
        if self._is_stale("home", [self._page_key, elections, own_home]):
            from ballotscore.pages.colors import assign_colors, style_sheet
            from ballotscore.pages.home import render_home

            files = render_home(elections, self._templates) if elections[0]["folder"] else {}
            if own_home:
                del files["index.md"]
            colors = assign_colors((each["colors"], each["parties"]) for each in elections)
            files[f"{assets.FOLDER}colors.css"] = style_sheet(colors).encode()
            self._pending["home"] = files

    def _collect(self) -> None:
        for name, files in self._pending.items():
            made = {path: data() if callable(data) else data for path, data in files.items()}
            self.parts[name]["files"] = {path: digest(data) for path, data in made.items()}
            self.contents |= made
        self._pending.clear()

    def _is_stale(self, name: str, made_from: object) -> bool:
        """Keep the part from the last build, or else open a new record for it."""
        key, part = cache.key(made_from), self.old.get(name)
        fresh = part is not None and part["key"] == key and self._is_intact(part)
        self.parts[name] = self.old[name] if fresh else {"key": key, "files": {}}
        return not fresh

    def _is_intact(self, part: Part) -> bool:
        return self.files.still_match(part.get("inputs", {})) and self.reports.holds(part["files"])

    def _texts(self, templates: dict[str, bytes], read: Callable[[bytes], str]) -> dict[str, str]:
        return {name: read(data) for name, data in templates.items() if name in self._page_key}

    @cached_property
    def _templates(self) -> "Templates":
        from ballotscore.pages.templates import Templates

        defaults, own = self._texts(self._defaults, bytes.decode), self._texts(self._own, decode)
        return Templates(defaults, own, self._compiled() if worker.is_running() else None)


def _precompile(defaults: dict[str, str]) -> dict[str, bytes]:
    from ballotscore.pages.templates import precompile

    return precompile(defaults)
