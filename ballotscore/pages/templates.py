"""Jinja2, set up to find the user's templates before ours and to escape all that it prints."""

import re
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import jinja2
from jinja2 import nodes

from ballotscore import formatting
from ballotscore.errors import listed, quoted, refuse, suggest
from ballotscore.moments import day_in_words
from ballotscore.pages import markup
from ballotscore.pages.compiled import Compiled

DEFAULT = "default/"
"""The prefix under which a user's template finds the one of ours that it overrides."""
_FILTERS = {
    "number": formatting.number,
    "signed": formatting.signed,
    "brief": formatting.brief,
    "percent": formatting.percent,
    "count_of": formatting.count,
    "series": formatting.series,
    "day": day_in_words,
    "block": markup.block,
}


_COMPILED = Compiled()


def precompile(defaults: Mapping[str, str]) -> dict[str, bytes]:
    """A step for the worker, while the main process is still loading its libraries."""
    environment = Templates(defaults, {}).environment
    for name in defaults:
        environment.get_template(name)
    return _COMPILED.kept


def _parent(tree: nodes.Template) -> str | None:
    extends = tree.find(nodes.Extends)
    return getattr(extends and extends.template, "value", None)


class Templates:
    def __init__(
        self,
        defaults: Mapping[str, str],
        own: Mapping[str, str],
        compiled: Mapping[str, bytes] | None = None,
    ) -> None:
        _COMPILED.kept |= compiled or {}
        self.own = own
        self.sources = {**defaults, **own} | {DEFAULT + n: text for n, text in defaults.items()}
        self.environment = jinja2.Environment(
            loader=jinja2.FunctionLoader(self._load),
            autoescape=True,
            finalize=markup.escape,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=_COMPILED,
        )
        self.environment.filters |= _FILTERS
        self._macros: object = None
        for name in own:
            self._check_blocks(name)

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

    def render(self, name: str, context: Mapping[str, Any]) -> str:
        with self._explained():
            self._macros = self._macros or self.environment.get_template("macros.html").module
            text = self.environment.get_template(name).render(context, ui=self._macros)
        return re.sub(r"\n\n\n+", "\n\n", text).strip() + "\n"

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """A fault in a user's template is bad input. With none of theirs in use, it is ours."""
        try:
            yield
        except Exception as error:
            frames = [
                f"{frame.filename}, line {frame.lineno}"
                for frame in traceback.extract_tb(error.__traceback__)
                if frame.filename.removeprefix("templates/") in self.own
            ]
            if not self.own:
                raise
            remedy = "Mend the template, or remove it to use the default."
            if isinstance(error, RecursionError):
                remedy = f'To build on the default, write {{% extends "{DEFAULT}NAME.md" %}}.'
            reason = getattr(error, "message", None) or error
            message = f"the template fails ({type(error).__name__}): {reason}"
            raise refuse(frames[-1] if frames else "templates/", message, remedy) from error
