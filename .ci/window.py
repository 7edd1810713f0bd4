"""Uses the real window as a designer would. It needs a display of at least 1280x720: see `.ci/run`."""

import sys
import tempfile
from pathlib import Path

from driver import Window

SCENE: str = """(version: 1, settings: (screen: (800, 500)), matrix: [(name: "CRATE", meets: ["DEFAULT"])], nodes: [
    (name: "Floor", position: (400, 50), components: [Body(kind: Static), Collider(shape: Box(size: (700, 40)))]),
    (name: "Wall", position: (520, 250), components: [Body(kind: Static), Collider(shape: Box(size: (40, 200)))]),
    (name: "箱子", position: (200, 100), components: [Body(group: "CRATE"), Collider(shape: Box(size: (60, 60)))]),
])"""


def number_in(window: Window, low: float, high: float) -> bool:
    texts = (text for _, text in window.texts() if text.replace(".", "", 1).isdigit())
    return any(low <= float(text) <= high for text in texts)


def a_ray_and_a_box_report_what_they_hit(window: Window) -> None:
    window.key("r")
    window.drag((100, 300), (700, 300))
    window.find("1 hit")
    # The wall's face is at x = 500. The pointer is only as exact as a pixel of the screen.
    window.wait("a fraction of two thirds", lambda: number_in(window, 0.66, 0.674))
    window.key("b")
    window.drag((130, 200), (300, 20))
    window.find("2 hits")
    window.key("v")


def a_toggled_cell_drops_a_body(window: Window) -> None:
    window.click("Matrix")
    window.click("CRATE × DEFAULT")
    # The crate leaves the box that was dragged round it.
    window.find("1 hit")
    window.key("ctrl+z")
    window.key("F5")
    window.find("2 hits")


def work_outlives_a_kill(binary: Path, home: Path, scene: Path) -> None:
    with Window(binary, home, str(scene)) as window:
        window.find("Floor")
        window.key("2")
        window.drag((650, 400), (690, 400))
        window.wait("the copy", lambda: any("Circle 1" in it.read_text() for it in home.glob("recovery/*.ron")))
    with Window(binary, home) as window:
        window.click("Recover")
        window.find("Circle 1")
        window.key("ctrl+s")
        window.find("Saved")
    assert "Circle 1" in scene.read_text(encoding="utf-8")


def main() -> None:
    binary = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        scene = folder / "level.ron"
        scene.write_text(SCENE, encoding="utf-8")
        with Window(binary, folder / "first") as window:
            window.find("A first look")
            window.find("goals = ")
        with Window(binary, folder / "second", str(scene)) as window:
            window.find("箱子")
            a_ray_and_a_box_report_what_they_hit(window)
            a_toggled_cell_drops_a_body(window)
        work_outlives_a_kill(binary, folder / "third", scene)
    print("The window works.")


if __name__ == "__main__":
    main()
