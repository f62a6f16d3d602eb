"""A MkDocs plugin that completes the search index, with one short entry for each race."""

import html
import json
import re
from collections import defaultdict
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from ballotscore.publish.job import Entry, Job

_INDEX = "search/search_index.json"


class Search(BasePlugin):  # type: ignore[no-untyped-call, type-arg]
    def __init__(self, job: Job) -> None:
        self.job, self.entries = job, dict[str, list[Entry]]()
        self._files: dict[str, File] = {}

    @event_priority(-100)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        hidden = self.job.verdicts.withheld | self.job.verdicts.unlisted
        listed = set(self.job.pages) - hidden
        self._files = {path: file for path, file in files.src_uris.items() if path in listed}

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        path = page.file.src_uri
        if self.job.is_race(path) and (path in self._files or page.file.generated_by):
            page.meta["search"] = {"exclude": True}

    @event_priority(-50)  # after the search plugin writes it, and before others copy it
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if not (path := self.job.stage / _INDEX).exists():
            return
        index = json.loads(path.read_bytes())
        by_url: dict[str, list[Entry]] = defaultdict(list)
        for entry in index["docs"]:
            by_url[entry["location"].partition("#")[0]].append(entry)
        for page, file in self._files.items():
            url = file.url.removeprefix("./")
            if page in self.job.kept:
                by_url[url] = self.job.kept[page]
            elif self.job.is_race(page):
                by_url[url] = [_race(url, file.content_string)]
            self.entries[page] = by_url[url]
        index["docs"] = [entry for url in sorted(by_url) for entry in by_url[url]]
        # IN, ME and OR are states here, and not stop words.
        steps = index["config"].get("pipeline", [])
        index["config"]["pipeline"] = [step for step in steps if step != "stopWordFilter"]
        index["config"].get("fields", {}).get("tags", {})["boost"] = (
            100  # a code counts for less than a name
        )
        path.write_text(json.dumps(index, separators=(",", ":"), sort_keys=True))


def _race(url: str, markdown: str) -> Entry:
    front = markdown.partition("\n---\n")[0]
    pairs = re.findall(r'(?m)^(\w+): "(.*)"$', front)
    fields = {key: html.escape(html.unescape(text), quote=False) for key, text in pairs}
    text = f"<p>{fields.get('description', '')}</p>"
    entry = Entry(location=url, title=fields.get("title", url), text=text)
    if fields.get("code"):
        entry["tags"] = [fields["code"]]
    return entry
