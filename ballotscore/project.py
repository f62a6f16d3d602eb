"""The Python API. Heavy libraries are imported by the methods that need them."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from ballotscore.config.discover import find_configs
from ballotscore.errors import Problems, listed, quoted, refuse, suggest
from ballotscore.files import Files

if TYPE_CHECKING:
    import polars as pl

    from ballotscore.publish.build import Built
    from ballotscore.scoring.analysis import Analysis
    from ballotscore.scoring.track_record import Record
    from ballotscore.selection.assemble import Loaded


class Project:
    """A folder with `config/` and `data/`.

    Every method covers all elections unless given the name of one, and raises `InputError` with
    all the problems that it finds. Tables come from the files as they were when first needed:
    make a new `Project` to see later edits. `generate` and `build` always read them afresh.
    """

    def __init__(self, root: str | PathLike[str] = ".") -> None:
        self.root = Path(root).resolve()
        self._loaded: dict[str, Loaded] = {}
        self._analyses: dict[str, Analysis] = {}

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

    def compare(self, election: str | None = None) -> pl.DataFrame:
        """Every pair's gap, and the range that luck would give."""
        return self.table("compare", election)

    def table(self, name: str, election: str | None = None) -> pl.DataFrame:
        """Any table that the site offers for download; docs/python.md lists them."""
        import polars as pl

        from ballotscore.scoring.tables import TABLES, table

        if name not in TABLES:
            hint = f"{suggest(name, TABLES)}The tables are {listed(TABLES, len(TABLES))}."
            raise ValueError(f"There is no table {quoted(name)}. {hint}")
        return pl.concat(table(analysis, name) for analysis in self._analyse(election))

    def track_record(self) -> pl.DataFrame:
        """Each pair of forecasters across elections, only where they met."""
        from ballotscore.scoring.tables import track_record

        return track_record(self._records())

    def pooled_calibration(self) -> pl.DataFrame:
        """Each forecaster's Brier score in its parts, over all of its elections."""
        from ballotscore.scoring.tables import pooled_calibration

        return pooled_calibration(self._records())

    def check(self, election: str | None = None) -> pl.DataFrame:
        """Validate everything, and say what each source gave and what was left out."""
        from ballotscore.selection.audit import audit_table

        return audit_table(self.load(election))

    def generate(self) -> Built:
        """Write `reports/`, after which plain `mkdocs build` works."""
        from ballotscore.publish.build import build

        return build(self.root, html=False)

    def build(self, election: str | None = None) -> Built:
        """Write `site/`: every election, or one as a site of its own."""
        from ballotscore.publish.build import build

        return build(self.root, election)

    def load(self, election: str | None = None) -> list[Loaded]:
        """The elections as the package holds them. Unlike the tables, their form may change."""
        from ballotscore.config.load import load_config
        from ballotscore.selection.assemble import assemble
        from ballotscore.sources.library import Library

        configs = find_configs(self.root, election)
        library, problems = Library(Files(self.root)), Problems()
        for name, path in configs.items():
            with problems.gather():
                if name not in self._loaded:
                    self._loaded[name] = assemble(library, load_config(library.files, name, path))
        problems.raise_any()
        return [self._loaded[name] for name in configs]

    def _records(self) -> list[Record]:
        from ballotscore.scoring.track_record import record

        return [record(analysis) for analysis in self._analyse(None)]

    def _analyse(self, election: str | None) -> list[Analysis]:
        from ballotscore.scoring.analysis import Analysis

        names = [each.config.name for each in self.load(election)]
        for name in names:
            if name not in self._analyses:
                self._analyses[name] = Analysis(self._loaded[name].election)
        return [self._analyses[name] for name in names]
