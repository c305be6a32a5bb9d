"""Makes the README's screenshot and animation from the real page: python -m scripts.pictures"""

import io
import tempfile
import time
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page

from tests.browser.driver import DESKTOP, address, chromium, settle
from tests.servers import running_server

IMAGES = Path(__file__).parents[1] / "docs" / "images"
FRAME = 85  # milliseconds
MOTION = 6  # frames that a step takes
FILM_SIZE = (1138, 640)


def _grab(page: Page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def screenshot(browser: Browser, url: str) -> None:
    page = browser.new_page(viewport=DESKTOP, device_scale_factor=1.5, reduced_motion="reduce")
    page.goto(address(url, step=2), wait_until="networkidle")
    settle(page)
    _grab(page).quantize(256, kmeans=2).save(IMAGES / "screenshot.png", optimize=True)
    page.close()


class Film:
    """Takes frames with the page's clock stopped, so that a slow machine makes the same film."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []
        page.clock.pause_at(time.time() + 60)

    def run(self, frames: int) -> None:
        for _ in range(frames):
            self.page.clock.run_for(FRAME)
            self.frames.append(_grab(self.page))
            self.durations.append(FRAME)

    def hold(self, milliseconds: int) -> None:
        """One long frame, once the side panels have their answers."""
        for _ in range(6):
            self.page.clock.run_for(200)
            self.page.wait_for_timeout(80)
        self.run(1)
        self.durations[-1] = milliseconds

    def press(self, key: str, frames: int, then_hold: int) -> None:
        self.page.keyboard.press(key)
        self.run(frames)
        self.hold(then_hold)

    def save(self, path: Path) -> None:
        first, *others = (
            frame.resize(FILM_SIZE, Image.Resampling.LANCZOS) for frame in self.frames
        )
        first.save(
            path, save_all=True, append_images=others, duration=self.durations, quality=62, method=6
        )


def animation(browser: Browser, url: str) -> None:
    page = browser.new_page(viewport=DESKTOP)
    page.clock.install()
    page.goto(address(url), wait_until="networkidle")
    settle(page)
    film = Film(page)
    film.hold(1300)
    for _ in range(3):
        film.press("ArrowRight", MOTION, 1300)
    film.press("End", MOTION, 1400)

    page.get_by_role("tab", name="Prune").dispatch_event("click")
    film.hold(1400)
    box = page.get_by_role("slider", name="Alpha").bounding_box()
    assert box
    page.mouse.move(box["x"] + 60, box["y"] + 40)
    page.mouse.down()
    for share in (0.15, 0.24, 0.3, 0.42):
        page.mouse.move(box["x"] + box["width"] * share, box["y"] + 40)
        film.hold(550)
    page.mouse.up()
    film.run(MOTION)
    film.hold(2400)
    film.save(IMAGES / "tour.webp")
    page.close()


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(folder) as server,
        chromium() as browser,
    ):
        screenshot(browser, server.url)
        animation(browser, server.url)


if __name__ == "__main__":
    main()
