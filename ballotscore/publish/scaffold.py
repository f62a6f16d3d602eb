"""A new project. No file that exists is ever overwritten."""

import json
import re
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit

from ballotscore.bundled import BUNDLED
from ballotscore.errors import refuse
from ballotscore.files import walk
from ballotscore.publish import disk
from ballotscore.publish.settings import STARTER

WORKFLOW = ".github/workflows/pages.yml"
_ELECTION = "us-2020-president"
_PLACEHOLDER = "REPLACE ME with git+https://HOST/OWNER/ballotscore.git"


def workflow(source: str) -> bytes:
    return disk.read(STARTER, "pages.yml").replace(b"<SOURCE>", source.encode())


def scaffold(folder: Path, source: str | None, schema: str) -> list[str]:
    address = _git_address(source or _installed_from() or "")
    if source and not address:
        remedy = "Give one that GitHub can reach, such as https://github.com/OWNER/ballotscore.git."
        raise refuse("--source", "this is not the address of a git repository on a server.", remedy)
    data = BUNDLED / "data" / _ELECTION
    files = {
        f"config/{_ELECTION}.yml": disk.read(BUNDLED, f"config/{_ELECTION}.yml"),
        "config/schema.json": schema.encode(),
        **{f"data/{_ELECTION}/{name}": disk.read(data, name) for name in sorted(walk(data))},
        "mkdocs.yml": disk.read(STARTER, "mkdocs.yml"),
        ".gitignore": disk.read(STARTER, "gitignore"),
        ".gitattributes": disk.read(STARTER, "gitattributes"),
        WORKFLOW: workflow(address or _PLACEHOLDER),
        **{f"{name}/.gitkeep": b"" for name in ("templates", "reports", "site")},
    }
    kept = [name for name in files if (folder / name).exists() or (folder / name).is_symlink()]
    try:
        for name in files.keys() - kept:
            disk.write_whole(folder.absolute() / name, files[name])
    except OSError as error:
        raise refuse(str(error.filename), f"{error.strerror}.", "Choose another folder.") from error
    lines = [f"Kept your {name} as it is." for name in kept if files[name]]
    if ".gitattributes" in kept:
        lines.append("It needs the line `data/** -text`, or Git for Windows changes your data.")
    if not address and WORKFLOW not in kept:
        lines.append(
            f"This copy of ballotscore did not come from a git server, so {WORKFLOW} has a "
            "placeholder and will fail until you set BALLOTSCORE_SOURCE in it."
        )
    return lines


def _installed_from() -> str | None:
    """The repository and commit that pip recorded, if it installed this copy from git."""
    record = json.loads(metadata.distribution("ballotscore").read_text("direct_url.json") or "{}")
    commit = record.get("vcs_info", {}).get("commit_id")
    return f"{record['url'].partition('?')[0]}@{commit}" if commit else None


def _git_address(text: str) -> str | None:
    """For pip on a runner: over HTTPS, since it has no SSH key, and without credentials."""
    text = re.sub(r"^[\w.-]+@([\w.-]+):(?!//)", r"ssh://\1/", text.strip().removeprefix("git+"))
    try:
        parts = urlsplit(text)
    except ValueError:
        return None
    host = parts.hostname if parts.scheme == "ssh" else parts.netloc.rpartition("@")[2]
    address = f"git+{'https' if parts.scheme == 'ssh' else parts.scheme}://{host}{parts.path}"
    return address if re.fullmatch(r"git\+(https?|git)://[\w.:-]+/[\w./@%~+-]+", address) else None
