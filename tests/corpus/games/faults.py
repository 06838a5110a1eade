"""Kinds of fault from public bug reports, each made by changing one thing in a correct game."""

import pygame
from pygame import Rect

from harness.in_game.fake_pygame import real_urandom

from .lively import SinksWhenPressed
from .menu import CREAM, GOLD, SLATE, Menu
from .twins import AnchoredHud, FingerOrMouse, Scaled, WholeScale

# The picture is right, and the input is wrong.


class RawPositions(Menu):
    def to_design(self, x, y):
        return x, y


class BarNotSubtracted(Menu):
    def to_design(self, x, y):
        return super().to_design(x + self.stage.x, y + self.stage.y)


class InputAssumesStretch(Menu):
    def to_design(self, x, y):
        return x * self.area.w / self.size[0], y * self.area.h / self.size[1]


class OneAxisUnscaled(Menu):
    def to_design(self, x, y):
        return x - self.stage.x, super().to_design(x, y)[1]


class AxesSwapped(Menu):
    def to_design(self, x, y):
        return super().to_design(x, y)[::-1]


class PositionsDoubled(Menu):
    def to_design(self, x, y):
        return super().to_design(2 * x, 2 * y)


class InputNudged(Menu):
    def to_design(self, x, y):
        return super().to_design(x + 12, y)


class OldHitArea(Menu):
    def hit_box(self, name):
        return Rect(self.buttons[name].topleft, (80, 36)) if name == "play" else self.buttons[name]


class WideHitArea(Menu):
    def hit_box(self, name):
        return self.buttons[name].inflate(60 * (name == "play"), 0)


class EdgeButton(Menu):
    """The twin of the next: a button that touches the bars, whichever way they lie."""

    def lay_out(self):
        return {"play": Rect(0, 0, 80, 36)}


class ClampsTheBars(EdgeButton):
    def to_design(self, x, y):
        return Rect(super().to_design(x, y), (1, 1)).clamp(self.area).topleft


class EventsUnderScaled(Scaled, EdgeButton):
    """The twin of the next."""


class PollsUnderScaled(EventsUnderScaled):
    """SDL clamps `get_pos` to the stage, though not an event's position."""

    def tapped(self, event):
        return super().tapped(event) and pygame.mouse.get_pos()


class FingerAndMouse(FingerOrMouse):
    def tapped(self, event):
        return event.pos if event.type == pygame.MOUSEBUTTONDOWN else super().tapped(event)


class PositionFromLastFrame(Menu):
    pointer = 0, 0

    def update(self):
        self.pointer = pygame.mouse.get_pos()

    def tapped(self, event):
        return super().tapped(event) and self.pointer


class PositionBeforePump(PositionFromLastFrame):
    def read_input(self):
        self.pointer = pygame.mouse.get_pos()
        super().read_input()


class LooksRightActsWrong(SinksWhenPressed):
    """The pressed look maps the pointer, and the action does not."""

    def tapped(self, event):
        position = super().tapped(event)
        return position and (position[0] + self.stage.x, position[1] + self.stage.y)

    def activate(self, name):
        self.title = f"Lanterns {len(name)}"


class LooksWideActsNarrow(SinksWhenPressed):
    """All of a button looks pressed, and only its middle acts."""

    def handle(self, event):
        position = self.tapped(event)
        if position and abs(self.to_design(*position)[0] - self.area.centerx) > 40:
            return None
        return super().handle(event)


class InputKeepsOldSize(Menu):
    first_stage = None

    def resize(self, size):
        super().resize(size)
        self.first_stage = self.first_stage or self.stage

    def to_design(self, x, y):
        stage = self.first_stage
        return (x - stage.x) * self.area.w / stage.w, (y - stage.y) * self.area.h / stage.h


# The picture is in the wrong place. Input is mapped as it should be, so that nothing else fails.


class _DrawnElsewhere(Menu):
    def present(self, screen):
        right, self.stage = self.stage, self.wrong_stage(*self.size)
        super().present(screen)
        self.stage = right


class Stretched(_DrawnElsewhere):
    def wrong_stage(self, width, height):
        return Rect(0, 0, width, height)


