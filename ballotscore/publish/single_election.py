"""A scratch reports/ for one election built alone, so that the project's own stays as it is."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ballotscore.config.discover import address, find_configs
from ballotscore.publish import cache, disk
from ballotscore.publish.assets import FOLDER, THEME
from ballotscore.publish.exclusions import Exclusions
from ballotscore.publish.links import LINKING, relink
from ballotscore.publish.reports import HOME, Reports, check_addresses


class SingleElection:
    """With the user's files in that election's folder, and those outside any election's."""

    def __init__(self, root: Path, election: str, settings: bytes, values: Mapping[str, Any]):
        self._top, self._folders = address(election), bool(values.get("use_directory_urls", True))
        self._linked: set[str] = set()
        source, configs, rules = Reports(root / "reports"), find_configs(root), Exclusions(values)
        self._own = {path for path in source.own if path != HOME and not rules.withholds(path)}
        others = tuple(f"{address(name)}/" for name in configs if name != election)
        files = {path: b"" for path in sorted(self._own) if not path.startswith(others)}
        for path in files:
            data = disk.read(source.folder, path)
            files[path] = self.relink(data, path) if path.endswith(LINKING) else data
        # An image that these pages or the intro show comes along, whichever folder it is in.
        self.relink(disk.read(root, configs[election]).replace(b'\\"', b'"'))
        for path in sorted(self._linked & self._own - files.keys()):
            if not path.endswith(LINKING):
                files[path] = disk.read(source.folder, path)
        # Two copies of one file can share an address.
        distinct = {(self._moved(path), data): path for path, data in files.items()}
        places = {path: place for (place, _), path in distinct.items()}
        check_addresses(places, folders=self._folders)

        folder = root / cache.FOLDER / "alone" / "reports"
        for path in Reports(folder).own:
            disk.remove(folder, path)
        for path, place in places.items():
            disk.write_whole(folder / place, files[path])
        disk.write_whole(folder.parent / "mkdocs.yml", settings)
        self._origins = {place: path for path, place in places.items()}
        self.reports = Reports(folder, self.origin)

    def origin(self, path: str) -> str:
        """Where a file is in the project's own reports/, by which the user's rules name it."""
        shared = path.startswith((FOLDER, THEME))
        return self._origins.get(path, path if shared else f"{self._top}/{path}")

    def relink(self, data: bytes, page: str | None = None) -> bytes:
        """By default as the election's page, which holds the intro."""
        page = page or f"{self._top}/{HOME}"
        return relink(data, page, self._moved, self._own, folders=self._folders)

    def _moved(self, path: str) -> str:
        """The election's folder becomes the top of the site."""
        self._linked.add(path)
        return "." if path == self._top else path.removeprefix(f"{self._top}/")
