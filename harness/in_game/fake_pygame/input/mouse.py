"""The replacement for `pygame.mouse`: the mouse, the finger that acts as it, and their state."""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, NamedTuple

import pygame

from harness.in_game.fake_pygame.clock import MILLISECOND, Clock
from harness.in_game.fake_pygame.display.window_manager import WindowManager
from harness.in_game.fake_pygame.events import Events, require_video
from harness.in_game.fake_pygame.input.fingers import MOUSE_AS_TOUCH, TOUCH_SCREEN, Fingers
from harness.in_game.fake_pygame.input.pointer_place import (
    PointerPlace,
    place_in_window,
    place_on_screen,
)
from harness.in_game.fake_pygame.patching import (
    checked,
    replace,
    replace_checked,
    replace_with_methods,
    returning,
)
from harness.in_game.fake_pygame.system.sdl_hints import PointerHints
from harness.protocol.inputs import OtherButton, Pixel, TouchParts

_native_set_cursor = pygame.mouse.set_cursor
_MOST_CLICKS = 255  # SDL counts them in a byte.
_NUMBERS = {"middle": pygame.BUTTON_MIDDLE, "right": pygame.BUTTON_RIGHT}


class _Click(NamedTuple):
    clicks: int = 0
    time: int = 0
    at: Pixel = (0, 0)
    button: int = 0


