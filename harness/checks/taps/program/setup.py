"""Making the judge of a Program's taps: by studying the game, or from a study of another screen."""

from collections.abc import Mapping
from typing import NamedTuple

from harness.checks.taps.bare_text import Room, measure_room
from harness.checks.taps.judge import Attempt
from harness.checks.taps.plan import Plan, pixel
from harness.checks.taps.program.judge import ProgramJudge
from harness.checks.taps.program.shortcuts import Shortcuts, find_endings, find_muting, find_pace
from harness.checks.taps.program.study import Study, study
from harness.checks.taps.program.tapper import Ending, Tapper
from harness.protocol.inputs import Pixel
from harness.protocol.trials import Trial
from harness.runner import Game
from harness.viewport import Rect

_BUSY = 120
"""Things on a screen. To list more of them on each frame costs more than to paint a phone."""


class Knowledge(NamedTuple):
    """All that is learnt of a Program on one screen, and holds on the others."""

    study: Study
    shortcuts: Shortcuts
    rooms: dict[str, Room]
    by_pixels: bool
    noisy: bool
    """Whether two runs differ, so that what the scene masks must be left out."""


def learn(game: Game, attempt: Attempt, plan: Plan) -> tuple[Knowledge, ProgramJudge]:
    """Study `game`. The judge is for this very screen, and repeats none of the study's trials."""
    tapper = Tapper(attempt, _base(game, plan, masked=False))
    if noisy := bool(game.scene.settings.masks) and not tapper.repeats():
        tapper = Tapper(attempt, _base(game, plan, masked=True))
    studied = study(tapper, plan, touch=game.view.device.pointer == "touch")
    tapper.hovers = tapper.saw_hover or len(studied.models) < len(plan.stations)
    endings = find_endings(tapper, studied)
    tapper.by_words = _words_decide(endings, plan) and not noisy
    pace = find_pace(tapper, plan, studied, endings)
    unlisted = tapper.by_pixels or any(model.needs_pixels for model in studied.models.values())
    drawn = game.drawn()
    paints = noisy or unlisted or bool(drawn.unseen - {"glyph-images"}) or len(drawn.items) > _BUSY
    quick = Shortcuts(endings, _words(game), tapper.idle_ending(), pace)
    quick = quick._replace(hovers=tapper.hovers, needs_pixels=paints)
    plain = ProgramJudge(tapper, plan, studied, quick)

    def answers(at: Pixel, name: str) -> bool:
        return plain.answer(at, name) == (name,)

    tested = None if pace is None else find_muting(tapper, plan, studied, pace, answers)
    if tested is None:
        sound = {probe.target.name for probe in plan.hits if probe.target}
        sound -= {p.target.name for p in plan.hits if p.target and not answers(p.at, p.target.name)}
        quick = quick._replace(boxes=frozenset(sound))
    quick = quick._replace(mutes_under=tested and tested.under)
    judge = ProgramJudge(tapper, plan, studied, quick, tested and tested.tests)
    return Knowledge(studied, quick, measure_room(judge, plan), tapper.by_pixels, noisy), judge


def judge_by(known: Knowledge, game: Game, attempt: Attempt, plan: Plan) -> ProgramJudge:
    """The judge for `game`, on another screen than `known` was learnt on."""
    studied, quick = known.study, known.shortcuts
    base = _base(game, plan, known.noisy)._replace(settle=studied.settle, pixels=quick.needs_pixels)
    tapper = Tapper(attempt, base)
    tapper.usual, tapper.by_pixels = studied.usual, known.by_pixels
    tapper.hovers = quick.hovers or not plan.stations.keys() <= studied.models.keys()
    if _words(game) != quick.words:
        quick = quick._replace(endings={})
    tapper.by_words = _words_decide(quick.endings, plan) and not known.noisy
    upright = {t.name for t in plan.targets if not (t.target.circle or t.to_device.b)}
    return ProgramJudge(tapper, plan, studied, quick._replace(boxes=quick.boxes & upright))


def _words_decide(endings: Mapping[str, Ending], plan: Plan) -> bool:
    return endings.keys() >= plan.stations.keys() and not plan.disabled


def _base(game: Game, plan: Plan, masked: bool) -> Trial:
    """What all trials on a screen share. The pointer is parked in the stage's corner."""
    viewport = plan.viewport
    x, y = viewport.to_device((1, 1))
    masks = game.scene.settings.masks if masked else ()
    grown = (Rect(left - 1, top - 1, width + 2, height + 2) for left, top, width, height in masks)
    park = pixel((max(x, 1), max(y, 1)))
    return Trial((), park=park, masks=tuple(map(viewport.rect_to_device, grown)))


def _words(game: Game) -> frozenset[str]:
    return frozenset(item.name for item in game.drawn_text().items)
