"""Writing the recorded scenes into the project, and saying what came of each."""

from collections.abc import Sequence
from pathlib import Path

from harness.explore.record.scenes import Recorded
from harness.explore.scan.drafts.draft import GameDraft, SceneDraft
from harness.explore.scan.drafts.naming import scene_name
from harness.explore.scan.drafts.saving import save_devices, save_scene_file
from harness.explore.scan.drafts.scene_file import scene_file
from harness.explore.scan.survey.devices import EVERY_KIND
from harness.support.folders import scenes_folder

_ABOUT = "Screens that were reached by playing, with `harness play --record`."
_NAME = "recorded"


def save_recording(game: GameDraft, made: Sequence[Recorded], root: Path) -> Path:
    """Write a new scene file, and give its path. No file that is there is touched."""
    scenes = [_as_written(one) for one in made]
    if sum(scene.parent is None for scene in scenes) > 1:  # So that the game is declared once.
        launch = SceneDraft(scene_name(["launch"], [scene.id for scene in scenes]))
        scenes = [_after(launch, scene) for scene in scenes]
    text = scene_file(game, scenes, _ABOUT)
    save_devices(root, EVERY_KIND)
    return save_scene_file(_NAME, text, root, scenes_folder(root))


def replay_result(one: Recorded) -> str:
    """What a scene's replay came to, in a few words."""
    if one.crash:
        return f"repeats the crash: {one.crash.cause}"
    if not one.works:
        return f"does not work: {one.differs}"
    return f"works, but {one.differs}" if one.differs else "works"


def _after(launch: SceneDraft, scene: SceneDraft) -> SceneDraft:
    return scene._replace(parent=_after(launch, scene.parent) if scene.parent else launch)


def _as_written(one: Recorded) -> SceneDraft:
    """One that does not work is kept, under a name that the gate passes over."""
    if one.is_exact and not one.crash:
        return one.scene
    remark = f"This {replay_result(one)}."
    if one.works:
        return one.scene._replace(remarks=(remark,))
    advice = "Correct its steps, then take the underscore from its name."
    return one.scene._replace(id=f"_{one.scene.id}", remarks=(f"{remark} {advice}",))
