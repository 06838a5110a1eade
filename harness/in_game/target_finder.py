"""Where a running game's targets are: those that it declares, and those that a Canvas drew."""

from harness.canvas import record
from harness.declare.scene import Targets
from harness.declare.steps import Place
from harness.in_game.fake_pygame import FakePygame
from harness.in_game.pixels import digest
from harness.protocol.inputs import Pixel
from harness.support import limits
from harness.support.errors import UsageError, unknown
from harness.targets import Affine, PlacedTarget, Target, Text


class TargetFinder:
    """Follows what a Canvas draws, and places targets on the present screen."""

    def __init__(self, fake: FakePygame) -> None:
        self._fake = fake
        self._drawn, self._drawn_digest = record.Record(), ""
        record.current = record.Record()

    @property
    def texts(self) -> list[Text]:
        """The text that a Canvas last drew."""
        return self._drawn.texts

    def after_draw(self) -> None:
        """Take in what a Canvas recorded in the frame that has just been drawn."""
        if record.current and record.current.used:
            self._drawn, record.current = record.current, record.Record()
            self._drawn_digest = digest(self._fake.window()) if self._drawn.targets else ""
        elif self._drawn.targets and digest(self._fake.window()) != self._drawn_digest:
            self._drawn = record.Record()  # Something else has drawn over the canvas's screen.

    def placed(self, targets: Targets) -> list[PlacedTarget]:
        """The declared `targets`, then the drawn ones that have other names."""
        screen = self._fake.screen
        declared = list(targets(screen) if callable(targets) else targets)
        if len(declared) > limits.TARGETS:
            raise UsageError(f"{len(declared):,} targets are past the limit of {limits.TARGETS:,}")
        for target in declared:
            if not isinstance(target, Target):
                raise UsageError(f'expected Target("name", (x, y, width, height)), not {target!r}')
        names, to_device = {target.name for target in declared}, Affine.of(screen.viewport)
        drawn = [placed for placed in self._drawn.targets if placed.name not in names]
        return [*(PlacedTarget(target, to_device) for target in declared), *drawn]

    def pixel(self, place: Place, targets: Targets) -> Pixel:
        """The device pixel that a step aims at. Raises UsageError if there is none."""
        screen = self._fake.screen
        if isinstance(place, str):
            known = {placed.name: placed for placed in reversed(self.placed(targets))}
            if place not in known:
                raise UsageError(f"a step names an {unknown('target', place, known)}")
            x, y = known[place].center
        else:
            x, y = screen.viewport.to_device(place)
        width, height = screen.size
        if not (0 <= x < width and 0 <= y < height):
            raise UsageError(f"a step cannot reach {place!r}, which is off this screen")
        return int(x), int(y)
