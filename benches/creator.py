"""Writes Creator projects: scenes, prefabs, scripts and settings."""

import base64
import json
import math
import uuid
from pathlib import Path
from typing import Any

Saved = dict[str, Any]

STATIC = 0
DYNAMIC = 2


def link(index: int) -> Saved:
    return {"__id__": index}


def vector(x: float, y: float, z: float = 0) -> Saved:
    return {"__type__": "cc.Vec3", "x": x, "y": y, "z": z}


def flat_vector(x: float, y: float) -> Saved:
    return {"__type__": "cc.Vec2", "x": x, "y": y}


def size(width: float, height: float) -> Saved:
    return {"__type__": "cc.Size", "width": width, "height": height}


def uuid_of(file: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_URL, file))


def component(kind: str, **fields: Any) -> Saved:
    return {"__type__": kind, "_enabled": True, **fields}


def body(kind: int, **changes: Any) -> Saved:
    fields = {
        "enabledContactListener": False,
        "bullet": False,
        "awakeOnLoad": True,
        "_group": 1,
        "_type": kind,
        "_allowSleep": True,
        "_gravityScale": 1,
        "_linearDamping": 0,
        "_angularDamping": 0,
        "_linearVelocity": flat_vector(0, 0),
        "_angularVelocity": 0,
        "_fixedRotation": False,
    }
    return component("cc.RigidBody2D", **fields | changes)


def collider(kind: str, **changes: Any) -> Saved:
    fields = {
        "tag": 0,
        "_group": 1,
        "_density": 1,
        "_sensor": False,
        "_friction": 0.2,
        "_restitution": 0,
        "_offset": flat_vector(0, 0),
    }
    return component(kind, **fields | changes)


def box(width: float, height: float, **changes: Any) -> Saved:
    return collider("cc.BoxCollider2D", _size=size(width, height), **changes)


def circle(radius: float, **changes: Any) -> Saved:
    return collider("cc.CircleCollider2D", _radius=radius, **changes)


def polygon(points: list[tuple[float, float]], **changes: Any) -> Saved:
    return collider("cc.PolygonCollider2D", _points=[flat_vector(x, y) for x, y in points], **changes)


def ui_transform(width: float, height: float) -> Saved:
    return component("cc.UITransform", _contentSize=size(width, height), _anchorPoint=flat_vector(0.5, 0.5))


def script(file: str, **properties: Any) -> Saved:
    """Creator saves it under its file's uuid, shortened."""
    digits = uuid_of(file).replace("-", "")
    kind = digits[:5] + base64.b64encode(bytes.fromhex(digits[5:] + "000")).decode()[:18]
    return component(kind, **properties)


def prefab(file: str) -> Saved:
    return {"__uuid__": uuid_of(file)}


class Objects(list[Saved]):
    """The array that a scene or a prefab is."""

    def add(self, kind: str, **fields: Any) -> Saved:
        self.append({"__type__": kind, **fields})
        return link(len(self) - 1)

    def add_node(self, parent: Saved | None, name: str, place: Saved, parts: list[Saved], degrees: float = 0) -> Saved:
        half_turn = math.radians(degrees) / 2
        components: list[Saved] = []
        node = self.add(
            "cc.Node",
            _name=name,
            _parent=parent,
            _children=[],
            _active=True,
            _components=components,
            _lpos=place,
            _lrot={"__type__": "cc.Quat", "x": 0, "y": 0, "z": math.sin(half_turn), "w": math.cos(half_turn)},
            _lscale=vector(1, 1, 1),
            _euler=vector(0, 0, degrees),
            _layer=1 << 25,
        )
        for part in parts:
            components.append(link(len(self)))
            self.append({**part, "node": node})
        if parent:
            self[parent["__id__"]]["_children"].append(node)
        return node

    def add_instance(self, parent: Saved, file: str, name: str, place: Saved) -> None:
        target = self.add("cc.TargetInfo", localID=["root"])
        overrides = [
            self.add("CCPropertyOverrideInfo", targetInfo=target, propertyPath=[field], value=value)
            for field, value in [("_name", name), ("_lpos", place)]
        ]
        instance = self.add("cc.PrefabInstance", fileId=name, propertyOverrides=overrides)
        info = self.add("cc.PrefabInfo", asset=prefab(file), fileId="root", instance=instance)
        self[parent["__id__"]]["_children"].append(self.add("cc.Node", _parent=parent, _prefab=info))


def new_scene() -> tuple[Objects, Saved]:
    """With one node, for all others to go under."""
    objects = Objects()
    objects.add("cc.SceneAsset", scene=link(1))
    scene = objects.add("cc.Scene", _children=[])
    return objects, objects.add_node(scene, "World", vector(0, 0), [])


def write_asset(project: Path, file: str, text: str) -> None:
    path = project / "assets" / file
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    path.with_name(f"{path.name}.meta").write_text(json.dumps({"uuid": uuid_of(file)}))


def write_objects(project: Path, file: str, objects: list[Saved]) -> None:
    write_asset(project, file, json.dumps(objects, indent=2))


def write_prefab(project: Path, file: str, parts: list[Saved]) -> None:
    objects = Objects()
    objects.add("cc.Prefab", data=link(1))
    objects.add_node(None, Path(file).stem, vector(0, 0), parts)
    objects[1]["_prefab"] = objects.add("cc.PrefabInfo", root=link(1), asset=link(0), fileId="root")
    write_objects(project, file, objects)


def write_settings(project: Path, physics: Saved) -> None:
    packages = project / "settings" / "v2" / "packages"
    packages.mkdir(parents=True)
    (project / "package.json").write_text(json.dumps({"name": project.name, "creator": {"version": "3.8.5"}}))
    (packages / "engine.json").write_text(json.dumps({"modules": {"includeModules": ["2d", "physics-2d-box2d", "ui"]}}))
    (packages / "project.json").write_text(json.dumps({"physics": physics}))
