"""A MkDocs plugin that skips unchanged pages and builds race pages from shared shells."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from jinja2 import FileSystemLoader
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from ballotscore import progress
from ballotscore.files import walk
from ballotscore.publish import cache, disk, shells
from ballotscore.publish.assets import THEME
from ballotscore.publish.job import Job
from ballotscore.publish.settings import INHERITED, loaded
from ballotscore.publish.shells import ADDRESS, UNSEARCHED, Rendered, Shell

# These read no other file, and leave plain sentences and raw HTML as they are.
_HARMLESS = {
    *("admonition", "attr_list", "def_list", "fenced_code", "footnotes", "md_in_html"),
    *("pymdownx.details", "pymdownx.highlight", "pymdownx.superfences", "pymdownx.tabbed"),
    *("sane_lists", "tables", "toc"),
}


def are_safe(config: MkDocsConfig, job: Job) -> bool:
    """Whether the result is sure to be plain MkDocs's. The user's code may look at any page."""
    return (
        set(config.plugins) == {"material/search"}
        and config.theme.name == "material"
        and Path(config.theme.custom_dir or "").resolve() == (job.docs / THEME).resolve()
        and not job.own_theme
        and not config.extra_templates
        and set(config.markdown_extensions) <= _HARMLESS
        and set(config.mdx_configs.get("toc", ())) <= {"permalink"}
        and config.use_directory_urls
        and config.nav == loaded(disk.read(job.docs, INHERITED))["nav"]
        and (job.verdicts.withheld | job.verdicts.unlisted).isdisjoint(job.pages)
    )


class _Visible(FileSystemLoader):
    """MkDocs lists a theme's files, and then drops the hidden ones: here, thousands of icons."""

    def list_templates(self) -> list[str]:
        return sorted({name for top in self.searchpath for name in walk(Path(top), hidden=False)})


class Shortcuts(BasePlugin):  # type: ignore[no-untyped-call, type-arg]
    def __init__(self, job: Job) -> None:
        self.job, self.written = job, len(job.kept)
        self.shells: dict[str, list[tuple[File, Shell]]] = defaultdict(list)
        self.files: list[File] = []

    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        env = config.theme.get_env()
        env.loader, env.bytecode_cache = _Visible(config.theme.dirs), cache.compiled_templates()
        config.theme.get_env = lambda: env  # type: ignore[method-assign]

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        self.files = list(files.documentation_pages())
        stand_ins: dict[tuple[str, str], str] = {}
        for path in self.job.pages:
            file, race = files.src_uris[path], self.job.is_race(path)
            if race or path in self.job.kept:  # it keeps its links and its place in the nav
                file.inclusion = InclusionLevel.EXCLUDED
            if path in self.job.kept:
                continue
            shell = (shells.without_text if race else shells.without_tables)(file.content_string)
            if race:
                folder = path.rsplit("/", 2)[0]
                new = f"{folder}/{ADDRESS}-{len(stand_ins)}/index.md"
                path = stand_ins.setdefault((folder, shell.markdown), new)
            self.shells[path].append((file, shell))
        for path in stand_ins.values():
            file = File.generated(config, path, content="", inclusion=InclusionLevel.NOT_IN_NAV)
            file.edit_uri = path
            files.append(file)
        return files

    def on_page_read_source(self, /, *, page: Page, config: MkDocsConfig) -> str | None:
        members = self.shells.get(page.file.src_uri)
        return members[0][1].markdown if members else None

    def on_template_context(self, context: Any, /, *, template_name: str, **_: Any) -> None:
        if template_name == "sitemap.xml" and (config := context["config"]).site_url:
            for file in self.files:
                file.page = file.page or Page(None, file, config)
            context["pages"] = self.files

    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        if not (members := self.shells.get(page.file.src_uri)):
            return output
        progress.report("Building the site", self.written / len(self.job.pages))
        self.written += len(members)
        if page.file.generated_by:
            output = output.replace(page.file.src_uri.split("/")[-2], ADDRESS)
        rendered = Rendered(output)
        for file, shell in members:
            text = rendered.fill(shell.fillings | {ADDRESS: file.src_uri.split("/")[-2:][0]})
            # The search plugin takes this mark out of the pages that it sees.
            disk.write(f"{self.job.stage}/{file.dest_uri}", text.replace(UNSEARCHED, "").encode())
        return ""  # which tells MkDocs that there is nothing left to write
