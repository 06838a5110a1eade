"""One visit to a screen: getting there, waiting until it is ready, and trying its input."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from harness.checks.frame import Frame
from harness.declare.steps import Key, Tap, Wait, wait
from harness.devices import Pointer
from harness.engine import gestures, hit_areas
from harness.engine.button_looks import is_plain_button, middle_of
from harness.engine.buttons import Buttons, find_buttons
from harness.engine.found_buttons import Controls, KnownButtons
from harness.engine.placed_buttons import Reference
from harness.engine.screen import tapper_for
from harness.engine.tapper import Tapper
from harness.explore.scan.anchoring import anchored_targets, unmoved_targets
from harness.explore.scan.drafts.anchored import Anchored
from harness.explore.scan.drafts.bench import Bench, home_screen, plain_device
from harness.explore.scan.drafts.draft import GameDraft, SceneDraft
from harness.explore.scan.exits import UNUSED_KEY, WAITING, Exit, ExitFinder, crashing, opening
from harness.explore.scan.survey.sizing import infer
from harness.explore.scan.waits import (
    frames_to_settle,
    next_screen,
    own_samples,
    then_wait,
    wait_frames,
    wait_until,
)
from harness.imaging.grid import Pixels
from harness.protocol.experiments import PATIENCE_FRAMES, Sample, SourceLine
from harness.protocol.inputs import INPUT_WAIT_FRAMES, TimedInput
from harness.runner import Game, OutOfTime, Runner, Stopped
from harness.screen_items import candidates
from harness.screen_items.same_screen import same_screen
from harness.targets import Target
from harness.viewport import Size

_BRIEF_FRAMES = 30
"""A screen that passes sooner than this is part of a transition."""
_LONG_FRAMES = 600
"""How long a screen that may end by itself is left alone: ten seconds at the usual rate."""
_SETTLING_FRAMES = 240
"""How long a screen that is not at rest is watched, to see whether it comes to rest."""
_DEAF_FRAMES = 60
"""How long a new screen may ignore input, so that one press does not act on two screens."""
_BLINK_FRAMES = 64
"""A little over a second, within which a prompt that blinks is drawn."""
_NO_INPUT = (TimedInput(None),)
_MOST_WAITS = 10
"""For splashes, fades and slides in a row. A slide show that goes on longer is a screen."""


@dataclass(eq=False)
class Visited:
    """A screen of the game, and all that it does."""

    scene: SceneDraft
    samples: Sequence[Sample]
    """Each way that it looks, as a prompt blinks or a tip comes round."""
    picture: Pixels
    pointer: Pointer
    buttons: Buttons = field(default_factory=lambda: Buttons([], []))
    exits: list[Exit] = field(default_factory=list)
    cut_short: bool = False
    """Whether time ran out before all of its taps and keys had been tried."""
    takes_any_tap: bool = False
    follows_splash: bool = False
    is_blank: bool = False
    """Whether it is all one colour, so that its golden would check nothing."""
    known_buttons: KnownButtons = field(default_factory=dict)
    """Its buttons as the checks need them. They add those of other controls."""
    unplaced: int = 0
    """How many buttons with no label are left out, as no rule of the screen's size places them."""
    code: set[SourceLine] = field(default_factory=set)
    """The lines that were seen to run on it."""
    way: tuple[str, ...] = ()
    """The names of the taps and keys that lead here."""
    links: list[tuple[Exit, "Visited"]] = field(default_factory=list)
    """Where its exits lead."""
    by: Exit | None = None
    """The exit that was first taken to get here."""

    def shows(self, sample: Sample) -> bool:
        """Whether `sample`, reached by some other way, is of this screen."""
        return any(own.window == sample.window and same_screen(own, sample) for own in self.samples)


