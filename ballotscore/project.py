"""The Python API. Heavy libraries are imported by the methods that need them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from ballotscore.config.discover import find_configs
from ballotscore.errors import listed, quoted, refuse, suggest
from ballotscore.pipeline import Pipeline
from ballotscore.publish.build import Built, exclusive
from ballotscore.text.names import fold

if TYPE_CHECKING:
    import polars as pl

    from ballotscore.adding.adding import Added
    from ballotscore.adding.choices import Ask
    from ballotscore.adding.inspection import Inspection
    from ballotscore.selection.assemble import Loaded


class Project:
    """A folder with `config/` and `data/`.

    Every method covers all elections unless given the name of one, and raises `InputError` with
    all the problems that it finds. Tables come from the files as they were when first needed:
    make a new `Project` to see later edits. `generate` and `build` always read them afresh.
    """

    def __init__(self, root: str | PathLike[str] = ".") -> None:
        self.root = Path(root).resolve()
        self._pipeline = Pipeline(self.root)

    def elections(self) -> list[str]:
        return list(find_configs(self.root))

    def score(
        self,
        election: str | None = None,
        *,
        by: Literal["subset", "race"] = "subset",
        weighted: bool = False,
    ) -> pl.DataFrame:
        """The leaderboard of each subset, or each forecaster's score in each race."""
        if by not in ("subset", "race"):
            raise ValueError(f"by must be 'subset' or 'race', not {by!r}")
        loaded = self.load(election)
        if weighted and all(each.election.weights is None for each in loaded):
            remedy = "Name a column as `weight` under `results.columns`, or score unweighted."
            raise refuse(loaded[0].config.place("results"), "the races have no weights.", remedy)
        name = "race_scores" if by == "race" else "weighted_scores" if weighted else "scores"
        return self.table(name, election)

    def compare(
        self, election: str | None = None, *, forecaster: str | None = None
    ) -> pl.DataFrame:
        """Every pair's gap, or one forecaster's with each other, and the range that luck gives."""
        import polars as pl

        from ballotscore.scoring.tables import comparisons

        if forecaster is None:
            return self.table("compare", election)
        elections = [each.election for each in self.load(election)]
        names = [name for each in elections for name in each.names]
        if fold(forecaster) not in map(fold, names):
            remedy = f"{suggest(forecaster, names)}They are {listed(dict.fromkeys(names))}."
            raise refuse("compare", f"there is no forecaster {quoted(forecaster)}.", remedy)
        return pl.concat(comparisons(each, forecaster) for each in elections)

    def table(self, name: str, election: str | None = None) -> pl.DataFrame:
        """Any table that the site offers for download; docs/python.md lists them."""
        import polars as pl

        from ballotscore.scoring.tables import ACROSS, TABLES, check_name, table
        from ballotscore.scoring.track_record import record

        check_name(name, [*TABLES, *ACROSS])
        analyses = map(self._pipeline.analyse, self.load(election))
        if name in ACROSS:
            return ACROSS[name](list(map(record, analyses)))
        return pl.concat(table(analysis, name) for analysis in analyses)

    def track_record(self) -> pl.DataFrame:
        """Each pair of forecasters across elections, only where they met."""
        return self.table("track_record")

    def pooled_calibration(self) -> pl.DataFrame:
        """Each forecaster's Brier score in its parts, over all of its elections."""
        return self.table("pooled_calibration")

    def check(self, election: str | None = None) -> pl.DataFrame:
        """Validate everything, and say what each source gave and what was left out."""
        from ballotscore.selection.audit import audit_table

        self._pipeline.try_templates(find_configs(self.root, election))
        return audit_table(self.load(election), self._pipeline.template_files.strays())

    def cautions(self, election: str | None = None) -> list[str]:
        """What to know before quoting a score, such as that the results are not final."""
        from ballotscore.selection.audit import cautions

        return [text for loaded in self.load(election) for _, text in cautions(loaded)]

    def generate(self) -> Built:
        """Write `reports/`, after which plain `mkdocs build` works."""
        return self._build(None, html=False)

    def build(self, election: str | None = None) -> Built:
        """Write `site/`: every election, or one as a site of its own."""
        return self._build(election, html=True)

    def serve(
        self, election: str | None = None, *, port: int = 8000, say: Callable[..., None] = print
    ) -> None:
        """Preview the site, and build it after each edit, until interrupted."""
        from ballotscore.publish.serve import serve

        find_configs(self.root, election)
        serve(self.root, partial(self.build, election), port, say)

    def deploy(
        self,
        election: str | None = None,
        *,
        remote: str = "origin",
        agree: Callable[[str], bool] = lambda _: False,
    ) -> list[str]:
        """Build and push to gh-pages. `agree` is asked before what is not ours is replaced."""
        from ballotscore.publish.deploy import deploy

        return deploy(self.root, partial(Pipeline(self.root).build, election), remote, agree)

    def init(self, source: str | None = None) -> list[str]:
        """Start a project in the folder. Its workflow installs ballotscore from `source`."""
        from ballotscore.publish.scaffold import scaffold

        return scaffold(self.root, source, self.schema())

    @staticmethod
    def schema() -> str:
        """The config's JSON Schema."""
        from ballotscore.config.schema import json_schema
        from ballotscore.geography import GEOGRAPHIES

        return json_schema(list(GEOGRAPHIES))

    def inspect(self, file: str, **part: str | None) -> Inspection:
        """A data file's columns. `member`, `sheet` or `records` picks a part of it."""
        from ballotscore.adding.inspection import inspect

        return inspect(self.root, file, {key: [name] for key, name in part.items() if name})

    def add(
        self,
        election: str,
        *files: str,
        name: str | None = None,
        results: bool = False,
        ask: Ask | None = None,
        **options: str | Sequence[str] | None,
    ) -> Added:
        """Work out a file's block, try it, and write it into the election's config.

        `options` are the command's, with `_` for `-`. Where two readings remain, `ask` gets a
        question and its answers, and gives the index of one. Without it, nothing is written.
        """
        from ballotscore.adding.adding import add

        if not files or results == bool(name and name.strip()):
            remedy = "Give a file with either --name, for a forecaster, or --results."
            raise refuse("add", "it is not said what to add.", remedy)
        given = {
            key.replace("_", "-"): [value] if isinstance(value, str) else list(value)
            for key, value in options.items()
            if value
        }
        added = add(self.root, election, files, name and name.strip(), given, ask)
        self._pipeline = Pipeline(self.root, [added.loaded])
        return added

    def load(self, election: str | None = None) -> list[Loaded]:
        """The elections as the package holds them. Unlike the tables, their form may change."""
        return list(self._pipeline.load(find_configs(self.root, election)))

    def _build(self, election: str | None, *, html: bool) -> Built:
        with exclusive(self.root):
            return Pipeline(self.root).build(election, html=html)
