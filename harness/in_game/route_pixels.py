"""Leaving unpainted the frames on the way to a scene, where its own frame paints over them."""

from collections.abc import Callable
from typing import NoReturn

from harness.in_game.fake_pygame.display.window_manager import WindowManager
from harness.in_game.shortcuts import skip_pixels, stale_pixels


class RoutePixels:
    """Skips painting during one part of a route. `give_up` is called if that could be noticed."""

    def __init__(self, windows: WindowManager, give_up: Callable[[], NoReturn]) -> None:
        self._windows, self._give_up, self._skips = windows, give_up, True
        skip_pixels.install(give_up)

    def begin_frame(self) -> None:
        """Skip drawing on each surface that was painted all over in both of the last two frames."""
        shows_whole = self._windows.shows_whole_frames
        if stale_pixels.any_stale() and not shows_whole:
            self._give_up()
        skip_pixels.skip_on_repainted(self._skips and shows_whole)

    def paint_from_now_on(self) -> None:
        """Call before any frame that may be the last."""
        self._skips = False

    def end(self) -> None:
        """Give up, unless every surface now holds what it would have."""
        skip_pixels.paint(True)
        if stale_pixels.any_stale():
            self._give_up()
