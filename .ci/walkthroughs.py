"""Follows the manual's three walk-throughs in the real window, step by step.

    xvfb-run -a -s "-screen 0 1280x720x24" python3 -B .ci/walkthroughs.py target/release/contact-lens

That makes the manual's pictures anew, in both languages. It needs what `.ci/run` installs, and ImageMagick.
`window.py` takes the same steps without pictures, so a step that no longer works fails the checks.
"""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from driver import Point, Window

ROOT: Path = Path(__file__).parent.parent
LOCALES: dict[str, str] = {"en": "en_US", "zh-CN": "zh_CN"}
MARK_RADIUS: int = 13
# From the middle of some words to the number that marks them.
ABOVE: Point = (0, -22)
BELOW: Point = (0, 25)


class Tour:
    def __init__(self, window: Window, language: str = "en", pictures: Path | None = None) -> None:
        self.window: Window = window
        self.pictures: Path | None = pictures
        files = (ROOT / "assets/locales" / language).glob("*.ftl")
        text = "\n".join(file.read_text(encoding="utf-8") for file in files)
        self.messages: dict[str, str] = dict(re.findall(r"^([a-z-]+) = (.*)$", text, re.MULTILINE))

    def words(self, message: str, **arguments: str) -> str:
        return re.sub(r"\{ \$(\w+) \}", lambda name: arguments[name[1]], self.messages[message])

    def at(self, message: str, offset: Point = (0, 0), **arguments: str) -> Point:
        x, y = self.window.find(self.words(message, **arguments))
        return x + offset[0], y + offset[1]

    def click(self, message: str, **arguments: str) -> None:
        self.window.click(self.words(message, **arguments))

    def topic(self, message: str) -> Point:
        """In the top bar. A panel may have the same name."""
        return min((at for at, text in self.window.texts() if text == self.words(message)), key=lambda at: at[1])

    def picture(self, name: str, *marks: Point) -> None:
        """The marks are numbered from 1, as the manual names them."""
        if not self.pictures:
            return
        # Out of the way, so that no tip covers anything, and until things have faded in.
        self.window.move((900, 710))
        time.sleep(0.6)
        command = ["convert", "x:root", "-gravity", "center", "-font", "WenQuanYi-Micro-Hei", "-pointsize", "19"]
        for number, (x, y) in enumerate(marks, start=1):
            command += ["-fill", "#ff3d81", "-stroke", "white", "-draw", f"circle {x},{y} {x + MARK_RADIUS},{y}"]
            command += ["-fill", "white", "-annotate", f"{x - 640:+.0f}{y - 360:+.0f}", str(number)]
        self.pictures.mkdir(parents=True, exist_ok=True)
        subprocess.run([*command, "+dither", "-colors", "255", "-strip", f"PNG8:{self.pictures / name}.png"], check=True)

    def open_the_sample(self, with_picture: bool = False) -> None:
        self.window.key("F1")
        if with_picture:
            self.picture("start", self.at("start-platformer", (0, -60)), self.at("start-open-project", (120, 0)))
        self.click("start-platformer")
        self.window.find("@contact Ground | Player")

    def why_do_they_collide(self) -> None:
        window = self.window
        self.open_the_sample(with_picture=True)
        window.click(self.topic("topic-groups"))
        player = self.at("kind-in-group", (55, 0), kind="Player", group="PLAYER")
        spikes = self.at("kind-in-group", (55, 0), kind="Spikes", group="HAZARD")
        window.click(player)
        window.click(spikes)
        window.key("i")
        x, y = self.topic("topic-groups")
        self.picture("collide-ask", (x, y + BELOW[1]), player, spikes, self.at("panel-why", (330, 105)))

        self.click("wish-both")
        fix = self.at("fix-solid", name="Spikes")
        self.picture("collide-fix", self.at("wish-both", (0, -26)), (880, fix[1]))
        window.click(fix)
        self.click("saving-button")
        window.find('"_sensor": false')
        self.picture("collide-save", self.at("editing-save", (0, 28)), self.at("window-cancel", (0, 28)))
        self.click("window-cancel")
        window.key("ctrl+z")
        window.find(self.words("fix-solid", name="Spikes"))

    def what_will_the_ray_return(self) -> None:
        window = self.window
        self.open_the_sample()
        window.click(self.topic("topic-queries"))
        self.click("viewport-overlay", name=self.words("switch-tree"))
        window.key("r")
        window.drag((300, 55), (930, 55))
        misses = self.at("probe-misses")
        x, y = self.topic("topic-queries")
        start = window.on_screen((300, 95))
        modes = window.find("AllClosest")
        self.picture("ray-drag", (x, y + BELOW[1]), start, (908, modes[1]), (908, misses[1]))

        window.click("All")
        window.find("Gate")
        self.picture("ray-all", (908, window.find("All")[1]), self.at("probe-mask-tip", ABOVE), self.at("copy-code", ABOVE), self.at("probe-delete", ABOVE))
        self.click("probe-delete")
        window.key("Escape")
        self.picture("ray-pin", (908, self.at("probe-adopt")[1]))
        self.click("probe-adopt")
        window.find("y -90")
        self.picture("ray-script", (908, window.find("y -90")[1]), (908, self.at("probe-adopt")[1]))
        self.click("probe-delete")

    def why_did_the_callback_do_nothing(self) -> None:
        window = self.window
        self.open_the_sample()
        window.click(self.topic("topic-callbacks"))
        window.key("j")
        window.hold("Right", "the spring", lambda: window.shows("@contact Spring | Player"))
        window.key("Escape")
        window.key("space")
        finding = self.at("finding-title-contact-call-no-effect")
        x, y = self.topic("topic-callbacks")
        self.picture("callback-play", (x, y + BELOW[1]), (455, 600), (925, finding[1]))

        window.click(finding)
        window.find(self.words("outcome-too-late"))
        line = window.find("contact.setRestitution(1.3);")
        self.picture("callback-finding", (925, 130), (925, line[1]), (455, 600), (925, self.at("findings-try")[1]))
        self.click("findings-try")
        window.find(self.words("outcome-applied"))
        self.picture("callback-tried", (925, window.find("contact.setRestitution(1.3);")[1]), (925, self.at("findings-stop-trying")[1]))
        self.click("findings-stop-trying")

    def all_three(self) -> None:
        self.why_do_they_collide()
        self.what_will_the_ray_return()
        self.why_did_the_callback_do_nothing()


def main() -> None:
    binary = Path(sys.argv[1]).resolve()
    for language, locale in LOCALES.items():
        with tempfile.TemporaryDirectory() as home, Window(binary, Path(home), locale=locale) as window:
            Tour(window, language, ROOT / "docs/manual" / language).all_three()


if __name__ == "__main__":
    main()
