"""The timed scenes, written as glTF so that every engine reads the very same file."""
import base64
import json
import math
import random
from array import array
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Vector = tuple[float, ...]
Json = dict[str, Any]

SIZE = (1280, 720)
NAVE = ((-9.0, 1.8, -0.3), (0.0, 2.8, -0.3))  # eye, target


@dataclass(frozen=True)
class Workload:
    name: str
    gltf: Path
    lights: int  # point lights, beside the sun
    post: bool  # with SSAO and bloom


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
    add_light(document, {"type": "directional", "intensity": 3}, rotation=looking_along((0.25, -1, 0.12)))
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


def cube() -> Json:
    """A document whose three accessors are the positions, normals and indices of a cube from -1 to 1."""
    positions, normals, indices = array("f"), array("f"), array("I")
    for axis in range(3):
        for sign in (1, -1):
            indices.extend(len(positions) // 3 + corner for corner in (0, 1, 2, 0, 2, 3))
            for u, v in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
                positions.extend((sign, sign * u, v)[(i - axis) % 3] for i in range(3))
                normals.extend(sign * (i == axis) for i in range(3))
    document: Json = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}]}
    points = {"componentType": 5126, "type": "VEC3", "count": 24, "min": [-1, -1, -1], "max": [1, 1, 1]}
    for data, accessor in ((positions.tobytes(), points), (normals.tobytes(), points),
                           (indices.tobytes(), {"componentType": 5125, "type": "SCALAR", "count": 36})):
        uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
        buffer = add(document, "buffers", {"uri": uri, "byteLength": len(data)})
        view = add(document, "bufferViews", {"buffer": buffer, "byteLength": len(data)})
        add(document, "accessors", {"bufferView": view, **accessor})
    return document


def boxes(count: int, lights: int, rng: random.Random) -> Json:
    """So many box nodes in 16 materials, on the floor of a roofless hall of 30 m."""
    document = cube()
    looks = [(between((0.15,) * 3, (0.9,) * 3, rng), rng.uniform(0.3, 1)) for _ in range(15)]
    looks.insert(0, ((0.6, 0.6, 0.6), 0.9))  # the hall's
    for color, roughness in looks:
        pbr = {"baseColorFactor": [*color, 1], "roughnessFactor": roughness, "metallicFactor": 0}
        material = add(document, "materials", {"pbrMetallicRoughness": pbr})
        primitive = {"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 2, "material": material}
        add(document, "meshes", {"primitives": [primitive]})

    add_node(document, mesh=0, translation=[0, -0.25, 0], scale=[16, 0.25, 16])
    for at in (-15.75, 15.75):
        add_node(document, mesh=0, translation=[at, 4, 0], scale=[0.25, 4, 16])
        add_node(document, mesh=0, translation=[0, 4, at], scale=[15.5, 4, 0.25])
    side = max(1, math.ceil(math.sqrt(count)))
    pitch = 30 / side
    for number in range(count):
        z, x = ((cell + rng.uniform(0.4, 0.6)) * pitch - 15 for cell in divmod(number, side))
        scale = between((0.15 * pitch, 0.05, 0.15 * pitch), (0.28 * pitch, 0.3, 0.28 * pitch), rng)
        turn = rng.uniform(0, math.pi)
        add_node(document, mesh=rng.randrange(len(looks)), translation=[x, scale[1], z], scale=scale,
                 rotation=[0, math.sin(turn), 0, math.cos(turn)])
    lamps = [between((-14, 0.8, -14), (14, 1.8, 14), rng) for _ in range(lights)]
    stage(document, ((-13, 6, 14.5), (-1, 0, 1)), lamps, rng)
    return document


def write(row: str, folder: Path, sponza_file: Path, view: tuple[Vector, Vector], seed: int) -> Workload:
    """`row` is sponza-LIGHTS or boxes-COUNT, and may end in -post."""
    kind, count, *post = row.split("-")
    rng = random.Random(seed)
    lights = int(count) if kind == "sponza" else 64
    document = sponza(sponza_file, folder, lights, view, rng) if kind == "sponza" else boxes(int(count), lights, rng)
    gltf = folder / f"{row}.gltf"
    gltf.write_text(json.dumps(document))
    return Workload(row, gltf, lights, bool(post))
