"""From a project's files to its site: load, analyse, render.

Every command takes these same steps. A build skips those whose inputs have not changed. Heavy
libraries are imported by the steps that need them, so that a build with nothing to do loads none.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from ballotscore import limits, worker
from ballotscore.config.discover import address, find_configs
from ballotscore.errors import Problems
from ballotscore.files import Files, digest
from ballotscore.pages.summary import Rendered, Summary, told_apart
from ballotscore.pages.template_files import TemplateFiles
from ballotscore.publish import assets, cache, site
from ballotscore.publish.build import Build, Built
from ballotscore.publish.parts import Parts

if TYPE_CHECKING:
    from ballotscore.pages.templates import Templates
    from ballotscore.publish.selections import Selections
    from ballotscore.scoring.analysis import Analysis
    from ballotscore.selection.assemble import Loaded


class Pipeline:
    """Each step happens once, so its result is from the files as they were then."""

    def __init__(self, root: Path, loaded: Iterable[Loaded] = ()) -> None:
        self.root, self._configs = root, Files(root)
        self._loaded = {each.config.name: each for each in loaded}
        self._analyses: dict[str, Analysis] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """The worker needs only the templates, as they were read here."""
        return Pipeline, (self.root,), {"template_files": self.template_files}

    def load(self, configs: dict[str, str], kept: Selections | None = None) -> Iterator[Loaded]:
        """`configs` has each election's file. The faults of all are raised after the last."""
        from ballotscore.config.load import load_config
        from ballotscore.selection.assemble import assemble
        from ballotscore.selection.audit import require_forecasts
        from ballotscore.tabular.reader import TableReader

        reader, problems = TableReader(Files(self.root)), Problems()
        for name, path in configs.items():
            with problems.gather():
                if name not in self._loaded:
                    config = load_config(self._configs, name, path)
                    if not any(
                        pattern.encode() in self._configs.read(path) for pattern in reader.used
                    ):
                        reader = TableReader(Files(self.root))  # and the last one's tables go
                    loaded = (kept.assemble if kept else assemble)(reader, config)
                    self._loaded[name] = require_forecasts(loaded)
                yield self._loaded[name]
        problems.raise_any()

    def analyse(self, loaded: Loaded, *, ahead: bool = False) -> Analysis:
        """With `ahead`, its slowest part, the simulation of luck, starts in the worker."""
        from ballotscore.scoring.analysis import Analysis, shown_gaps

        election, name = loaded.election, loaded.config.name
        if name not in self._analyses:
            slim = [replace(each, history=None, draws=None) for each in election.forecasters]
            gaps = worker.start(shown_gaps, replace(election, forecasters=slim)) if ahead else None
            self._analyses[name] = Analysis(election, gaps)
        return self._analyses[name]

    @cached_property
    def template_files(self) -> TemplateFiles:
        return TemplateFiles(self.root)

    @cached_property
    def templates(self) -> Templates:
        from ballotscore.pages.templates import Templates

        files = self.template_files
        return Templates(files, cache.compiled_templates(files.words.phrases))

    def try_templates(self, configs: dict[str, str]) -> None:
        """Render every page and keep none, if the project has templates that could fail."""
        if self.template_files.own:
            self._across(
                [self.render(x, "e/", {}).summary for x in self.load(configs)], own_home=False
            )

    def build(self, election: str | None, *, html: bool = True) -> Built:
        """The caller holds the project's lock."""
        configs = find_configs(self.root, election)
        build = Build(self.root, min(configs) if election else None)
        parts, files = build.parts, self.template_files
        pages = files.hashes(assets=False)
        folders = {name: "" if election else f"{address(name)}/" for name in configs}
        stale = {}
        for name, path in configs.items():
            config = digest(self._configs.read(path, limits.CONFIG_BYTES))
            if parts.is_stale(path, [pages, config, folders[name]]):
                stale[name] = path
        if stale and html:
            worker.start(worker.load, *site.MODULES)
        if parts.is_stale("assets", files.hashes(assets=True)):
            parts.put("assets", assets.shared_assets(files))
        if stale:
            self._render_all(stale, folders, parts)
        elections = told_apart([parts.records[path]["summary"] for path in configs.values()])
        elections.sort(key=lambda each: each["date"], reverse=True)
        if parts.is_stale("home", [pages, elections, own_home := build.reports.has_own_home()]):
            parts.put("home", self._across(elections, own_home=own_home))
        return build.finish(elections, list(stale), files, html=html)

    def render(self, loaded: Loaded, folder: str, earlier: dict[str, str]) -> Rendered:
        from ballotscore.pages.election import render_pages

        analysis = self.analyse(loaded)
        del self._analyses[loaded.config.name]  # so that its memory goes with its pages
        return render_pages(loaded, analysis, folder, self.templates, earlier)

    def _render_all(self, configs: dict[str, str], folders: dict[str, str], parts: Parts) -> None:
        """The worker renders from the first election on, and this process from the last back."""
        if len(configs) > 1:
            worker.start(worker.load, "ballotscore.pages.election")
        from ballotscore.publish.selections import Selections

        kept, steps = Selections(parts.files), list[tuple[Callable[[], Rendered], str]]()
        pages = self.template_files.hashes(assets=False)
        for loaded in self.load(configs, kept):
            del self._loaded[name := loaded.config.name]
            # A template of the user's may show anything on a race's page.
            read = loaded.config.document.value
            rest = {k: v for k, v in read.items() if k != "subsets" or self.template_files.own}
            basis = cache.key(pages, folders[name], rest, kept.inputs[name])
            step = partial(
                self.render, loaded, folders[name], parts.race_pages(configs[name], basis)
            )
            if last := name == list(configs)[-1]:
                self.analyse(loaded, ahead=True)
            steps.append((step if last else worker.start(step), basis))
        for name, path in reversed(configs.items()):
            finish, basis = steps.pop()
            parts.put_election(path, finish(), kept.inputs[name], basis)

    def _across(self, elections: list[Summary], *, own_home: bool) -> dict[str, bytes]:
        from ballotscore.pages.colors import assign_colors, style_sheet
        from ballotscore.pages.home import render_home
        from ballotscore.pages.region_pages import render_regions

        files = render_home(elections, self.templates) if elections[0]["folder"] else {}
        files |= render_regions(elections, self.templates)
        if own_home:
            del files["index.md"]
        colors = assign_colors(
            ({name: who["color"] for name, who in each["forecasters"].items()}, each["parties"])
            for each in elections
        )
        return files | {f"{assets.FOLDER}colors.css": style_sheet(colors).encode()}
