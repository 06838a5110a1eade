"""All that a scan has found, as the results hold it."""

from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec.structs import replace

from harness.explore.scan.drafts.scene_file import target_source
from harness.explore.scan.run import Scan
from harness.explore.scan.survey.sizing import GIVEN
from harness.explore.scan.unreached import unreached_drawing
from harness.explore.scan.visit import Visited
from harness.imaging.pixels import to_image
from harness.results.output import PICTURES
from harness.results.screen_map import MapArrow, MapScreen, MapSetup, ScreenMap
from harness.support.errors import legible
from harness.support.wording import count

_THUMBNAIL = (360, 360)


def screen_map(scan: Scan, folder: Path, here: Path) -> ScreenMap:
    """The map of a scan that was run in `here`. Its pictures go in the results `folder`."""
    screens: list[MapScreen] = []
    arrows: list[MapArrow] = []
    for number, screen in enumerate(scan.crawl.screens):
        name, image = f"{PICTURES}/screen-{number}.jpg", to_image(screen.picture)
        image.thumbnail(_THUMBNAIL)
        image.save(folder / name, quality=88)
        screens.append(replace(map_screen(screen), picture=name))
        if cover := scan.covers.get(screen):
            lacks = list(map(target_source, cover.lacks))
            screens[-1] = replace(
                screens[-1], scene=cover.scene, covered=True, uncovered=lacks, dead=[]
            )
        arrows += _arrows(scan, screen)
    for crash in scan.crashes:
        source, own = _scene_of(scan, crash.screen), crash.scene is not None
        arrows.append(MapArrow(source, crash.move.name, "crashes", crash.scene_id, own))
        screens += [MapScreen(crash.scene_id, None, len(crash.way), way=crash.way)] * own
    arrows += (
        MapArrow(_scene_of(scan, source), way.move.name, "opens")
        for source, way in scan.crawl.unexplored
    )
    cut_short = any(screen.cut_short for screen in screens)
    found = ScreenMap(
        screens,
        arrows,
        list(_unexplored(scan)),
        bool(scan.crawl.unexplored or scan.unchecked or cut_short),
        map_setup(scan),
        unreached_drawing(scan.lines_run or (), here),
    )
    return msgspec.convert(legible(msgspec.to_builtins(found)), ScreenMap)


def map_setup(scan: Scan) -> MapSetup:
    """What the scan goes by."""
    found, (devices, why_devices) = scan.found, scan.devices
    sizing = found.game.fit.design, found.game.fit.policy, found.why != GIVEN, found.why
    return MapSetup(*sizing, found.doubt, [device.id for device in devices], why_devices)


def map_screen(screen: Visited) -> MapScreen:
    """A screen, without its picture."""
    return MapScreen(
        screen.scene.id,
        None,
        len(screen.way),
        way=list(screen.way),
        buttons=[target.name for target in screen.scene.targets],
        dead=[target.name for target in screen.buttons.dead],
        takes_any_tap=screen.takes_any_tap,
        cut_short=screen.cut_short,
    )


def _scene_of(scan: Scan, screen: Visited) -> str:
    """The id of a screen's scene: the project's own, if it has one."""
    return scan.covers[screen].scene if screen in scan.covers else screen.scene.id


def _arrows(scan: Scan, screen: Visited) -> Iterator[MapArrow]:
    id = _scene_of(scan, screen)
    for way, to in screen.links:
        if to is not screen:
            yield MapArrow(id, way.move.name, "opens", _scene_of(scan, to), to.by is way)
    yield from (MapArrow(id, way.move.name, "quits") for way in screen.exits if way.does == "quits")


def _unexplored(scan: Scan) -> Iterator[str]:
    for source, way in scan.crawl.unexplored:
        yield f'The screen that "{way.move.name}" opens from {_scene_of(scan, source)}.'
    for (source, way), stop in scan.crawl.lost:
        where = f'"{way.move.name}" on {_scene_of(scan, source)}'
        yield f"{where}, which did not do the same a second time: {stop.cause}."
    for screen in scan.crawl.screens:
        if number := screen.unplaced:
            buttons = f"{count(number, 'button')} with no label on {_scene_of(scan, screen)}"
            yield f"{buttons}, whose place follows no simple rule of the screen's size."
        if screen.cut_short:
            yield f"Some taps and keys on {_scene_of(scan, screen)}, as time ran out."
    for scene in scan.unchecked:
        yield f"The checks of {scene} on some devices, as time ran out."
