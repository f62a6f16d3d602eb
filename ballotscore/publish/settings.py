"""MkDocs's settings: the user's mkdocs.yml, and the generated file that it inherits from."""

import json
import math
import re
from collections.abc import Container, Iterable
from datetime import date
from importlib import resources
from pathlib import Path
from typing import Any

from ballotscore.errors import refuse
from ballotscore.pages.summary import Summary
from ballotscore.publish import disk
from ballotscore.publish.assets import THEME
from ballotscore.publish.exclusions import ALWAYS, without
from ballotscore.text.words import Words

INHERITED = ".mkdocs.yml"
_LISTED, _GROUPS = 12, 4
STARTER = Path(__file__).with_name("starter")


def read_own_settings(root: Path) -> bytes:
    """mkdocs.yml, which is made if the project has none."""
    path = root / "mkdocs.yml"
    if not path.exists():
        disk.write_whole(path, disk.read(STARTER, "mkdocs.yml"))
    text = path.read_bytes()
    if INHERITED.encode() not in text.replace(b"\0", b""):
        raise refuse(
            "mkdocs.yml, line 1",
            "it does not inherit the generated theme and nav.",
            f"Add the line `INHERIT: reports/{INHERITED}`.",
        )
    return text


def own_values(settings: bytes, *, if_any: Iterable[str] = ("",)) -> dict[str, Any]:
    """What mkdocs.yml itself sets. Most builds need none of it, and are spared loading YAML."""
    if not any(key.encode() in settings.replace(b"\0", b"") for key in if_any):
        return {}
    import yaml
    from yaml_env_tag import construct_env_tag  # type: ignore[import-untyped]

    class Loader(yaml.SafeLoader):
        """Tags such as !!python/name are for MkDocs to follow."""

    Loader.add_constructor("!ENV", construct_env_tag)
    Loader.add_multi_constructor("", lambda *_: None)
    try:
        values = yaml.load(settings, Loader)
    except yaml.YAMLError as error:
        raise refuse("mkdocs.yml", f"this is not valid YAML: {error}", "Mend it there.") from error
    return values if isinstance(values, dict) else {}


def theme_warnings(root: Path, values: dict[str, Any], *, plain: bool) -> list[str]:
    """`build` keeps our theme's settings and templates under the user's. Plain MkDocs cannot."""
    theme = values.get("theme")
    folder = theme.get("custom_dir") if isinstance(theme, dict) else None
    found = []
    if plain and theme == "material":
        found.append(
            "With `theme: material`, plain MkDocs drops the link previews and loads Google "
            "Fonts. Remove that line from mkdocs.yml."
        )
    if plain and folder:
        found.append(
            f"With `custom_dir`, plain MkDocs drops the link previews. Move {folder} to "
            "templates/theme/."
        )
    for main in (f"{each}/main.html" for each in (folder, "templates/theme") if each):
        if (root / main).is_file() and not re.search(
            b"default/main.html|og:", disk.read(root, main)
        ):
            found.append(f'{main} drops the link previews. Have it extend "default/main.html".')
    return found


def inherited_settings(docs: str, elections: list[Summary], own: Iterable[str], t: Words) -> bytes:
    """As JSON, which is YAML too. `own` lists the user's files in the folder `docs`."""
    from ballotscore.pages.markup import escape

    def say(key: str) -> str:
        return str(escape(t(key)))

    pages = [path for path in own if path.endswith(".md") and path != "index.md"]
    nav: list[object] = [{say("site.home"): "index.md"}] if elections[0]["folder"] else []
    regions = [{say("regions.title"): [{say("regions.all"): "regions/index.md"}]}]
    sections: list[object] = []
    for election in elections:
        inside = [path for path in pages if path.startswith(election["folder"])]
        pages = [path for path in pages if path not in inside]
        menu = [*({str(escape(title)): path} for title, path in election["menu"]), *inside]
        sections += [{str(escape(election["title"])): menu}] if election["folder"] else menu
    nav += _grouped(sections, elections, t) if elections[0]["folder"] else sections
    schemes = [("light", "default", "dark", "night"), ("dark", "slate", "light", "sunny")]
    settings = {
        "site_name": say("site.name"),
        "docs_dir": docs,
        "theme": {
            "name": "material",
            "custom_dir": f"{docs}/{THEME}",
            "language": _theme_language(t.phrases["language"]),
            "font": False,  # or the theme would call on Google Fonts
            "icon": {"logo": "material/vote"},
            "features": ["navigation.prune"],
            "palette": [
                {
                    "media": f"(prefers-color-scheme: {media})",
                    "scheme": scheme,
                    "primary": "blue grey",
                    "accent": "blue grey",
                    "toggle": {
                        "icon": f"material/weather-{icon}",
                        "name": say(f"site.{other}"),
                    },
                }
                for media, scheme, other, icon in schemes
            ],
        },
        "nav": [*nav, *regions * any(each["regions"] for each in elections), *pages],
        # The theme's nav is quadratic in its pages, so races and forecasters stay out of it.
        "not_in_nav": "index.md",
        # Twice, because the user's value for one of these takes the place of ours.
        "exclude_docs": ALWAYS,
        "draft_docs": ALWAYS,
    }
    return _dumped(settings)


def _grouped(sections: list[object], elections: list[Summary], t: Words) -> list[object]:
    """Many elections go in groups, since a page carries only the groups that it is in."""
    from ballotscore.pages.markup import escape

    if len(sections) <= _LISTED:
        return sections
    size = math.ceil(len(sections) / _GROUPS)
    parts = [slice(start, start + size) for start in range(0, len(sections), size)]
    ends = [(elections[part][0], elections[part][-1]) for part in parts]
    names = [t.span([date.fromisoformat(each["date"]) for each in pair[::-1]]) for pair in ends]
    if len(set(names)) < len(names):
        names = [t.span([each["title"] for each in pair]) for pair in ends]
    return [
        {str(escape(name)): _grouped(sections[part], elections[part], t)}
        for name, part in zip(names, parts, strict=True)
    ]


def _theme_language(code: str) -> str:
    """The theme stops at a language that it lacks."""
    folder = Path(str(resources.files("material"))) / "templates/partials/languages"
    return next(c for c in (code, code.partition("-")[0], "en") if (folder / f"{c}.html").exists())


def without_pages(inherited: bytes, pages: Container[str]) -> bytes:
    """MkDocs shows the title of whatever the nav names, even a page that it does not publish."""
    settings = loaded(inherited)
    return _dumped(settings | {"nav": without(settings["nav"], pages)})


def loaded(inherited: bytes) -> dict[str, Any]:
    return dict(json.loads(inherited.partition(b"\n")[2]))


def _dumped(settings: dict[str, Any]) -> bytes:
    text = json.dumps(settings, indent=1, ensure_ascii=False)
    return f"# Generated: edit mkdocs.yml instead.\n{text}\n".encode()
