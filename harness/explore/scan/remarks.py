"""The comments that a scene gets in its file."""

from collections.abc import Sequence

from harness.explore.scan.crashes import Crash
from harness.explore.scan.crawl import Visited
from harness.explore.scan.drafts.draft import SceneDraft
from harness.report.words import some


def with_remarks(screen: Visited, crashes: Sequence[Crash]) -> SceneDraft:
    """The screen's scene, with what a reader should know that its targets do not say."""
    remarks = [
        f'"{crash.exit.name}" crashed when it was scanned: {crash.stop.cause}'
        for crash in crashes
        if crash.screen is screen and crash.scene is None
    ]
    if screen.seen.cut_short:
        remarks.append("The scan ran out of time here, so there may be more buttons.")
    if screen.alike:
        remarks.append(f"One example: {_quoted(screen.alike)} led to much the same screen.")
    if screen.seen.dead:
        remarks.append(f"No tap did anything on {_quoted(screen.seen.dead)}.")
    return screen.scene._replace(remarks=tuple(remarks))


def _quoted(names: Sequence[str]) -> str:
    return some(f'"{name}"' for name in names)
