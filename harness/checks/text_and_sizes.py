"""The rules that read the list of what is drawn, as a check on a cell."""

from collections.abc import Iterator
from functools import partial

import msgspec
from msgspec.structs import replace
from xxhash import xxh3_64_hexdigest

from harness.checks.cell_run import CellRun
from harness.checks.text.legibility import faint_labels, small_labels
from harness.checks.verdict import Verdict
from harness.devices.size_rules import size_rules
from harness.results.findings import Finding
from harness.results.labels import ScreenText
from harness.runner import Observation
from harness.screen_items.rects import holds, whole_box
from harness.viewport import Rect

TEXT_VERSION = 6
"""Raise it whenever the rules can find more, or more is seen, so that old passes are retried."""
_NOTCH = 40
"""In pt or dp: an inset this deep holds a cutout. A status bar alone is 20 to 36."""


def check_text(run: CellRun) -> Verdict:
    """Apply the text rules, and compare with other sizes.

    A frame that the baseline proves to have passed both is not listed. No picture proves what a
    drag does, so drags are always tried.
    """
    baselines, key, view = run.context.baselines, run.cell.key, run.game.view
    text = baselines.text(key) if baselines else None
    findings: list[Finding] = []
    settled = bool(baselines and text and baselines.legible(key) == _proof(run, text))
    if text is None or not settled:
        findings, text, settled = _judged(run)
    is_tapped = run.cell.scene.is_program and run.cell.scene.has_targets
    if is_tapped and not view.blind_to_screen and all(f.code != "drag-drifts" for f in findings):
        from harness.checks.other_sizes.trial_drags import drifting_things

        findings += drifting_things(run)
    findings += _warnings(run, text)
    legible = _proof(run, text) if settled else ""
    return Verdict(findings, dict(_not_checked(view, text)), text=text, legible=legible)


def _judged(run: CellRun) -> tuple[list[Finding], ScreenText, bool]:
    from harness.checks.other_sizes.compare import flaws_of_this_size
    from harness.checks.other_sizes.references import other_sights
    from harness.checks.sight import Sight
    from harness.checks.text.rules import TextFrame, judge_text
    from harness.checks.text.scrolling import scrolled

    game, view = run.game, run.game.view
    frame = TextFrame(
        game.drawn(),
        view.device,
        view.screen,
        pixels=lambda: run.frame.raw,
        later=game.drawn_later,
        scrolled=partial(scrolled, run.context.runs, game),
        masks=view.masks,
        sized=view.sized_device,
        targets=[placed.bounds for placed in view.targets],
    )
    here = Sight(view, frame.drawn, run.frame.pixels)
    elsewhere = other_sights(run.context.runs, run.cell.scene, view)
    findings, text, settled = judge_text(frame, flaws_of_this_size(here, elsewhere))
    by_label = view.masks[len(run.cell.scene.settings.masks) :]
    return findings, replace(text, masked=tuple(map(whole_box, by_label))), settled


def _proof(run: CellRun, text: ScreenText) -> str:
    """A digest of all that the rules' verdict depends on."""
    view = run.game.view
    device, masks = view.device, view.masks
    dragged = [
        i.bounds for drag in view.drags.values() for i in drag.before.items + drag.after.items
    ]
    hardware = device.cutout, device.corner_radius, size_rules(view.sized_device), view.to_fill
    things = text, dragged, [whole_box(placed.bounds) for placed in view.targets]
    terms = TEXT_VERSION, run.frame.digest, run.frame.intended, masks, hardware, things
    return xxh3_64_hexdigest(msgspec.json.encode(terms))[:12]


def _warnings(run: CellRun, text: ScreenText) -> Iterator[Finding]:
    view = run.game.view
    # The layout rules judge these sizes, as errors.
    declared = (*(canvas.text for canvas in view.texts), *run.cell.scene.settings.text_sizes)
    sized = {" ".join(name.split()) for name in declared}
    observed = [label for label in text.labels if label.text not in sized]
    yield from small_labels(observed, view.sized_device, view.screen)
    # WCAG asks no contrast of a control that is switched off.
    to_design = view.screen.viewport.rect_to_design
    greyed = [to_design(placed.bounds) for placed in view.targets if not placed.enabled]
    yield from faint_labels(
        [
            label
            for label in text.labels
            if not any(rect.contains(Rect(*label.box).center) for rect in greyed)
        ]
    )


def _not_checked(view: Observation, text: ScreenText) -> Iterator[tuple[str, str]]:
    device, screen = view.device, view.screen
    if text.unseen:
        yield "text", text.unseen
    if text.labels and size_rules(device) is None:
        yield "text-small", "the device's scale is unknown"
    notched = device.pointer == "touch" and max(device.insets or (0,)) >= _NOTCH
    safe = screen.safe_design
    if notched and not device.cutout and not all(holds(safe, Rect(*t.box)) for t in text.labels):
        yield "text-unsafe", "text lies in an inset, and the device's cutout is unknown"
