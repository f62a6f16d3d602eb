"""Jinja2, set up to find the user's templates before ours and to escape all that it prints."""

import re
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from html import unescape
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup

from ballotscore import overlap
from ballotscore.election import ALL, STALE_DAYS
from ballotscore.errors import InputError, listed, quoted, refuse, suggest
from ballotscore.files import decode
from ballotscore.pages import markup, overflow, topics
from ballotscore.pages.maps import Map
from ballotscore.pages.summary import Page
from ballotscore.pages.template_files import ASSETS, PAGES, THEME, TemplateFiles
from ballotscore.pages.view import View
from ballotscore.scoring import (
    calibration,
    luck,
    swing,
    tallies,
    totals,
    verdict,
    whole_map,
    yardsticks,
)
from ballotscore.scoring.analysis import THRESHOLDS
from ballotscore.scoring.scores import NAMED, SCORES, Score
from ballotscore.text.names import slug
from ballotscore.text.words import FILE

DEFAULT = "default/"
"""The prefix under which a user's template finds the one of ours that it overrides."""
CONSTANTS = {
    "all": ALL,
    "bins": calibration.BINS,
    "bound_level": whole_map.BOUND_LEVEL,
    "correlations": swing.CORRELATIONS,
    "draws": swing.DRAWS,
    "hold": luck.HOLD,
    "luck_level": luck.LEVEL,
    "middle": whole_map.MIDDLE[1] - whole_map.MIDDLE[0],
    "nearly": overlap.NEARLY,
    "enough": overlap.ENOUGH,
    "total_level": totals.LEVEL,
    "paired_draws": whole_map.PAIRED_DRAWS,
    "unlikely": tallies.UNLIKELY,
    "parts": calibration.PARTS,
    "stale_days": STALE_DAYS,
    "thresholds": THRESHOLDS.tolist(),
    "yardsticks": {yardsticks.COIN: "coin", yardsticks.AVERAGE: "average"},
}
_FORMATS = ("number", "signed", "brief", "percent", "day", "say")
_LABELS = {name: score.label for score in SCORES for name in (score.race_name, score.name)}


def _texts(files: Mapping[str, bytes], read: Callable[[bytes], str]) -> dict[str, str]:
    return {n: read(data) for n, data in files.items() if not n.startswith((ASSETS, THEME, FILE))}


def _parent(tree: nodes.Template) -> str | None:
    extends = tree.find(nodes.Extends)
    return getattr(extends and extends.template, "value", None)


class _Compiler(CodeGenerator):
    """`finalize` has escaped each value already, so Jinja2 need not look at it again."""

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write(f"({finalize.src}")


