"""The scripts and styles that every page shares."""

import json
from collections.abc import Callable
from pathlib import Path

from ballotscore import progress, worker
from ballotscore.bundled import PACKAGE
from ballotscore.files import digest
from ballotscore.pages.summary import Content
from ballotscore.pages.template_files import TemplateFiles
from ballotscore.publish import cache

FOLDER = "assets/ballotscore/"
THEME = ".theme/"
_IN_SCRIPTS = ("language", "format.", "list.", "script.", "figure.", "common.part", "chart.name")


def shared_assets(templates: TemplateFiles) -> dict[str, Content]:
    libraries = [name for name in cache.installed() if name.startswith(("altair-", "vl_convert"))]
    charts = digest((PACKAGE / "pages/charts.py").read_bytes())
    files: dict[str, Content] = {
        target + name.removeprefix(source): data
        for source, target in (("assets/", FOLDER), ("theme/", THEME))
        for name, data in templates.all.items()
        if name.startswith(source)
    }
    files[f"{THEME}default/main.html"] = templates.defaults["theme/main.html"]
    phrases = {k: text for k, text in templates.words.phrases.items() if k.startswith(_IN_SCRIPTS)}
    files[f"{FOLDER}words.js"] = f"export default {json.dumps(phrases)};\n".encode()
    for name, version, make in (
        ("vega.js", libraries, _vega),
        ("specs.js", [libraries, charts], _specs),
    ):
        path = cache.per_user(name, version)
        files[FOLDER + name] = cache.recall(path) or worker.start(_make, make, path)
    return files


def _make(make: Callable[[], bytes], path: Path) -> bytes:
    cache.keep(path, data := make())
    return data


def _vega() -> bytes:
    import vl_convert

    progress.report("Bundling Vega, once for this version")
    return (
        b"/*! Licence notices: licences.txt */\n"
        + vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;").encode()
    )


def _specs() -> bytes:
    from ballotscore.pages.charts import specs

    return f"export default {json.dumps(specs(), sort_keys=True)};\n".encode()
