"""The generated files, in parts that are each made again only if what they come from has changed."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ballotscore import limits
from ballotscore.bundled import BUNDLED
from ballotscore.config.discover import address
from ballotscore.errors import InputError, Problems
from ballotscore.files import Files, decode, digest
from ballotscore.pages.summary import Summary
from ballotscore.publish import assets, cache, disk
from ballotscore.publish.reports import Reports
from ballotscore.publish.settings import INHERITED, inherited_settings

if TYPE_CHECKING:
    from ballotscore.pages.templates import Templates
    from ballotscore.sources.library import Library

Part = dict[str, Any]
"""`key` and `inputs` say what it was made from, and `files` holds the hash of each output."""


def _read_templates(folder: Path) -> dict[str, bytes]:
    names = (name for name in sorted(disk.walk(folder)) if "/." not in f"/{name}")
    return {name: disk.read(folder, name) for name in names if not name.endswith("~")}


class Parts:
    def __init__(self, root: Path, reports: Reports, old: dict[str, Part]) -> None:
        self.root, self.reports, self.old = root, reports, old
        self.files = Files(root)
        self.parts: dict[str, Part] = {}
        self.contents: dict[str, bytes] = {}
        """The files of the parts that were made again."""
        self.rescored: list[str] = []
        self._defaults = _read_templates(BUNDLED / "templates")
        own = _read_templates(root / "templates")
        self._own = {name: data for name, data in own.items() if data != self._defaults.get(name)}

    def wanted(self) -> dict[str, str]:
        return {path: d for part in self.parts.values() for path, d in part["files"].items()}

    def elections(self, configs: dict[str, str], *, alone: bool) -> list[Summary]:
        """Newest first."""
        problems = Problems()
        summaries = []
        for name, path in configs.items():
            with problems.gather():
                summaries.append(self._election(name, path, "" if alone else f"{address(name)}/"))
        problems.raise_any()
        return sorted(summaries, key=lambda each: each["date"], reverse=True)

    def shared(self, elections: list[Summary]) -> None:
        def across() -> Part:
            from ballotscore.pages.colors import assign_colors, style_sheet
            from ballotscore.pages.home import render_home

            files = render_home(elections, self._templates) if elections[0]["folder"] else {}
            if own_home:
                del files["index.md"]
            colors = assign_colors((each["colors"], each["parties"]) for each in elections)
            files[f"{assets.FOLDER}colors.css"] = style_sheet(colors).encode()
            return {"files": files}

        own_home = self.reports.has_own_home()
        self._part("home", [self._template_key(pages=True), elections, own_home], across)
        self._part(
            "assets",
            self._template_key(pages=False),
            lambda: {"files": assets.shared_assets(self._defaults | self._own)},
        )
        docs = self.reports.folder.relative_to(self.root).as_posix()
        own = sorted(self.reports.own.keys() - self.wanted().keys())
        menus = [(each["title"], each["menu"]) for each in elections]
        self._part(
            "settings",
            [menus, own],
            lambda: {"files": {INHERITED: inherited_settings(docs, elections, own)}},
        )

    def _election(self, name: str, path: str, folder: str) -> Summary:
        def make() -> Part:
            from ballotscore.config.load import load_config
            from ballotscore.pages.election import render_election
            from ballotscore.selection.assemble import assemble

            self._library.used.clear()
            loaded = assemble(self._library, load_config(self.files, name, path))
            files, summary = render_election(loaded, folder, self._templates)
            inputs = {each: self.files.fingerprint(each) for each in sorted(self._library.used)}
            self.rescored.append(name)
            return {"files": files, "summary": summary, "inputs": inputs}

        config = digest(self.files.read(path, limits.CONFIG_BYTES))
        key = [self._template_key(pages=True), config, folder]
        summary: Summary = self._part(f"election {name}", key, make)["summary"]
        return summary

    def _part(self, name: str, made_from: object, make: Callable[[], Part]) -> Part:
        key, part = cache.key(made_from), self.old.get(name)
        if not (part and part["key"] == key and self._is_fresh(part)):
            part = make()
            self.contents |= part["files"]
            part |= {"key": key, "files": {p: digest(data) for p, data in part["files"].items()}}
        self.parts[name] = part
        return part

    def _is_fresh(self, part: Part) -> bool:
        inputs = part.get("inputs", {}).items()
        try:
            same = all(self.files.fingerprint(pattern) == found for pattern, found in inputs)
        except InputError:
            return False
        return same and self.reports.holds(part["files"])

    def _template_key(self, *, pages: bool) -> dict[str, str]:
        return {
            name: digest(data)
            for name, data in (self._defaults | self._own).items()
            if name.startswith(("assets/", "theme/")) != pages
        }

    @cached_property
    def _templates(self) -> "Templates":
        from ballotscore.pages.templates import Templates

        used = self._template_key(pages=True)
        return Templates(
            {name: data.decode() for name, data in self._defaults.items() if name in used},
            {name: decode(data) for name, data in self._own.items() if name in used},
        )

    @cached_property
    def _library(self) -> "Library":
        from ballotscore.sources.library import Library

        return Library(self.files)
