"""The preview's own copy of site/, which another command's build leaves as it is."""

from contextlib import suppress
from pathlib import Path

from ballotscore.publish import disk
from ballotscore.publish.ownership import listed_in


class Snapshot:
    def __init__(self, root: Path, folder: Path) -> None:
        self.root, self._folder = root, folder
        self.files: dict[str, str] = {}
        """The hash of each file, under which the folder holds it."""

    def take(self) -> bool:
        """Whether the site differs from the last one taken."""
        site, held = self.root / "site", set(self.files.values())
        files = dict(listed_in(site))
        for hashed, path in {hashed: path for path, hashed in files.items()}.items():
            if hashed not in held:
                with suppress(OSError):
                    disk.link(f"{site}/{path}", f"{self._folder}/{hashed}")
        changed, self.files = files != self.files, files
        for hashed in held - set(files.values()):
            with suppress(OSError):
                (self._folder / hashed).unlink()
        return changed

    def read(self, path: str) -> bytes | None:
        with suppress(KeyError, OSError):
            return (self._folder / self.files[path]).read_bytes()
        return None
