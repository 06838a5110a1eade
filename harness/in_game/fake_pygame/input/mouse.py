"""The replacement for `pygame.mouse`: mouse and finger events, and the state that games poll."""

import math
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias

import pygame

from harness.in_game.fake_pygame.clock import MILLISECOND, Clock
from harness.in_game.fake_pygame.display.logical_scaling import LogicalScaling, Pixel
from harness.in_game.fake_pygame.display.window_manager import WindowManager
from harness.in_game.fake_pygame.events import Events, require_video
from harness.in_game.fake_pygame.patching import replace, replace_with_methods, returning
from harness.in_game.fake_pygame.system.sdl_hints import PointerHints
from harness.viewport import Point

Parts: TypeAlias = Literal["both", "finger", "mouse"]

_MOST_CLICKS = 255  # SDL counts them in a byte.
_MOUSE_AS_TOUCH = -1  # The `touch_id` of fingers that SDL makes from the mouse.


class _Spot(NamedTuple):
    """One place on the screen, as each part of pygame reports it."""

    event: Pixel = (0, 0)
    polled: Pixel = (0, 0)
    window: Pixel = (0, 0)
    finger: Point = (0.0, 0.0)
    inside: bool = True


class _Click(NamedTuple):
    clicks: int = 0
    time: int = 0
    at: Pixel = (0, 0)