class CentredWithoutScale(_DrawnElsewhere):
    def wrong_stage(self, width, height):
        return Rect(((width - self.area.w) // 2, (height - self.area.h) // 2), self.stage.size)


class ScaleNotFloored(_DrawnElsewhere, WholeScale):
    def wrong_stage(self, width, height):
        return self.area.fit((0, 0, width, height))


class BarsNeverCleared(Menu):
    def draw(self, screen):
        self.present(screen)


class BarsClearedOnce(Menu):
    """A spark crosses the screen's corner, and leaves a trail in the bar."""

    def open(self):
        screen = super().open()
        screen.fill("black")
        return screen

    def draw(self, screen):
        self.present(screen)
        screen.fill(GOLD, (4 * self.frame, 4, 3, 3))


class SparkInCleanBars(BarsClearedOnce):
    """Its twin."""

    def draw(self, screen):
        screen.fill("black")
        super().draw(screen)


class IgnoresResize(Menu):
    def handle(self, event):
        if event.type != pygame.VIDEORESIZE or self.frame == 0:
            return super().handle(event)
        return None


class FixedWindow(Menu):
    def open(self):
        return pygame.display.set_mode(self.design)


class ReadsTheWorld(Menu):
    """Shows something that no seed or clock of the harness can fix."""

    def underline(self, canvas, zoom):
        canvas.blit(pygame.image.frombytes(real_urandom(20 * 10 * 3), (20, 10), "RGB"), (30, 20))


class CrashesOnTap(Menu):
    def activate(self, name):
        raise KeyError(name)


# The layout is wrong for the screen.


class InsetsOnOldSize(AnchoredHud):
    """After a rotation, it takes the new insets from the width that it had before."""

    first_width = None

    def corner(self):
        self.first_width = self.first_width or self.size[0]
        return self.to_design(min(self.first_width, self.size[0]), self.inset())


class SafeAreaInPixels(AnchoredHud):
    def corner(self):
        right, top = self.to_design(self.size[0], 0)
        return right, top + self.inset()


class InTheCorner(AnchoredHud):
    def corner(self):
        right, top = super().corner()
        return right + 11, top - 11


class HudKeepsWidePlace(AnchoredHud):
    """The button stays where the corner is at 16:9."""

    def corner(self):
        return self.area.centerx + self.area.h * 8 / 9, super().corner()[1]


class TinyItems(Menu):
    def lay_out(self):
        play = Rect(super().lay_out()["play"].topleft, (120, 7))
        return {"play": play, "options": play.move(0, 12)}


class Overlapping(Menu):
    def lay_out(self):
        play, options = super().lay_out().values()
        return {"play": play, "options": options.move(0, -16)}


# The picture has changed since it was recorded.


class OneUnitShift(Menu):
    def paint_button(self, canvas, name, rect, zoom):
        super().paint_button(canvas, name, rect.move(name == "play", 0), zoom)


class OneGlyph(Menu):
    title = "Lanterns 18"


class Tint(Menu):
    def colour(self, name):
        return SLATE + pygame.Color(3, 0, 0)


class LostHairline(Menu):
    def underline(self, canvas, zoom):
        pass


class Seam(Menu):
    """One faint line, a device pixel wide."""

    def enlarge(self, canvas):
        stage = super().enlarge(canvas)
        stage.fill((4, 4, 4), (101, 0, 1, stage.height), pygame.BLEND_SUB)
        return stage


class Sliver(Menu):
    """A device pixel of something else, along the outside of the stage."""

    def draw(self, screen):
        screen.fill("black")
        screen.fill(CREAM, (*self.stage.move(-1, -1).topleft, 40, 40))
        self.present(screen)


class Noisy(Menu):
    """Not a fault: another machine's rounding moves a channel by up to 2 levels."""

    def enlarge(self, canvas):
        stage = super().enlarge(canvas)
        for row in range(stage.height):
            blend = (pygame.BLEND_ADD, pygame.BLEND_SUB)[row % 2]
            stage.fill((2, row % 3, 2), (0, row, stage.width, 1), blend)
        return stage


# What a shortcut in the probes could hide.


class OnlyLastEvent(Menu):
    def read_input(self):
        for event in pygame.event.get()[-1:]:
            self.handle(event)


class ActionsSwappedWhenScaled(Menu):
    def activate(self, name):
        other = {"play": "options", "options": "play"}[name]
        super().activate(name if self.size == self.design else other)


class CrashesWhenScaled(Menu):
    def activate(self, name):
        super().activate({self.design: name}[self.size])


class RoundWithinItsRectangle(Menu):
    """A second test follows the rectangle's."""

    def button_at(self, position):
        name = super().button_at(position)
        return name if abs(self.to_design(*position)[0] - self.area.centerx) < 40 else None


class AlsoInTheBar(Menu):
    """By a way that tests no rectangle."""

    def button_at(self, position):
        return "play" if position[1] < self.stage.top else super().button_at(position)


class ScalesAgainUnderScaled(Scaled):
    """It asks for the window's size only once it is tapped."""

    def to_design(self, x, y):
        width, height = pygame.display.get_window_size()
        return x * self.area.w / width, y * self.area.h / height


class LosesLastColumn(Menu):
    def lay_out(self):
        return {"play": Rect(self.area.w - 80, 100, 80, 36)}

    def to_design(self, x, y):
        return [round(side + 0.3) for side in super().to_design(x, y)]


class HasLastColumn(LosesLastColumn):
    """Its twin."""

    to_design = Menu.to_design


class ButtonsMoved(Menu):
    """Correct, but 14 units below where a scene file has them."""

    def lay_out(self):
        return {name: rect.move(0, 14) for name, rect in super().lay_out().items()}
