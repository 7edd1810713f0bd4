"""Tries the unpacked Windows release under Wine. `packaging/windows.sh` runs this.

    trial.py RELEASE_FOLDER HOLD.exe LINUX_BINARY [STEP...]
"""

import json
import os
import re
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT: Path = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / ".ci"))

from driver import Window, command_for, xdotool  # noqa: E402
from drop import drop  # noqa: E402
from walkthroughs import Tour  # noqa: E402
from window import SCENE, SETTINGS, SHOOTER, a_clash_with_the_file_is_the_users_to_settle, work_outlives_a_kill  # noqa: E402

CASES: Path = ROOT / "tests/conformance/creator"
LEVEL: str = "assets/scenes/Level1.scene"
# In the header of a Windows program.
WINDOW_SUBSYSTEM: int = 2
CONSOLE_SUBSYSTEM: int = 3
SUBSYSTEM_OFFSET: int = 92
# It only bounds a failure.
LONGEST_STEP_SECONDS: int = 900


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


@dataclass
class Trial:
    app: Path
    console: Path
    holder: Path
    linux: Path
    # Its name has Chinese and a space in it, and so has every path below.
    folder: Path

    def run(self, *arguments: str | Path, program: Path | None = None) -> subprocess.CompletedProcess[str]:
        binary = program or self.console
        spell = windows_path if binary.suffix == ".exe" else str
        words = [spell(word) if isinstance(word, Path) else word for word in arguments]
        return subprocess.run([*command_for(binary), *words], capture_output=True, encoding="utf-8")

    def new_game(self, name: str) -> Path:
        return Path(shutil.copytree(SHOOTER, self.folder / f"游戏 {name}"))

    def hold(self, file: Path, milliseconds: int) -> subprocess.Popen[bytes]:
        holder = subprocess.Popen(["wine", self.holder, windows_path(file), str(milliseconds)], stdout=subprocess.PIPE)
        assert holder.stdout and holder.stdout.readline().startswith(b"held")
        return holder

    def programs(self) -> None:
        """Each has the icon, and the one for designers gets no console. Neither needs a library beside it."""
        for program, subsystem in [(self.app, WINDOW_SUBSYSTEM), (self.console, CONSOLE_SUBSYSTEM)]:
            data = program.read_bytes()
            [header] = struct.unpack_from("<I", data, 0x3C)
            assert struct.unpack_from("<H", data, header + SUBSYSTEM_OFFSET) == (subsystem,), program
            assert (ROOT / "assets/icon.ico").read_bytes()[-1000:] in data, f"{program} has no icon"
            assert not re.search(rb"lib(gcc_s|winpthread|stdc\+\+)[\w-]*\.dll", data), program

    def conformance(self) -> None:
        """`cargo test` holds the Linux build to the engine's traces, and this holds the two builds to each other."""
        copy = Path(shutil.copytree(CASES, self.folder / "用例 1"))
        cases = json.loads((copy / "cases.json").read_text(encoding="utf-8"))
        for case in cases:
            arguments: list[str | Path] = ["trace", copy / case["project"] / case["scene"], "--frames", str(case["frames"])]
            arguments += ["--scripts"] if case["scripts"] else []
            arguments += ["--queries", copy / case["queries"]] if case.get("queries") else []
            ours, linux = self.run(*arguments), self.run(*arguments, program=self.linux)
            assert ours.returncode == 0 and ours.stdout == linux.stdout, f"{case['name']}: {ours.stderr}"
        print(f"{len(cases)} traces are the same as on Linux")

    def subcommands(self) -> None:
        game = self.new_game("命令")
        (game / "assets/scripts").rename(game / "assets/脚本 1")
        health = game / "assets/脚本 1/Health.ts"
        health.write_text(health.read_text().replace("getComponent(Collider2D)!.on", "node.on"))
        options: list[str | Path] = ["check", game, "--frames", "60", "--scripts", "--json"]
        checked = self.run(*options)
        assert checked.returncode == 1 and "assets/脚本 1/Health.ts" in checked.stdout, checked
        assert checked.stdout == self.run(*options, program=self.linux).stdout
        assert '"uri": "file:///Z:/' in self.run("check", game, "--sarif").stdout

        recording, copy = self.folder / "录制 1.lens", self.folder / "场景 1.ron"
        assert self.run("record", game / LEVEL, recording, "--frames", "60", "--scripts").returncode == 0
        assert self.run("convert", game / LEVEL, copy).returncode == 0
        traces = {self.run("trace", path, "--frames", "60", "--scripts").stdout for path in (game / LEVEL, recording, copy)}
        traces.add(self.run("trace", recording, "--frames", "60", program=self.linux).stdout)
        assert len(traces) == 1 and "" not in traces
        assert self.run("screenshot", game, game / LEVEL).returncode == 2
        assert self.run("screenshot", game, self.folder / "图 1.png").returncode == 0

    def held_files(self) -> None:
        game = self.new_game("占用")
        before = (game / SETTINGS).read_bytes()
        with self.hold(game / SETTINGS, 15_000) as holder:
            refused = self.run("matrix", game, "--set", "PLAYER", "ENEMY", "off")
            holder.kill()
        assert refused.returncode == 2 and "another program is holding it" in refused.stderr, refused
        assert (game / SETTINGS).read_bytes() == before
        assert sorted(os.listdir((game / SETTINGS).parent)) == sorted(os.listdir((SHOOTER / SETTINGS).parent))
        with self.hold(game / SETTINGS, 2_000):
            assert self.run("matrix", game, "--set", "PLAYER", "ENEMY", "off").returncode == 0
        assert (game / SETTINGS).read_bytes() != before

    def dropping_saving_and_reloading(self) -> None:
        game = self.new_game("拖放")

        def rename_hero(old: str, new: str) -> None:
            (game / LEVEL).write_text((game / LEVEL).read_text(encoding="utf-8").replace(f'"{old}"', f'"{new}"'), encoding="utf-8")
            window.find(f"{new} in PLAYER")

        with Window(self.app, self.folder / "home 1") as window:
            window.find("A first look")
            drop(game, 640, 360)
            window.find("Hero in PLAYER")
            window.click("PLAYER × ENEMY")
            window.key("ctrl+s")
            window.find("Save to the project?")
            with self.hold(game / SETTINGS, 2_000):
                window.click("Save")
                window.find("Saved 1 file")
            assert (game / SETTINGS).read_bytes() != (SHOOTER / SETTINGS).read_bytes()

            rename_hero("Hero", "英雄")
            for number in range(3000):
                (game / f"assets/a burst of changes, with long names {number}.txt").touch()
            rename_hero("英雄", "Knight")
            game.rename(game.with_name("aside"))
            window.find("Not reloaded")
            shutil.copytree(game.with_name("aside"), game)
            rename_hero("Knight", "Pilot")
            rename_hero("Pilot", "Ace")
            xdotool("key", "ctrl+q")
            assert window.process.wait(60) == 0

    def recovery(self) -> None:
        scene = self.folder / "关卡 1.ron"
        scene.write_text(SCENE, encoding="utf-8")
        work_outlives_a_kill(self.app, self.folder / "home 2", scene)
        a_clash_with_the_file_is_the_users_to_settle(self.app, self.folder / "home 3", scene)

    def walkthroughs(self) -> None:
        with Window(self.app, self.folder / "home 4") as window:
            Tour(window).all_three()

    def attaching(self) -> None:
        """The tests of the probe in Linux's Chromium, with the Windows build as their server."""
        wrapper = self.folder / "under-wine"
        wrapper.write_text(f"#!/bin/sh\nexec wine '{self.console}' \"$@\"\n")
        wrapper.chmod(0o755)
        subprocess.run(["sh", ROOT / "tests/browser/run.sh"], env=os.environ | {"CONTACT_LENS": str(wrapper)}, check=True)


STEPS: list[str] = [
    "programs", "conformance", "subcommands", "held_files", "dropping_saving_and_reloading", "recovery", "walkthroughs", "attaching",
]


def main() -> None:
    release, holder, linux = (Path(argument).resolve() for argument in sys.argv[1:4])
    # Otherwise Wine starts its services anew for each program, and they keep that program's pipes open.
    for command in (["wineserver", "--persistent"], ["wineboot"]):
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    with tempfile.TemporaryDirectory(prefix="试用 ") as folder:
        trial = Trial(release / "ContactLens.exe", release / "contact-lens.exe", holder, linux, Path(folder))
        for step in sys.argv[4:] or STEPS:
            signal.alarm(LONGEST_STEP_SECONDS)
            getattr(trial, step)()
            print(f"Under Wine: {step.replace('_', ' ')}: ok", flush=True)
    print("The Windows build works under Wine. Wine is not Windows.")


if __name__ == "__main__":
    main()
