"""The config's JSON Schema, for completion and checking in editors."""

import ast
import inspect
import json
from itertools import pairwise

from ballotscore.config import models


def json_schema() -> str:
    schema = models.ElectionSpec.model_json_schema()
    hints = _attribute_docstrings()
    for name, part in {"ElectionSpec": schema, **schema["$defs"]}.items():
        lineage = [base.__name__ for base in getattr(models, name).__mro__]
        for key, entry in part["properties"].items():
            entry.pop("title", None)
            if hint := next((hints[base, key] for base in lineage if (base, key) in hints), None):
                entry["description"] = hint
        if "required" not in part:
            part["type"] = ["object", "null"]
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(dialect | schema, indent=1) + "\n"


def _attribute_docstrings() -> dict[tuple[str, str], str]:
    # pydantic can read these itself, but would parse the source again on every start.
    return {
        (model.name, ast.unparse(field.target).rstrip("_")): ast.literal_eval(after.value)
        for model in ast.parse(inspect.getsource(models)).body
        if isinstance(model, ast.ClassDef)
        for field, after in pairwise(model.body)
        if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr)
    }
