"""One person's screen in either browser. It is worked by presses alone, and counts them."""

import math
import time

from eventsrc.model.squares import Square

DESKTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 664}
_PATIENCE = 30
_DOUBLE_CLICK, _SAME_SPOT = 0.45, 30  # Within so many seconds and pixels, two presses are one.
_BUTTON = """([start, within]) => {
    for (const it of document.querySelectorAll(`${within} :is(button, summary, label)`)) {
        const name = it.getAttribute("aria-label") ?? it.textContent;
        if (!name.startsWith(start) || it.disabled || !it.checkVisibility()) continue;
        for (const block of ["nearest", "center"]) {
            it.scrollIntoView({ block });
            const { x, y, width, height } = it.getBoundingClientRect();
            const at = [x + width / 2, y + height / 2];
            if (it.contains(document.elementFromPoint(...at))) return at;
        }
    }
}"""
_SQUARE = """([x, y]) => {
    const board = document.getElementById("board");
    const at = new DOMPoint(x * 40 - 20, y * 40 - 20).matrixTransform(board.getScreenCTM());
    return board.contains(document.elementFromPoint(at.x, at.y)) && [at.x, at.y];
}"""
_TEXT = """(selector) => {
    const it = document.querySelector(selector);
    return it?.checkVisibility() && !it.closest("[inert]") ? it.innerText : "";
}"""


class Tab:
    """Playwright's page, as a Window of Firefox's is."""

    def __init__(self, page, touch):
        self.evaluate = page.evaluate
        self.press_at = page.touchscreen.tap if touch else page.mouse.click


class Screen:
    def __init__(self, window):
        self.window, self.inputs, self._pressed = window, 0, 0
        self._place = (0, 0)

    def press(self, start, within="body"):
        """The first button that begins so, once a finger could reach it."""
        self._press(_BUTTON, [start, within])

    def square(self, name):
        self._press(_SQUARE, list(Square.parse(name)))

    def text(self, selector):
        return self.window.evaluate(_TEXT, selector)

    def sees(self, selector, words):
        until(lambda: words in self.text(selector), lambda: f"{words!r}: {self.text('body')}")

    def sees_entry(self, entry):
        """The page has heard of it, whichever tab is open."""
        shown = "() => document.body.dataset.head"
        until(lambda: self.window.evaluate(shown) == str(entry), lambda: f"entry {entry}")

    def _press(self, finder, what):
        places = [None]

        def at_rest():
            places.append(self.window.evaluate(finder, what))
            return places[-1] and places[-1] == places[-2]

        until(at_rest, lambda: f"{what}: {self.text('body')}")
        if math.dist(self._place, places[-1]) < _SAME_SPOT:
            time.sleep(max(0, self._pressed + _DOUBLE_CLICK - time.monotonic()))
        self.window.press_at(*places[-1])
        self._place = places[-1]
        self.inputs, self._pressed = self.inputs + 1, time.monotonic()


def until(holds, told):
    deadline = time.monotonic() + _PATIENCE
    while not holds():
        assert time.monotonic() < deadline, f"Still waiting for {told()}"
        time.sleep(0.05)
