"""The `Tapper`, which says what taps and other gestures do on one screen of a game."""

import re
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property

from harness.engine import gestures
from harness.engine.effect import PATCH, Effect, effect_of
from harness.engine.experimenter import Attempt, Experimenter, TappedScreen
from harness.engine.signatures import Signature, SignatureBook, signatures_of
from harness.protocol.deeds import Deed
from harness.protocol.experiments import PATIENCE_FRAMES, Gesture
from harness.protocol.inputs import Pixel, places_of
from harness.runner import Stopped

_EMPTY_PLACES = 3
"""One empty place that answers may be an undeclared button. If this many do, any tap does."""
_NAMES_FINGERS = re.compile("finger|touch", re.IGNORECASE)
"""Every name by which pygame tells a finger from a mouse has one of these in it."""


class Tapper:
    """Says what gestures do on `screen`. Its methods raise `Stopped` if the game crashes or hangs.

    With `shortcuts`, the window goes unpainted while the list of what is drawn tells enough, and a
    game that stands still is not run on. A tap that the game cannot tell from another is not made,
    and one with the `Signature` of one that has been followed is not followed. In a game that
    tells every tap apart, those that should miss are made one after another in one experiment.
    """

    def __init__(self, attempt: Attempt, screen: TappedScreen, shortcuts: bool = True) -> None:
        self.screen, self.shortcuts = screen, shortcuts
        self.experiments = Experimenter(attempt, screen, shortcuts)
        self._whole_effects: dict[tuple[Gesture, int | None, bool], Effect | None] = {}
        self._usual: dict[bool, frozenset[Hashable]] = {}
        """By whether the window is painted."""
        self._not_usual: frozenset[Hashable] = frozenset()
        self._learnt: list[Pixel] = []
        self._books: dict[Hashable, SignatureBook] = {}
        """By whether the window is painted and by what is usual, since signatures go by both."""
        self._chains_work = shortcuts

    def tap(self, at: Pixel) -> Gesture:
        """The gesture of a tap with this screen's pointer."""
        return gestures.tap(at, self.screen.touch)

    # Following a gesture to rest.

    def effect(self, gesture: Gesture, seed: int | None = None) -> Effect | None:
        """What `gesture` does that waiting, hovering and a tap on an empty place do not."""
        whole = self.whole_effect(gesture, seed)
        return whole.without(self.usual) if whole and places_of(gesture) else whole

    def whole_effect(self, gesture: Gesture, seed: int | None = None) -> Effect | None:
        """What `gesture` does that neither waiting nor hovering does."""
        while (key := (gesture, seed, self.experiments.paints)) not in self._whole_effects:
            self._whole_effects[key] = self._against_controls(gesture, seed)
        return self._whole_effects[key]

    def _against_controls(self, gesture: Gesture, seed: int | None) -> Effect | None:
        trace, control = self.experiments.followed(gesture, seed), self.experiments.control
        frames = max([PATIENCE_FRAMES, *(sample.frame for sample in trace.samples)])
        effect = effect_of(trace, control("nothing", gesture, frames, seed))
        if not (effect and places_of(gesture)) or effect.quit:
            return effect
        if effect.arrival and not self._hover_changes_words:
            return effect  # No hover could have left the screen, so it needs no second control.
        return effect_of(trace, control("hover", gesture, frames, seed))

    @cached_property
    def _hover_changes_words(self) -> bool:
        """Whether moving to an empty place changes what is written, as it closes some menus."""
        for tap in map(self.tap, self.screen.empty_places[:1]):
            hovered = self.experiments.first_frames(gestures.only("hover", tap)).samples
            idle = self.experiments.control("nothing", tap).samples
            return [one.words for one in hovered] != [one.words for one in idle[:2]]
        return False

    def certain_effect(self, gesture: Gesture) -> Effect | None:
        """As `effect`, but if the list of what is drawn shows no lasting change, pixels are read.

        If they show one, the window is painted from then on.
        """
        effect = self.effect(gesture)
        if self.experiments.paints or (effect and (effect.lasting or effect.quit)):
            return effect
        self.experiments.paints = True
        if (painted := self.effect(gesture)) and any(
            edit.thing.name == PATCH for edit in painted.lasting or painted.passing
        ):
            return painted
        self.experiments.paints = False
        return self.effect(gesture)

    # What any tap does.

    @property
    def usual(self) -> frozenset[Hashable]:
        """The outline of what any tap does, such as a ripple, a click or a line in a log."""
        while (paints := self.experiments.paints) not in self._usual:
            quiet = self.shortcuts and not self._empty_place_stirs()
            self._usual[paints] = frozenset() if quiet else self._common_to_empty_places()
        return self._usual[paints] - self._not_usual

    def avoid_crashing_places(self) -> list[tuple[Pixel, Stopped]]:
        """Stop taking for empty the places where a tap crashes, as on a hidden button.

        Gives each with its crash. There are none if too few places would be left.
        """
        sound, crashes, places = list[Pixel](), [], self.screen.empty_places
        for tried, at in enumerate(places[: _EMPTY_PLACES * 3], 1):
            try:
                self.experiments.followed(self.tap(at))
                sound.append(at)
            except Stopped as crash:
                crashes.append((at, crash))
            if len(sound) == _EMPTY_PLACES:
                self.screen = self.screen._replace(empty_places=[*sound, *places[tried:]])
                return crashes
        return []

    def keep_as_own(self, effect: Effect) -> None:
        """Stop taking `effect` for what any tap does: it has proved to be a target's own."""
        self._not_usual |= effect.outline

    def on_empty_places(self) -> Iterator[Effect | None]:
        """The whole effect of a tap on each of a few empty places, until one has none."""
        for at in self.screen.empty_places[:_EMPTY_PLACES]:
            yield (effect := self.whole_effect(self.tap(at)))
            if effect is None:
                return

    def _common_to_empty_places(self) -> frozenset[Hashable]:
        outlines = [effect.outline if effect else frozenset() for effect in self.on_empty_places()]
        return frozenset.intersection(*outlines) if outlines else frozenset()

    def _empty_place_stirs(self) -> bool:
        """Whether the first frames of a tap on an empty place look or sound unlike a hover's."""
        if not self.screen.empty_places:
            return False
        tap = self.tap(self.screen.empty_places[0])
        return not self.begins_alike(tap, gestures.only("hover", tap))

    def begins_alike(self, one: Gesture, other: Gesture) -> bool:
        """Whether the first frames of two gestures look and sound the same."""
        first, second = (
            ([(s.digest, s.deeds) for s in trace.samples], trace.output, trace.names, trace.quit)
            for trace in map(self.experiments.first_frames, (one, other))
        )
        return first == second

    @cached_property
    def hears_fingers(self) -> bool:
        """Whether the game may take a touch for more than the click that SDL makes of it."""
        if not (self.shortcuts and self.screen.empty_places):
            return True
        touch, traced = self.tap(self.screen.empty_places[0]), self.experiments.first_frames
        both, click = (traced(one) for one in (touch, gestures.only("mouse", touch)))
        is_named = _NAMES_FINGERS.search(self.experiments.source_run(touch))
        return bool(is_named) or both != click

    def does_anything(self, gesture: Gesture, on_target: bool) -> bool:
        """Whether a step's `gesture` has an effect.

        One that is `on_target` must do more than any tap does, unless it leaves the screen.
        """
        if self.shortcuts and self._writes_at_once(gesture):
            return True
        if self.certain_effect(gesture):
            return True
        whole = self.whole_effect(gesture)
        return bool(whole and (whole.arrival or whole.quit or not (on_target or whole.is_fleeting)))

    def _writes_at_once(self, gesture: Gesture) -> bool:
        """Whether `gesture` soon leaves other words than a hover, or a tap on an empty place."""
        empty = self.screen.empty_places[:1] if places_of(gesture) else ()
        controls = [gestures.only("hover", gesture), *map(self.tap, empty)]
        mine, *theirs = (
            self.experiments.first_frames(one).samples[1:] for one in (gesture, *controls)
        )
        return bool(mine) and all(other and other[0].words != mine[0].words for other in theirs)

    # Knowing a tap by its first frames.

    def learn(self, at: Pixel, certain: bool = True) -> Effect | None:
        """The `certain_effect` of a tap, by which others with its signature are then known.

        Call it for each place that is meant to answer, before `quick_effect`, `is_miss` or
        `all_miss`. Pixels are not read unless it must be `certain`.
        """
        if self.shortcuts:
            self.experiments.to_trace.add(self.tap(at))
        effect = (self.certain_effect if certain else self.effect)(self.tap(at))
        if not self.shortcuts:
            return effect
        if effect and self.is_like_empty_place(at):  # Any tap may do this, after a delay.
            self._usual[self.experiments.paints] = self._common_to_empty_places()
        self._file(self._book(), at)
        self._learnt.append(at)
        return self.effect(self.tap(at))

    def quick_effect(self, at: Pixel) -> Effect | None:
        """The effect of a tap, which is followed to rest only if its signature does not tell."""
        if not self.shortcuts:
            return self.effect(self.tap(at))
        signature, book = self.signature(at), self._book()
        if signature in book:
            return book[signature]
        book.note(signature, effect := self.effect(self.tap(at)))
        return effect

    def is_miss(self, at: Pixel) -> bool:
        """Whether a tap runs the code of one that did nothing, and draws the same.

        That takes only a few frames. If it is False, the tap may still do nothing.
        """
        return self.shortcuts and self._is_known_miss(self.signature(at))

    def all_miss(self, points: Sequence[Pixel]) -> bool:
        """Whether a few experiments show that none of these taps does anything."""
        try:
            while points and self.experiments.knows_alike_taps:
                if not self.is_miss(points[0]):
                    return False
                points = points[1:]
            return not points or self._miss_in_turn(points)
        except Stopped:
            return False  # The single tap that is to blame will show it.

    def _miss_in_turn(self, points: Sequence[Pixel]) -> bool:
        if not self._chains_work or (witness := self._witness()) is None:
            return False
        # A tap that must answer comes last, to find out a game that is deaf after each tap.
        trace = self.experiments.first_frames(*map(self.tap, (*points, witness)))
        *signatures, last = signatures_of(trace, self._marks_taps)
        resting, expected = map(self.signature, (self.screen.empty_places[0], witness))
        if len(signatures) < len(points) or any(one.shown != resting.shown for one in signatures):
            return False
        self._chains_work = last.shown != resting.shown
        doubtful = (
            at for at, one in zip(points, signatures, strict=True) if not self._is_known_miss(one)
        )
        sound = self._chains_work and last.printed == expected.printed
        return sound and not any(map(self.quick_effect, doubtful))

    def signature(self, at: Pixel) -> Signature:
        """What the first frames of a tap ran, drew and did."""
        return signatures_of(self.experiments.first_frames(self.tap(at)), self._marks_taps)[0]

    @property
    def _marks_taps(self) -> bool:
        return any(isinstance(part, tuple) and not isinstance(part, Deed) for part in self.usual)

    def _is_known_miss(self, signature: Signature) -> bool:
        return signature in (book := self._book()) and book[signature] is None

    def is_like_empty_place(self, at: Pixel) -> bool:
        """Whether a tap begins just as one on an empty place does."""
        return self.signature(at) in map(self.signature, self.screen.empty_places[:1])

    def _book(self) -> SignatureBook:
        if (key := (self.usual, self.experiments.paints)) not in self._books:
            book = self._books[key] = SignatureBook()
            for at in self.screen.empty_places[:1]:
                stirs = self._empty_place_stirs()
                book.note(self.signature(at), self.effect(self.tap(at)) if stirs else None)
            for at in self._learnt:
                self._file(book, at)
        return self._books[key]

    def _file(self, book: SignatureBook, at: Pixel) -> None:
        book.note(signature := self.signature(at), effect := self.effect(self.tap(at)))
        if effect is None and not self.is_like_empty_place(at):
            book.distrust(signature)  # A slider may be at rest here, and move elsewhere.

    def _witness(self) -> Pixel | None:
        """A place whose tap shows at once, if the screen is so still that any hit would show."""
        if not any(map(self.is_miss, self.screen.empty_places[:1])):
            return None
        resting = self.signature(self.screen.empty_places[0])
        idle = self.experiments.control("nothing", self.tap((0, 0)))
        if resting.printed or idle.quit or len({one.digest for one in idle.samples[1:]}) > 1:
            return None
        return next((at for at in self._learnt if self.signature(at).shown != resting.shown), None)
