"""Run MkDocs in this process, with plugins that no mkdocs.yml has to name."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from runpy import run_path
from types import SimpleNamespace
from typing import Any, cast

from jinja2 import TemplateError
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, PluginCollection, event_priority
from mkdocs.structure.files import Files, InclusionLevel
from mkdocs.structure.pages import Page
from pathspec import GitIgnoreSpec

from ballotscore.errors import InputError, refuse
from ballotscore.publish import disk, shortcuts
from ballotscore.publish.assets import THEME
from ballotscore.publish.exclusions import LITTER, Verdicts, without
from ballotscore.publish.job import Done, Job
from ballotscore.publish.search import Search
from ballotscore.publish.settings import INHERITED, loaded
from ballotscore.publish.shells import ADDRESS

_LEFT_OUT = (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)


def run(job: Job) -> Done:
    with _explained() as warnings, _dated(job.epoch):
        own = str(job.root / "mkdocs.yml")
        theme = loaded(disk.read(job.docs, INHERITED))["theme"] if job.bare_theme else None
        config = load_config(
            str(job.settings), config_file_path=own, site_name=job.site_name, theme=theme
        )
        if (ours := (job.docs / THEME).resolve()) not in (
            Path(x).resolve() for x in config.theme.dirs
        ):
            config.theme.dirs.insert(bool(config.theme.custom_dir), str(ours))
        for key, folder in (("docs_dir", job.docs), ("site_dir", job.root / "site")):
            if Path(config[key]).resolve() != folder.resolve():
                message = f"`{key}` is set, but ballotscore uses reports/ and site/."
                raise refuse("mkdocs.yml", message, f"Remove `{key}`.")
        config.site_dir = str(job.stage)
        _reload_hooks(config)
        if quick := shortcuts.are_safe(config, job):
            config.plugins["ballotscore"] = shortcuts.Shortcuts(job)
        config.plugins["ballotscore-search"] = search = Search(job)
        config.plugins["ballotscore-exclusions"] = _Exclusions(job.verdicts)
        config.plugins.on_startup(command="build", dirty=False)
        try:
            build(config)
        finally:
            config.plugins.on_shutdown()
    warnings = [re.sub(rf"{ADDRESS}-\d+", "*", warning) for warning in warnings]
    return Done(search.entries if quick else None, warnings)


def _reload_hooks(config: MkDocsConfig) -> None:
    """MkDocs loads a hook once in a process, so a preview would never see an edit to it."""
    plugins = PluginCollection()
    for name, plugin in config.plugins.items():
        script = getattr(plugin, "__file__", None)
        plugins[name] = cast(Any, SimpleNamespace(**run_path(script))) if script else plugin
    config.plugins = plugins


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

    def on_template_context(self, context: Any, /, *, template_name: str, **_: Any) -> None:
        if template_name == "sitemap.xml":
            unlisted = self.verdicts.unlisted
            context["pages"] = [file for file in context["pages"] if file.src_uri not in unlisted]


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
    except Exception as error:
        if isinstance(error, OSError | InputError) and not isinstance(error, TemplateError):
            raise
        name = getattr(error, "filename", None) or ""
        said = " ".join([*messages, str(error)])
        remedy = "Mend mkdocs.yml, or the page or theme template that the message names."
        place = f"templates/theme/{name.partition(THEME)[2]}" if THEME in name else "mkdocs.yml"
        raise refuse(place, f"MkDocs stopped. {said}", remedy) from error
    finally:
        logger.removeHandler(handler)
