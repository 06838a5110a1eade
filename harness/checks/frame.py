"""A device frame, which crosses over from the game's process only if a check needs its pixels."""

from __future__ import annotations

from functools import cached_property

from harness.imaging.grid import Grid, Picture, Pixels
from harness.runner import UNPAINTED, Game


class Frame:
    """What a game shows now. Each form of it is fetched or worked out when first asked for."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.digest = game.view.digest
        self.intended = Grid.of(game.view.screen.viewport)
        self._pictures: dict[Grid, Picture] = {}

    @cached_property
    def raw(self) -> Pixels:
        """The device's pixels, with the spare top byte that shows what was never painted."""
        return self.game.frame()

    @property
    def painted(self) -> bool:
        """Whether the game has drawn everywhere, by a sample fine enough to find any bar."""
        lattice = self.raw[::32], self.raw[:, ::128]
        return not any((lines >> 24 == UNPAINTED).any() for lines in lattice)

    @cached_property
    def pixels(self) -> Pixels:
        """The device's pixels, as colours alone."""
        from harness.imaging.pixels import RGB

        return self.raw & RGB

    @cached_property
    def picture(self) -> Picture:
        """The frame in design space, mapped back from the stage that the game really used."""
        from harness.imaging.mapping import find_grid

        return self.on(find_grid(self.raw, self.intended))

    def on(self, grid: Grid) -> Picture:
        """The frame mapped back through `grid`, such as that of its golden."""
        from harness.imaging.mapping import map_back

        if grid not in self._pictures:
            self._pictures[grid] = map_back(self.raw, grid)
        return self._pictures[grid]
