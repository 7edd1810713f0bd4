#!/usr/bin/env python3
"""Runs Contact Lens beside Box2D 2.4.1 and @cocos/box2d on the same scenes, and prints the ratios.

Needs a C++ compiler, Debian's libbox2d-dev, GNU time, Node and npm. See docs/performance.md.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import scenes

HERE = Path(__file__).resolve().parent
SCENES = ("pyramid", "rain", "sensor-field")
SCALED_SCENE = "rain"
SCALE = 10
COCOS_PACKAGE = "@cocos/box2d@1.0.1"


def output_of(command: list[str | Path], stdin: str = "", env: dict[str, str] | None = None) -> str:
    try:
        return subprocess.run(command, input=stdin, env=env, stdout=subprocess.PIPE, text=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"could not run {command[0]}: {error}")


@dataclass
class Bench:
    binary: Path
    project: Path
    frames: int
    runs: int
    work: Path

    def scene(self, name: str) -> Path:
        return self.project / "assets" / "scenes" / f"{name}.scene"

    def prepare_peers(self) -> None:
        output_of(["c++", "-O2", HERE / "box2d.cpp", "-lbox2d", "-o", self.work / "box2d"])
        output_of(["npm", "install", "--silent", "--ignore-scripts", "--prefix", self.work, COCOS_PACKAGE])

    def figures(self, scene: Path, *flags: str) -> dict[str, float]:
        report = output_of([self.binary, "bench", scene, "--frames", str(self.frames), "--json", *flags])
        figures: dict[str, float] = json.loads(report)
        return figures

    def ours(self, scene: Path) -> float:
        return self.figures(scene)["step_ms"]

    def box2d(self, bodies: str) -> float:
        return float(output_of([self.work / "box2d", str(self.frames)], bodies))

    def cocos(self, bodies: str) -> float:
        env = {**os.environ, "NODE_PATH": str(self.work / "node_modules")}
        return float(output_of(["node", HERE / "cocos-box2d.cjs", str(self.frames)], bodies, env))

    def medians(self, *contenders: Callable[[], float]) -> list[float]:
        """They take turns, so that a busy spell of the machine falls on all alike."""
        rounds = [[measure() for measure in contenders] for _ in range(self.runs)]
        return [statistics.median(times) for times in zip(*rounds)]

    def compare(self) -> None:
        print("| Scene | Contact Lens, ms | Box2D 2.4.1, ms | Ratio | @cocos/box2d, ms | Ratio |")
        print("|---|---|---|---|---|---|")
        ratios = []
        for name in SCENES:
            bodies = scenes.as_lines(scenes.read(self.scene(name)))
            ours, box2d = self.medians(partial(self.ours, self.scene(name)), partial(self.box2d, bodies))
            cocos = self.cocos(bodies)
            ratios.append((box2d / ours, cocos / ours))
            print(f"| {name} | {ours:.3f} | {box2d:.3f} | {box2d / ours:.2f} | {cocos:.1f} | {cocos / ours:.1f} |")
        to_box2d, to_cocos = (statistics.geometric_mean(column) for column in zip(*ratios))
        print(f"| Geometric mean | | | {to_box2d:.2f} | | {to_cocos:.1f} |")

    def recording(self) -> None:
        print("\n| Scene | Recording adds | Worst seek, in mean frames | Drawing, ms | Drawing / a Box2D step |")
        print("|---|---|---|---|---|")
        for name in SCENES:
            runs = [self.figures(self.scene(name)) for _ in range(self.runs)]
            added = statistics.median(run["recorded_step_ms"] / run["step_ms"] - 1 for run in runs)
            seek = statistics.median(run["seek_ms"] / run["recorded_step_ms"] for run in runs)
            bodies = scenes.as_lines(scenes.read(self.scene(name)))
            draw, box2d = self.medians(lambda: self.figures(self.scene(name), "--drawing")["draw_ms"], partial(self.box2d, bodies))
            print(f"| {name} | {added:.0%} | {seek:.0f} | {draw:.2f} | {draw / box2d:.2f} |")
        drum = self.work / "drum.ron"
        drum.write_text(scenes.drum(200), encoding="utf-8")
        _, megabytes = self.cost_of("bench", drum, "--frames", "36000")
        print(f"\nRecording ten minutes of 200 busy bodies: the process peaks at {megabytes:.0f} MB.")

    def cost_of_run(self, scene: Path) -> tuple[float, float]:
        return self.cost_of("bench", scene, "--frames", str(self.frames), "--step-only")

    def cost_of(self, *arguments: str | Path) -> tuple[float, float]:
        """CPU seconds and peak megabytes of one of our processes."""
        # A child's peak starts at its parent's, so a small process has to start it.
        report = self.work / "cost"
        output_of(["time", "--format=%U %S %M", f"--output={report}", self.binary, *arguments])
        user, system, kilobytes = map(float, report.read_text().split())
        return user + system, kilobytes / 1024

    def scale(self) -> None:
        project = shutil.copytree(self.project, self.work / "project", copy_function=shutil.copyfile)
        large = project / self.scene(SCALED_SCENE).relative_to(self.project)
        large.write_text(json.dumps(scenes.repeated(scenes.read(large), SCALE), indent=2), encoding="utf-8")
        print(f"\n| Load and step | {SCALED_SCENE} | {SCALE} times the bodies | Ratio |")
        print("|---|---|---|---|")
        rounds = [(*self.cost_of_run(self.scene(SCALED_SCENE)), *self.cost_of_run(large)) for _ in range(self.runs)]
        medians = [statistics.median(column) for column in zip(*rounds)]
        costs = zip(("CPU, s", "Peak memory, MB"), medians[:2], medians[2:])
        for label, small, big in costs:
            print(f"| {label} | {small:.2f} | {big:.2f} | {big / small:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=HERE.parent / "target/release/contact-lens")
    parser.add_argument("--project", type=Path, help="a Creator project with the three scenes [default: scenes.tar.xz]")
    parser.add_argument("--frames", type=int, default=300)
    parser.add_argument("--runs", type=int, default=3, help="of Contact Lens and Box2D; the median counts")
    options = parser.parse_args()
    if min(options.frames, options.runs) < 1:
        parser.error("--frames and --runs must be at least 1")
    if not options.binary.exists():
        parser.error(f"{options.binary} is missing: run `cargo build --release`")
    if options.project and not options.project.exists():
        parser.error(f"{options.project} is missing")
    with tempfile.TemporaryDirectory() as work:
        project = options.project or Path(work, "scenes")
        if not options.project:
            shutil.unpack_archive(HERE / "scenes.tar.xz", project)
        bench = Bench(options.binary.resolve(), project.resolve(), options.frames, options.runs, Path(work))
        bench.prepare_peers()
        bench.compare()
        bench.recording()
        bench.scale()


if __name__ == "__main__":
    main()
