#!/usr/bin/env python3
"""How `check` on a cocos2d-x project grows with ten times the sources, and what a copy of the engine adds.

    cargo build --release && benches/scale_code.py target/release/contact-lens

The sizes take turns, and the least CPU time of each counts. Exits with 1 if a ratio is above 12. Needs Linux or macOS.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from processes import cost_of
from scale import FACTOR

CLASSES = 100
CLASSES_IN_A_SCENE = 10
ENGINE_FILES = 5_000
WORST_RATIO = 12

CPP_ACTOR = """\
#include "Actor{index}.h"
#include "Bits.h"

bool Actor{index}::init() {{
    Actor::setUp(BIT({own}), BIT({own}) | BIT({other}));
    setTag({index});
    return true;
}}

void Actor{index}::vanish() {{
    getPhysicsBody()->setCollisionBitmask(0);
}}

void Actor{index}::update(float seconds) {{
    for (int step = 0; step < 4; step++) setPosition(getPosition() + _velocity * seconds);
}}
"""
CPP_BASE = """\
#pragma once
#define BIT(n) (1 << (n))
class Actor : public Sprite {
    void setUp(int own, int others) {
        setPhysicsBody(PhysicsBody::createCircle(9));
        getPhysicsBody()->setCategoryBitmask(own);
        getPhysicsBody()->setContactTestBitmask(others);
    }
};
"""
CPP_SCENE = """\
class Level{index} : public Scene {{}};
bool Level{index}::init() {{
    initWithPhysics();
    {actors}
    auto listener = EventListenerPhysicsContact::create();
    listener->onContactBegin = [](PhysicsContact& contact) {{
        if (contact.getShapeA()->getBody()->getNode()->getTag() == {index}) score++;
        return true;
    }};
    _eventDispatcher->addEventListenerWithSceneGraphPriority(listener, this);
}}
"""
LUA_ACTOR = """\
local Actor{index} = class("Actor{index}", cc.Sprite)
function Actor{index}:ctor()
    self:setPhysicsBody(cc.PhysicsBody:createCircle(9))
    self:getPhysicsBody():setCategoryBitmask(bit.lshift(1, {own}))
    self:getPhysicsBody():setContactTestBitmask(bit.bor(2 ^ {own}, 2 ^ {other}))
    self:setTag({index})
end
function Actor{index}:vanish()
    self:getPhysicsBody():setCollisionBitmask(0)
end
return Actor{index}
"""


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def actor(template: str, index: int) -> str:
    return template.format(index=index, own=index % 30, other=(index + 1) % 30)


def write_cpp(project: Path, classes: int) -> None:
    write(project / "Classes/Bits.h", CPP_BASE)
    for index in range(classes):
        header = f"#pragma once\nclass Actor{index} : public Actor {{ CREATE_FUNC(Actor{index}); }};\n"
        write(project / f"Classes/Actor{index}.h", header)
        write(project / f"Classes/Actor{index}.cpp", actor(CPP_ACTOR, index))
    for index in range(0, classes, CLASSES_IN_A_SCENE):
        actors = " ".join(f"addChild(Actor{index + place}::create());" for place in range(CLASSES_IN_A_SCENE))
        write(project / f"Classes/Level{index}.cpp", CPP_SCENE.format(index=index, actors=actors))


def write_lua(project: Path, classes: int) -> None:
    for index in range(classes):
        write(project / f"src/Actor{index}.lua", actor(LUA_ACTOR, index))


def write_cpp_with_engine(project: Path, classes: int) -> None:
    write_cpp(project, classes)
    write(project / "cocos2d/cocos/cocos2d.h", "")
    for index in range(ENGINE_FILES):
        write(project / f"cocos2d/cocos/part{index % 50}/Actor{index}.cpp", actor(CPP_ACTOR, index))


Writer = Callable[[Path, int], None]
PAIRS: dict[str, list[tuple[Writer, int]]] = {
    "Ten times the C++": [(write_cpp, CLASSES), (write_cpp, CLASSES * FACTOR)],
    "Ten times the Lua": [(write_lua, CLASSES), (write_lua, CLASSES * FACTOR)],
    "With a copy of the engine": [(write_cpp, CLASSES), (write_cpp_with_engine, CLASSES)],
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    worst = 0.0
    print("| Input | Seconds | Ratio |\n|---|---|---|")
    for title, sides in PAIRS.items():
        with tempfile.TemporaryDirectory() as scratch:
            commands = []
            for side, (writer, classes) in enumerate(sides):
                writer(Path(scratch, str(side)), classes)
                commands.append([str(arguments.binary.resolve()), "check", str(Path(scratch, str(side)))])
            runs = [[cost_of(command).seconds for command in commands] for _ in range(arguments.runs)]
        small, large = (min(seconds) for seconds in zip(*runs))
        worst = max(worst, large / small)
        print(f"| {title} | {small:.3f} → {large:.3f} | {large / small:.1f} |", flush=True)
    return int(worst > WORST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
