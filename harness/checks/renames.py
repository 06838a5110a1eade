"""Recognising where a scene file is out of date: a label, the scene's id, or its design."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from harness import screen_items
from harness.baselines import SceneBaselines, Unreadable
from harness.declare.scene_spec import Cell, SceneSpec
from harness.protocol.sightings import LostLabel
from harness.results.findings import RENAMED, Finding
from harness.results.labels import RecordedLabel
from harness.results.recording import Coverage
from harness.results.renames import RenamedLabel, Renames
from harness.runner import Observation, SceneRuns, Stopped
from harness.screen_items.finding import in_place_of
from harness.targets import label_matches
from harness.viewport import Rect, Size


def new_words(lost: LostLabel, recorded: Sequence[RecordedLabel]) -> str | None:
    """The one text that stands wherever a screen's `recorded` labels have the `lost` one."""
    others = {label.text for label in recorded}
    there = [
        in_place_of(lost.drawn, lost.viewport.rect_to_device(Rect(*label.box)), True, others)
        for label in recorded
        if label_matches(lost.label, label.text)
    ]
    words = {label.name if label else None for label in there}
    return words.pop() if len(words) == 1 else None


def new_words_on_route(lost: LostLabel, baselines: Path, key: str) -> str | None:
    """`new_words` for a step's label, by whichever scene recorded the screen that it is on.

    A step may also give up because it is on the wrong screen. So the screen must still show at
    least half of the other texts that were recorded, and a lone text must still be alone.
    """
    shown, found = set(screen_items.texts(lost.drawn)), set()
    for recorded in _recorded_screens(baselines, key):
        others = {label.text for label in recorded if not label_matches(lost.label, label.text)}
        if 2 * len(others & shown) >= len(others) if others else len(shown) == 1:
            found.add(new_words(lost, recorded))
    found.discard(None)
    return found.pop() if len(found) == 1 else None


def _recorded_screens(baselines: Path, key: str) -> Iterator[Sequence[RecordedLabel]]:
    for folder in sorted(baselines.glob("*/")):
        with suppress(Unreadable):  # Its own scene reports that.
            if text := SceneBaselines(folder).text(key):
                yield text.labels


def former_id(cell: Cell, runs: SceneRuns, baselines: Path) -> str:
    """The id of the ownerless baselines that show the cell's screen, or else an empty one.

    That is the very same frame, or failing that the most texts in common, if over half are.
    """
    try:
        game = runs.start(cell.device)
        shown = set(screen_items.texts(game.drawn_text()))
    except Stopped:
        return ""
    likeness = {"": 0.5}
    for id in cell.scene.former_ids:
        with suppress(Unreadable):
            store = SceneBaselines(baselines / id)
            text = store.text(cell.key)
            was = {label.text for label in text.labels} if text else set()
            shared = len(was & shown) / max(len(was), len(shown), 1)
            likeness[id] = shared + store.proves(cell.key, game.view.digest)
    return max(likeness, key=likeness.__getitem__)


def other_design(scene: SceneSpec, view: Observation) -> Size | None:
    """The size of a fixed window that has another shape than the design, and is held as that is.

    One of the same shape may be meant, as for pixel art that the game enlarges.
    """
    size, design = view.fixed_size, view.screen.viewport.design
    if not (size and scene.file and scene.policy == "fit") or scene.former_design:
        return None
    if scene.design != design or scene.design_screens or scene.original:
        return None
    is_reshaped = size[0] * design[1] != size[1] * design[0]
    return (
        size
        if is_reshaped and view.device in scene._replace(design=size).held(view.device)
        else None
    )


def renames_of(scene: SceneSpec, view: Observation, former: str) -> Renames | None:
    """What the game at `view` has followed. `former` is the scene's former id, if it has one."""
    labels = []
    for old, new in scene.renamed:
        uses = {
            use: words for use, words in view.words_used.items() if label_matches(old, use.label)
        }
        by_steps = {words for use, words in uses.items() if use.step is not None}
        is_target = any(use.step is None and words == new for use, words in uses.items())
        if new in uses.values():
            labels.append(RenamedLabel(old, new, is_target, in_steps=by_steps == {new}))
    design = scene.former_design and (scene.former_design, view.screen.viewport.design)
    if not (labels or former or design):
        return None
    return Renames(scene.file, str(scene.source), tuple(labels), former, design)


def with_renames(findings: Sequence[Finding], renames: Renames) -> list[Finding]:
    """`findings`, with those for `renames`. A changed picture already tells of a new label."""
    all_found = list(findings)
    if renames.former_id:
        what = f"this scene was recorded as {renames.former_id}, and is compared with that."
        fix = "`harness accept` moves those baselines here."
        all_found.append(Finding(RENAMED, "error", what, kind="scene", fix=fix))
    changed = [at for at, one in enumerate(all_found) if one.code == "picture-changed"]

    def advise(fix: str) -> None:
        picture = all_found[changed[0]]
        all_found[changed[0]] = replace(picture, fix=f"{fix}\n{picture.fix}".strip())

    if changed and renames.design:
        advise(f"`harness accept` writes design={renames.design[1]} in {renames.file}.")
    for label in renames.labels:
        fix = f'`harness accept` rewrites "{label.old}" in {renames.file}.'
        if changed and label.is_target:
            advise(fix)
        else:
            what = f'"{label.old}" is now "{label.new}".'
            all_found.append(Finding(RENAMED, "error", what, (label.old,), what, fix=fix))
    return all_found


def new_names(renames: Renames) -> dict[str, str]:
    """The name that each renamed target will have, by the name that it has now."""
    return {label.old: label.new for label in renames.labels if label.is_target}


def as_renamed(coverage: Coverage, renames: Renames) -> Coverage:
    """`coverage`, under the names that the scene file will have once it is rewritten."""
    names = new_names(renames)
    return replace(
        coverage,
        targets=tuple(sorted(names.get(name, name) for name in coverage.targets)),
        probed=tuple(sorted(names.get(name, name) for name in coverage.probed)),
    )
