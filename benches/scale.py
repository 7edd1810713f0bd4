#!/usr/bin/env python3
"""How time and memory grow when a scene or a project is ten times the size.

    cargo build --release && benches/scale.py target/release/contact-lens

Each job runs at both sizes in turn, several times. Time is the least CPU time of the whole process, and memory its
peak resident size. Exits with 1 if a ratio is above 15. Needs Linux or macOS.
"""

import argparse
import math
import multiprocessing
import subprocess
import sys
import tempfile
from pathlib import Path

import creator
from creator import DYNAMIC, STATIC, Saved
from processes import cost_of

BODIES = 2_000
FILES = 200
FACTOR = 10
WORST_RATIO = 15

SCRIPT = """\
import {{ _decorator, Collider2D, Component, Contact2DType, IPhysics2DContact }} from 'cc';
import {{ Part{helper} }} from './Part{helper}';
const {{ ccclass, property }} = _decorator;

@ccclass('Part{index}')
export class Part{index} extends Component {{
    @property health = 3;

    onEnable() {{
        this.getComponent(Collider2D)!.on(Contact2DType.BEGIN_CONTACT, this.onHit, this);
    }}

    onDisable() {{
        this.getComponent(Collider2D)!.off(Contact2DType.BEGIN_CONTACT, this.onHit, this);
    }}

    onHit(own: Collider2D, other: Collider2D, contact: IPhysics2DContact | null) {{
        other.getComponent(Part{helper})?.hurt();
    }}

    hurt() {{
        this.health -= 1;
    }}
}}
"""


def box_parts(width: float, kind: int) -> list[Saved]:
    body = creator.body(kind, enabledContactListener=True, _allowSleep=False)
    return [creator.ui_transform(width, 20), body, creator.box(width, 20)]


def write_scene(project: Path, bodies: int, prefabs: list[str]) -> None:
    """Stacks of four boxes, each on a shelf, so that contacts grow in step with bodies."""
    objects, world = creator.new_scene()
    for index in range(bodies):
        stack, level = divmod(index, 5)
        row, column = divmod(stack, math.isqrt(bodies // 5))
        name, place = f"Box{index}", creator.vector(80 * column, 160 * row + 21 * level)
        if level == 0:
            objects.add_node(world, name, place, box_parts(60, STATIC))
        elif prefabs:
            objects.add_instance(world, prefabs[index % len(prefabs)], name, place)
        else:
            objects.add_node(world, name, place, box_parts(20, DYNAMIC))
    creator.write_objects(project, "main.scene", objects)


def write_inputs(binary: Path, folder: Path, factor: int) -> None:
    bodies, files = BODIES * factor, FILES * factor
    write_scene(folder / "scene", bodies, [])
    subprocess.run([binary, "convert", folder / "scene", folder / "scene.ron"], check=True)
    creator.write_prefab(folder / "instances", "Box.prefab", box_parts(20, DYNAMIC))
    write_scene(folder / "instances", bodies, ["Box.prefab"])
    for index in range(files):
        code = SCRIPT.format(index=index, helper=(index - 1) % files)
        creator.write_asset(folder / "project", f"Part{index}.ts", code)
        parts = [*box_parts(20, DYNAMIC), creator.script(f"Part{index}.ts", health=5)]
        creator.write_prefab(folder / "project", f"Part{index}.prefab", parts)
    write_scene(folder / "project", files, [f"Part{index}.prefab" for index in range(files)])


JOBS = {"load": ["bench", "--frames", "1", "--step-only"], "step": ["bench", "--frames", "60", "--step-only"],
        "check": ["check"]}
INPUTS = {"scene": "Creator scene", "instances": "Prefab instances", "scene.ron": "RON scene",
          "project": "Prefabs and scripts"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", choices=JOBS, action="append", help="run only this job")
    arguments = parser.parse_args()
    binary, worst = arguments.binary.resolve(), 0.0
    print(f"{BODIES} against {BODIES * FACTOR} bodies; {FILES} against {FILES * FACTOR} prefabs and as many scripts\n")
    print("| Input | Job | Seconds | Ratio | MB | Ratio |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, "small"), Path(scratch, "large")]
        # A child's peak memory starts from its parent's, so the inputs are made in another process.
        with multiprocessing.Pool(1) as pool:
            pool.starmap(write_inputs, [(binary, folders[0], 1), (binary, folders[1], FACTOR)])
        for name, title in INPUTS.items():
            for job in arguments.only or JOBS:
                commands = [[str(binary), *JOBS[job], str(folder / name)] for folder in folders]
                runs = [[cost_of(command) for command in commands] for _ in range(arguments.runs)]
                small, large = (min(costs, key=lambda cost: cost.seconds) for costs in zip(*runs))
                time, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
                worst = max(worst, time, memory)
                print(f"| {title} | {job} | {small.seconds:.2f} → {large.seconds:.2f} | {time:.1f} "
                      f"| {small.megabytes:.0f} → {large.megabytes:.0f} | {memory:.1f} |", flush=True)
    return int(worst > WORST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
