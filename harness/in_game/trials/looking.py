"""What a trial keeps of a frame: a digest, or a glimpse."""

from collections.abc import Sequence

import pygame
from xxhash import xxh3_64_intdigest

from harness.in_game.fake_pygame import FakePygame
from harness.in_game.observers import drawing
from harness.in_game.observers.drawing.marks import Mark
from harness.in_game.observers.drawing.presenting import sheet_and_content
from harness.in_game.pixels import raw_bytes
from harness.protocol.drawn import Drawn
from harness.protocol.trials import Glimpse, Trial
from harness.screen_items.colours import GRID
from harness.screen_items.rects import holds

_SAMPLES = 8 * GRID
"""Along each side of the stage: the pixels that are averaged into the grid of colours."""


class FrameReader:
    """Looks at the frames of `trial`, as closely as it asks."""

    def __init__(self, fake: FakePygame, trial: Trial) -> None:
        self._fake, self._trial = fake, trial

    def digest(self) -> int | None:
        """Equal for two frames that look the same. None if the trial wants only its ending."""
        trial = self._trial
        if trial.watch == "ending":
            return None
        if trial.watch == "words":
            return hash(tuple(sorted(mark.origin.name for mark in self._marks(text_only=True))))
        if trial.pixels:
            picture = self._picture() if trial.masks else self._fake.window()
            return xxh3_64_intdigest(raw_bytes(picture)) if picture else 0
        marks = self._marks(text_only=False)
        # None is left out, as its hash differs from one process to the next.
        return hash(
            tuple((m.origin.name, *m.box, m.colour or 0, m.opacity, m.clear) for m in marks)
        )

    def glimpse(self) -> Glimpse:
        """The list of what is drawn, and the stage's colours if they have been painted."""
        trial, text_only = self._trial, self._trial.watch == "ending"
        drawn = self._drawn(text_only)
        if trial.masks:
            items = (i for i in drawn.items if not any(holds(m, i.bounds) for m in trial.masks))
            drawn = drawn._replace(items=tuple(items))
        return Glimpse(drawn, self._colours(drawn) if trial.pixels and not text_only else b"")

    def _marks(self, text_only: bool) -> Sequence[Mark]:
        """What the window shows, before it is made into a list: far quicker to get."""
        if (window := self._fake.windows.front) is None:
            return ()
        marks = sheet_and_content(self._fake.windows.listed(window))[1].marks(text_only)
        return [mark for mark in marks if mark.origin.kind == "text"] if text_only else marks

    def _drawn(self, text_only: bool) -> Drawn:
        windows = self._fake.windows
        if self._trial.in_window and windows.front:
            return drawing.read(windows.listed(windows.front), text_only=text_only)
        return self._fake.drawn(text_only)

    def _picture(self) -> pygame.Surface:
        picture = (self._trial.in_window and self._fake.window()) or self._fake.capture()
        if self._trial.masks:
            picture = picture.copy()
        for mask in self._trial.masks:
            picture.fill(0, mask)
        return picture

    def _colours(self, drawn: Drawn) -> bytes:
        picture, design = self._picture(), self._fake.screen.viewport.design
        stage = picture.subsurface(picture.get_rect().clip(drawn.stage))
        # By way of the design size, so that a point-scaled game gives the same on every screen.
        if stage.size != design:
            stage = pygame.transform.scale(stage, design)
        samples = pygame.transform.scale(stage, (_SAMPLES, _SAMPLES))
        return pygame.image.tobytes(pygame.transform.smoothscale(samples, (GRID, GRID)), "RGB")
