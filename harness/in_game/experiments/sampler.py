"""Taking a `Sample` of the frame that a game shows."""

from collections.abc import Sequence

import pygame
from xxhash import xxh3_64_intdigest

from harness.in_game.driver import Driver
from harness.in_game.observers.drawing.marks import Mark
from harness.in_game.observers.drawing.presenting import sheet_and_content
from harness.in_game.pixels import raw_bytes
from harness.protocol.drawn import Drawn
from harness.protocol.experiments import COLOUR_GRID, Experiment, Sample
from harness.screen_items.rects import holds

_PIXELS_PER_CELL = 8
"""Along each side of a cell of the colour grid: how many pixels are averaged into its colour."""


class Sampler:
    """Samples the game that `driver` drives, as closely as `experiment` asks."""

    def __init__(self, driver: Driver, experiment: Experiment) -> None:
        self._driver, self._fake, self._experiment = driver, driver.fake, experiment
        self._reads_pixels = experiment.paints != "nothing"
        self._text_only = bool(experiment.lists_text_at)
        self._latest: Sample | None = None

    def sample(self, frame: int) -> Sample:
        """The present frame, which is `frame` frames after the end of a gesture."""
        marks = self._marks()
        texts = sorted(mark.origin.name for mark in marks if mark.origin.kind == "text")
        digest, words = self._digest(marks), hash(tuple(texts))
        if not self._experiment.follow:
            return Sample(frame, digest, words=words)
        if self._text_only:
            return Sample(frame, digest, self._driver.drawn(text_only=True, with_lost=True))
        if self._latest is None or self._latest.digest != digest:
            drawn, design = self._drawn(), self._fake.screen.viewport.design
            if self._experiment.in_window:
                design = int(drawn.stage.width), int(drawn.stage.height)
            colours = self._colours(drawn, design) if self._reads_pixels else b""
            self._latest = Sample(frame, digest, drawn, design, colours)
        window = self._fake.windows.front
        own = (
            window.picture_size if window and (window.scaled or not window.follows_screen) else None
        )
        return self._latest._replace(frame=frame, words=words, window=own)

    def digest(self) -> int:
        """The digest that a sample of the present frame would have."""
        return self._digest(() if self._reads_pixels else self._marks())

    def _digest(self, marks: Sequence[Mark]) -> int:
        if self._reads_pixels:
            picture = self._picture() if self._experiment.masks else self._fake.window()
            return xxh3_64_intdigest(raw_bytes(picture)) if picture else 0
        # None is left out, as its hash differs from one process to the next.
        looks = ((m.origin.name, *m.box, m.colour or 0, m.opacity, m.clear) for m in marks)
        return hash(tuple(looks))

    def _marks(self) -> Sequence[Mark]:
        """What the window shows, before it is made into a list. That is far quicker to get."""
        if (window := self._fake.windows.front) is None:
            return ()
        return sheet_and_content(self._fake.windows.listed(window))[1].marks(self._text_only)

    def _drawn(self) -> Drawn:
        drawn, masks = (
            self._driver.drawn(in_window=self._experiment.in_window),
            self._experiment.masks,
        )
        items = (item for item in drawn.items if not any(holds(m, item.bounds) for m in masks))
        return drawn._replace(items=tuple(items))

    def _picture(self) -> pygame.Surface:
        picture = (self._experiment.in_window and self._fake.window()) or self._fake.capture()
        if self._experiment.masks:
            picture = picture.copy()
        for mask in self._experiment.masks:
            picture.fill(0, mask)
        return picture

    def _colours(self, drawn: Drawn, design: tuple[int, int]) -> bytes:
        picture = self._picture()
        stage = picture.subsurface(picture.get_rect().clip(drawn.stage))
        # By way of the design size, so that a point-scaled game gives the same on every screen.
        if stage.size != design:
            stage = pygame.transform.scale(stage, design)
        pixels = pygame.transform.scale(stage, [_PIXELS_PER_CELL * COLOUR_GRID] * 2)
        grid = pygame.transform.smoothscale(pixels, (COLOUR_GRID, COLOUR_GRID))
        return pygame.image.tobytes(grid, "RGB")
