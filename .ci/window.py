"""Uses the real window as a designer would. It needs a display of at least 1280x720: see `.ci/run`."""

import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

from driver import Point, Window
from walkthroughs import Tour

PROJECTS: Path = Path(__file__).parent.parent / "tests/projects"
SHOOTER: Path = PROJECTS / "shooter"
SETTINGS: str = "settings/v2/packages/project.json"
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
    window.click("Groups")
    window.click("CRATE × DEFAULT")
    window.key("ctrl+2")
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


def work_outlives_a_panic(binary: Path, home: Path, scene: Path) -> None:
    with Window(binary, home, str(scene)) as window:
        window.find("Floor")
        window.key("1")
        window.drag((650, 300), (690, 340))
        window.find("Box 1")
        window.report.with_suffix(".panic").touch()
        window.find(f"Your unsaved work is safe in {home / 'recovery'}")
        [log] = home.glob("logs/*.log")
        window.find(f"The log is in {log}")
        assert "a test has asked for a panic" in log.read_text(encoding="utf-8")
        window.click("Close")
        window.click("Recover")
        window.find("Box 1")


def a_clash_with_the_file_is_the_users_to_settle(binary: Path, home: Path, scene: Path) -> None:
    scene.write_text(SCENE, encoding="utf-8")
    with Window(binary, home, str(scene)) as window:
        window.find("Wall")
        window.key("w")
        window.drag((520, 320), (620, 320))
        scene.write_text(SCENE.replace("(520, 250)", "(440, 250)"), encoding="utf-8")
        window.find('You and the file both changed "Wall"')
        window.click("Decide later")
        window.key("ctrl+1")
        window.click("Changes •")
        window.find("1 edit clashes")
        window.click("Set aside: 1")
        window.click("Use the file's")
        window.find("What you change is listed here")
        window.key("ctrl+z")
        window.click("Set aside: 1")
        window.click("Keep mine")
        window.key("ctrl+s")
        window.find("Saved")
    assert re.search(r"position: \(6[12]\d, 2[45]\d\)", scene.read_text(encoding="utf-8"))


def files_in(folder: Path) -> dict[str, str]:
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_text(encoding="utf-8") for file in files}


def frame_of(window: Window) -> int:
    return next(int(text.split()[1]) for _, text in window.texts() if re.fullmatch(r"Frame \d+", text))


def in_list_of_kinds(window: Window, words: str) -> Point:
    """A kind may be under the matrix too. The list is at the left."""
    window.find(words)
    return min(at for at, text in window.texts() if text == words)


def name_the_new_group(window: Window, kind: str, name: str) -> None:
    window.find(f"{kind} in {kind.upper()}")
    window.type(name)
    window.key("Return")
    window.find(f"{kind} in {name}")


def bullets_get_groups_of_their_own(binary: Path, home: Path, game: Path) -> None:
    shutil.copytree(SHOOTER, game)
    level = str(game / "assets/scenes/Level1.scene")
    with Window(binary, home, level) as window:
        window.wait("shots to meet", lambda: frame_of(window) > 80)
        window.click("Pause")
        window.move(window.find("PLAYER × ENEMY"))
        window.find("Silences Health.ts:8")

        window.click(in_list_of_kinds(window, "Shot in PLAYER"), button=3)
        window.click("A group of its own")
        name_the_new_group(window, "Shot", "HERO_SHOT")
        window.carry(in_list_of_kinds(window, "Bolt in ENEMY"), window.find("Group"))
        window.find("No pair of kinds changes")
        window.let_go()
        name_the_new_group(window, "Bolt", "RAIDER_SHOT")

        window.move(window.find("HERO_SHOT × RAIDER_SHOT"))
        window.find("Shot and Bolt stop notifying")
        window.find("touches become")
        window.click("HERO_SHOT × RAIDER_SHOT")
        paused_at = frame_of(window)
        window.click("Play")
        window.wait("the game to go on", lambda: frame_of(window) > paused_at)

        window.key("ctrl+s")
        window.find("Save to the project?")
        assert files_in(game) == files_in(SHOOTER), "nothing is written before the diff is accepted"
        window.click("Save")
        window.find("Saved 3 files")
        assert window.clicks <= 20

    expected = files_in(SHOOTER)
    for prefab, old, new in [("assets/prefabs/Shot.prefab", 2, 8), ("assets/prefabs/Bolt.prefab", 4, 16)]:
        expected[prefab] = expected[prefab].replace(f'"_group": {old}', f'"_group": {new}')
    settings = json.loads(expected[SETTINGS])
    settings["physics"]["collisionGroups"] += [{"index": 3, "name": "HERO_SHOT"}, {"index": 4, "name": "RAIDER_SHOT"}]
    settings["physics"]["collisionMatrix"] = {"0": 11, "1": 21, "2": 10, "3": 5, "4": 2}
    expected[SETTINGS] = json.dumps(settings, indent=2) + "\n"
    assert files_in(game) == expected

    with Window(binary, home, level) as window:
        window.find("Shot in HERO_SHOT")
        window.find("Bolt in RAIDER_SHOT")


