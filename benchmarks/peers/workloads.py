"""The timed scenes, written as glTF so that every engine reads the very same file."""
import base64
import itertools
import json
import math
import operator
import random
from array import array
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Vector = tuple[float, ...]
Json = dict[str, Any]

SIZE = (1280, 720)
LIGHTS_ON_BOXES = 64
NAVE = ((-9.0, 1.8, -0.3), (0.0, 2.8, -0.3))  # eye, target


@dataclass(frozen=True)
class Workload:
    name: str
    gltf: Path
    merged: Path  # the same scene in few nodes, for an engine that cannot merge them itself
    lights: int  # point lights, beside the sun
    post: bool  # with SSAO and bloom


@dataclass(frozen=True)
class Box:
    center: Vector
    half: Vector
    turn: float = 0  # radians about +y

    def turned(self, vector: list[float]) -> Vector:
        x, y, z = vector
        return x * math.cos(self.turn) + z * math.sin(self.turn), y, z * math.cos(self.turn) - x * math.sin(self.turn)


def looking_along(direction: Vector) -> Vector:
    """The quaternion that turns -z to `direction`, with no roll."""
    x, y, z = direction
    yaw, pitch = math.atan2(-x, -z) / 2, math.atan2(y, math.hypot(x, z)) / 2
    return (math.cos(yaw) * math.sin(pitch), math.sin(yaw) * math.cos(pitch),
            -math.sin(yaw) * math.sin(pitch), math.cos(yaw) * math.cos(pitch))


def between(low: Vector, high: Vector, rng: random.Random) -> Vector:
    return tuple(map(rng.uniform, low, high))


def add(document: Json, key: str, item: Json) -> int:
    document.setdefault(key, []).append(item)
    return len(document[key]) - 1


def add_node(document: Json, **fields: Any) -> None:
    document["scenes"][document.get("scene", 0)]["nodes"].append(add(document, "nodes", fields))


def add_light(document: Json, light: Json, **placement: Vector) -> None:
    extension = "KHR_lights_punctual"
    if extension not in document.setdefault("extensionsUsed", []):
        document["extensionsUsed"].append(extension)
    number = add(document.setdefault("extensions", {}).setdefault(extension, {}), "lights", light)
    add_node(document, extensions={extension: {"light": number}}, **placement)


def stage(document: Json, view: tuple[Vector, Vector], lamps: list[Vector], rng: random.Random) -> None:
    """Adds the camera, the sun, and a point light at each of `lamps`."""
    eye, target = view
    lens = {"yfov": math.radians(60), "aspectRatio": SIZE[0] / SIZE[1], "znear": 0.1, "zfar": 100}
    add_node(document, camera=add(document, "cameras", {"type": "perspective", "perspective": lens}), translation=eye,
             rotation=looking_along(tuple(to - start for start, to in zip(eye, target))))
    add_light(document, {"type": "directional", "intensity": 3, "color": [1, 1, 1]},
              rotation=looking_along((0.25, -1, 0.12)))
    for position in lamps:
        color = between((0.2, 0.2, 0.2), (1, 1, 1), rng)
        add_light(document, {"type": "point", "intensity": 4, "range": 2.5, "color": color}, translation=position)


def sponza(source: Path, folder: Path, lights: int, view: tuple[Vector, Vector], rng: random.Random) -> Json:
    """The user's copy stays where it is, and `folder` gets a link to it."""
    document: Json = json.loads(source.read_text(encoding="utf-8-sig"))
    link = folder / "sponza"
    link.unlink(missing_ok=True)
    link.symlink_to(source.parent)
    for entry in document["buffers"] + document["images"]:
        if not entry.get("uri", "data:").startswith("data:"):
            entry["uri"] = f"{link.name}/{entry['uri']}"
    stage(document, view, [between((-12, 0.3, -5), (11, 7, 4.5), rng) for _ in range(lights)], rng)
    return document


def add_accessor(document: Json, values: "array[Any]", **fields: Any) -> int:
    data = values.tobytes()
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    buffer = add(document, "buffers", {"uri": uri, "byteLength": len(data)})
    view = add(document, "bufferViews", {"buffer": buffer, "byteLength": len(data)})
    return add(document, "accessors", {"bufferView": view, **fields})


