"""The files of templates/: the project's own over the defaults. Reading them loads no library."""

import re
from functools import cached_property
from pathlib import Path

from ballotscore.bundled import BUNDLED
from ballotscore.errors import Problems, nearest, quoted, suggest
from ballotscore.files import decode, digest, walk
from ballotscore.text.words import FILE, SLOT, Words, english, flatten

PAGES, ASSETS, THEME = "pages/", "assets/", "theme/"


def _read(folder: Path) -> dict[str, bytes]:
    names = sorted(walk(folder, hidden=False))
    return {name: (folder / name).read_bytes() for name in names if not name.endswith(("~", "#"))}


class TemplateFiles:
    def __init__(self, root: Path) -> None:
        self.defaults = _read(BUNDLED / "templates")
        own = _read(root / "templates")
        self.own = {name: data for name, data in own.items() if data != self.defaults.get(name)}
        self.all = self.defaults | self.own

    def hashes(self, *, assets: bool) -> dict[str, str]:
        """Of what is copied to the site, or else of what makes the pages. Words go into both."""
        names = (n for n in self.all if n.startswith((ASSETS, THEME)) == assets or n == FILE)
        return {name: digest(self.all[name]) for name in names}

    def strays(self) -> list[str]:
        """A caution for each file that replaces no default, and that no other template names."""
        found = []
        for name in sorted(self.own.keys() - self.defaults.keys()):
            near = nearest(name, self.defaults, 0.9 if name.startswith((ASSETS, THEME)) else 0.6)
            page = name.startswith(PAGES) and name.endswith(".md")
            used = any(Path(name).name.encode() in data for data in self.own.values())
            if not (page or used) and (near or not name.startswith((ASSETS, THEME))):
                hint = f"Did you mean {quoted(near)}? " if near else ""
                found.append(
                    f"templates/{name} replaces no default, and nothing uses it. {hint}"
                    f"A page of your own goes in templates/{PAGES}, as NAME.md."
                )
        return found

    @cached_property
    def words(self) -> Words:
        """The project's phrases over the defaults, each checked against its default."""
        if FILE not in self.own:
            return english()
        from ballotscore.config.document import parse_document

        document = parse_document(f"templates/{FILE}", decode(self.own[FILE]))
        defaults, own, problems = english().phrases, {}, Problems()
        if not isinstance(tree := document.value or {}, dict):
            problems.add(document.place(), "this holds no phrases.", "Write `key: phrase` pairs.")
            problems.raise_any()
        for path, text in flatten(tree):
            key, place = ".".join(path), document.place(*path)
            if key not in defaults and not key.startswith("score."):
                remedy = f"{suggest(key, defaults)}The default {FILE} has every key."
                problems.add(place, f"there is no phrase {quoted(key)}.", remedy)
            elif not isinstance(text, str):
                problems.add(place, f"{key} is not text.", "Write the phrase in quotes.")
            elif fault := _fault(key, text, defaults.get(key, "")):
                problems.add(place, *fault)
            own[key] = text
        if (phrases := {**defaults, **own})["format.decimal"] == phrases["format.thousands"]:
            message = "`decimal` and `thousands` are the same mark."
            problems.add(document.place("format"), message, "Set both.")
        problems.raise_any()
        return Words(phrases)


def _fault(key: str, text: str, default: str) -> tuple[str, str] | None:
    for name, form in SLOT.findall(text):
        if name not in dict(SLOT.findall(default)):
            return f"{key} has no value {quoted(name)}.", f"The default is {quoted(default)}."
        if not re.fullmatch(r"\+?\d{1,3}|%|or\d*|.*\|.*|", form):
            return f"{key} cannot write {name} as {quoted(form)}.", f"The default {FILE} says how."
    if re.search("[{}]", SLOT.sub("", text)):
        return f"{key} has a brace that holds no value.", f"The default is {quoted(default)}."
    if key == "format.months" and len(text.split()) != 12:
        return f"there are {len(text.split())} months.", "Give twelve, with spaces between them."
    if key == "language":
        from babel.localedata import exists

        if "_" in text or not exists(text.replace("-", "_")):
            return f"{quoted(text)} is no language.", "Give its code, such as de or pt-BR."
    return None