class Mouse:
    """Turns the harness's presses into mouse and finger events, and replaces `pygame.mouse`.

    Positions are given in device pixels, and take effect in the game's next pump.
    """

    def __init__(self, events: Events, manager: WindowManager, clock: Clock) -> None:
        self._clock = clock
        self._events = events
        self._manager = manager
        self.reset(touch=False)
        events.on_pump.append(self._forget_changes)
        names = "get_pos set_pos get_rel get_pressed get_just_pressed get_just_released"
        replace_with_methods(pygame.mouse, self, f"{names} get_cursor set_cursor")
        replace_with_methods(
            pygame.mouse, self, "get_relative_mode set_relative_mode get_visible set_visible"
        )
        replace(pygame.mouse, get_focused=returning(True), set_system_cursor=returning(None))

    def reset(self, touch: bool) -> None:
        self._touch = touch
        self._mouse = self._finger = _Spot()
        self._has_position = False
        self._moved: Pixel = (0, 0)
        """Since the game last called `get_rel`."""
        self._click = _Click()
        self._hints: PointerHints
        self._hints_read: bool
        self.forget_hints()
        self._button_down = self._finger_down = self._relative = False
        self._visible = True
        self._cursor = pygame.Cursor(pygame.SYSTEM_CURSOR_ARROW)
        self._forget_changes()

    def read_hints(self) -> None:
        """Read SDL's pointer settings from the environment, if not yet done since video started."""
        if not self._hints_read:
            self._hints, self._hints_read = PointerHints.read(), True

    def forget_hints(self) -> None:
        """Go back to SDL's default settings until `read_hints` is next called."""
        self._hints, self._hints_read = PointerHints(), False

    def forget_clicks(self) -> None:
        def forget() -> None:
            self._click = self._click._replace(clicks=0)

        self._events.send(forget)

    def move(self, at: Pixel) -> None:
        self._events.send(lambda: self._move(self._locate(at)))

    def press(self, at: Pixel, parts: Parts) -> None:
        self._events.send(lambda: self._press(self._locate(at), parts), switch="pointer")

    def release(self) -> None:
        self._events.send(self._release, switch="pointer")

    def flick(self, at: Pixel, parts: Parts) -> None:
        self.press(at, parts)
        self._events.send(self._release)

    @property
    def _has_mouse(self) -> bool:
        return self._hints.touch_moves_mouse or not self._touch

    def _in_order(self, mouse: Callable[[], None], finger: Callable[[], None]) -> None:
        """SDL sends the events that it makes up ahead of the device's own."""
        for send in (mouse, finger) if self._touch else (finger, mouse):
            send()

    def _move(self, spot: _Spot) -> None:
        def mouse() -> None:
            if self._has_mouse and (self._button_down or (spot.inside and not self._finger_down)):
                self._move_mouse(spot)

        def finger() -> None:
            if self._finger_down and spot.finger != self._finger.finger:
                self._emit_finger(pygame.FINGERMOTION, spot)

        self._in_order(mouse, finger)

    def _press(self, spot: _Spot, parts: Parts) -> None:
        if not spot.inside:
            return  # The bars around a window are not the game's.
        has_finger = self._touch or self._hints.mouse_touches
        clicks = self._has_mouse and (parts != "finger" or not has_finger)
        if clicks:
            self._move_mouse(spot)

        def mouse() -> None:
            if clicks:
                self._button_down = self._just_pressed = True
                self._count_click(spot.window)
                self._emit_button(pygame.MOUSEBUTTONDOWN)

        def finger() -> None:
            if has_finger and parts != "mouse":
                self._finger_down, self._finger = True, spot
                self._emit_finger(pygame.FINGERDOWN, spot)

        self._in_order(mouse, finger)

    def _release(self) -> None:
        def mouse() -> None:
            if self._button_down:
                self._button_down, self._just_released = False, True
                self._emit_button(pygame.MOUSEBUTTONUP)

        def finger() -> None:
            if self._finger_down:
                self._finger_down = False
                self._emit_finger(pygame.FINGERUP, self._finger)

        self._in_order(mouse, finger)

    def _move_mouse(self, spot: _Spot) -> None:
        last, known = self._mouse, self._has_position
        self._mouse, self._has_position = spot, True
        if known and spot.window == last.window:
            return
        if not known or (self._touch and not self._button_down):
            last = spot  # A finger that lands, or a mouse that first appears, has not moved.
        (x, y), (across, down) = self._moved, _between(last.window, spot.window)
        self._moved = x + across, y + down
        rel = _between(last.event, spot.event)
        self._emit_mouse(pygame.MOUSEMOTION, rel=rel, buttons=(int(self._button_down), 0, 0))

    def _count_click(self, at: Pixel) -> None:
        last, now = self._click, self._clock.now
        soon = now - last.time < self._hints.click_milliseconds * MILLISECOND
        near = max(map(abs, _between(last.at, at))) <= self._hints.click_pixels
        self._click = _Click(min(last.clicks + 1, _MOST_CLICKS) if soon and near else 1, now, at)

    def _emit_button(self, type: int) -> None:
        self._emit_mouse(type, button=pygame.BUTTON_LEFT, clicks=self._click.clicks)

    def _emit_mouse(self, type: int, **details: object) -> None:
        self._emit(type, pos=self._mouse.event, **details, touch=self._touch)

    def _emit_finger(self, type: int, spot: _Spot) -> None:
        (x, y), (last_x, last_y), self._finger = spot.finger, self._finger.finger, spot
        motion = {"x": x, "y": y, "dx": x - last_x, "dy": y - last_y}
        device = 1 if self._touch else _MOUSE_AS_TOUCH
        self._emit(type, touch_id=device, finger_id=0, **motion, pressure=float(self._finger_down))

    def _emit(self, type: int, **details: object) -> None:
        self._events.emit(type, **details, window=self._manager.focus)

    def _locate(self, at: Pixel) -> _Spot:
        """Where a device pixel is for the game: through the window's placing, then SDL's."""
        window = self._manager.front
        x, y = at[0] + 0.5, at[1] + 0.5
        size = self._manager.screen.size
        if window:
            (x, y), size = self._manager.window_place(window).to_design((x, y)), window.size
        inside = 0 <= x < size[0] and 0 <= y < size[1]
        x, y = min(max(x, 0), size[0] - 0.01), min(max(y, 0), size[1] - 0.01)
        return self._spot((x, y), size)._replace(inside=inside)

    def _spot(self, in_window: Point, size: Pixel) -> _Spot:
        window, logical = self._manager.front, self._logical()
        pixel = math.floor(in_window[0]), math.floor(in_window[1])
        if window is None or logical is None:
            return _Spot(pixel, pixel, pixel, (in_window[0] / size[0], in_window[1] / size[1]))
        polled = logical.polled_position(pixel) if window.scaled else pixel
        finger = logical.finger_position(in_window)
        return _Spot(logical.event_position(pixel), polled, pixel, finger)

    def _logical(self) -> LogicalScaling | None:
        window = self._manager.front
        return self._manager.logical(window) if window else None

    def _forget_changes(self) -> None:
        self._just_pressed = self._just_released = False

    # What follows is pygame's own interface.

    def get_pos(self, desktop: bool = False) -> Pixel:
        require_video()
        return self._mouse.window if desktop else self._mouse.polled

    def set_pos(self, *position: Any) -> None:
        x, y = position[0] if len(position) == 1 else position
        window, logical = self._manager.front, self._logical()
        if window is None:
            return
        spot = self._spot(
            logical.to_window((x, y)) if logical and window.scaled else (x, y), window.size
        )
        if spot.window != self._mouse.window:
            self._move_mouse(spot)
            self._moved = (0, 0)  # SDL does not count a warp as movement.

    def get_rel(self) -> Pixel:
        require_video()
        moved, self._moved = self._moved, (0, 0)
        return moved

    def get_pressed(self, num_buttons: int = 3, desktop: bool = False) -> tuple[bool, ...]:
        if num_buttons not in (3, 5):
            raise ValueError("Number of buttons needs to be 3 or 5.")
        return _buttons(self._button_down)[:num_buttons]

    def get_just_pressed(self) -> tuple[bool, ...]:
        return _buttons(self._just_pressed)

    def get_just_released(self) -> tuple[bool, ...]:
        return _buttons(self._just_released)

    def get_cursor(self) -> pygame.Cursor:
        return self._cursor

    def set_cursor(self, *cursor: Any) -> None:
        self._cursor = pygame.Cursor(*cursor)

    def get_visible(self) -> bool:
        return self._visible and not self._relative

    def set_visible(self, value: bool) -> bool:
        before, self._visible = self._visible, bool(value)
        return before

    def get_relative_mode(self) -> bool:
        return self._relative

    def set_relative_mode(self, enable: bool) -> None:
        self._relative = bool(enable)


def _between(start: Pixel, end: Pixel) -> Pixel:
    return end[0] - start[0], end[1] - start[1]


def _buttons(left: bool) -> tuple[bool, ...]:
    require_video()
    return left, False, False, False, False
