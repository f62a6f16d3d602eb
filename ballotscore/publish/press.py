"""Run MkDocs in this process, through its plugin events, on only the pages that need it."""

import importlib
import json
import logging
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from runpy import run_path
from types import SimpleNamespace
from typing import Any, cast

import jinja2
import markdown
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, PluginCollection, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.theme import Theme
from mkdocs.utils.templates import TemplateContext
from pathspec import GitIgnoreSpec

from ballotscore import progress
from ballotscore.errors import InputError, refuse
from ballotscore.files import digest
from ballotscore.pages.compiled import Compiled
from ballotscore.publish import disk
from ballotscore.publish.assets import THEME
from ballotscore.publish.exclusions import LITTER, Verdicts, without
from ballotscore.publish.job import Job, Pressed
from ballotscore.publish.moulds import ADDRESS, Cast, Lifted, lift
from ballotscore.publish.settings import INHERITED, loaded

_SEARCH_INDEX = "search/search_index.json"
_LEFT_OUT = (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)
_COMPILED = Compiled()


@cache
def compile_theme() -> None:
    importlib.import_module("material.plugins.search.plugin")
    markdown.Markdown(extensions=["toc", "tables", "fenced_code"])
    environment = Theme("material").get_env()
    environment.bytecode_cache = _COMPILED
    parts = (
        "language languages/en icons header logo palette search nav nav-item toc toc-item content "
        "tags actions source-file feedback footer copyright javascripts/base javascripts/palette "
        "javascripts/content integrations/analytics"
    )
    for name in ["base.html", "404.html", *(f"partials/{part}.html" for part in parts.split())]:
        with suppress(jinja2.TemplateNotFound):
            environment.get_template(name)


def press(job: Job) -> Pressed:
    with _explained() as warnings, _dated(job.epoch):
        config = load_config(
            str(job.settings),
            config_file_path=str(job.root / "mkdocs.yml"),
            site_name=job.site_name,
        )
        for key, folder in (("docs_dir", job.docs), ("site_dir", job.root / "site")):
            if Path(config[key]).resolve() != folder.resolve():
                message = f"`{key}` is set, but ballotscore uses reports/ and site/."
                raise refuse("mkdocs.yml", message, f"Remove `{key}`.")
        config.site_dir = str(job.stage)
        _reload_hooks(config)
        plugin = _Plugin(job) if _is_stock(config, job) else None
        if plugin:
            config.plugins["ballotscore"] = plugin
        config.plugins["ballotscore-exclusions"] = _Exclusions(job.verdicts)
        config.plugins.on_startup(command="build", dirty=False)
        try:
            build(config)
        finally:
            config.plugins.on_shutdown()
    warnings = [re.sub(rf"{ADDRESS}-\d+", "*", warning) for warning in warnings]
    return Pressed(plugin.made if plugin else None, warnings)


def _reload_hooks(config: MkDocsConfig) -> None:
    """MkDocs loads a hook once in a process, so a preview would never see an edit to it."""
    plugins = PluginCollection()
    for name, plugin in config.plugins.items():
        script = getattr(plugin, "__file__", None)
        plugins[name] = cast(Any, SimpleNamespace(**run_path(script))) if script else plugin
    config.plugins = plugins


def _is_stock(config: MkDocsConfig, job: Job) -> bool:
    """A plugin, hook, theme or nav of the user's may look at any page, so then MkDocs sees all."""
    ours = loaded(disk.read(job.docs, INHERITED))
    return (
        set(config.plugins) <= {"material/search"}
        and config.theme.name == "material"
        and Path(config.theme.custom_dir or "").resolve() == (job.docs / THEME).resolve()
        and config.nav == ours["nav"]
        and job.verdicts.withheld.isdisjoint(job.pages)
    )


class _Exclusions(BasePlugin):  # type: ignore[no-untyped-call, type-arg]
    """MkDocs cannot join the user's rules to ours, or follow a file that an election moved."""

    def __init__(self, verdicts: Verdicts) -> None:
        self.verdicts = verdicts

    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        litter = GitIgnoreSpec.from_lines(LITTER)
        config.exclude_docs = litter + config.exclude_docs if config.exclude_docs else litter
        config.nav = without(config.nav, self.verdicts.withheld)

    @event_priority(100)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        for file in files:
            if file.src_uri in self.verdicts.withheld:
                file.inclusion = InclusionLevel.EXCLUDED
            elif file.src_uri in self.verdicts.published and file.inclusion in _LEFT_OUT:
                file.inclusion = InclusionLevel.NOT_IN_NAV

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        if page.file.src_uri in self.verdicts.unlisted:
            page.meta["search"] = {"exclude": True}

    def on_template_context(
        self, context: TemplateContext, /, *, template_name: str, config: MkDocsConfig
    ) -> None:
        if template_name == "sitemap.xml":
            unlisted = self.verdicts.unlisted
            context["pages"] = [file for file in context["pages"] if file.src_uri not in unlisted]


