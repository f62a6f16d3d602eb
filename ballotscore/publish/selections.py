"""An election's selected forecasts, kept between builds.

Editing a subset, the wording or a template then reads no forecast file. Unpickling can run code,
so each file is signed with a secret of this user's, and one that came from elsewhere is ignored.
"""

import hmac
import pickle
import secrets
from dataclasses import replace

from ballotscore.config.discover import address, find_configs
from ballotscore.config.load import Config
from ballotscore.files import Files, Fingerprints, walk
from ballotscore.publish import cache, disk
from ballotscore.selection.assemble import LATE_KEYS, Loaded, assemble, reassemble
from ballotscore.tabular.reader import TableReader


class Selections:
    def __init__(self, files: Files) -> None:
        self._files, root = files, files.root
        self._folder = root / cache.FOLDER / "selections"
        self.inputs: dict[str, Fingerprints] = {}
        """The data files of each election that was assembled."""
        for gone in set(walk(self._folder)) - set(map(address, find_configs(root))):
            disk.remove(self._folder, gone)
        self._secret = cache.recall(path := cache.per_user("secret", ())) or b""
        if not self._secret:
            self._secret = secrets.token_bytes()
            cache.keep(path, self._secret)

    def assemble(self, reader: TableReader, config: Config) -> Loaded:
        path = self._folder / address(config.name)
        early = {key: value for key, value in config.document.value.items() if key not in LATE_KEYS}
        key = self._secret + cache.key(cache.software(), config.name, early).encode()
        data = cache.recall(path) or b""
        if hmac.compare_digest(data[:32], hmac.digest(key, data[32:], "sha256")):
            self.inputs[config.name], field, written_as, *kept = pickle.loads(data[32:])
            if self._files.still_match(self.inputs[config.name]):
                spec = config.spec.model_copy(update={"forecasters": field})
                split = replace(config, spec=spec, written_as=written_as)
                return reassemble(reader, Loaded(split, *kept))
        reader.used.clear()
        made = assemble(reader, config)
        inputs = {pattern: reader.files.fingerprint(pattern) for pattern in sorted(reader.used)}
        self.inputs[config.name] = inputs
        kept = [made.election, made.accounts, made.outlines, made.ignored]
        data = pickle.dumps([inputs, made.config.spec.forecasters, made.config.written_as, *kept])
        cache.keep(path, hmac.digest(key, data, "sha256") + data)
        return made
