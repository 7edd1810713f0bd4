"""The scenes without scripts that the benchmarks run. They come out the same each time."""

import copy
import math
from pathlib import Path
from random import Random
from typing import Any

import creator
from creator import DYNAMIC, STATIC, Objects, Saved, body, box, circle, vector
from peer_input import body_nodes

# Wider than any of the scenes, so that copies never meet.
COPY_SPACING = 5000


def some_shape(random: Random, index: int, **material: Any) -> Saved:
    """By turns a box, a circle, a pentagon, a box, a circle and a hexagon."""
    radius = random.uniform(8, 14)
    if index % 3 == 0:
        return box(random.uniform(15, 26), random.uniform(14, 26), **material)
    if index % 3 == 1:
        return circle(radius, **material)
    corners = 5 + index // 3 % 2
    angles = [2 * math.pi * corner / corners for corner in range(corners)]
    return creator.polygon([(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles], **material)


def add_walls(objects: Objects, parent: Saved, walls: list[tuple[float, float, float, float]]) -> None:
    for x, y, width, height in walls:
        objects.add_node(parent, "Wall", vector(x, y), [body(STATIC), box(width, height)])


def pyramid() -> Objects:
    """820 boxes in 40 rows, which may not sleep."""
    objects, world = creator.new_scene()
    objects.add_node(world, "Floor", vector(0, -20), [body(STATIC), box(4000, 40, _friction=0.6)])
    for row in range(40):
        for column in range(40 - row):
            place = vector(36 * column + 18 * row - 702, 16.8 + 32.8 * row)
            parts = [body(DYNAMIC, _allowSleep=False), box(32, 32, _friction=0.6)]
            objects.add_node(world, f"Box{row}-{column}", place, parts)
    return objects


def rain() -> Objects:
    """2,000 shapes that all listen, and fall into a bin."""
    objects, world = creator.new_scene()
    add_walls(objects, world, [(0, -30, 1900, 60), (-920, 1200, 60, 2500), (920, 1200, 60, 2500)])
    random = Random(1)
    for index in range(2000):
        row, column = divmod(index, 50)
        place = vector(35 * column - 857 + random.uniform(-2, 2), 60 + 40 * row + random.uniform(-2, 2))
        shape = some_shape(random, index, _friction=0.3, _restitution=0.1)
        parts = [body(DYNAMIC, enabledContactListener=True), shape]
        objects.add_node(world, f"Drop{index}", place, parts, degrees=random.randint(-45, 45))
    return objects


def sensor_field() -> Objects:
    """500 balls that bounce for ever among 1,000 static colliders, of which half are sensors."""
    objects, world = creator.new_scene()
    add_walls(objects, world, [(0, -1030, 3300, 60), (0, 1030, 3300, 60), (-1630, 0, 60, 2000), (1630, 0, 60, 2000)])
    random = Random(2)
    for index in range(1000):
        row, column = divmod(index, 40)
        place = vector(80 * column - 1560 + random.uniform(-6, 6), 80 * row - 960 + random.uniform(-6, 6))
        is_sensor = (row + column) % 2 == 1
        if not is_sensor:
            shape = some_shape(random, index // 2)
        elif row % 2:
            shape = circle(random.uniform(18, 30), _sensor=True)
        else:
            shape = box(random.uniform(30, 60), random.uniform(30, 60), _sensor=True)
        parts = [body(STATIC, enabledContactListener=is_sensor), shape]
        objects.add_node(world, f"Post{index}", place, parts, degrees=random.randint(-45, 45))
    # Each starts between four posts.
    for gap in sorted(random.sample(range(39 * 24), 500)):
        row, column = divmod(gap, 39)
        velocity = creator.flat_vector(random.uniform(-7, 7), random.uniform(-7, 7))
        parts = [
            body(DYNAMIC, enabledContactListener=True, _allowSleep=False, _gravityScale=0, _linearVelocity=velocity),
            circle(random.uniform(5, 9), _friction=0, _restitution=1),
        ]
        objects.add_node(world, f"Ball{gap}", vector(80 * column - 1520, 80 * row - 920), parts)
    return objects


MAKERS = {"pyramid": pyramid, "rain": rain, "sensor-field": sensor_field}


def write_project(project: Path) -> None:
    creator.write_settings(project, physics={})
    for name, make in MAKERS.items():
        creator.write_objects(project, f"scenes/{name}.scene", make())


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


def repeated(original: list[Saved], times: int) -> list[Saved]:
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
