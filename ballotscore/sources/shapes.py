"""The outline of each race, from GeoJSON, TopoJSON or HexJSON."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ballotscore.config.load import Entry
from ballotscore.config.models import Map
from ballotscore.election import Floats
from ballotscore.errors import listed, quoted, refuse, suggest
from ballotscore.sources.races import Races
from ballotscore.tabular.archives import unpack
from ballotscore.tabular.formats import as_text
from ballotscore.tabular.reader import Account, TableReader
from ballotscore.tabular.records import parse_json
from ballotscore.text.names import fold
from ballotscore.text.phrase import Phrase

Outline = tuple[list[int], list[Floats]]
"""The races that a shape stands for, and its rings as rows of x and y, with y running up."""
Feature = tuple[dict[str, Any], list[Floats]]
_SCREEN = 5_000
"""Coordinates below this are not metres."""


def read_shapes(
    reader: TableReader, entry: Entry[Map], account: Account, races: Races
) -> list[Outline]:
    path = reader.locate(entry, account)[0]
    data = unpack(path, reader.files.read(path), entry.spec.member).data
    document = parse_json(path, as_text(path, data, entry.spec.encoding))
    try:
        layers = {name: list(each) for name, each in _layers(document, entry).items()}
    except (KeyError, IndexError, TypeError, ValueError, AttributeError, OverflowError) as error:
        message = f"this is not GeoJSON or TopoJSON with polygons, or HexJSON ({quoted(error)})."
        raise refuse(path, message, "Export it as a FeatureCollection or a Topology.") from error
    names = sorted({name for each in layers.values() for fields, _ in each for name in fields})
    for key in entry.spec.key:
        if fold(key) not in map(fold, names):
            remedy = f"{suggest(key, names)}Its shapes have {listed(names)}."
            raise refuse(entry.place("key"), f"{path} has no property {quoted(key)}.", remedy)
    keys = [entry.spec.key] if entry.spec.key else [[name] for name in names] or [[]]
    options = [(layer, key) for layer in layers for key in keys]
    matches = [[races.find(_label(f, key)) for f, _ in layers[layer]] for layer, key in options]
    counts = [len({race for found in each for race in found}) for each in matches]
    if not max(counts, default=0):
        remedy = f"Set `key` to the property that names the race: {listed(names)}."
        raise refuse(entry.place(), f"no shape in {path} matches a race.", remedy)
    best, features = matches[int(np.argmax(counts))], layers[options[int(np.argmax(counts))][0]]
    tied = [index for index, count in enumerate(counts) if count == max(counts)]
    if len({options[index][0] for index in tied}) > 1:
        remedy = f"Set `object` to one of {listed(layers)}."
        raise refuse(entry.place("object"), "it is not clear which layer to draw.", remedy)
    if any(matches[index] != best for index in tied):
        properties = listed(options[index][1][0] for index in tied)
        message = f"the properties {properties} of {path} match the races differently."
        raise refuse(entry.place(), message, "Set `key` to the right one.")
    account.read = account.kept = len(features)
    account.races = max(counts)
    drawn = {race for found in best for race in found}
    if missing := [race.id for index, race in enumerate(races.all) if index not in drawn]:
        account.remarks.append(Phrase("remark.no_shape", {"races": missing}))
    joined: dict[object, Outline] = {}
    for index, (found, (_, rings)) in enumerate(zip(best, features, strict=True)):
        joined.setdefault(tuple(found) or index, (found, []))[1].extend(rings)
    outlines = [each for each in joined.values() if each[1]]
    if (entry.spec.y_axis or _y_axis(outlines, races, document.get("type"))) == "down":
        return [(found, [ring * (1, -1) for ring in rings]) for found, rings in outlines]
    return outlines


def _y_axis(outlines: list[Outline], races: Races, kind: str | None) -> str:
    """Surveyors count y northwards, and a file that was projected for a screen counts it down."""
    reach = np.max(
        [np.abs(ring).max(axis=0) for _, rings in outlines for ring in rings] or [[0, 0]], axis=0
    )
    if not kind or (reach <= (360, 90)).all():
        return "up"
    tiles = races.spelling.geography.grid if races.spelling.geography else {}
    pairs = [
        (tiles[region.code][1], rings[0][0, 1])
        for found, rings in outlines
        if found and (region := races.all[found[0]].region) and region.code in tiles
    ]
    if len({row for row, _ in pairs}) > 3:
        return "down" if np.cov(np.array(pairs).T)[0, 1] > 0 else "up"
    return "down" if kind == "Topology" and reach.max() < _SCREEN else "up"


def _label(fields: dict[str, Any], key: list[str]) -> str:
    folded = {fold(name): value for name, value in fields.items()}
    values = (folded.get(fold(name)) for name in key)
    return "-".join(str(value) for value in values if value not in (None, ""))


def _layers(document: Any, entry: Entry[Map]) -> dict[str, Iterator[Feature]]:
    if "hexes" in document:
        return {"": _hexes(document)}
    if document["type"] != "Topology":
        return {"": _features(document.get("features", [document]), None)}
    layers, name = document["objects"], entry.spec.object
    if name and name not in layers:
        remedy = f"Set `object` to one of {listed(layers)}."
        raise refuse(entry.place("object"), f"there is no layer {quoted(name)}.", remedy)
    arcs = list(map(_points, document["arcs"]))
    if transform := document.get("transform"):
        arcs = [arc.cumsum(axis=0) * transform["scale"] + transform["translate"] for arc in arcs]
    return {
        key: _features(layer.get("geometries", [layer]), arcs)
        for key, layer in layers.items()
        if name in (None, key)
    }


def _hexes(document: Any) -> Iterator[Feature]:
    """HexJSON: a layout such as odd-r shifts every odd row right, and odd-q every odd column up."""
    parity, axis = (
        {"odd": 1, "even": 0}[document["layout"][:-2]],
        "rq".index(document["layout"][-1]),
    )
    angles = np.radians(np.arange(30, 400, 60))
    corners = np.column_stack([np.cos(angles), np.sin(angles)]) / np.sqrt(3)
    for name, cell in document["hexes"].items():
        along, across = (int(cell[key]) for key in ("qr" if axis == 0 else "rq"))
        ring = corners + np.array([along + (across % 2 == parity) / 2, across * np.sqrt(3) / 2])
        yield {**cell, "id": name}, [_SCREEN * (ring[:, ::-1] if axis else ring)]


def _features(features: Any, arcs: list[Floats] | None) -> Iterator[Feature]:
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
