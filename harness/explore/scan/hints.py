"""What the spy saw of a game's rectangles, as guesses at its targets."""

from contextlib import suppress

from harness.checks.taps.plan import pixel
from harness.declare.steps import tap
from harness.devices import Device
from harness.explore.scan import spy
from harness.explore.scan.bench import Bench
from harness.explore.scan.draft import Draft
from harness.protocol.inputs import Pixel
from harness.runner import Stopped
from harness.viewport import Rect

LEAST_SIDE = 4
LARGEST_SHARE = 0.4
"""What covers more of the screen than this is a playing field, not a button."""
_MOST_PLACES = 40
_MOST_GUESSES = 4


class Hints:
    """Plays a draft under the spy, then offers places to tap and names for what answers."""

    def __init__(self, bench: Bench, draft: Draft, device: Device) -> None:
        game = bench.spy_on(draft, device, spy.rectangles)
        before = game.view.inspected
        with suppress(Stopped):
            game.do(tap(1, 1))  # In a corner, so that every button has to turn it down.
        seen: list[spy.Hint] = [*before, *game.view.inspected]
        (width, height), screen = device.size, Rect(0, 0, *device.size)
        canvases = [hint.box.size for hint in seen if hint.kind == spy.CANVAS]
        scales = dict.fromkeys([(1.0, 1.0), *((width / w, height / h) for w, h in canvases)])
        scaled = (
            hint._replace(
                box=Rect(*(round(n * s) for n, s in zip(hint.box, scale * 2, strict=True)))
            )
            for scale in scales
            for hint in sorted(seen, key=lambda hint: (hint.kind != spy.TESTED, -area(hint.box)))
        )
        self._hints = [
            hint
            for hint in dict.fromkeys(scaled)
            if min(hint.box.size) >= LEAST_SIDE
            and area(hint.box) <= LARGEST_SHARE * width * height
            and screen.contains(hint.box.center)
        ]

    def places(self, *kinds: str) -> list[Pixel]:
        hints = [hint for kind in kinds for hint in self._hints if hint.kind == kind]
        return list(dict.fromkeys(pixel(hint.box.center) for hint in hints))[:_MOST_PLACES]

    def around(self, at: Pixel) -> list[Rect]:
        """The boxes that something that answers at `at` may have."""
        boxes = dict.fromkeys(hint.box for hint in self._hints if hint.box.contains(at))
        return list(boxes)[:_MOST_GUESSES]

    def name(self, box: Rect) -> str:
        """The words on a button, or else the variable that holds it."""
        inside = [
            hint
            for hint in self._hints
            if hint.name and box.contains(hint.box.center) and hint.box.contains(box.center)
            if area(hint.box) < 2 * area(box)
        ]
        best = min(inside, key=lambda hint: hint.kind != spy.LABELLED, default=None)
        return best.name if best else "button"


def area(box: Rect) -> float:
    """The area of `box`."""
    return box.width * box.height
