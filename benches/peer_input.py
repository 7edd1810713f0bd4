"""Puts a benchmark scene in the form that the peers' drivers read.

These scenes are flat: each body is an unscaled child of one node, with one convex collider at its origin.
"""

import math

from creator import Saved

PIXELS_A_METRE = 32


def body_nodes(objects: list[Saved]) -> list[Saved]:
    return [objects[item["node"]["__id__"]] for item in objects if item["__type__"] == "cc.RigidBody2D"]


def shape_of(collider: Saved) -> tuple[str, list[float]]:
    """The kind of shape and its lengths, in pixels."""
    if collider["__type__"] == "cc.CircleCollider2D":
        return "circle", [collider["_radius"]]
    if collider["__type__"] == "cc.BoxCollider2D":
        return "box", [collider["_size"]["width"] / 2, collider["_size"]["height"] / 2]
    return "polygon", [point[axis] for point in collider["_points"] for axis in "xy"]


def as_lines(objects: list[Saved]) -> str:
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