class Visitor(NamedTuple):
    """Visits the screens of `game` in one runner."""

    bench: Bench
    game: GameDraft
    runner: Runner
    known: Callable[[Sample], Visited | None]
    """Gives the screen that a sample shows, if that has been visited."""
    seconds: float
    """How long to try one screen's buttons. Its keys get half as long again."""
    is_last: bool = False
    """Whether no other screen waits, so that the rest of the time may as well go to this one."""

    def visit(self, scene: SceneDraft, source: Visited | None) -> Visited:
        """The screen that `scene` leads to from `source`, after any splash. Raises Stopped.

        That may be a screen that is known already.
        """
        pointer = source.pointer if source else "mouse"
        window = source.samples[0].window if source else None
        game, first, has_settled = self._play(scene, pointer), None, False
        waits = 0 if source or not self.game.frames else _MOST_WAITS
        while True:
            tapper, may_wait = tapper_for(game), waits < _MOST_WAITS
            samples, crash = _left_alone(tapper)
            first = first or samples[0]
            more: Wait | Key | None = None
            if may_wait and not crash and not (more := _unready(tapper, samples)):
                more = None if has_settled else _settling(tapper, samples)
                has_settled = bool(more)
            if not more:
                if known := self.known(samples[0]):
                    return known
                if source and samples[0].window != window:
                    fit = infer(self.bench, self.game, scene, runner=self.runner).fit
                    scene, window = scene._replace(fit=fit), samples[0].window
                    game = self._play(scene, pointer)
                    continue
                if pointer == "mouse" and not crash and _takes_only_fingers(tapper):
                    game = self._play(scene, pointer := "touch")
                    continue
                screen = Visited(scene, own_samples(samples), Frame(game).pixels, pointer)
                screen.follows_splash = not same_screen(first, samples[0])
                screen.is_blank = bool(game.view.flat_colour)
                if crash:
                    screen.exits.append(crashing(WAITING, crash))
                    return screen
                more = self._examine(screen, tapper, samples, may_wait)
                is_stuck = screen.cut_short and not any(way.arrival for way in screen.exits)
                if is_stuck and self.is_last and not more:  # The tapper has kept its traces.
                    longer = self._replace(seconds=self.bench.seconds_left / 3)
                    more = longer._examine(screen, tapper, samples, may_wait)
                if not more:
                    return self._with_targets(screen, game)
            game.do(more)
            scene, waits = scene._replace(steps=then_wait(scene.steps, more)), waits + 1

    def _play(self, scene: SceneDraft, pointer: Pointer) -> Game:
        home = home_screen(scene.fit_in(self.game), pointer)
        return self.bench.play(self.game, scene, home, self.runner)

    def _examine(
        self, screen: Visited, tapper: Tapper, samples: Sequence[Sample], may_wait: bool
    ) -> Wait | Key | None:
        """Fill in `screen`. Gives the step to take first instead, if it proves not to be ready."""
        finder = ExitFinder(tapper, screen.scene.fit_in(self.game).keeps_layout)
        screen.exits, screen.code = finder.exits, tapper.experiments.lines_run
        with self.runner.within(self.seconds), suppress(Stopped):  # Any tap crashes: see below.
            screen.buttons = find_buttons(tapper)
        screen.cut_short = screen.buttons.cut_short
        try:
            with self.runner.within(self.seconds / 2):
                finder.add_buttons(screen.buttons)
                if may_wait and _is_deaf(tapper, screen.buttons):
                    return wait(_DEAF_FRAMES)
                finder.try_the_rest(screen.buttons)
                is_still = len({one.digest for one in samples}) == 1
                if not is_still:  # What is drawn only now and then has been reached too.
                    with suppress(Stopped):
                        tapper.experiments.first_frames(gestures.after(_BLINK_FRAMES, _NO_INPUT))
                crash = None
                if not (screen.buttons.answering and is_still):
                    samples, crash = _left_alone(tapper, _LONG_FRAMES)
        except OutOfTime:
            screen.cut_short, crash = True, None
        dead = [target for target in screen.buttons.dead if target not in finder.unlocked]
        screen.buttons = screen.buttons._replace(dead=dead)
        screen.takes_any_tap = finder.takes_any_tap or screen.buttons.answers_elsewhere
        screen.samples = own_samples(samples)
        if onward := next_screen(samples):
            crashes = any(way.crash for way in screen.exits)
            if may_wait and not (screen.buttons.answering or finder.staying or crashes):
                return _skipping_key(screen.exits, onward) or wait_until(samples, onward)
            screen.exits.append(opening(WAITING, samples, onward))
        elif crash:
            screen.exits.append(crashing(WAITING, crash))
        return None

    def _with_targets(self, screen: Visited, game: Game) -> Visited:
        """`screen`, which `game` shows, with its buttons as the targets of its scene."""
        found = tuple(button.target for button in screen.buttons.answering)
        is_whole = not screen.buttons.cut_short  # Or the gate would check more than the scan.
        wordless = {target.name for target in found if not target.by_label}
        if wordless and not screen.scene.fit_in(self.game).keeps_layout:
            # A step can name a button that has no label only if the scene file says where it is.
            must_list = not is_whole or any(_names_any(way, wordless) for way in screen.exits)
            placed = self._placed(found, screen, game) if must_list else ()
            lost = wordless - {one.name for one in placed}
            screen.exits = [way for way in screen.exits if not _names_any(way, lost)]
            if not is_whole or any(_names_any(way, wordless) for way in screen.exits):
                screen.scene, screen.unplaced = screen.scene._replace(targets=placed), len(lost)
                return screen
        screen.scene = screen.scene._replace(targets=found, all_targets=is_whole)
        if screen.pointer == "mouse":
            viewport = game.view.screen.viewport
            reference = Reference(screen.buttons, game.drawn(), viewport)
            screen.known_buttons[Controls(viewport.screen)] = reference
        return screen

    def _placed(
        self, found: Sequence[Target], screen: Visited, game: Game
    ) -> tuple[Target | Anchored, ...]:
        """Those of `found` that a scene file can place on any screen, though the layout moves."""

        def game_on(size: Size) -> Game:
            device = plain_device(size, screen.pointer)
            return self.bench.play(self.game, screen.scene, device, self.runner)

        with self.runner.within(self.seconds):
            if screen.scene.fit_in(self.game).design:
                return unmoved_targets(found, game, game_on)
            return anchored_targets(found, game.view.screen.size, game_on)


