"""Record docs/explorer.gif and docs/explorer.png from a real JupyterLab.

    .venv/bin/python scripts/record_demo.py [FOLDER]

It needs what `python scripts/dev.py test` installs. Each frame is a screenshot taken after one
move of the mouse, so the picture is as smooth on a slow machine as on a fast one.
"""

import argparse
import io
import math
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ROOT / "tests"), str(ROOT / "tests" / "browser")]

from explorer_page import CREDIT, READY, ExplorerPage  # noqa: E402
from installed import wait_for_plots  # noqa: E402
from lab import Lab  # noqa: E402

WIDTH, MARGIN = 1100, 12
FRAME_MS = 50
MOST_BYTES = 1_200_000
# A screenshot leaves out the real pointer.
POINTER = """() => {
  const pointer = document.createElement("div");
  pointer.style.cssText = "position: fixed; z-index: 9999; pointer-events: none; top: -99px";
  pointer.innerHTML = `<svg width="48" height="48" viewBox="-24 -24 48 48"
    style="display: block; margin: -24px">
    <circle r="15" fill="#7c3aed" opacity="0"/>
    <path d="M0 0v19l4.6-4.2 3.2 7.2 3.2-1.4-3.2-7H14z" fill="#111" stroke="#fff"/>
  </svg>`;
  document.body.append(pointer);
  for (const type of ["pointermove", "pointerdown", "pointerup"]) {
    addEventListener(type, ({ clientX, clientY, buttons }) => {
      Object.assign(pointer.style, { left: `${clientX}px`, top: `${clientY}px` });
      pointer.querySelector("circle").setAttribute("opacity", buttons ? 0.25 : 0);
    }, true);
  }
}"""


class Film:
    """Frames of an explorer, and the mouse that moves between them."""

    def __init__(self, explorer):
        self.explorer = explorer
        self.mouse = explorer.page.mouse
        box = explorer.root.bounding_box()
        self.clip = {
            "x": round(box["x"]) - MARGIN,
            "y": round(box["y"]) - MARGIN,
            "width": WIDTH,
            "height": round(box["height"]) + 2 * MARGIN,
        }
        self.frames, self.durations = [], []
        self.place = (0, 0)

    def photograph(self):
        self.explorer.settle()
        return Image.open(io.BytesIO(self.explorer.page.screenshot(clip=self.clip))).convert("RGB")

    def hold(self, milliseconds):
        self.frames.append(self.photograph())
        self.durations.append(milliseconds)

    def jump(self, place):
        self.place = place
        self.mouse.move(*place)

    def glide(self, target, frames):
        start = self.place
        for frame in range(1, frames + 1):
            share = (1 - math.cos(math.pi * frame / frames)) / 2
            self.jump([a + share * (b - a) for a, b in zip(start, target, strict=True)])
            self.hold(FRAME_MS)

    def drag(self, *legs):
        self.mouse.down()
        self.hold(200)
        for target, frames in legs:
            self.glide(target, frames)
        self.mouse.up()
        self.hold(300)

    def save(self, path):
        # With one palette and no dithering, a frame stores only the pixels that changed.
        palette = choose_palette(self.frames[::10] + self.frames[-1:])
        first, *rest = (repaint(frame, palette) for frame in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.durations, loop=0)


def choose_palette(frames):
    """The commonest colours, which keep flat areas true, and a spread for the edges of text."""
    sheet = Image.fromarray(np.concatenate(frames))
    commonest = [colour for _, colour in sorted(sheet.getcolors(2**24), reverse=True)[:64]]
    spread = sheet.quantize(191, Image.Quantize.MAXCOVERAGE).getpalette()
    return np.unique([*commonest, *np.reshape(spread, (-1, 3))], axis=0)


def repaint(frame, palette):
    """Give each pixel its nearest colour. Pillow's own look-up rounds, which shifts flat areas."""
    places = np.array([1 << 16, 1 << 8, 1])
    packed, pixels = np.unique(np.asarray(frame) @ places, return_inverse=True)
    colours = packed[:, None] // places % 256
    nearest = ((colours[:, None] - palette) ** 2).sum(axis=2).argmin(axis=1)
    image = Image.fromarray(nearest.astype(np.uint8)[pixels].reshape(frame.height, frame.width))
    image.putpalette(palette.astype(np.uint8).tobytes())
    return image


def fit(ex):
    """Size the window so that the explorer fills the picture, and wait for the plots to follow."""
    page = ex.page
    missing = WIDTH - 2 * MARGIN - round(ex.root.bounding_box()["width"])
    page.set_viewport_size(page.viewport_size | {"width": page.viewport_size["width"] + missing})
    page.wait_for_function(
        "width => document.querySelector('.it-explorer').offsetWidth === width",
        arg=WIDTH - 2 * MARGIN,
    )
    wait_for_plots(page)


def perform(ex, film):
    track, roc = ex.root.locator(".noUi-base"), ex.plot("roc")
    film.jump(ex.at(ex.histogram, 0.75, 0.8))
    film.hold(500)
    film.glide(ex.at(ex.handle, 0.5), 7)
    film.drag((ex.at(track, 0.7), 18), (ex.at(track, 0.15), 22))
    film.glide(ex.at(roc, *ex.point("roc")), 8)
    film.drag((ex.at(roc, 0.08, 0.42), 18), (ex.at(roc, 0.28, 0.72), 12))
    film.glide(ex.at(ex.root.get_by_role("row", name="Precision"), 0.4), 10)
    film.hold(2200)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "docs")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, Lab(scratch) as lab:
        nb = lab.open([CREDIT, "credit(threshold=0.3)"], wait=READY, size=(1300, 1000))
        # The cell's own frame and prompt would show in the picture's margin.
        nb.page.add_style_tag(
            content=".jp-Cell-inputWrapper, .jp-OutputPrompt { visibility: hidden }"
        )
        ex = ExplorerPage(nb.page)
        fit(ex)
        film = Film(ex)
        film.photograph().save(folder / "explorer.png", optimize=True)
        nb.page.evaluate(POINTER)
        perform(ex, film)
        if nb.errors:
            sys.exit("Errors in the browser:\n" + "\n".join(nb.errors))
    film.save(folder / "explorer.gif")
    size = (folder / "explorer.gif").stat().st_size
    print(f"explorer.gif: {size:,} bytes, {sum(film.durations) / 1000:.1f} s")
    if size > MOST_BYTES:
        sys.exit(f"That is over {MOST_BYTES:,} bytes. Use fewer frames.")


if __name__ == "__main__":
    main()
