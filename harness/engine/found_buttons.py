"""A scene's buttons, found once by tapping a reference screen, and then placed on each device.

They are not looked for on the device itself, where a button that is broken would not be found.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from harness.declare.scene_spec import SceneSpec
from harness.devices import Device, usual_screens
from harness.engine.buttons import Buttons, FoundButton, Wanted, find_buttons, numbered
from harness.engine.placed_buttons import Reference, middle_on, place_button
from harness.engine.screen import tapper_for
from harness.engine.window_traces import WindowTraces
from harness.protocol.drawn import Drawn
from harness.protocol.messages import Missing
from harness.runner import Game, Observation, Runner, SceneRuns, Stopped
from harness.runner.scene_runs import design_device
from harness.screen_items import candidates
from harness.viewport import Rect, Size, design_sizes


class Controls(NamedTuple):
    """All of a reference screen that decides which buttons are found on it."""

    size: Size
    touch: bool = False
    gamepad: bool = False


KnownButtons: TypeAlias = dict[Controls, Reference]


class ButtonFinder:
    """Finds the buttons of `scene`, once for each design size and kind of pointer."""

    def __init__(
        self,
        runner: Runner,
        scene: SceneSpec,
        shortcuts: bool = True,
        known: KnownButtons | None = None,
    ) -> None:
        """`known` has what other finders have found of the scene, and gets what this one does."""
        self._known = {} if known is None else known
        self._scene, self._runs = scene, SceneRuns(runner, scene, shortcuts)
        self.traces = WindowTraces()
        """What its taps have shown, so that the probes need not make them again."""
        self._tapper_for = partial(tapper_for, shortcuts=shortcuts, traces=self.traces)

    def reference(self, like: Observation, wanted: Wanted | None = None) -> Reference:
        """The buttons that a player of `like` should have. Raises `Stopped` on a crash.

        A finger must be able to do all that a mouse can, so it has the mouse's buttons too.
        `wanted` narrows the search, and is given places in design units.
        """
        device = reference_device(self._scene, like)
        return self._reference(device, wanted if self._runs.shortcuts else None)

    def _reference(self, device: Device, wanted: Wanted | None) -> Reference:
        key = Controls(device.size, device.pointer == "touch", device.has_gamepad)
        if not (found := self._known.get(key)):
            mouse = replace(device, pointer="mouse")
            found = self._for_finger(device, wanted) if key.touch else self._search(mouse, wanted)
            if wanted is None:
                self._known[key] = found
        return found

    def _for_finger(self, device: Device, wanted: Wanted | None) -> Reference:
        by_mouse = self._reference(replace(device, pointer="mouse"), wanted)
        tapper = self._runs.measure_on(device, self._tapper_for)
        if _places(tapper.screen.drawn) == _places(by_mouse.drawn) and not tapper.hears_fingers:
            return by_mouse._replace(drawn=tapper.screen.drawn)
        own = self._search(device, wanted)
        found, drawn = own.buttons.answering, {one.bounds for one in candidates(own.drawn)}
        more = [
            one
            for one in by_mouse.buttons.answering
            if one.bounds in drawn or own.drawn.items == by_mouse.drawn.items
            if not any(other.bounds.contains(one.bounds.center) for other in found)
        ]
        dead = [one for one in own.buttons.dead if one not in (other.target for other in more)]
        return own._replace(
            buttons=own.buttons._replace(answering=numbered([*found, *more]), dead=dead)
        )

    def _search(self, device: Device, wanted: Wanted | None) -> Reference:
        tapper = self._runs.measure_on(device, self._tapper_for)
        viewport, drawn = tapper.screen.viewport, tapper.screen.drawn

        def is_wanted(place: Rect, words: str) -> bool:
            return not wanted or wanted(viewport.rect_to_design(place), words)

        return Reference(find_buttons(tapper, is_wanted), drawn, viewport)

    def give_targets(self, game: Game) -> None:
        """Make the buttons the targets of `game`. It gets none if looking for them crashes it."""
        drawn, view, keeps_layout = game.drawn(), game.view, self._scene.keeps_layout
        with suppress(Stopped):
            reference = self.reference(view)
            placed, missing = list(view.targets), []
            for name, button in named(reference.buttons):
                if any(own.contains(middle_on(button, reference, view)) for own in view.targets):
                    continue  # A canvas has declared it.
                if target := place_button(name, button, reference, drawn, view, keeps_layout):
                    target = target._replace(found_at=button.at, measured=button.measured)
                    placed.append(target._replace(guessed=True))
                elif button.target.by_label:
                    why = f'"{name}" is a button at {_size(reference)}, and is not on this screen'
                    missing.append(Missing(name, why, 0))
            game.set_targets(placed, missing)


def reference_device(scene: SceneSpec, like: Observation) -> Device:
    """The screen on which the buttons of `scene` are found, with the controls of `like`."""
    device = design_device(scene, like.less_unseen_gamepad())
    if scene.policy != "screen":
        return device
    usual = usual_screens(like.device.orientation)[0]
    sizes = design_sizes(scene.design) if scene.design else [usual]
    return replace(device, size=sizes[0])


def named(buttons: Buttons) -> Iterator[tuple[str, FoundButton]]:
    """Each button that answers, with its name as a target: "Buy[1]" if there are several."""
    for button in buttons.answering:
        name, nth = button.target.name, button.target.nth
        yield name if nth is None else f"{name}[{nth}]", button


def _places(drawn: Drawn) -> list[tuple[str, Rect]]:
    return [(item.name, item.bounds) for item in drawn.items]


def _size(reference: Reference) -> str:
    return "{}x{}".format(*reference.viewport.screen)
