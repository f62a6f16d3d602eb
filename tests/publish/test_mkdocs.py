"""The project is an ordinary MkDocs project. All data is synthetic."""

import gzip
import json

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


def searched(folder):
    docs = json.loads((folder / "search/search_index.json").read_text("utf-8"))["docs"]
    return {d["location"]: set(d["text"].split()) for d in docs if "/races/" not in d["location"]}


FOOTER = (
    '{% extends "default/race.md" %}{% block footer %}\nAsk us about {{ title }}.\n{% endblock %}'
)
SHOUTING = (
    '{% extends "base.html" %}{% block htmltitle %}{{ page.title | lower if page }}{% endblock %}'
)
EXTENSIONS = "admonition, attr_list, md_in_html, def_list, footnotes, {toc: {permalink: true}}"
FEATURES = "content.action.edit, navigation.footer, navigation.tabs, navigation.path, toc.integrate"
CUSTOMISED = {
    "as it comes": ("", {}, True),
    "a footer on race pages": ("", {"templates/race.md": FOOTER}, True),
    "harmless extensions": (f"markdown_extensions: [{EXTENSIONS}]", {}, True),
    "theme features": (
        f"repo_url: https://github.com/a/b\ntheme: {{features: [{FEATURES}]}}",
        {},
        True,
    ),
    "a theme that filters the title": ("", {"templates/theme/main.html": SHOUTING}, False),
    "smart quotes": ("markdown_extensions: [smarty]", {"templates/race.md": FOOTER}, False),
    "other anchors": ("markdown_extensions: [{toc: {separator: _}}]", {}, False),
}


@pytest.mark.parametrize("case", CUSTOMISED)
def test_plain_mkdocs_makes_the_same_pages_and_sitemap(tmp_path, monkeypatch, case):
    settings, own, quick = CUSTOMISED[case]
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    root = synthetic(tmp_path / "project", "mayor", "senate").root
    for path in root.glob("data/senate/*"):
        replace(path, "West", "Łódź <b> -- & *x*")
        replace(path, "South", "Where the numbers came from")  # which is also a heading
    append(root / "mkdocs.yml", settings + "\n")
    write(root, {"reports/about.md": "# About\n\n[North](mayor/races/north/index.md)", **own})
    Project(root).generate()
    assert not (root / "site").exists()
    tool(root, "mkdocs", "build", "--strict", "--site-dir", tmp_path / "plain")
    assert [each for each in Project(root).build().warnings if "link previews" not in each] == []
    assert pages(root / "site") == pages(tmp_path / "plain")
    sitemap = gzip.decompress((root / "site/sitemap.xml.gz").read_bytes()).decode()
    assert "https://example.org/x/mayor/races/north/" in sitemap
    assert sitemap == (root / "site/sitemap.xml").read_text()
    assert (Project(root).build().rebuilt == 0) == quick
    ours, plain = searched(root / "site"), searched(tmp_path / "plain")
    assert ours.keys() == plain.keys()
    # The theme also indexes some of what follows a table inside an excluded block.
    assert [place for place in ours if not ours[place] <= plain[place]] == []


@pytest.mark.parametrize("settings", ["", "markdown_extensions: [smarty]\n"])
def test_search_finds_the_intro_the_method_and_each_race_once(root, settings):
    append(root / "mkdocs.yml", settings)
    append(root / "config/mayor.yml", "intro: Synthetic aardvarks voted.\n")
    for edit in ("", "notes: Edited.\n"):
        append(root / "config/mayor.yml", edit)
        Project(root).build()
        docs = json.loads((root / "site/search/search_index.json").read_text("utf-8"))["docs"]
        found = {w: [d["location"] for d in docs if w in d["text"]] for w in ("aardvarks", "Brier")}
        assert found["aardvarks"] == ["mayor/#synthetic-mayor"]
        assert any(location.startswith("mayor/method/#") for location in found["Brier"])
        races = [d["location"] for d in docs if "/races/" in d["location"]]
        assert races == [f"mayor/races/{name}/" for name in ("north", "south", "west")]


def test_an_edit_to_a_snippet_reaches_the_page(root):
    append(
        root / "mkdocs.yml",
        f"markdown_extensions: [{{pymdownx.snippets: {{base_path: {root}}}}}]\n",
    )
    append(root / "config/mayor.yml", """intro: '--8<-- "note.txt"'\n""")
    for text in ("First words", "Second words"):
        write(root, {"note.txt": text}).build()
        assert text in page(root, "mayor")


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


def test_a_theme_template_can_keep_the_link_previews(root):
    own = '{% extends "default/main.html" %}{% block announce %}Hello{% endblock %}'
    write(root, {"templates/theme/main.html": own}).build()
    assert "Hello" in page(root, "mayor") and "og:image" in page(root, "mayor")


@pytest.mark.parametrize(
    ("own", "said"),
    [
        ("{% block oops %}", "^templates/theme/main.html: "),
        ('{% extends "no.html" %}', "stopped.*no.html"),
    ],
)
def test_a_broken_theme_template_is_named(root, own, said):
    with pytest.raises(InputError, match=said):
        write(root, {"templates/theme/main.html": own}).build()


@pytest.mark.parametrize("theme", ["material", "{custom_dir: overrides}"])
def test_a_theme_setting_keeps_the_link_previews_and_loads_no_font(root, theme):
    settings = f"INHERIT: reports/.mkdocs.yml\ntheme: {theme}\n"
    project = write(root, {"mkdocs.yml": settings, "overrides/partials/copyright.html": "Our desk"})
    assert "link previews" in " ".join(project.generate().warnings)
    assert "link previews" not in " ".join(project.build().warnings)
    text = (root / "site/mayor/index.html").read_text("utf-8")
    assert ("og:image" in text, "fonts.g" in text) == (True, False)
    assert ("Our desk" in text) == (theme != "material")
