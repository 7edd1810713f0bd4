#!/usr/bin/env python3
"""How time and memory grow when a scene or a project is ten times the size.

    cargo build --release && benches/scale.py target/release/contact-lens

Each job runs at both sizes in turn, several times. Time is the least CPU time of the whole process, and memory its
peak resident size. Exits with 1 if a ratio is above 15. Needs Linux or macOS.
"""

import argparse
import base64
import json
import math
import multiprocessing
import os
import subprocess
import sys
import tempfile
import uuid
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Saved = dict[str, Any]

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


def link(index: int) -> Saved:
    return {"__id__": index}


def vector(x: float, y: float, z: float = 0) -> Saved:
    return {"__type__": "cc.Vec3", "x": x, "y": y, "z": z}


def uuid_of(file: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_URL, file))


def script_class(file: str) -> str:
    """A script's uuid, shortened as Creator saves it in a component's type."""
    digits = uuid_of(file).replace("-", "")
    return digits[:5] + base64.b64encode(bytes.fromhex(digits[5:] + "000")).decode()[:18]


class Objects(list[Saved]):
    """The array that a scene or a prefab is."""

    def add(self, kind: str, **fields: Any) -> Saved:
        self.append({"__type__": kind, **fields})
        return link(len(self) - 1)

    def add_body(self, name: str, place: Saved, size: tuple[float, float], kind: int, script: str = "") -> Saved:
        common = {"_name": "", "_objFlags": 0, "__editorExtras__": {}, "_id": ""}
        turn = {"__type__": "cc.Quat", "x": 0, "y": 0, "z": 0, "w": 1}
        extent = {"__type__": "cc.Size", "width": size[0], "height": size[1]}
        components: list[Saved] = []
        node = self.add("cc.Node", **common | {"_name": name}, _children=[], _active=True, _components=components,
                        _lpos=place, _lrot=turn, _lscale=vector(1, 1, 1), _euler=vector(0, 0), _layer=1 << 25)
        common |= {"node": node, "_enabled": True}
        components += [
            self.add("cc.UITransform", **common, _contentSize=extent, _anchorPoint=vector(0.5, 0.5)),
            self.add("cc.RigidBody2D", **common, enabledContactListener=True, bullet=False, awakeOnLoad=True, _group=1,
                     _type=kind, _allowSleep=False, _gravityScale=1, _linearDamping=0, _angularDamping=0,
                     _linearVelocity=vector(0, 0), _angularVelocity=0, _fixedRotation=False),
            self.add("cc.BoxCollider2D", **common, tag=0, _group=1, _density=1, _sensor=False, _friction=0.2,
                     _restitution=0, _offset=vector(0, 0), _size=extent),
        ]
        if script:
            components.append(self.add(script_class(script), **common, health=5))
        return node

    def add_instance(self, prefab: str, name: str, place: Saved) -> Saved:
        target = self.add("cc.TargetInfo", localID=["root"])
        overrides = [self.add("CCPropertyOverrideInfo", targetInfo=target, propertyPath=[field], value=value)
                     for field, value in [("_name", name), ("_lpos", place)]]
        instance = self.add("cc.PrefabInstance", fileId=name, propertyOverrides=overrides)
        info = self.add("cc.PrefabInfo", asset={"__uuid__": uuid_of(prefab)}, fileId="root", instance=instance)
        return self.add("cc.Node", _prefab=info)


def write_asset(project: Path, file: str, text: str) -> None:
    (project / "assets").mkdir(parents=True, exist_ok=True)
    (project / "assets" / file).write_text(text)
    (project / "assets" / f"{file}.meta").write_text(json.dumps({"uuid": uuid_of(file)}))


def write_prefab(project: Path, file: str, script: str = "") -> None:
    objects = Objects()
    objects.add("cc.Prefab", data=link(1))
    objects.add_body("Box", vector(0, 0), (20, 20), 2, script)
    objects[1]["_prefab"] = objects.add("cc.PrefabInfo", root=link(1), asset=link(0), fileId="root")
    write_asset(project, file, json.dumps(objects, indent=2))


def write_scene(project: Path, bodies: int, prefabs: list[str]) -> None:
    """Stacks of four boxes, each on a shelf, so that contacts grow in step with bodies."""
    objects, nodes = Objects(), list[Saved]()
    objects.add("cc.SceneAsset", scene=link(1))
    objects.add("cc.Scene", _children=nodes)
    for index in range(bodies):
        stack, level = divmod(index, 5)
        row, column = divmod(stack, math.isqrt(bodies // 5))
        name, place = f"Box{index}", vector(80 * column, 160 * row + 21 * level)
        if level and prefabs:
            nodes.append(objects.add_instance(prefabs[index % len(prefabs)], name, place))
        else:
            nodes.append(objects.add_body(name, place, (20 if level else 60, 20), 2 if level else 0))
    write_asset(project, "main.scene", json.dumps(objects, indent=2))


def write_inputs(binary: Path, folder: Path, factor: int) -> None:
    bodies, files = BODIES * factor, FILES * factor
    write_scene(folder / "scene", bodies, [])
    subprocess.run([binary, "convert", folder / "scene", folder / "scene.ron"], check=True)
    write_prefab(folder / "instances", "Box.prefab")
    write_scene(folder / "instances", bodies, ["Box.prefab"])
    for index in range(files):
        write_asset(folder / "project", f"Part{index}.ts", SCRIPT.format(index=index, helper=(index - 1) % files))
        write_prefab(folder / "project", f"Part{index}.prefab", f"Part{index}.ts")
    write_scene(folder / "project", files, [f"Part{index}.prefab" for index in range(files)])


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def measure(command: list[str]) -> Cost:
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        # `check` exits with 1 when it finds something.
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            errors.seek(0)
            sys.exit(f"{' '.join(command)} failed: {errors.read().decode()}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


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
                runs = [[measure(command) for command in commands] for _ in range(arguments.runs)]
                small, large = (min(costs, key=lambda cost: cost.seconds) for costs in zip(*runs))
                time, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
                worst = max(worst, time, memory)
                print(f"| {title} | {job} | {small.seconds:.2f} → {large.seconds:.2f} | {time:.1f} "
                      f"| {small.megabytes:.0f} → {large.megabytes:.0f} | {memory:.1f} |", flush=True)
    return int(worst > WORST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
