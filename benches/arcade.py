"""A scripted game of our own that plays itself: four turrets shoot drones among rows of bricks.

It does what small games do. It spawns prefabs, steers in `update`, casts rays, listens for contacts, tweens, keeps
timers and writes a label, while most of its nodes stand still. Its code is in `arcade/`.
"""

from pathlib import Path

import creator
from creator import DYNAMIC, STATIC, Objects, body, box, circle, script, ui_transform, vector
from scenes import add_walls

CODE = Path(__file__).resolve().parent / "arcade"
LEVELS = 20
DRONE = 1 << 1
SHOT = 1 << 2
PHYSICS = {
    "gravity": {"x": 0, "y": 0, "z": 0},
    "collisionGroups": [{"index": 1, "name": "DRONE"}, {"index": 2, "name": "SHOT"}],
    "collisionMatrix": {"0": 1 | DRONE | SHOT, "1": 1 | DRONE | SHOT, "2": 1 | DRONE},
}


def level(seed: int) -> Objects:
    objects, world = creator.new_scene()
    add_walls(objects, world, [(0, -360, 1280, 20), (0, 360, 1280, 20), (-640, 0, 20, 720), (640, 0, 20, 720)])
    for index in range(160):
        row, column = divmod(index, 20)
        place = vector(20 * column + 160 * (column // 5) - 430, 20 * row + 110 * (row // 2) - 235)
        parts = [ui_transform(20, 20), body(STATIC), box(20, 20), script("Brick.ts")]
        objects.add_node(world, f"Brick{index}", place, parts)
    swarm = script("Swarm.ts", drone=creator.prefab("Drone.prefab"), seed=seed)
    swarm_node = objects.add_node(world, "Swarm", vector(0, 0), [swarm])
    for x, y in [(-260, -160), (260, -160), (-260, 160), (260, 160)]:
        turret = script("Turret.ts", shot=creator.prefab("Shot.prefab"), swarm=swarm_node)
        objects.add_node(world, "Turret", vector(x, y), [ui_transform(30, 30), turret])
    label = creator.component("cc.Label", _string="")
    objects.add_node(world, "Score", vector(0, 330), [ui_transform(200, 30), label, script("Score.ts")])
    return objects


def write_project(project: Path) -> Path:
    """Returns its first level."""
    creator.write_settings(project, PHYSICS)
    for file in sorted(CODE.iterdir()):
        creator.write_asset(project, file.name, file.read_text(encoding="utf-8"))
    for name, group, radius in [("Drone", DRONE, 12), ("Shot", SHOT, 3)]:
        parts = [
            ui_transform(2 * radius, 2 * radius),
            body(DYNAMIC, enabledContactListener=True, _group=group, _fixedRotation=True),
            circle(radius, _group=group),
            script(f"{name}.ts"),
        ]
        creator.write_prefab(project, f"{name}.prefab", parts)
    for number in range(1, LEVELS + 1):
        creator.write_objects(project, f"Level{number}.scene", level(seed=number))
    return project / "assets" / "Level1.scene"