def add_mesh(document: Json, parts: list[Box], material: int) -> int:
    positions, normals, indices = array("f"), array("f"), array("I")
    for box, axis, sign in itertools.product(parts, range(3), (1, -1)):
        indices.extend(len(positions) // 3 + corner for corner in (0, 1, 2, 0, 2, 3))
        for u, v in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
            corner = box.turned([(sign, sign * u, v)[(i - axis) % 3] * box.half[i] for i in range(3)])
            positions.extend(map(operator.add, box.center, corner))
            normals.extend(box.turned([sign * (i == axis) for i in range(3)]))
    points = {"componentType": 5126, "type": "VEC3", "count": len(positions) // 3}
    low, high = ([end(positions[i::3]) for i in range(3)] for end in (min, max))
    attributes = {"POSITION": add_accessor(document, positions, **points, min=low, max=high),
                  "NORMAL": add_accessor(document, normals, **points)}
    triangles = add_accessor(document, indices, componentType=5125, type="SCALAR", count=len(indices))
    return add(document, "meshes",
               {"primitives": [{"attributes": attributes, "indices": triangles, "material": material}]})


def boxes(count: int, lights: int, merged: bool, rng: random.Random) -> Json:
    """So many boxes in 16 materials, on the floor of a roofless hall of 30 m. Each is a node, unless `merged`."""
    looks = [(between((0.15,) * 3, (0.9,) * 3, rng), rng.uniform(0.3, 1)) for _ in range(15)]
    looks.insert(0, ((0.6, 0.6, 0.6), 0.9))  # the hall's
    groups: list[list[Box]] = [[] for _ in looks]
    groups[0].append(Box((0, -0.25, 0), (16, 0.25, 16)))
    for at in (-15.75, 15.75):
        groups[0] += [Box((at, 4, 0), (0.25, 4, 16)), Box((0, 4, at), (15.5, 4, 0.25))]
    side = max(1, math.ceil(math.sqrt(count)))
    pitch = 30 / side
    for number in range(count):
        z, x = ((cell + rng.uniform(0.4, 0.6)) * pitch - 15 for cell in divmod(number, side))
        half = between((0.15 * pitch, 0.05, 0.15 * pitch), (0.28 * pitch, 0.3, 0.28 * pitch), rng)
        rng.choice(groups).append(Box((x, half[1], z), half, rng.uniform(0, math.tau)))

    document: Json = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}]}
    for (color, roughness), group in zip(looks, groups):
        pbr = {"baseColorFactor": [*color, 1], "roughnessFactor": roughness, "metallicFactor": 0}
        material = add(document, "materials", {"pbrMetallicRoughness": pbr})
        if merged and group:
            add_node(document, mesh=add_mesh(document, group, material))
            continue
        cube = add_mesh(document, [Box((0, 0, 0), (1, 1, 1))], material)
        for box in group:
            add_node(document, mesh=cube, translation=box.center, scale=box.half,
                     rotation=[0, math.sin(box.turn / 2), 0, math.cos(box.turn / 2)])
    lamps = [between((-14, 0.8, -14), (14, 1.8, 14), rng) for _ in range(lights)]
    stage(document, ((-13, 6, 14.5), (-1, 0, 1)), lamps, rng)
    return document


def write(row: str, folder: Path, sponza_file: Path, view: tuple[Vector, Vector], seed: int) -> Workload:
    """`row` is sponza-LIGHTS or boxes-COUNT, and may end in -post."""
    kind, count, *post = row.split("-")
    gltf, merged = folder / f"{row}.gltf", folder / f"{row}-merged.gltf"
    if kind == "sponza":
        gltf.write_text(json.dumps(sponza(sponza_file, folder, int(count), view, random.Random(seed))))
        return Workload(row, gltf, gltf, int(count), bool(post))
    for file in (gltf, merged):
        file.write_text(json.dumps(boxes(int(count), LIGHTS_ON_BOXES, file == merged, random.Random(seed))))
    return Workload(row, gltf, merged, LIGHTS_ON_BOXES, bool(post))
