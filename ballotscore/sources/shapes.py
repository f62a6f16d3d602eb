"""The outline of each race, from GeoJSON or TopoJSON."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from ballotscore.config.load import Entry
from ballotscore.config.models import Map
from ballotscore.election import Floats
from ballotscore.errors import listed, quoted, refuse, suggest
from ballotscore.sources.races import Races
from ballotscore.tabular.archives import unpack
from ballotscore.tabular.formats import as_text, parse_json
from ballotscore.tabular.reader import Account, TableReader
from ballotscore.text.names import fold
from ballotscore.text.phrase import Phrase

Outline = tuple[list[int], list[Floats]]
"""The races that a shape stands for, and its rings as rows of x and y."""


def read_shapes(
    reader: TableReader, entry: Entry[Map], account: Account, races: Races
) -> list[Outline]:
    path = reader.locate(entry, account)[0]
    data = unpack(path, reader.files.read(path), entry.spec.member).data
    document = parse_json(path, as_text(path, data, entry.spec.encoding))
    try:
        features = list(_features(document, entry))
    except (KeyError, IndexError, TypeError, ValueError, AttributeError, OverflowError) as error:
        message = f"this is not GeoJSON or TopoJSON with polygons ({quoted(error)})."
        raise refuse(path, message, "Export it as a FeatureCollection or a Topology.") from error
    names = sorted({name for fields, _ in features for name in fields})
    for key in entry.spec.key:
        if fold(key) not in map(fold, names):
            remedy = f"{suggest(key, names)}Its shapes have {listed(names)}."
            raise refuse(entry.place("key"), f"{path} has no property {quoted(key)}.", remedy)
    options = [entry.spec.key] if entry.spec.key else [[name] for name in names] or [[]]
    matches = [[races.find(_label(fields, key)) for fields, _ in features] for key in options]
    counts = [len({race for found in each for race in found}) for each in matches]
    best = matches[int(np.argmax(counts))]
    if not max(counts):
        remedy = f"Set `key` to the property that names the race: {listed(names)}."
        raise refuse(entry.place(), f"no shape in {path} matches a race.", remedy)
    if any(n == max(counts) and each != best for n, each in zip(counts, matches, strict=True)):
        tied = [key[0] for key, n in zip(options, counts, strict=True) if n == max(counts)]
        message = f"the properties {listed(tied)} of {path} match the races differently."
        raise refuse(entry.place(), message, "Set `key` to the right one.")
    account.read = account.kept = len(features)
    account.races = max(counts)
    drawn = {race for found in best for race in found}
    if missing := [race.id for index, race in enumerate(races.all) if index not in drawn]:
        account.remarks.append(Phrase("remark.no_shape", {"races": missing}))
    outlines: dict[tuple[int, ...], list[Floats]] = defaultdict(list)
    for found, (_, rings) in zip(best, features, strict=True):
        outlines[tuple(found)] += rings
    return [(list(found), rings) for found, rings in outlines.items() if rings]


def _label(fields: dict[str, Any], key: list[str]) -> str:
    folded = {fold(name): value for name, value in fields.items()}
    values = (folded.get(fold(name)) for name in key)
    return "-".join(str(value) for value in values if value not in (None, ""))


def _features(document: Any, entry: Entry[Map]) -> Iterator[tuple[dict[str, Any], list[Floats]]]:
    arcs = None
    if document["type"] == "Topology":
        layers = document["objects"]
        name = entry.spec.object or (next(iter(layers)) if len(layers) == 1 else "")
        if name not in layers:
            remedy = f"Set `object` to one of {listed(layers)}."
            raise refuse(entry.place("object"), "it is not clear which layer to draw.", remedy)
        arcs = list(map(_points, document["arcs"]))
        if transform := document.get("transform"):
            arcs = [
                arc.cumsum(axis=0) * transform["scale"] + transform["translate"] for arc in arcs
            ]
        features = layers[name].get("geometries", [layers[name]])
    else:
        features = document.get("features", [document])
    for feature in features:
        fields = {"id": feature.get("id"), **(feature.get("properties") or {})}
        geometry = feature if arcs is not None else feature["geometry"]
        yield fields, list(_rings(geometry, arcs))


def _points(coordinates: Any) -> Floats:
    points = np.array([(x, y) for x, y, *_ in coordinates], dtype=float).reshape(-1, 2)
    if not np.isfinite(points).all():
        raise ValueError("a coordinate is not a number")
    return points


def _rings(geometry: Any, arcs: list[Floats] | None) -> Iterator[Floats]:
    kind = geometry and geometry.get("type")
    if kind == "GeometryCollection":
        for part in geometry["geometries"]:
            yield from _rings(part, arcs)
    elif kind in ("Polygon", "MultiPolygon"):
        polygons = geometry["coordinates" if arcs is None else "arcs"]
        for polygon in [polygons] if kind == "Polygon" else polygons:
            for ring in filter(None, polygon):
                if arcs is None:
                    yield _points(ring)
                else:
                    yield np.concatenate([arcs[i] if i >= 0 else arcs[~i][::-1] for i in ring])