class _Plugin(BasePlugin):  # type: ignore[no-untyped-call, type-arg]
    def __init__(self, job: Job) -> None:
        self.job = job
        self.made: dict[str, tuple[str, Any]] = {}
        self.moulds: dict[str, list[tuple[File, Lifted]]] = defaultdict(list)
        self.files: list[File] = []

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        self.files = list(files.documentation_pages())
        in_nav = json.dumps(config.nav, ensure_ascii=False)
        stand_ins: dict[tuple[str, str], str] = {}
        for path in self.job.pages:
            file = files.src_uris[path]
            # An excluded page can still be linked to, and keeps its place in the nav.
            included, file.inclusion = file.inclusion, InclusionLevel.EXCLUDED
            if path in self.job.kept:
                continue
            page = lift(file.content_string)
            if f'"{path}"' in in_nav:
                file.inclusion = included
            else:
                folder = "".join(f"{part}/" for part in path.split("/")[:-2])
                stand_in = f"{folder}{ADDRESS}-{len(stand_ins)}/index.md"
                path = stand_ins.setdefault((folder, page.mould), stand_in)
            self.moulds[path].append((file, page))
        for path in stand_ins.values():
            files.append(
                File.generated(config, path, content="", inclusion=InclusionLevel.NOT_IN_NAV)
            )
        return files

    def on_page_read_source(self, /, *, page: Page, config: MkDocsConfig) -> str | None:
        members = self.moulds.get(page.file.src_uri)
        return members[0][1].mould if members else None

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        if page.file.src_uri in self.moulds:
            page.meta["search"] = {"exclude": True}

    def on_env(self, env: jinja2.Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        env.bytecode_cache = _COMPILED

    def on_template_context(
        self, context: TemplateContext, /, *, template_name: str, config: MkDocsConfig
    ) -> None:
        if template_name == "sitemap.xml" and config.site_url:
            for file in self.files:
                file.page = file.page or Page(None, file, config)
            context["pages"] = self.files

    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        if not (members := self.moulds.get(page.file.src_uri)):
            return output
        total = len(self.job.pages) - len(self.job.kept)
        progress.report("Building the site", len(self.made) / total)
        stand_in = page.file.src_uri.split("/")[-2:][0] if page.file.generated_by else None
        shell = Cast(output.replace(stand_in, ADDRESS) if stand_in else output)
        for file, lifted in members:
            address = {ADDRESS: file.src_uri.split("/")[-2:][0]}
            data = shell.fill(lifted.fillings | address).encode()
            disk.write(f"{self.job.stage}/{file.dest_uri}", data)
            self.made[file.src_uri] = digest(data), lifted.search_entry(file.url.removeprefix("./"))
        return ""  # which tells MkDocs that there is nothing left to write

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if (path := self.job.stage / _SEARCH_INDEX).exists():
            index = json.loads(path.read_bytes())
            entries = {**self.job.kept, **{page: entry for page, (_, entry) in self.made.items()}}
            index["docs"] += [entries[page] for page in self.job.pages]
            # IN, ME and OR are states here, and not stop words.
            steps = index["config"]["pipeline"]
            index["config"]["pipeline"] = [step for step in steps if step != "stopWordFilter"]
            path.write_text(json.dumps(index, separators=(",", ":"), sort_keys=True))


@contextmanager
def _dated(epoch: str) -> Iterator[None]:
    """MkDocs dates the sitemap by this variable, and otherwise by the clock."""
    unset = "SOURCE_DATE_EPOCH" not in os.environ
    os.environ.setdefault("SOURCE_DATE_EPOCH", epoch)
    try:
        yield
    finally:
        if unset:
            del os.environ["SOURCE_DATE_EPOCH"]


@contextmanager
def _explained() -> Iterator[list[str]]:
    """Collect MkDocs's warnings, and report its failures as faults of the input."""
    messages: list[str] = []
    handler = logging.Handler(logging.WARNING)
    handler.emit = lambda record: messages.append(record.getMessage())  # type: ignore[method-assign]
    logger = logging.getLogger("mkdocs")
    logger.addHandler(handler)
    try:
        yield messages
    except (OSError, InputError):
        raise
    except Exception as error:
        said = " ".join([*messages, str(error)])
        remedy = "Mend mkdocs.yml, or the page or theme template that the message names."
        raise refuse("mkdocs.yml", f"MkDocs stopped. {said}", remedy) from error
    finally:
        logger.removeHandler(handler)
