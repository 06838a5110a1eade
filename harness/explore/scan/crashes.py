"""The crashes that a crawl met, and the scenes that keep them failing until they are fixed."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from harness.devices import Device
from harness.explore.scan.covered import Cover
from harness.explore.scan.crawl import Visited
from harness.explore.scan.drafts.draft import SceneDraft
from harness.explore.scan.drafts.naming import scene_name
from harness.explore.scan.screen.exits import Exit
from harness.results.cell import CellResult
from harness.results.findings import Finding
from harness.runner import Stopped
from harness.support.errors import legible


class Crash(NamedTuple):
    """Some input on one screen that crashes or hangs the game."""

    screen: Visited
    exit: Exit
    stop: Stopped
    scene: SceneDraft | None
    """The scene that repeats it. None if it is a target of the screen's own scene, which does."""

    @property
    def way(self) -> str:
        """The taps and keys from the launch to the crash."""
        return " > ".join([*self.screen.way, self.exit.name])

    @property
    def scene_id(self) -> str:
        """Of the scene that fails for it."""
        return (self.scene or self.screen.scene).id


def crashes_of(
    screens: Sequence[Visited], covers: Mapping[Visited, Cover], taken: Sequence[str]
) -> list[Crash]:
    """Each button that crashes, and one way to each other cause. No scene's name is `taken`."""
    names, crashes = [*taken, *(screen.scene.id for screen in screens)], []
    causes = set()
    for screen in screens:
        for way in screen.seen.exits:
            if way.stop is None:
                continue
            is_target = any(target.name == way.name for target in screen.scene.targets)
            if is_target and len(way.steps) == 1 and screen not in covers:
                crashes.append(Crash(screen, way, way.stop, None))
            elif way.stop.cause not in causes:
                words = f"{screen.scene.id} {way.label or way.name.removesuffix(' key')}"
                names.append(scene_name([words, f"{screen.scene.id} crash"], names))
                remark = f"This crashed when it was scanned: {way.stop.cause}"
                scene = SceneDraft(names[-1], screen.scene, way.steps, remarks=(remark,))
                crashes.append(Crash(screen, way, way.stop, scene))
            causes.add(way.stop.cause)
    return crashes


def unrepeated(
    crashes: Sequence[Crash], cells: Sequence[CellResult], device: Device
) -> Iterator[CellResult]:
    """A failing cell on the crawl's own `device` for each scene whose crash no check has met."""
    met = {(cell.scene, finding.code) for cell in cells for finding in cell.findings}
    missed = {c.scene_id: c for c in crashes if (c.scene_id, c.stop.code) not in met}
    for id, crash in missed.items():
        what, output = legible(f"after {crash.way}: {crash.stop.cause}"), crash.stop.output
        finding = Finding(crash.stop.code, "error", what, kind=what, output=output)
        yield CellResult(id, device.id, device.orientation, "failed", [finding])
