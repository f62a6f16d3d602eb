"""Which elections a project has."""

import re
from pathlib import Path

from ballotscore.errors import Problems, listed, quoted, refuse, suggest
from ballotscore.text.names import slug

_TAKEN = {"assets", "search", "templates", "track-record"}


def address(election: str) -> str:
    """The election's folder on the site: its file's stem, unless a URL could not hold that."""
    return election if re.fullmatch(r"\w[\w-]*", election) else slug(election)


def new_config(root: Path, election: str) -> dict[str, str]:
    """The path for the config of an election that the project does not have yet."""
    name = re.sub(r"(?i)^config/|\.ya?ml$", "", election)
    if address(name) != name or name.casefold() in {*_TAKEN, "regions"}:
        remedy = "Use letters, digits and hyphens, as in us-2028-president."
        raise refuse("config/", f"{quoted(election)} cannot be an election's address.", remedy)
    for path in (root / "config").glob("*.[yY]*"):
        if address(path.stem).casefold() == name.casefold():
            remedy = "Choose another name, or delete that file. To add a forecaster, give --name."
            raise refuse(f"config/{path.name}", "this election is already here.", remedy)
    return {name: f"config/{name}.yml"}


def find_configs(root: Path, only: str | None = None) -> dict[str, str]:
    """The path of each election's config, by the election's name."""
    paths = sorted(
        path
        for path in (root / "config").glob("[!.]*")
        if path.suffix.lower() in (".yml", ".yaml") and path.is_file()
    )
    if not paths:
        raise refuse(
            "config/",
            f"there is no .yml or .yaml file in {root / 'config'}.",
            "Run this in a project's folder, or start a project with `ballotscore init DIR`.",
        )
    problems = Problems()
    owners: dict[str, str] = dict.fromkeys(_TAKEN, "the site itself")
    found = {}
    for path in paths:
        name = found[path.stem] = f"config/{path.name}"
        if (owner := owners.setdefault(address(path.stem).casefold(), name)) != name:
            message = f"the address {quoted(address(path.stem))} already belongs to {owner}."
            problems.add(name, message, "Rename this file.")
    problems.raise_any()
    if only is None:
        return found
    for election, name in found.items():
        if only in (election, name, name.removeprefix("config/")):
            return {election: name}
    remedy = f"{suggest(only, found)}The elections are {listed(found)}."
    raise refuse("config/", f"there is no election {quoted(only)}.", remedy)
