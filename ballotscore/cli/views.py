"""What the commands print."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import polars as pl
from rich.cells import cell_len

from ballotscore.adding.adding import Added
from ballotscore.adding.inspection import Inspection
from ballotscore.cli.console import printable, show
from ballotscore.election import ALL
from ballotscore.export import to_csv, to_json
from ballotscore.field import SMALL
from ballotscore.project import Project
from ballotscore.scoring.leaderboard import board_of
from ballotscore.scoring.scores import SCORES, Score
from ballotscore.selection.assemble import Loaded
from ballotscore.text.dates import in_words
from ballotscore.text.formatting import NOTHING, brief, count, number, percent
from ballotscore.text.words import series

Columns = dict[str, Callable[[Any], str] | None]
"""How to write each number column. None marks a column of text."""


def _aligned(header: Sequence[str], rows: Iterable[Sequence[str]], text: Sequence[bool]) -> str:
    # Rich's own tables take a millisecond a row, and wrap numbers in a narrow window.
    lines = [[printable(cell).replace("\n", " ") for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["─" * width for width in widths])
    return "".join(
        "  ".join(
            cell + " " * (width - cell_len(cell)) if left else cell.rjust(width)
            for cell, width, left in zip(line, widths, text, strict=True)
        ).rstrip()
        + "\n"
        for line in lines
    )


def _show_groups(table: pl.DataFrame, format_: str, by: list[str], columns: Columns) -> bool:
    """Print the table, and say whether that was for people."""
    if format_ != "table":
        show(to_csv(table) if format_ == "csv" else to_json(table))
        return False
    writers = [write or (lambda cell: cell or NOTHING) for write in columns.values()]
    for key, group in table.group_by(by, maintain_order=True) if by else [((), table)]:
        rows = (
            [write(cell) for write, cell in zip(writers, row, strict=True)]
            for row in group.select(*columns).iter_rows()
        )
        body = _aligned(list(columns), rows, [not write for write in columns.values()])
        show(f"{printable(': '.join(key))}\n{body}\n".lstrip("\n"))
    return True


def _writer(score: Score) -> Callable[[float | None], str]:
    """With more digits than a page has."""
    if score.summary == "count":
        return brief
    return lambda value: number(value, max(4, score.digits + 1), sign=score.direction == "zero")


def show_table(table: pl.DataFrame, format_: str) -> None:
    def writer(kind: pl.DataType) -> Callable[[Any], str] | None:
        if kind.is_float():
            return lambda value: number(value, 4)
        return None if kind == pl.String else lambda value: NOTHING if value is None else str(value)

    by = ["election"] if "election" in table.columns else []
    _show_groups(table, format_, by, {n: writer(kind) for n, kind in table.drop(by).schema.items()})


def show_scores(
    table: pl.DataFrame, format_: str, elections: list[Loaded], by_race: Callable[[], pl.DataFrame]
) -> None:
    if "race" in table.columns:
        columns: Columns = {"race": None, "forecaster": None, "winner": None, "p_winner": percent}
        columns |= {score.race_name: _writer(score) for score in SCORES if "race" in score.shown}
        _show_groups(table, format_, ["election"], columns)
        return
    columns = {"rank": brief, "forecaster": None, "races": brief}
    columns |= {score.name: _writer(score) for score in SCORES}
    if format_ == "table":
        table = _shared_first(table, elections)
    if _show_groups(table, format_, ["election", "subset"], columns):
        zeros = by_race().filter(pl.col("log") == -math.inf)
        for (at, name), group in zeros.group_by("election", "forecaster", maintain_order=True):
            races = series(group["name"], 12)
            show(printable(f"−∞ in {at}: {name} gave the winner no chance in {races}.\n"))


def _shared_first(table: pl.DataFrame, elections: list[Loaded]) -> pl.DataFrame:
    """As on the site, a shared board comes before the one that ranks only the complete."""
    boards = table.partition_by("election", "subset", as_dict=True)
    order = (
        (loaded.election.name, each.name)
        for loaded in elections
        for subset in loaded.election.subsets
        for each in (board_of(loaded.election, subset.name), subset)
    )
    return pl.concat(
        [table.clear(), *(boards[key] for key in dict.fromkeys(order) if key in boards)]
    )


def show_comparison(table: pl.DataFrame, format_: str) -> None:
    def figure(value: float | None) -> str:
        return number(value, 3 if abs(value or 0) >= 0.1 else 5, sign=True)

    columns: Columns = {"a": None, "b": None, "races": brief, "metric": None, "gap": figure}
    columns |= {"correlation": number, "sd": lambda value: figure(value).lstrip("+")}
    columns |= {"low": figure, "high": figure, "beyond_luck": lambda yes: "yes" if yes else "no"}
    if _show_groups(table, format_, ["election", "subset"], columns):
        show(
            "gap is a − b. Two equally good forecasters would land between low and high in 95% of\n"
            "elections whose races swing together with that correlation. Lead with 0.5.\n"
            if table.height
            else "There is no pair of forecasters to compare.\n"
        )


def show_check(elections: list[Loaded], audit: pl.DataFrame) -> None:
    for loaded in elections:
        election = loaded.election
        rows = audit.filter(election=election.name).to_dicts()
        cells = (
            [
                row["source"],
                row["role"],
                *(brief(row[key]) for key in ("rows_read", "rows_kept", "races")),
                NOTHING if row["missing"] is None else brief(len(row["missing"])),
                brief(row["normalised"]),
                row["dates"] or NOTHING,
            ]
            for row in rows
        )
        header = ["source", "role", "read", "kept", "races", "missing", "normalised", "dates"]
        cutoff = in_words(election.cutoff, election.zone)
        lines = [
            f"{election.name}: {count(len(election.races), 'race')}, "
            f"{election.decided.sum():,} decided; cut-off {cutoff}",
            _aligned(header, cells, [True, True, *[False] * 5, True]),
        ]
        for row in rows:
            if (details := _details(row)) or row["role"] != "total":
                lines += [
                    f"{row['source']}, from {series(row['files'], 2) or 'the config'}",
                    *details,
                ]
        for status in ("undecided", "provisional", "overridden"):
            if races := [race.id for race in election.races if race.status == status]:
                lines.append(f"{status.capitalize()}: {series(races, 20)}")
        sizes = (f"{subset.name} ({subset.races.sum()})" for subset in election.subsets)
        show(printable("\n".join([*lines, f"Subsets: {series(sizes, 20)}"])) + "\n\n")


def _details(row: dict[str, Any]) -> list[str]:
    lines = [f"rows left out: {'; '.join(row['left_out'])}"] if row["left_out"] else []
    if row["missing"]:
        lines.append(f"no forecast for {series(row['missing'], 20)}")
    if row["missing"] is not None and row["races"]:
        used = row["dates_used"]
        lines.append(f"scored as of {used}" if used else "has no times, so it is taken as final")
    if row["normalised"]:
        lines.append(f"normalised in {count(row['normalised'], 'race')}, from {row['sums']}")
    return [f"  {line}" for line in lines + row["remarks"]]


def show_inspection(found: Inspection) -> None:
    def short(text: str) -> str:
        return text if len(text) <= 24 else text[:23] + "…"

    rows = (
        [
            column.name,
            column.looks_like,
            brief(column.distinct),
            " | ".join(map(short, column.samples)),
        ]
        for column in found.columns
    )
    table = _aligned(["column", "looks like", "values", "such as"], rows, [True, True, False, True])
    header = f", under the header on {found.header}" if found.header else ""
    show(f"{count(found.rows, 'row')}{header}\n\n{table}\n")
    show(
        f"# A guess to start from. Check it against the columns above.\n{printable(found.config)}\n"
    )


def show_added(added: Added, project: Project) -> None:
    election = added.loaded.election
    show(printable(f"\nWritten to {added.config}:\n\n{added.block}\n\n"))
    if not election.forecasters:
        wins = Counter(race.winner or "undecided" for race in election.races).most_common()
        shares = series((f"{name} {races:,}" for name, races in wins), 8)
        show(printable(f"{count(len(election.races), 'race')}: {shares}.\n"))
        return
    if any(each.of_races for each in election.forecasters):
        leading = [
            subset.name for subset in election.subsets if ALL in (subset.name, subset.part_of)
        ]
        scores = project.score(election.name).filter(pl.col("subset").is_in(leading))
        first = scores.group_by("subset", maintain_order=True).head(SMALL).select(scores.columns)
        show_scores(first, "table", [added.loaded], lambda: project.score(election.name, by="race"))
        if first.height < scores.height:
            show(f"These are the first {SMALL}. `ballotscore score` prints them all.\n")
    if "total:" in added.block:
        columns = "total", "candidate", "forecaster", "result", "estimate", "p_control"
        show_table(project.table("total_scores", election.name).select(columns), "table")
