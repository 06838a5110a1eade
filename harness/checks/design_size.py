"""A scene on a screen of its design size: what placement and taps are compared with."""

from collections.abc import Callable
from typing import Any, TypeVar

from harness.declare.scene_spec import SceneSpec
from harness.devices import Device
from harness.runner import Game, Observation, Runner, Stopped

T = TypeVar("T")


class References:
    """Measurements of one scene at design size, each made once for all of its cells."""

    def __init__(self, runner: Runner, scene: SceneSpec) -> None:
        self._runner, self._scene = runner, scene
        self._made: dict[object, Any] = {}
        self._kept: dict[type, Any] = {}

    def kept(self, kind: type[T]) -> T:
        """The scene's one instance of `kind`, in which a check keeps what its other cells need."""
        if kind not in self._kept:
            self._kept[kind] = kind()
        instance: T = self._kept[kind]
        return instance

    def measure(self, how: Callable[[Game], T], like: Observation) -> T:
        """What `how` gives for the game at the design size, and with the controls, of `like`.

        Raises `Stopped`, now and for later cells, if the game crashes or hangs there.
        """
        design, pointer = like.screen.viewport.design, like.device.pointer
        kind = "handheld" if like.device.has_gamepad else "plain"
        key = how, design, pointer == "touch", kind
        if key not in self._made:
            size = dict(self._scene.design_screens).get(design, design)
            device = Device(id="design", kind=kind, size=size, scale=1, pointer=pointer)
            try:
                self._made[key] = how(Game(self._runner, self._scene, device, steady=True))
            except Stopped as stop:
                self._made[key] = stop
        made: T | Stopped = self._made[key]
        if isinstance(made, Stopped):
            raise made
        return made