def a_slow_rerun_leaves_the_old_run_usable(binary: Path, home: Path, game: Path) -> None:
    shutil.copytree(SHOOTER, game)
    gun = game / "assets/scripts/Gun.ts"
    quick = gun.read_text(encoding="utf-8")
    # Within what a frame may take, but the run needs minutes.
    slow = quick.replace("update() {", "update() { for (let turn = 0; turn < 4e6; turn++) Math.sqrt(turn);")
    with Window(binary, home, str(game / "assets/scenes/Level1.scene")) as window:
        window.wait("a run to repeat", lambda: frame_of(window) > 120)
        window.click("Pause")
        paused_at = frame_of(window)
        gun.write_text(slow, encoding="utf-8")
        window.find(f"of {paused_at} frames")
        window.find("Showing the run before your change")
        window.key("comma")
        window.wait("the old run to step back", lambda: frame_of(window) == paused_at - 1)
        window.click("Cancel")
        window.click("Run now")
        window.find("Running again")
        gun.write_text(quick, encoding="utf-8")
        window.wait("the newest run", lambda: not window.shows("before your change"))
        assert frame_of(window) == paused_at - 1


def a_contact_says_how_deep_it_is(window: Window) -> None:
    window.key("ctrl+1")
    # By then the crate has landed, and sleeps.
    window.wait("the crate to rest", lambda: frame_of(window) > 90)
    window.click("@contact Floor | 箱子")
    window.find("0.26 px deep")
    window.find("Pushes 箱子 up")
    window.find("Normal impulse")


def the_log_is_searched_and_a_field_is_watched(binary: Path, home: Path) -> None:
    with Window(binary, home, str(PROJECTS / "fields/level.ron")) as window:
        window.key("ctrl+3")
        window.wait("the hero to land", lambda: frame_of(window) > 60)
        window.click("Pause")
        window.find("is about to push")
        window.click("Search the log")
        window.type("isGrounded")
        window.wait("one row", lambda: not any("is about to push" in text for _, text in window.texts()))
        window.click("Floor touched Hero · heard by Hero in onLand()")
        window.wait("the landing", lambda: frame_of(window) == 21)

        window.click(window.on_screen((0, 24)))
        window.find("Hero.ts: live at frame 21")
        window.click("Watch isGrounded in the timeline")
        window.find("Stop watching isGrounded")


def a_level_is_reached_through_its_menu(binary: Path, home: Path) -> None:
    with Window(binary, home, str(PROJECTS / "levels/assets/Level.scene")) as window:
        window.find("Ball.ts:8: Cut short by an error")
        window.find('This level needs what the scene "Boot" sets up first.')
        window.click("Go through the start scene")
        window.find("Keys and the pointer go to the game")
        window.key("Escape")
        window.find("Stop replaying")
        assert not any("Incomplete" in text for _, text in window.texts())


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
            a_contact_says_how_deep_it_is(window)
        work_outlives_a_kill(binary, folder / "third", scene)
        bullets_get_groups_of_their_own(binary, folder / "fourth", folder / "shooter")
        the_log_is_searched_and_a_field_is_watched(binary, folder / "fifth")
        a_level_is_reached_through_its_menu(binary, folder / "sixth")
        work_outlives_a_panic(binary, folder / "seventh", scene)
        a_clash_with_the_file_is_the_users_to_settle(binary, folder / "eighth", folder / "clash.ron")
        a_slow_rerun_leaves_the_old_run_usable(binary, folder / "ninth", folder / "slow")
        with Window(binary, folder / "tenth") as window:
            Tour(window).all_three()
    print("The window works.")


if __name__ == "__main__":
    main()
