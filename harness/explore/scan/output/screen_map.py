"""The map of a game's screens, as the results hold it."""

from collections.abc import Iterator
from pathlib import Path

from harness.explore.scan.crawl import Visited
from harness.explore.scan.run import Scanned
from harness.imaging.pixels import to_image
from harness.report.words import count
from harness.results.output import PICTURES
from harness.results.screen_map import MapArrow, MapScreen, ScreenMap
from harness.support.errors import legible

_THUMBNAIL = (360, 360)


def screen_map(scanned: Scanned, folder: Path) -> ScreenMap:
    """The map. Its pictures are written to the results `folder`."""
    (folder / PICTURES).mkdir(exist_ok=True)
    screens, arrows = [], []
    for number, screen in enumerate(scanned.crawl.screens):
        name, image = f"{PICTURES}/screen-{number}.jpg", to_image(screen.seen.picture)
        image.thumbnail(_THUMBNAIL)
        image.save(folder / name, quality=88)
        id = scene_of(scanned, screen)
        screens.append(MapScreen(id, name, len(screen.way), screen in scanned.covers))
        for way, to in screen.links:
            if to is not screen:
                arrows.append(
                    MapArrow(id, legible(way.name), "opens", scene_of(scanned, to), to.by is way)
                )
        quits = (way for way in screen.seen.exits if way.does == "quits")
        arrows += [MapArrow(id, legible(way.name), "quits") for way in quits]
    for crash in scanned.crashes:
        source, own = scene_of(scanned, crash.screen), crash.scene is not None
        arrows.append(MapArrow(source, legible(crash.exit.name), "crashes", crash.scene_id, own))
        screens += [MapScreen(crash.scene_id, None, len(crash.screen.way) + 1)] * own
    return ScreenMap(screens, arrows, [legible(line) for line in _unexplored(scanned)])


def scene_of(scanned: Scanned, screen: Visited) -> str:
    """The id of a screen's scene: the project's own, if it has one."""
    return scanned.covers[screen].scene if screen in scanned.covers else screen.scene.id


def _unexplored(scanned: Scanned) -> Iterator[str]:
    crawl = scanned.crawl
    for source, way in crawl.unexplored:
        yield f'The screen that "{way.name}" opens from {scene_of(scanned, source)}.'
    for (source, way), stop in crawl.lost:
        where = f'"{way.name}" on {scene_of(scanned, source)}'
        yield f"{where}, which did not do the same a second time: {stop.cause}."
    for screen in crawl.screens:
        if number := screen.seen.unplaced:
            buttons = f"{count(number, 'button')} with no label on {scene_of(scanned, screen)}"
            yield f"{buttons}, whose place follows no simple rule of the screen's size."
        if screen.seen.cut_short:
            yield f"Some taps and keys on {scene_of(scanned, screen)}, as time ran out."
        elif screen.seen.untried:
            yield f"{count(screen.seen.untried, 'more text')} on {scene_of(scanned, screen)}."
