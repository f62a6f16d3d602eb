"""The project is an ordinary MkDocs project. All data is synthetic."""

import gzip
import re

import pytest

from ballotscore import InputError, Project
from tests.publish.projects import (
    SETTINGS,
    append,
    files,
    page,
    replace,
    synthetic,
    tool,
    with_hook,
)
from tests.support import write


def pages(folder):
    found = files(folder).items()
    return {name: p.read_text("utf-8") for name, p in found if name.endswith((".html", ".xml"))}


ARTICLE = r"(?s)<article.*</article>"


def unindented(text):
    return [line.lstrip() for line in text.splitlines() if line.strip()]


def test_plain_mkdocs_makes_the_same_pages_and_sitemap(tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    root = synthetic(tmp_path / "project", "mayor", "senate").root
    for path in root.glob("data/senate/*"):
        replace(path, "West", "Łódź <b> & *x*")
    write(root, {"reports/about.md": "# About\n\n[North](mayor/races/north/index.md)"})
    Project(root).generate()
    assert not (root / "site").exists()
    tool(root, "mkdocs", "build", "--strict", "--site-dir", tmp_path / "plain")
    assert Project(root).build().warnings == []
    ours, plain = pages(root / "site"), pages(tmp_path / "plain")
    assert ours.keys() == plain.keys()
    for name, text in plain.items():
        assert unindented(ours[name]) == unindented(text), name
        assert re.findall(ARTICLE, ours[name]) == re.findall(ARTICLE, text), name
    assert "https://example.org/x/mayor/races/north/" in ours["sitemap.xml"]
    assert (
        gzip.decompress((root / "site/sitemap.xml.gz").read_bytes()).decode() == ours["sitemap.xml"]
    )


def test_zensical_builds_every_page(root):
    Project(root).generate()
    tool(root, "zensical", "build")
    wanted = {name[:-2] + "html" for name in files(root / "reports") if name.endswith(".md")}
    assert wanted <= files(root / "site").keys()
    assert "bs-finding" in page(root, "mayor/races/north")
    assert (root / "site/assets/ballotscore/site.js").is_file()


def test_a_hook_sees_every_page_and_an_edit_to_it_counts(root):
    code = "def on_page_markdown(markdown, page, **_):\n    return f'{markdown}\\nSeen {page.url}.'"
    with_hook(root, code)
    Project(root).build()
    assert "Seen mayor/races/south/." in page(root, "mayor/races/south")
    replace(root / "hook.py", "Seen", "Seen again")
    Project(root).build()
    assert "Seen again mayor/races/south/." in page(root, "mayor/races/south")


def test_a_plugin_works(root):
    append(root / "mkdocs.yml", "plugins: [search, offline]\n")
    Project(root).build()
    assert "mayor/races/north/" in (root / "site/search/search_index.js").read_text()


def test_the_users_nav_replaces_ours(root):
    append(root / "mkdocs.yml", "nav: [{Start: index.md}, {Our pick: mayor/races/west/index.md}]\n")
    Project(root).build()
    assert "Our pick" in page(root, "mayor/races/north")
    assert "Sources and downloads" not in page(root, "mayor/races/north")


def test_a_markdown_extension_reaches_the_intro(root):
    append(root / "mkdocs.yml", "markdown_extensions: [admonition]\n")
    append(root / "config/mayor.yml", 'intro: "!!! note\\n    **Synthetic** words"\n')
    Project(root).build()
    assert '<div class="admonition note">' in page(root, "mayor")
    assert "<strong>Synthetic</strong> words" in page(root, "mayor")


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [
        ("site_name: Mine\n", "INHERIT: reports/.mkdocs.yml"),
        (SETTINGS + "site_dir: public\n", "Remove `site_dir`"),
        (SETTINGS + "plugins: [absent]\n", "absent"),
        (SETTINGS + "nav: [\n", "line"),
    ],
)
def test_unusable_settings_are_explained_and_left_alone(root, settings, remedy):
    write(root, {"mkdocs.yml": settings})
    with pytest.raises(InputError, match=r"^mkdocs\.yml") as caught:
        Project(root).build()
    assert remedy in str(caught.value)
    assert (root / "mkdocs.yml").read_text() == settings