def _names_any(way: Exit, names: Collection[str]) -> bool:
    """Whether `way` opens a screen by a tap on one of the buttons so named."""
    taps = (step.place for step in way.move.steps if isinstance(step, Tap))
    return bool(way.arrival) and any(place in names for place in taps)


def _left_alone(
    tapper: Tapper, frames: int = PATIENCE_FRAMES
) -> tuple[Sequence[Sample], Stopped | None]:
    """Samples of what the game does with no input, and its crash if it has one.

    A screen that seems to pass is watched for longer, as it may only be blinking.
    """
    try:
        samples = tapper.experiments.left_alone(frames).samples
    except Stopped as crash:
        return [note for note in crash.notes if isinstance(note, Sample)], crash
    if frames < _LONG_FRAMES and len(own_samples(samples)) < len(samples):
        longer, _ = _left_alone(tapper, _LONG_FRAMES)  # A later crash is a later screen's.
        return longer, None
    return samples, None


def _unready(tapper: Tapper, samples: Sequence[Sample]) -> Wait | None:
    """The step to take if the screen is about to pass, or reads no input."""
    own, onward = own_samples(samples), next_screen(samples)
    if onward and own[-1].frame < _BRIEF_FRAMES:
        return wait_until(samples, onward)
    if (unread := _frames_unread(tapper)) >= _BRIEF_FRAMES:
        return (onward and wait_until(samples, onward)) or wait_frames(unread)
    return None


def _frames_unread(tapper: Tapper) -> int:
    """For how long the game reads no input, as during an opening. It is 0 if that never ends."""
    with suppress(Stopped):
        for pauses in (0, _MOST_WAITS):  # Each is waited for in turn, as the key is.
            pressed = tapper.experiments.first_frames(_NO_INPUT * pauses + gestures.key(UNUSED_KEY))
            unread = max((sample.waited for sample in pressed.samples), default=0)
            if unread < (pauses + 1) * INPUT_WAIT_FRAMES:
                return unread
    return 0


def _settling(tapper: Tapper, samples: Sequence[Sample]) -> Wait | None:
    """The step to take if things on a screen that stays are still on their way to their places.

    If they seem so for as long as they are watched, that is a slow animation, which never ends.
    """
    if next_screen(samples):
        return None
    frames = frames_to_settle(own_samples(tapper.experiments.left_alone().samples))
    if frames:
        longer, crash = _left_alone(tapper, _SETTLING_FRAMES)
        later = frames_to_settle(own := own_samples(longer))
        if not crash and len(own) == len(longer):
            frames = later if later < longer[-3].frame else 0
    return wait_frames(frames) if frames else None


def _skipping_key(exits: Sequence[Exit], onward: Sample) -> Key | None:
    """A key that goes at once from a splash to the screen `onward`. It shortens every launch."""
    skips = (way.move.steps for way in exits if way.arrival and same_screen(way.arrival, onward))
    return next((step for step, *more in skips if isinstance(step, Key) and not more), None)


def _takes_only_fingers(tapper: Tapper) -> bool:
    """Whether the code that a click runs names finger events, and nothing of the mouse."""
    with suppress(Stopped):
        for at in tapper.screen.empty_places[:1]:
            source = tapper.experiments.source_run(tapper.tap(at))
            return "FINGER" in source and "mouse" not in source.lower()
    return False


def _is_deaf(tapper: Tapper, buttons: Buttons) -> bool:
    """Whether a screen on which nothing answers has a button that does so after a wait."""
    if buttons.answering:
        return False
    plain = filter(is_plain_button, candidates(tapper.screen.drawn))
    places = [middle_of(one) for one in (*plain, *buttons.fields)]
    if not places:
        with suppress(Stopped):
            places = [gestures.pixel(box.center) for box in hit_areas.tested(tapper)]
    for at in list(dict.fromkeys(places))[:2]:
        try:
            if tapper.effect(gestures.after(_DEAF_FRAMES, tapper.tap(at))):
                return True
        except Stopped:
            return True
    return False
