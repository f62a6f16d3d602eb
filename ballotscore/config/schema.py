"""The config's JSON Schema, for completion and checking in editors."""

import json

from ballotscore.config.models import ElectionSpec


def json_schema(geographies: list[str]) -> str:
    schema = ElectionSpec.model_json_schema()
    schema["properties"]["geography"]["anyOf"][0] = {"enum": geographies}
    for part in (schema, *schema["$defs"].values()):
        for entry in part["properties"].values():
            entry.pop("title", None)
        if "required" not in part:
            part["type"] = ["object", "null"]
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | schema, indent=1) + "\n"
