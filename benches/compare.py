#!/usr/bin/env python3
"""Runs Contact Lens beside its peers and beside its first release, on scenes that it makes, and prints the ratios.

Needs git, a C++ compiler, Debian's libbox2d-dev, GNU time, Node and npm. See docs/performance.md.
"""

import argparse
import json
import os
import shutil
import statistics
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import arcade
import peer_input
import scenes
from creator import Saved
from processes import cost_of, output_of

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
FIRST_RELEASE = "b873d0f"
COCOS_PACKAGE = "@cocos/box2d@1.0.1"
MINUTE = 3600
SCALED_SCENE = "rain"
SCALE = 10


def read_scene(scene: Path) -> list[Saved]:
    objects: list[Saved] = json.loads(scene.read_text(encoding="utf-8"))
    return objects


def print_heading(*columns: str) -> None:
    print()
    print_row(*columns)
    print("|" + "---|" * len(columns))


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def build_first_release() -> Path:
    """Under `target`, where it is kept for the next time."""
    folder = ROOT / "target" / FIRST_RELEASE
    binary = folder / "target" / "release" / "contact-lens"
    if not binary.exists():
        archive = folder / "source.tar"
        folder.mkdir(parents=True, exist_ok=True)
        output_of(["git", "-C", ROOT, "archive", "--output", archive, FIRST_RELEASE])
        shutil.unpack_archive(archive, folder)
        manifest = folder / "Cargo.toml"
        output_of(["cargo", "build", "--release", "--manifest-path", manifest, "--target-dir", folder / "target"])
    return binary


@dataclass
class Bench:
    binary: Path
    #: None stands for the first release, which is built when it is needed.
    before: Path | None
    project: Path
    #: Scenes with scripts, by name.
    games: dict[str, Path]
    frames: int
    runs: int
    work: Path

    def scene(self, name: str) -> Path:
        return self.project / "assets" / "scenes" / f"{name}.scene"

    def bodies(self, name: str) -> str:
        return peer_input.as_lines(read_scene(self.scene(name)))

    def figures(self, scene: Path, frames: int, *flags: str) -> dict[str, float]:
        report = output_of([self.binary, "bench", scene, "--frames", str(frames), "--json", *flags])
        figures: dict[str, float] = json.loads(report)
        return figures

    def step_ms(self, scene: Path) -> float:
        return self.figures(scene, self.frames)["step_ms"]

    def draw_ms(self, scene: Path) -> float:
        return self.figures(scene, self.frames, "--drawing")["draw_ms"]

    def box2d_ms(self, bodies: str) -> float:
        driver = self.work / "box2d"
        if not driver.exists():
            output_of(["c++", "-O2", HERE / "box2d.cpp", "-lbox2d", "-o", driver])
        return float(output_of([driver, str(self.frames)], bodies))

    def cocos_ms(self, bodies: str) -> float:
        modules = self.work / "node_modules"
        if not modules.exists():
            output_of(["npm", "install", "--silent", "--ignore-scripts", "--prefix", self.work, COCOS_PACKAGE])
        return float(output_of(["node", HERE / "cocos-box2d.cjs", str(self.frames)], bodies, NODE_PATH=str(modules)))

    def seconds_and_megabytes(self, *arguments: str | Path) -> tuple[float, float]:
        """CPU time and peak memory of one of our processes."""
        # A child's peak starts at its parent's, so a small process has to start it.
        report = self.work / "cost"
        output_of(["time", "--format=%U %S %M", f"--output={report}", self.binary, *arguments])
        user, system, kilobytes = map(float, report.read_text().split())
        return user + system, kilobytes / 1024

    def medians(self, *contenders: Callable[[], float]) -> list[float]:
        """They take turns, so that a busy spell of the machine falls on all alike."""
        rounds = [[measure() for measure in contenders] for _ in range(self.runs)]
        return [statistics.median(times) for times in zip(*rounds)]


def scripts(bench: Bench) -> None:
    before = bench.before or build_first_release()
    print_heading("A minute with scripts", "Before, s", "Now, s", "Now / before", "Same last frame")
    for name, scene in bench.games.items():
        arguments = ["bench", str(scene), "--frames", str(MINUTE), "--scripts", "--step-only"]
        rounds = [(cost_of([before, *arguments]), cost_of([bench.binary, *arguments])) for _ in range(bench.runs)]
        old = statistics.median(old.seconds for old, _ in rounds)
        new = statistics.median(new.seconds for _, new in rounds)
        is_same = all(old.output == new.output for old, new in rounds)
        print_row(name, f"{old:.2f}", f"{new:.2f}", f"{new / old:.2f}", "yes" if is_same else "no")


def check(bench: Bench) -> None:
    print_heading("`check --scripts`", "One core, s", f"{os.cpu_count()} cores, s", "Speed-up", "Same output")
    for name, scene in bench.games.items():
        project = next(folder.parent for folder in scene.parents if folder.name == "assets")
        command = [str(bench.binary), "check", str(project), "--frames", str(bench.frames), "--scripts"]
        rounds = [(cost_of(command, RAYON_NUM_THREADS="1"), cost_of(command)) for _ in range(bench.runs)]
        one = statistics.median(one.wall_seconds for one, _ in rounds)
        every = statistics.median(every.wall_seconds for _, every in rounds)
        is_same = all(one.output == every.output for one, every in rounds)
        print_row(name, f"{one:.2f}", f"{every:.2f}", f"{one / every:.2f}", "yes" if is_same else "no")


