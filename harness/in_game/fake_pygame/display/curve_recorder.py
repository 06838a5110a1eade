"""Records the arcs and Bezier curves that a game draws, as their pixels differ between CPUs."""

from collections.abc import Sequence
from typing import Any

import pygame

from harness.in_game.fake_pygame.patching import replace, when_imported
from harness.protocol.curves import Curve

MOST_CURVES = 500
"""Only the latest are kept: a curve that moves is a new one in each frame."""


class CurveRecorder:
    """Wraps pygame's curve functions, and remembers each curve's colour, place and size."""

    def __init__(self) -> None:
        self._spans: dict[tuple[Any, ...], int] = {}
        real_arc = pygame.draw.arc

        def arc(surface: pygame.Surface, color: Any, rect: Any, *rest: Any, **named: Any) -> Any:
            drawn = real_arc(surface, color, rect, *rest, **named)
            self._note(surface, color, pygame.Rect(rect), max(drawn.size))
            return drawn

        replace(pygame.draw, arc=arc)
        when_imported("pygame.gfxdraw", self._patch_gfxdraw)

    def drawn(self) -> tuple[Curve, ...]:
        """The curves drawn so far, oldest first."""
        return tuple(Curve(*which, span=span) for which, span in list(self._spans.items()))  # type: ignore[misc]

    def _patch_gfxdraw(self, gfxdraw: Any) -> None:
        real_arc, real_bezier = gfxdraw.arc, gfxdraw.bezier

        def arc(surface: pygame.Surface, *arguments: Any) -> None:
            real_arc(surface, *arguments)
            x, y, radius, start, stop, colour = arguments
            box = pygame.Rect(x - radius, y - radius, 2 * radius + 1, 2 * radius + 1)
            # A quarter of a circle, or more, spans its radius.
            self._note(surface, colour, box, int(radius * min((stop - start) % 360 / 90, 1)))

        def bezier(surface: pygame.Surface, points: Sequence[Any], steps: int, colour: Any) -> None:
            real_bezier(surface, points, steps, colour)
            first, *others = (pygame.Rect(point, (1, 1)) for point in points)
            box = first.unionall(others)
            # It goes through its end points, but only leans towards the others.
            span = max(*first.union(others[-1]).size, max(box.size) // 2)
            self._note(surface, colour, box, span)

        replace(gfxdraw, arc=arc, bezier=bezier)

    def _note(self, surface: pygame.Surface, colour: Any, box: pygame.Rect, span: int) -> None:
        if not span:
            return
        mapped = colour if isinstance(colour, int) else surface.map_rgb(pygame.Color(colour))
        shown = surface.unmap_rgb(mapped)
        which = int(shown) >> 8, surface.get_size(), tuple(box)
        self._spans.pop(which, None)
        self._spans[which] = min(span, max(box.clip(surface.get_rect()).size))
        if len(self._spans) > MOST_CURVES:
            del self._spans[next(iter(self._spans))]
