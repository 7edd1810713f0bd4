"""Drives the real window with xdotool. Widgets are found by their words, in the report that each frame writes."""

import os
import re
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

Point = tuple[float, float]
Found = TypeVar("Found")

# Software OpenGL on a busy machine is slow. This only bounds a failure.
PATIENCE_SECONDS: float = 60


def xdotool(*arguments: object) -> None:
    subprocess.run(["xdotool", *map(str, arguments)], check=True)


def command_for(binary: Path) -> list[str]:
    return ["wine", str(binary)] if binary.suffix == ".exe" else [str(binary)]


def origin_inside_frame() -> Point:
    """Wine draws a title bar and a border of its own. What they hold is an X window of our size."""
    tree = subprocess.run(["xwininfo", "-root", "-tree"], capture_output=True, text=True, check=True).stdout
    x, y = re.findall(r"1280x720\S+ +\+(-?\d+)\+(-?\d+)", tree)[0]
    return int(x), int(y)


class Window:
    def __init__(self, binary: Path, home: Path, *arguments: str, locale: str = "en_US") -> None:
        """A Windows program is run under Wine."""
        home.mkdir(parents=True, exist_ok=True)
        self.report: Path = home / "report.txt"
        self.report.unlink(missing_ok=True)
        # A drag counts as a click.
        self.clicks: int = 0
        ours = {"CONTACT_LENS_HOME": str(home), "CONTACT_LENS_REPORT": str(self.report), "LANGUAGE": locale}
        self.process: subprocess.Popen[bytes] = subprocess.Popen([*command_for(binary), *arguments], env=os.environ | ours)
        self.wait("the first frame", self.report.exists)
        self.origin: Point = origin_inside_frame() if binary.suffix == ".exe" else (0, 0)
        # With no window manager, keys go to whatever is under the pointer.
        self.move((640, 12))

    def __enter__(self) -> "Window":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def wait(self, what: str, look: Callable[[], Found | None]) -> Found:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := look()):
            assert self.process.poll() is None, f"the window closed while waiting for {what}"
            assert time.monotonic() < deadline, f"never saw {what} among {[text for _, text in self.texts()]}"
            time.sleep(0.02)
        return found

    def texts(self) -> list[tuple[Point, str]]:
        lines = (line.split("\t", 2) for line in self.report.read_text(encoding="utf-8").split("\n")[1:] if line)
        return [((float(x), float(y)), text) for x, y, text in lines]

    def frames_drawn(self) -> int:
        return int(self.report.read_text(encoding="utf-8").split("\n", 1)[0])

    def settle(self) -> None:
        goal = self.frames_drawn() + 3
        self.wait("more frames", lambda: self.frames_drawn() >= goal)

    def find(self, words: str) -> Point:
        """The topmost text that is these words, or else one that holds them."""

        def look() -> Point | None:
            texts = self.texts()[::-1]
            exact = [at for at, text in texts if text == words]
            return next(iter(exact or [at for at, text in texts if words in text]), None)

        return self.wait(repr(words), look)

    def on_screen(self, world: Point) -> Point:
        (x, y), camera = next((at, text) for at, text in self.texts() if text.startswith("@camera"))
        zoom = float(camera.split()[1])
        return x + world[0] * zoom, y - world[1] * zoom

    def move(self, to: Point) -> None:
        xdotool("mousemove", round(self.origin[0] + to[0]), round(self.origin[1] + to[1]))
        self.settle()

    def point_at(self, words: str) -> None:
        """A list may still be scrolling, so this follows the words until they have come to rest."""

        def is_on_them() -> bool:
            at = self.find(words)
            self.move(at)
            return self.find(words) == at

        self.wait(f"{words!r} at rest", is_on_them)

    def click(self, target: str | Point, button: int = 1) -> None:
        if isinstance(target, str):
            self.point_at(target)
        else:
            self.move(target)
        self.clicks += 1
        xdotool("click", button)
        self.settle()

    def drag(self, start: Point, end: Point) -> None:
        """Between two places of the world."""
        self.carry(self.on_screen(start), self.on_screen(end))
        self.let_go()

    def carry(self, start: Point, end: Point) -> None:
        """A drag between two places of the window, with the button still down at its end."""
        self.clicks += 1
        self.move(start)
        xdotool("mousedown", 1)
        self.settle()
        self.move(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2))
        self.move(end)

    def let_go(self) -> None:
        xdotool("mouseup", 1)
        self.settle()

    def key(self, keys: str) -> None:
        xdotool("key", keys)
        self.settle()

    def hold(self, key: str, what: str, until: Callable[[], object]) -> None:
        xdotool("keydown", key)
        try:
            self.wait(what, until)
        finally:
            xdotool("keyup", key)
        self.settle()

    def shows(self, words: str) -> bool:
        return any(words in text for _, text in self.texts())

    def type(self, text: str) -> None:
        xdotool("type", text)
        self.settle()
