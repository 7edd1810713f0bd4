"""Reads the benchmark scenes for the peers, and makes larger ones.

These scenes are flat: each body is an unscaled child of the canvas, with one convex collider at its origin.
"""

import copy
import json
import math
from pathlib import Path
from typing import Any

Object = dict[str, Any]

PIXELS_A_METRE = 32
# Wider than any of the scenes, so that copies never meet.
COPY_SPACING = 5000


def read(scene: Path) -> list[Object]:
    objects: list[Object] = json.loads(scene.read_text(encoding="utf-8"))
    return objects


def body_nodes(objects: list[Object]) -> list[Object]:
    return [objects[item["node"]["__id__"]] for item in objects if item["__type__"] == "cc.RigidBody2D"]


def shape_of(collider: Object) -> tuple[str, list[float]]:
    """The kind of shape and its lengths, in pixels."""
    if collider["__type__"] == "cc.CircleCollider2D":
        return "circle", [collider["_radius"]]
    if collider["__type__"] == "cc.BoxCollider2D":
        return "box", [collider["_size"]["width"] / 2, collider["_size"]["height"] / 2]
    return "polygon", [point[axis] for point in collider["_points"] for axis in "xy"]


def as_lines(objects: list[Object]) -> str:
    """One body a line, in metres, as the drivers read it:

    shape dynamic x y angle vx vy gravity_scale allow_sleep sensor density friction restitution lengths...
    """
    lines = []
    for node in body_nodes(objects):
        parts = [objects[part["__id__"]] for part in node["_components"]]
        [body] = [part for part in parts if part["__type__"] == "cc.RigidBody2D"]
        [collider] = [part for part in parts if part["__type__"].endswith("Collider2D")]
        origin = objects[node["_parent"]["__id__"]]["_lpos"]
        shape, lengths = shape_of(collider)
        numbers = [
            body["_type"] == 2,
            *((origin[axis] + node["_lpos"][axis]) / PIXELS_A_METRE for axis in "xy"),
            2 * math.atan2(node["_lrot"]["z"], node["_lrot"]["w"]),
            *(body["_linearVelocity"][axis] for axis in "xy"),
            *(body[field] for field in ("_gravityScale", "_allowSleep")),
            *(collider[field] for field in ("_sensor", "_density", "_friction", "_restitution")),
            *(length / PIXELS_A_METRE for length in lengths),
        ]
        lines.append(" ".join([shape, *(repr(float(number)) for number in numbers)]))
    return "\n".join(lines) + "\n"


def drum(bodies: int) -> str:
    """A scene of ours that never settles: bodies that all listen, in a box that keeps turning."""
    walls = ", ".join(
        f"Collider(shape: Box(size: {size}), offset: {offset})"
        for size, offset in [((700, 20), (0, side)) for side in (-340, 340)] + [((20, 700), (side, 0)) for side in (-340, 340)]
    )
    nodes = [f'(name: "Drum", components: [Body(kind: Kinematic, angular_velocity: 40), {walls}])']
    for index in range(bodies):
        shape = "Circle(radius: 12)" if index % 2 else "Box(size: (24, 24))"
        parts = f"Body(listens: true, allow_sleep: false), Collider(shape: {shape}, restitution: 0.3)"
        nodes.append(f'(name: "B{index}", position: ({index % 20 * 30 - 285}, {index // 20 * 30 - 285}), components: [{parts}])')
    return f"(version: 1, nodes: [{', '.join(nodes)}])"


def repeated(original: list[Object], times: int) -> list[Object]:
    """The scene with all its bodies there `times` times, side by side."""
    objects = copy.deepcopy(original)
    for place in range(1, times):
        for node in copy.deepcopy(body_nodes(original)):
            link = {"__id__": len(objects)}
            parts = [{**original[part["__id__"]], "node": link} for part in node["_components"]]
            node["_name"] += f"-{place}"
            node["_lpos"]["x"] += place * COPY_SPACING
            node["_components"] = [{"__id__": len(objects) + 1 + index} for index in range(len(parts))]
            objects[node["_parent"]["__id__"]]["_children"].append(link)
            objects += [node, *parts]
    return objects
