"""Read device-level events, so that a finger and a mouse each count once."""

import pygame

from harness.viewport import Point, Size

_MOUSE = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION)
_FINGER = (pygame.FINGERDOWN, pygame.FINGERUP, pygame.FINGERMOTION)
_MOUSE_AS_FINGER = -1
"""The touch id of the finger events that SDL makes up for a real mouse."""


def device_point(event: pygame.event.Event, screen: Size) -> Point | None:
    """Where a mouse or finger event is, in device pixels.

    None for other events, and for the copies that SDL makes of a touch as a mouse, or the reverse.
    """
    if event.type in _MOUSE and not getattr(event, "touch", False):
        return event.pos[0] + 0.5, event.pos[1] + 0.5
    if event.type in _FINGER and getattr(event, "touch_id", 0) != _MOUSE_AS_FINGER:
        return event.x * screen[0], event.y * screen[1]
    return None


def is_press(event: pygame.event.Event) -> bool:
    """Whether `event` is a finger or the left mouse button going down."""
    return event.type == pygame.FINGERDOWN or (
        event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
    )


def new_size(event: pygame.event.Event) -> Size | None:
    """The screen's size, if this event announces one. A minimised window may report no area."""
    if event.type == pygame.VIDEORESIZE:
        width, height = event.size
    elif event.type in (pygame.WINDOWRESIZED, pygame.WINDOWSIZECHANGED):
        width, height = event.x, event.y
    else:
        return None
    return (width, height) if width > 0 and height > 0 else None
