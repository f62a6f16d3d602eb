"""The scripts and styles that every page shares."""

import json
from collections.abc import Mapping

from ballotscore import progress
from ballotscore.bundled import PACKAGE
from ballotscore.files import digest
from ballotscore.publish import cache

FOLDER = "assets/ballotscore/"
THEME = ".theme/"


def shared_assets(templates: Mapping[str, bytes]) -> dict[str, bytes]:
    libraries = [name for name in cache.installed() if name.startswith(("altair-", "vl_convert"))]
    charts = digest((PACKAGE / "pages/charts.py").read_bytes())
    return {
        FOLDER + "vega.js": cache.per_user("vega.js", libraries, _vega),
        FOLDER + "specs.js": cache.per_user("specs.js", [libraries, charts], _specs),
    } | {
        target + name.removeprefix(source): data
        for source, target in (("assets/", FOLDER), ("theme/", THEME))
        for name, data in templates.items()
        if name.startswith(source)
    }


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
