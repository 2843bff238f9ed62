"""Read and drive an explorer in a page, with the real mouse and keyboard."""

from playwright.sync_api import expect

from brute_force import counts

READY = ".it-plot:last-child .bqplot path.line"
CELLS = ("tp", "fp", "fn", "tn")
CREDIT = """
import ipythreshold as it, ipywidgets, numpy as np
data = it.datasets.credit()
def credit(score="logistic", **options):
    return it.explore("label", score, data=data, pos_label="bad", **options)
"""


class ExplorerPage:
    def __init__(self, page, root=".it-explorer", number=0):
        self.page = page
        self.root = page.locator(root).nth(number)
        self.handle = self.root.get_by_role("slider", name="Threshold")
        self.box = self.root.get_by_label("Threshold value")
        self.histogram = self.root.locator(".it-chart .it-surface")
        expect(self.handle).to_be_visible()

    def plot(self, name):
        return self.root.locator(f"[data-plot={name}] .it-surface")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def settle(self):
        expect(self.root.locator(".it-pending")).to_have_count(0)

    def shown(self):
        """The threshold's text and the four counts, read in one instant. A dash is None."""
        self.settle()
        text, *numbers = self.root.evaluate(
            """(root, cells) => [
              root.querySelector("[aria-label='Threshold value']").value,
              ...cells.map((cell) => root.querySelector(`[data-cell=${cell}]`).textContent)]""",
            CELLS,
        )
        return text, tuple(None if n == "–" else float(n.replace(",", "")) for n in numbers)

    @property
    def threshold(self):
        return float(self.box.input_value())

    def check(self, y, scores, **options):
        """The page's counts are those of brute force at the page's threshold."""
        text, numbers = self.shown()
        assert numbers == counts(y, scores, float(text), **options)
        return float(text)

    def type(self, text):
        self.box.fill(text)
        self.box.press("Enter")

    def at(self, surface, x, y=0.5):
        """Page coordinates of a place on a surface, with y upwards."""
        surface.scroll_into_view_if_needed()
        box = surface.bounding_box()
        return box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"]

    def drag(self, surface, *places):
        self.page.mouse.move(*self.at(surface, *places[0]))
        self.page.mouse.down()
        for place in places[1:]:
            self.page.mouse.move(*self.at(surface, *place), steps=4)
        self.page.mouse.up()

    def grab(self):
        self.page.mouse.move(*self.at(self.handle, 0.5))
        self.page.mouse.down()

    def slide(self, place):
        self.page.mouse.move(*self.at(self.root.locator(".noUi-base"), place), steps=3)

    def drag_slider(self, place):
        self.grab()
        self.slide(place)
        self.page.mouse.up()

    def point(self, name):
        """Where a plot's operating point is, measured against bqplot's own plot area."""
        plot = self.root.locator(".it-plot", has=self.page.locator(f"[data-plot={name}]"))
        area = plot.locator("rect.plotarea_events").bounding_box()
        dot = plot.locator("[data-point]").last.bounding_box()
        x, y = dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2
        return (x - area["x"]) / area["width"], 1 - (y - area["y"]) / area["height"]
