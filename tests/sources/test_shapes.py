import json

import pytest

from tests.selection.small import account, election
from tests.support import refusal, write

TRIANGLE = [[0, 0], [2, 0], [0, 2], [0, 0]]


def mapped(root, document, keys=""):
    election(root, f"map: {{file: data/map.json, {keys}}}")
    text = document if isinstance(document, str) else json.dumps(document)
    return write(root, {"data/map.json": text})


def feature(kind="Polygon", coordinates=(TRIANGLE,), **properties):
    geometry = {"type": kind, "coordinates": coordinates}
    return {"type": "Feature", "properties": properties, "geometry": geometry}


def collection(*features):
    return {"type": "FeatureCollection", "features": features}


def outlines(project):
    return [(races, [r.tolist() for r in rings]) for races, rings in project.load()[0].outlines]


def test_geojson_is_matched_by_the_property_that_fits_best(tmp_path):
    document = collection(
        feature(name="SOUTH", part="North"),
        feature("MultiPolygon", [[TRIANGLE], [[[*p, 9] for p in TRIANGLE]]], name="North"),
        feature(name="Lake"),
        feature("Point", [1, 1], name="North"),
        {"type": "Feature", "properties": None, "geometry": None},
    )
    assert outlines(mapped(tmp_path, document)) == [
        ([1], [TRIANGLE]),
        ([0], [TRIANGLE, TRIANGLE]),
        ([], [TRIANGLE]),
    ]


def test_races_without_a_shape_are_listed(tmp_path):
    project = mapped(tmp_path, collection(feature(name="North")))
    assert account(project, "Map")["remarks"] == ["Races without a shape: South."]


def topology(*layers):
    shapes = [{"type": "Polygon", "id": "North", "arcs": [[0, -2]]}]
    return {
        "type": "Topology",
        "transform": {"scale": [2, 1], "translate": [10, 0]},
        "arcs": [[[0, 0], [1, 0]], [[0, 0], [0, 1], [1, -1]]],
        "objects": {name: {"type": "GeometryCollection", "geometries": shapes} for name in layers},
    }


@pytest.mark.parametrize(("layers", "keys"), [("a", ""), ("ab", "object: b")])
def test_topojson_arcs_are_decoded_and_reversed(tmp_path, layers, keys):
    ring = [[10, 0], [12, 0], [12, 0], [10, 1], [10, 0]]
    assert outlines(mapped(tmp_path, topology(*layers), keys)) == [([0], [ring])]


CROSSED = collection(feature(a="North", b="South"), feature(a="South", b="North"))


def test_key_settles_a_doubt(tmp_path):
    assert [races for races, _ in outlines(mapped(tmp_path, CROSSED, "key: B"))] == [[1], [0]]


@pytest.mark.parametrize(
    ("document", "keys", "said"),
    [
        (CROSSED, "", "match the races differently"),
        (CROSSED, "key: c", "has no property 'c'"),
        (collection(feature(name="Lake")), "", "no shape in data/map.json matches a race"),
        (collection(), "", "no shape in data/map.json matches a race"),
        (topology("a", "b"), "", "Set `object` to one of 'a', 'b'"),
        ([1, 2], "", "not GeoJSON or TopoJSON"),
        (collection(feature(coordinates=[[["x", 1]]])), "", "not GeoJSON or TopoJSON"),
        (collection(feature(coordinates=[[[10**400, 1]]])), "", "not GeoJSON or TopoJSON"),
        (collection(feature(coordinates=[[[1], [2]]])), "", "not GeoJSON or TopoJSON"),
        ('{"type": ', "", "not valid JSON"),
    ],
)
def test_faulty_maps_are_refused(tmp_path, document, keys, said):
    assert said in refusal(mapped(tmp_path, document, keys))
