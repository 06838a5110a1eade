"""A scene on a screen of its design size: what placement and a Program's taps are held to."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from harness.checks.frame import Frame
from harness.declare.scene_spec import SceneSpec
from harness.devices import Device, Pointer
from harness.imaging.grid import Pixels
from harness.runner import Game, Runner, Stopped
from harness.viewport import Size

if TYPE_CHECKING:
    from harness.checks.taps.tap_runs import Signatures

T = TypeVar("T")


class References:
    """Made when first needed, and kept for the rest of one scene's cells. So is a crash."""

    def __init__(self, runner: Runner, scene: SceneSpec) -> None:
        self._runner, self._scene = runner, scene
        self._made: dict[object, Any] = {}

    def pixels(self, design: Size, pointer: Pointer) -> Pixels:
        return self._once(lambda game: Frame(game).pixels, "pixels", design, pointer)

    def signatures(
        self, design: Size, pointer: Pointer, learn: Callable[[Game], Signatures]
    ) -> Signatures:
        return self._once(learn, "signatures", design, pointer)

    def _once(self, make: Callable[[Game], T], what: str, design: Size, pointer: Pointer) -> T:
        key = what, design, pointer == "touch"
        if key not in self._made:
            device = Device(id="design", kind="plain", size=design, scale=1, pointer=pointer)
            try:
                self._made[key] = make(Game(self._runner, self._scene, device, steady=True))
            except Stopped as stop:
                self._made[key] = stop
        made: T | Stopped = self._made[key]
        if isinstance(made, Stopped):
            raise made
        return made