class Mouse:
    """Turns the harness's presses into mouse and finger events, and replaces `pygame.mouse`.

    Positions are given in device pixels, and take effect in the game's next pump. `finger` tells
    apart presses that overlap. One at a time is the mouse, and the rest are only fingers.
    """

    def __init__(self, events: Events, manager: WindowManager, clock: Clock) -> None:
        self._clock = clock
        self._events = events
        self._manager = manager
        self._fingers = Fingers(events, manager)
        self.reset(touch=False)
        events.on_pump.append(self._forget_changes)
        names = "get_pos set_pos get_rel get_pressed get_just_pressed get_just_released"
        replace_checked(pygame.mouse, self, f"{names} get_visible set_visible")
        names = "get_cursor set_cursor set_system_cursor get_relative_mode set_relative_mode"
        replace_with_methods(pygame.mouse, self, names)
        replace(pygame.mouse, get_focused=checked(pygame.mouse.get_focused, returning(True)))

    def reset(self, touch: bool) -> None:
        self._touch = touch
        self._fingers.reset(touch)
        self._mouse = PointerPlace()
        self._has_position = False
        self._moved: Pixel = (0, 0)
        """Since the game last called `get_rel`."""
        self._click = _Click()
        self._hints: PointerHints
        self._hints_read: bool
        self.forget_hints()
        self._holder: int | None = None
        """The finger that has the left button down."""
        self._down: set[int] = set()
        """The numbers of the buttons that are down."""
        self._relative = False
        self._visible = True
        self._cursor = pygame.Cursor(pygame.SYSTEM_CURSOR_ARROW)
        self._forget_changes()

    def become(self, touch: bool) -> None:
        """Be a finger from now on, or a mouse. The game must not have felt either."""
        self._touch = touch
        self._fingers.plug(touch)

    def read_hints(self) -> None:
        """Read SDL's pointer settings from the environment, if not yet done since video started."""
        if not self._hints_read:
            self._hints, self._hints_read = PointerHints.read(), True
            if self._hints.mouse_touches:
                self._fingers.add_device(MOUSE_AS_TOUCH)

    def forget_hints(self) -> None:
        """Go back to SDL's default settings until `read_hints` is next called."""
        self._hints, self._hints_read = PointerHints(), False

    def forget_clicks(self) -> None:
        def forget() -> None:
            self._click = self._click._replace(clicks=0)

        self._events.send(forget)

    def move(self, at: Pixel, finger: int) -> None:
        self._events.send(lambda: self._move(place_on_screen(self._manager, at), finger))

    def press(self, at: Pixel, parts: TouchParts, finger: int) -> None:
        def press() -> None:
            self._press(place_on_screen(self._manager, at), parts, finger)

        self._events.send(press, switch=("finger", finger))

    def release(self, finger: int) -> None:
        self._events.send(lambda: self._release(finger), switch=("finger", finger))

    def press_button(self, at: Pixel, button: OtherButton) -> None:
        def press() -> None:
            if (place := place_on_screen(self._manager, at)).inside:
                self._move_mouse(place, touch=False)
                self._push(_NUMBERS[button])

        self._events.send(press, switch=("button", button))

    def release_button(self, button: OtherButton) -> None:
        self._events.send(lambda: self._let_go(_NUMBERS[button]), switch=("button", button))

    def turn_wheel(self, at: Pixel, x: int, y: int, unscaled: bool) -> None:
        def turn() -> None:
            place = place_on_screen(self._manager, at)
            self._turn_wheel(place, place.event if unscaled else place.window, x, y)

        self._events.send(turn)

    @property
    def _button_down(self) -> bool:
        return self._holder is not None

    @property
    def _has_mouse(self) -> bool:
        return self._hints.touch_moves_mouse or not self._touch

    def _in_order(self, mouse: Callable[[], None], finger: Callable[[], None]) -> None:
        """SDL sends the events that it makes up ahead of the device's own."""
        for send in (mouse, finger) if self._touch else (finger, mouse):
            send()

    def _move(self, place: PointerPlace, finger: int) -> None:
        hovers = place.inside and not (self._button_down or self._fingers.down)

        def mouse() -> None:
            if self._has_mouse and (self._holder == finger or hovers):
                self._move_mouse(place, self._touch)

        self._in_order(mouse, lambda: self._fingers.move(finger, place.finger))

    def _press(self, place: PointerPlace, parts: TouchParts, finger: int) -> None:
        if not place.inside:
            return  # The bars around a window are not the game's.
        clicks = self._has_mouse and parts != "finger" and not self._button_down
        is_mouse = clicks and not self._touch
        if clicks:
            self._move_mouse(place, self._touch)

        def mouse() -> None:
            if clicks:
                self._holder = finger
                self._push(pygame.BUTTON_LEFT)

        def land() -> None:
            if parts != "mouse" and (self._hints.mouse_touches or not is_mouse):
                device = MOUSE_AS_TOUCH if is_mouse else TOUCH_SCREEN
                self._fingers.land(finger, device, place.finger)

        self._in_order(mouse, land)

    def _release(self, finger: int) -> None:
        def mouse() -> None:
            if self._holder == finger:
                self._holder = None
                self._let_go(pygame.BUTTON_LEFT)

        self._in_order(mouse, lambda: self._fingers.lift(finger))

    def _turn_wheel(self, place: PointerPlace, pos: Pixel, x: int, y: int) -> None:
        """A wheel is a real mouse's, even on a touch screen."""
        if not place.inside:
            return
        self._move_mouse(place, touch=False)
        # pygame 1 had buttons for the wheel. pygame still sends them, and `SCALED` misses them.
        button = pygame.BUTTON_WHEELUP if y > 0 else pygame.BUTTON_WHEELDOWN
        for type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) * abs(y):
            self._events.emit(type, pos=pos, button=button, clicks=1, touch=False, window=None)
        if x or y:
            turned = {"x": x, "y": y, "precise_x": float(x), "precise_y": float(y)}
            self._emit(pygame.MOUSEWHEEL, touch=False, flipped=False, **turned)

    def _move_mouse(self, place: PointerPlace, touch: bool) -> None:
        last, known = self._mouse, self._has_position
        self._mouse, self._has_position = place, True
        if known and not _steps_between(last.window, place.window):
            return
        if not known or (touch and not self._button_down):
            last = place  # A finger that lands, or a mouse that first appears, has not moved.
        (x, y), (across, down) = self._moved, _between(last.window, place.window)
        self._moved = x + across, y + down
        rel = _between(last.event, place.event)
        buttons = tuple(int(number in self._down) for number in (1, 2, 3))
        self._emit(pygame.MOUSEMOTION, touch, rel=rel, buttons=buttons)

    def _push(self, button: int) -> None:
        self._down.add(button)
        self._just_pressed.add(button)
        self._count_click(self._mouse.window, button)
        self._emit_button(pygame.MOUSEBUTTONDOWN, button)

    def _let_go(self, button: int) -> None:
        if button in self._down:
            self._down.remove(button)
            self._just_released.add(button)
            self._emit_button(pygame.MOUSEBUTTONUP, button)

    def _count_click(self, at: Pixel, button: int) -> None:
        last, now = self._click, self._clock.now
        soon = now - last.time < self._hints.click_milliseconds * MILLISECOND
        follows = last.clicks and soon and button == last.button
        near = follows and max(map(abs, _between(last.at, at))) <= self._hints.click_pixels
        clicks = last.clicks + 1 if near else 1
        self._click = _Click(min(clicks, _MOST_CLICKS), now, at, button)

    def _emit_button(self, type: int, button: int) -> None:
        self._emit(type, self._touch, button=button, clicks=self._click.clicks)

    def _emit(self, type: int, touch: bool, **details: object) -> None:
        window = self._manager.focus
        self._events.emit(type, pos=self._mouse.event, **details, touch=touch, window=window)

    def _forget_changes(self) -> None:
        self._just_pressed: set[int] = set()
        self._just_released: set[int] = set()

    # What follows is pygame's own interface.

    def get_pos(self, desktop: bool = False) -> Pixel:
        return self._mouse.window if desktop else self._mouse.polled

    def set_pos(self, *position: Any) -> None:
        x, y = pygame.Rect(position, (0, 0)).topleft
        self._manager.felt_pointer = True
        if (window := self._manager.front) is None:
            return
        logical = self._manager.logical(window)
        point = logical.to_window((x, y)) if logical and window.scaled else (x, y)
        place = place_in_window(self._manager, point, window.size)
        if place.window != self._mouse.window:
            self._move_mouse(place, self._touch)
            self._moved = (0, 0)  # SDL does not count a warp as movement.

    def get_rel(self) -> Pixel:
        moved, self._moved = self._moved, (0, 0)
        return moved

    def get_pressed(self, num_buttons: int = 3, desktop: bool = False) -> tuple[bool, ...]:
        return _buttons(self._down)[:num_buttons]

    def get_just_pressed(self) -> tuple[bool, ...]:
        return _buttons(self._just_pressed)

    def get_just_released(self) -> tuple[bool, ...]:
        return _buttons(self._just_released)

    def get_cursor(self) -> pygame.Cursor:
        require_video()
        return self._cursor

    def set_cursor(self, *cursor: Any) -> None:
        require_video()
        with suppress(pygame.error):  # The dummy driver has no system cursors.
            _native_set_cursor(*cursor)
        self._cursor = pygame.Cursor(*cursor)

    def set_system_cursor(self, constant: int, /) -> None:
        self.set_cursor(constant)

    def get_visible(self) -> bool:
        return self._visible and not self._relative

    def set_visible(self, value: bool) -> bool:
        before, self._visible = self._visible, bool(value)
        return before

    def get_relative_mode(self) -> bool:
        return self._relative

    def set_relative_mode(self, enable: bool, /) -> None:
        self._relative = bool(enable)


def _between(start: Pixel, end: Pixel) -> Pixel:
    return end[0] - start[0], end[1] - start[1]


def _steps_between(start: Pixel, end: Pixel) -> int:
    """One sum, as a test of each coordinate would hold a tracked tap to its row or its column."""
    return sum(map(abs, _between(start, end)))


def _buttons(numbers: Collection[int]) -> tuple[bool, ...]:
    return 1 in numbers, 2 in numbers, 3 in numbers, 4 in numbers, 5 in numbers
