"""The command line: a thin layer over `Project`. Tables go to stdout, and all else to stderr."""

import os
import sys
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from ballotscore import worker
from ballotscore.cli.console import ask, progress_display, say
from ballotscore.errors import InputError, UnknownTableError
from ballotscore.project import Project
from ballotscore.text.formatting import count
from ballotscore.text.words import series

app = typer.Typer(
    help="Score election forecasts and publish the result. Run it in the project's folder.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


Election = Annotated[
    str | None, typer.Argument(help="A config's name without .yml. Default: every election.")
]
AsFormat = Annotated[
    Literal["table", "csv", "json"],
    typer.Option("--format", help="CSV and JSON carry full precision.", case_sensitive=False),
]


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"ballotscore {version('ballotscore')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", help="Print the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    pass


@app.command()
def init(
    directory: Annotated[Path, typer.Argument(help="The new project's folder.")],
    source: Annotated[
        str | None,
        typer.Option(help="The git address from which the GitHub workflow installs ballotscore."),
    ] = None,
) -> None:
    """Start a project, with one real election that builds at once."""
    lines = Project(directory).init(source)
    say(*lines, f"The project is in {directory}. Run `ballotscore serve` or `build` there.")


@app.command()
def inspect(
    file: Annotated[str, typer.Argument(help="A data file.")],
    member: Annotated[str | None, typer.Option(help="The file inside a zip.")] = None,
    sheet: Annotated[str | None, typer.Option(help="The workbook's sheet.")] = None,
    records: Annotated[str | None, typer.Option(help="The list inside a JSON file.")] = None,
) -> None:
    """Show a file's columns, and a config block to start from."""
    from ballotscore.cli.views import show_inspection

    show_inspection(Project().inspect(file, member=member, sheet=sheet, records=records))


def _option(help_: str, *names: str) -> Any:
    return typer.Option(*names, help=help_, show_default=False)


Many = list[str] | None


@app.command()
def add(
    election: Annotated[str, typer.Argument(help="A config's name without .yml.")],
    files: Annotated[list[str], typer.Argument(help="A file, a glob or a web address.")],
    name: Annotated[str | None, _option("The forecaster's name.")] = None,
    results: Annotated[
        bool, _option("Start a new election from its results.", "--results")
    ] = False,
    date: Annotated[str | None, _option("With --results: election day.")] = None,
    title: Annotated[str | None, _option("With --results: the election's name.")] = None,
    member: Annotated[str | None, _option("The file inside a zip.")] = None,
    sheet: Annotated[str | None, _option("The workbook's sheet.")] = None,
    records: Annotated[str | None, _option("The list inside a JSON file.")] = None,
    table: Annotated[str | None, _option("Of several tables, its title or number.")] = None,
    race: Annotated[Many, _option("The column that names the race. Repeat it for two.")] = None,
    time: Annotated[str | None, _option("The column of times, or none.")] = None,
    use: Annotated[Many, _option("A column to score, or CANDIDATE=COLUMN.")] = None,
    holds: Annotated[Literal["chances", "shares"] | None, _option("What the figures are.")] = None,
    whose: Annotated[str | None, _option("Whose chance or total the first column holds.")] = None,
    bounds: Annotated[str | None, _option("What <1% stands for: halfway or edge.")] = None,
    where: Annotated[Many, _option("COLUMN=VALUE: keep only those rows.")] = None,
    read_as: Annotated[Many, _option("TEXT=MEANING: a spelling of a race or candidate.")] = None,
    ignore: Annotated[Many, _option("A row that is no race, or unmatched for all.")] = None,
    set_: Annotated[Many, _option("KEY=VALUE: any key of a source.", "--set")] = None,
) -> None:
    """Work out a file's block, try it, and add it to the config."""
    options = {key.rstrip("_"): value for key, value in locals().items()}
    from ballotscore.cli.views import show_added

    project, asking = Project(), bool(sys.stdin and sys.stdin.isatty())
    if results and not date and asking:
        options["date"] = typer.prompt("Election day, as 2026-11-03", err=True)
    added = project.add(
        options.pop("election"), *options.pop("files"), ask=ask if asking else None, **options
    )
    name = added.loaded.config.name
    say(
        *added.reasons,
        *[f"Saved {series(added.files, 2)}."] * bool(added.files),
        *project.cautions(name),
    )
    show_added(added, project)


@app.command()
def check(election: Election = None) -> None:
    """Validate config and data; say what was read, matched and left out."""
    from ballotscore.cli.views import show_check

    project = Project()
    audit = project.check(election)
    show_check(project.load(election), audit)
    doubts = [text for texts in audit["cautions"] for text in texts]
    say(
        *doubts,
        f"No errors, but {count(len(doubts), 'caution')}." if doubts else "No problems found.",
    )


@app.command()
def score(
    election: Election = None,
    by: Annotated[Literal["subset", "race"], typer.Option(help="What a row is for.")] = "subset",
    weighted: Annotated[bool, typer.Option("--weighted", help="Weight the races.")] = False,
    format_: AsFormat = "table",
) -> None:
    """Print the leaderboards."""
    from ballotscore.cli.views import show_scores

    project = _loaded(election)
    table = project.score(election, by=by, weighted=weighted)
    for each in project.load(election) if weighted and by == "subset" else ():
        if each.election.weights is None:
            say(f"{each.config.name} has no weights, and is left out.")
    show_scores(table, format_, project.load(election), lambda: project.score(election, by="race"))


@app.command()
def compare(
    election: Election = None,
    forecaster: Annotated[str | None, _option("Only the pairs that hold this one.")] = None,
    format_: AsFormat = "table",
) -> None:
    """Print every pair's gap, and how much of it luck could explain."""
    from ballotscore.cli.views import show_comparison

    show_comparison(_loaded(election).compare(election, forecaster=forecaster), format_)


@app.command()
def table(
    name: Annotated[str, typer.Argument(help="Such as race_scores, skill or track_record.")],
    election: Election = None,
    format_: AsFormat = "table",
) -> None:
    """Print any table that the site offers for download."""
    from ballotscore.cli.views import show_table

    project = Project()
    try:
        made = project.table(name.lower().replace("-", "_"), election)
    except UnknownTableError as error:
        say(str(error))
        raise typer.Exit(1) from None
    say(*project.cautions(election), *["The data gives this table no rows."] * made.is_empty())
    show_table(made, format_)


@app.command()
def generate() -> None:
    """Write reports/, after which plain `mkdocs build` works."""
    say(*Project().generate().lines())


@app.command()
def build(election: Election = None) -> None:
    """Write site/: every election, or one as a site of its own."""
    say(*Project().build(election).lines())


@app.command()
def serve(
    election: Election = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
) -> None:
    """Preview the site on this machine, and reload it after each edit."""
    Project().serve(election, port=port, say=say)


@app.command()
def deploy(
    election: Election = None,
    remote: Annotated[str, typer.Option(help="The git remote to push to.")] = "origin",
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Replace gh-pages even if ballotscore did not make it."),
    ] = False,
) -> None:
    """Build the site and push it to the gh-pages branch."""

    def agree(doubt: str) -> bool:
        if replace or not (sys.stdin and sys.stdin.isatty()):
            return replace
        say(doubt)
        return typer.confirm("Replace what is there? It stays in the branch's history.", err=True)

    say(*Project().deploy(election, remote=remote, agree=agree))


@app.command()
def schema() -> None:
    """Print the config's JSON Schema, for editors."""
    typer.echo(Project.schema(), nl=False)


def _loaded(election: str | None) -> Project:
    project = Project()
    say(*project.cautions(election))
    return project


def main() -> None:
    # The matrices here are too small for threads to pay, and idle ones spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        with progress_display(), worker.allowed():
            app()
    except InputError as error:
        say(*map(str, error.problems), f"Stopped: {count(len(error.problems), 'problem')}.")
        sys.exit(1)