class Templates:
    def __init__(self, files: TemplateFiles, compiled: jinja2.BytecodeCache | None) -> None:
        defaults, self.own = _texts(files.defaults, bytes.decode), _texts(files.own, decode)
        self.sources = defaults | self.own | {DEFAULT + n: text for n, text in defaults.items()}
        self.environment = jinja2.Environment(
            loader=jinja2.FunctionLoader(self._load),
            autoescape=True,
            finalize=markup.escape,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=compiled,
        )
        self.environment.code_generator_class = _Compiler
        self.words = words = files.words
        self.environment.filters |= {
            **{name: getattr(words, name) for name in _FORMATS},
            "block": markup.block,
            "t": lambda key, prefix="": self._phrase(prefix + key),
            "score": self._score,
            "label": lambda name: words.phrases.get(f"score.{name}") or _LABELS[name],
        }
        self.environment.globals |= {
            "t": self._phrase,
            "span": words.span,
            "constants": CONSTANTS,
            "scores": NAMED,
            "upset_side": tallies.upset_side,
            "race_scores": [score for score in SCORES if "race" in score.shown],
            "advantage": verdict.advantage,
        }
        self._fixed: dict[str, Markup] = {}
        self._macros: object = None
        for name in self.own:
            self._check_blocks(name)
        self.own_pages = self._own_pages()

    def _phrase(self, key: str, /, **values: object) -> Markup:
        """A phrase as text, in which a value may be markup, such as a link."""
        if not values and key in self._fixed:
            return self._fixed[key]
        parts = self.words.parts(key, values)
        if any(isinstance(part, Markup) for part in parts):
            return Markup().join(map(markup.escape, parts))
        text = markup.escape("".join(parts))
        return text if values else self._fixed.setdefault(key, text)

    def _score(self, value: float | None, score: Score, least: int = 0) -> str:
        """`least` is the fewest decimals to show."""
        if score.summary == "count":
            return self.words.brief(value)
        return self.words.number(value, max(score.digits, least), sign=score.direction == "zero")

    def _own_pages(self) -> list[Page]:
        pages, taken = [], {*topics.NAMES, "method", "sources", "races", "downloads", "regions"}
        for name in sorted(self.own):
            if found := re.fullmatch(rf"{PAGES}(\w[^/]*)\.md", name):
                if (address := slug(found[1])) in taken:
                    remedy = "Rename it. To change a page of ours, put it directly in templates/."
                    raise refuse(f"templates/{name}", f"the address {address}/ is taken.", remedy)
                taken.add(address)
                title = re.sub("[-_]", " ", found[1])
                pages.append(Page(f"{address}/", name, title[0].upper() + title[1:], "", {}))
        return pages

    def _check_blocks(self, name: str) -> None:
        """Jinja2 passes over a block that the extended template lacks, so a typo would be lost."""
        with self._explained():
            tree = self.environment.parse(self.own[name], name, f"templates/{name}")
            parent, inherited = _parent(tree), set[str]()
            unseen = dict(self.sources)  # a template may extend itself
            while parent in unseen:
                above = self.environment.parse(unseen.pop(parent))
                inherited |= {block.name for block in above.find_all(nodes.Block)}
                parent = _parent(above)
        for node in tree.body if inherited else ():
            if isinstance(node, nodes.Block) and node.name not in inherited:
                raise refuse(
                    f"templates/{name}, line {node.lineno}",
                    f"the template that this extends has no block {quoted(node.name)}.",
                    f"{suggest(node.name, inherited)}It has {listed(sorted(inherited), 30)}.",
                )

    def _load(self, name: str) -> tuple[str, str, None] | None:
        return (self.sources[name], f"templates/{name}", None) if name in self.sources else None

    def render(self, name: str, context: Mapping[str, Any]) -> jinja2.environment.TemplateModule:
        with self._explained():
            self._macros = self._macros or self.environment.get_template("macros.html").module
            template = self.environment.get_template(name)
            try:
                return template.make_module({**context, "ui": self._macros})
            except Exception:
                self.environment.handle_exception()  # which gives the template's own line numbers

    def figure(self, view: View, figure: Map, **addresses: str) -> str:
        """An election's map, for a page that is not that election's."""
        return str(self.render("figure.html", {"e": view, "figure": figure, **addresses})).strip()

    def page(self, page: Page, **shared: object) -> tuple[Page, dict[str, bytes]]:
        """The page with any `title` and `finding` that its template sets, and its files."""
        given = {"title": page.title, "finding": page.finding}
        made = self.render(page.template, {**shared, **given, **page.context})
        for name in given:
            value = getattr(made, name, given[name])
            given[name] = unescape(value).strip() if isinstance(value, Markup) else str(value)
        text = re.sub(r"\n\n\n+", "\n\n", str(made)).strip() + "\n"
        markdown, rest = overflow.fit(text, self.words)
        files = {page.path: markdown} | {page.address + name: rest[name] for name in rest}
        return page._replace(title=given["title"], finding=given["finding"]), files

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """A fault in a user's template is bad input. With none of theirs in use, it is ours."""
        try:
            yield
        except InputError:
            raise
        except Exception as error:
            frames = [
                f"{frame.filename}, line {frame.lineno}"
                for frame in traceback.extract_tb(error.__traceback__)
                if frame.filename.removeprefix("templates/") in self.own
            ]
            if not self.own:
                raise
            remedy = "Mend the template, or remove it."
            if isinstance(error, RecursionError):
                remedy = f'To build on the default, write {{% extends "{DEFAULT}NAME.md" %}}.'
            reason = getattr(error, "message", None) or error
            message = f"the template fails ({type(error).__name__}): {reason}"
            raise refuse(frames[-1] if frames else "templates/", message, remedy) from error
