"""What the cells of one scene share while they are checked."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from harness.baselines import SceneBaselines, Unreadable
from harness.checks.lettering import SceneLettering
from harness.checks.options import Options
from harness.checks.renames import new_words, new_words_on_route
from harness.declare.scene_spec import SceneSpec
from harness.devices import Device
from harness.protocol.sightings import LostLabel
from harness.runner import Game, Runner, SceneRuns, Stopped
from harness.support.names import cell_key
from harness.viewport import Size, design_sizes

if TYPE_CHECKING:
    from harness.engine.destinations import Destinations
    from harness.engine.found_buttons import ButtonFinder, KnownButtons


class RunMemory:
    """What all the scenes of a run share."""

    def __init__(self, runner: Runner, scenes: Sequence[SceneSpec], options: Options) -> None:
        self._runner, self._scenes, self.options = runner, scenes, options
        self.sound_steps: set[Hashable] = set()
        """The steps that have been seen to do something. A scene's children take its steps too."""
        self.astray: set[tuple[str, str]] = set()
        """By scene and key: the cells with a step that is known to do nothing."""
        self.buttons: dict[str, KnownButtons] = {}
        """By scene: the buttons that a scan has found so far, in its crawl or in its checks."""

    @cached_property
    def destinations(self) -> "Destinations":
        """The screens of the project's scenes, to which a tap may lead."""
        from harness.engine.destinations import Destinations

        return Destinations(self._runner, self._scenes, self.options.shortcuts)


class SceneContext:
    """A scene's baselines, its runs at design size, and what earlier cells have shown of it."""

    def __init__(
        self,
        scene: SceneSpec,
        runner: Runner,
        baselines: Path | None,
        shared: "RunMemory",
        former_id: str = "",
    ) -> None:
        """`baselines` is the project's folder of them, or None to check without any.

        With a `former_id`, the scene is compared with what was recorded under that one.
        """
        self.declared, self.runner, self.former_id = scene, runner, former_id
        self.scene = scene
        """As `declared`, with the labels that have been found renamed so far."""
        self._all_baselines = baselines
        self.shared = shared
        self._buttons: ButtonFinder | None = None
        self.runs = self._runs()
        self.repeats = False
        """Whether it has drawn the same frame again after importing everything afresh."""
        self.baselines: SceneBaselines | None = None
        self.unreadable: Unreadable | None = None
        try:
            self.baselines = (
                SceneBaselines(baselines / (former_id or scene.id)) if baselines else None
            )
        except Unreadable as error:
            self.unreadable = error
        self.lettering = SceneLettering(self.baselines, runner.lettering)

    def game_for(self, device: Device, snapshot_of: Game | None, recording: bool) -> Game:
        """The game whose frame a cell is checked by: a new one, or else a test's own.

        A test launches its game before any snapshot is named, and so with no lettering. Only a
        replay can be given another renderer's, or log its own to be recorded.
        """
        if snapshot_of is None or self.lettering.is_foreign:
            return self.launch(device)
        if recording:
            self.launch(device)
        return snapshot_of

    def launch(self, device: Device) -> Game:
        """Start the scene on `device`, and again for as long as that finds a label renamed."""
        while True:
            try:
                game = self.runs.start(device)
            except Stopped as stop:
                lost = [note for note in stop.notes if isinstance(note, LostLabel)]
                if not self._follow(lost, device, on_route=True):
                    raise
            else:
                missing = (one.name for one in game.view.missing if not one.times)
                lost = [LostLabel(one, game.drawn(), game.view.screen.viewport) for one in missing]
                if not self._follow(lost, device, on_route=False):
                    return game

    def _follow(self, lost: list[LostLabel], device: Device, on_route: bool) -> bool:
        """Go on with the new words of the `lost` labels. False if the baselines show none."""
        scene, key = self.scene, cell_key(device.id, device.orientation)
        # A test's own steps are in no scene file.
        if not (lost and self._all_baselines and scene.file) or scene.later_steps:
            return False
        if scene.finds_targets and not on_route:  # Its scene file names none of them.
            return False
        if scene.original:  # Its labels are the original's, which its own baselines may not have.
            names, on_route = {one.label for one in lost}, True
            theirs = self.runner.play_original(scene, device, steady=False).lost
            lost = [one for one in theirs if one.label in names]
        if on_route:
            found = {one.label: new_words_on_route(one, self._all_baselines, key) for one in lost}
        else:
            text = self.baselines and self.baselines.text(key)
            found = {one.label: new_words(one, text.labels if text else ()) for one in lost}
        news = [(old, new) for old, new in found.items() if new and old not in dict(scene.renamed)]
        if not news:
            return False
        self.scene = scene._replace(renamed=(*scene.renamed, *news))
        self.runs = self._runs()
        return True

    def redesign(self, size: Size) -> None:
        """Go on with `size` in place of the design that the scene file has."""
        self.scene = self.scene._replace(
            design=size, former_design=design_sizes(self.scene.design or size)[0]
        )
        self.runs = self._runs()

    @property
    def buttons(self) -> "ButtonFinder":
        """What finds the scene's buttons, whether or not they are its targets."""
        from harness.engine.found_buttons import ButtonFinder

        if self._buttons is None:
            known, options = self.shared.buttons.get(self.scene.id), self.shared.options
            self._buttons = ButtonFinder(self.runner, self.scene, options.shortcuts, known)
        return self._buttons

    def _runs(self) -> SceneRuns:
        self._buttons = None
        options = self.shared.options
        if self.scene.finds_targets and options.asks("taps", "layout"):
            runs = SceneRuns(self.runner, self.scene, options.shortcuts, self.buttons.give_targets)
            runs.keep(self.buttons.traces)
            return runs
        return SceneRuns(self.runner, self.scene, options.shortcuts)
