"""`add --name`: a config with one more forecaster."""

from ballotscore.adding.choices import Block, Choices
from ballotscore.adding.forecast import forecast_block
from ballotscore.adding.known import know
from ballotscore.adding.sample import samples
from ballotscore.adding.staging import Staged
from ballotscore.adding.trying import Tried, try_block, with_settings
from ballotscore.adding.writing import as_lines, insert
from ballotscore.config.load import Config, config_from
from ballotscore.election import Election
from ballotscore.errors import quoted, refuse
from ballotscore.selection.assemble import assemble
from ballotscore.tabular.reader import TableReader
from ballotscore.text.dates import in_words
from ballotscore.text.names import fold

_HARMLESS_DEFAULTS = {"time_zone", "day_means", "stands_for", "missing"}


def new_forecaster(
    reader: TableReader, config: Config, staged: Staged, name: str, choices: Choices
) -> Tried:
    path, known = config.document.file, know(reader, config)
    try:
        text = reader.files.read(path).decode()
    except UnicodeError:
        raise refuse(path, "this config is not UTF-8 text.", "Save it as UTF-8.") from None
    parts = samples(reader, staged.paths, choices, config.spec.date.year)
    block = with_settings(forecast_block(parts, known, name, choices), staged.keys, choices)
    existing = next((each for each in config.spec.forecasters if fold(each) == fold(name)), None)
    # A total or simulations may join a forecaster who has none.
    if existing and ("file" in block or getattr(config.spec.forecasters[existing], min(block))):
        remedy = "Give another --name, or delete that entry first."
        raise refuse(
            config.place("forecasters", existing), f"{quoted(existing)} is already here.", remedy
        )
    if (
        not existing
        and "total" not in block
        and config.spec.defaults.model_fields_set - _HARMLESS_DEFAULTS
    ):
        block = {"inherit": False} | block

    def attempt(block: Block) -> Tried:
        keys = ["forecasters", *filter(None, [existing])]
        new = insert(path, text, keys, block if existing else {name: block})
        shown = "\n".join(as_lines({existing or name: block}))
        return Tried(new, shown, assemble(reader, config_from(config.name, path, new)))

    tried = try_block(block, attempt, choices)
    if _forecasts(tried.loaded.election) == _forecasts(known.election):
        message = (
            f"it has no forecast from before the cut-off, {in_words(config.cutoff, config.zone)}."
        )
        raise refuse(choices.place, message, "Nothing was written. A later `as_of` would score it.")
    return tried


def _forecasts(election: Election | None) -> int:
    own = (
        (any(each.origins) + bool(each.draws) for each in election.forecasters) if election else ()
    )
    return sum(own) + sum(len(each.forecasts) for each in (election.totals if election else ()))