def step(bench: Bench) -> None:
    print_heading("Scene", "Contact Lens, ms", "Box2D 2.4.1, ms", "Ratio", "@cocos/box2d, ms", "Ratio")
    to_box2d, to_cocos = [], []
    for name in scenes.MAKERS:
        bodies = bench.bodies(name)
        ours, box2d = bench.medians(partial(bench.step_ms, bench.scene(name)), partial(bench.box2d_ms, bodies))
        cocos = bench.cocos_ms(bodies)
        to_box2d.append(box2d / ours)
        to_cocos.append(cocos / ours)
        print_row(name, f"{ours:.3f}", f"{box2d:.3f}", f"{box2d / ours:.2f}", f"{cocos:.1f}", f"{cocos / ours:.1f}")
    means = [statistics.geometric_mean(ratios) for ratios in (to_box2d, to_cocos)]
    print_row("Geometric mean", "", "", f"{means[0]:.2f}", "", f"{means[1]:.1f}")


def scale(bench: Bench) -> None:
    small = bench.scene(SCALED_SCENE)
    project = shutil.copytree(bench.project, bench.work / "larger", copy_function=shutil.copyfile)
    large = project / small.relative_to(bench.project)
    large.write_text(json.dumps(scenes.repeated(read_scene(small), SCALE), indent=2), encoding="utf-8")
    cost = partial(bench.seconds_and_megabytes, "bench", "--frames", str(bench.frames), "--step-only")
    rounds = [(*cost(small), *cost(large)) for _ in range(bench.runs)]
    medians = [statistics.median(column) for column in zip(*rounds)]
    print_heading("Load and step", SCALED_SCENE, f"{SCALE} side by side", "Ratio")
    for label, one, many in zip(("CPU, s", "Peak memory, MB"), medians[:2], medians[2:]):
        print_row(label, f"{one:.2f}", f"{many:.2f}", f"{many / one:.1f}")


def recording(bench: Bench) -> None:
    jobs = {name: partial(bench.figures, bench.scene(name), bench.frames) for name in scenes.MAKERS}
    for name, scene in bench.games.items():
        jobs[name] = partial(bench.figures, scene, MINUTE, "--scripts")
    print_heading("Scene", "Recording adds", "Worst seek, in mean frames")
    for name, job in jobs.items():
        runs = [job() for _ in range(bench.runs)]
        added = statistics.median(run["recorded_step_ms"] / run["step_ms"] - 1 for run in runs)
        seek = statistics.median(run["seek_ms"] / run["recorded_step_ms"] for run in runs)
        print_row(name, f"{added:.0%}", f"{seek:.0f}")
    drum = bench.work / "drum.ron"
    drum.write_text(scenes.drum(200), encoding="utf-8")
    _, megabytes = bench.seconds_and_megabytes("bench", drum, "--frames", str(10 * MINUTE))
    print(f"\nRecording ten minutes of 200 busy bodies: the process peaks at {megabytes:.0f} MB.")


def drawing(bench: Bench) -> None:
    print_heading("Scene", "Drawing, ms", "Drawing / a Box2D step")
    for name in scenes.MAKERS:
        bodies = bench.bodies(name)
        draw, box2d = bench.medians(partial(bench.draw_ms, bench.scene(name)), partial(bench.box2d_ms, bodies))
        print_row(name, f"{draw:.2f}", f"{draw / box2d:.2f}")


PARTS = {part.__name__: part for part in (scripts, check, step, scale, recording, drawing)}


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=ROOT / "target/release/contact-lens")
    parser.add_argument("--before", type=Path, help=f"an earlier build [default: {FIRST_RELEASE}, which is built]")
    parser.add_argument("--project", type=Path, help="a Creator project with other scenes of the same three names")
    parser.add_argument("--game", type=Path, action="append", default=[], help="a Creator scene with scripts to add")
    parser.add_argument("--only", choices=PARTS, action="append", help="run only this part")
    parser.add_argument("--frames", type=int, default=300, help="of the scenes without scripts, and of `check`")
    parser.add_argument("--runs", type=int, default=3, help="of each measurement; the median counts")
    options = parser.parse_args()
    if min(options.frames, options.runs) < 1:
        parser.error("--frames and --runs must be at least 1")
    if not options.binary.exists():
        parser.error(f"{options.binary} is missing: run `cargo build --release`")
    for path in [options.before, options.project, *options.game]:
        if path and not path.exists():
            parser.error(f"{path} is missing")
    for game in options.game:
        if not any(folder.name == "assets" for folder in game.resolve().parents):
            parser.error(f"{game} is not under a project's `assets` folder")
    return options


def main() -> None:
    options = read_options()
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        if not options.project:
            scenes.write_project(work / "scenes")
        games = {"arcade": arcade.write_project(work / "arcade")}
        for game in options.game:
            games[str(game)] = game.resolve()
        bench = Bench(
            binary=options.binary.resolve(),
            before=options.before and options.before.resolve(),
            project=(options.project or work / "scenes").resolve(),
            games=games,
            frames=options.frames,
            runs=options.runs,
            work=work,
        )
        for name in options.only or PARTS:
            PARTS[name](bench)


if __name__ == "__main__":
    main()
