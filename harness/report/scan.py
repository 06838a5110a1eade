"""What there is to say of a scan, besides its findings."""

from collections.abc import Iterator, Sequence

from harness.report.notes import Section
from harness.results.screen_map import MapScreen, MapSetup, ScreenMap
from harness.support.wording import count


def sizing_text(setup: MapSetup) -> str:
    """A game's design size and policy, in words."""
    design = f"design {setup.design[0]}x{setup.design[1]}, " if setup.design else ""
    return f'{design}policy "{setup.policy}"'


def setup_sections(setup: MapSetup) -> list[Section]:
    """What a scan goes by, and why."""
    verb = "Inferred" if setup.inferred else "Using"
    return [
        Section(f"{verb} {sizing_text(setup)}", [setup.why]),
        *([Section("Check that policy", [setup.doubt], "warned")] if setup.doubt else []),
        Section(f"Checking on {', '.join(setup.devices)}", [setup.why_devices]),
    ]


def found_sections(found: ScreenMap) -> Iterator[Section]:
    """What the crawl reached, and what it left."""
    screens = [screen for screen in found.screens if screen.picture]
    buttons = sum(len(screen.buttons) for screen in screens)
    yield Section("", [f"Found {count(len(screens), 'screen')} and {count(buttons, 'button')}"])
    if not (buttons or any(screen.cut_short for screen in screens)):
        taps = any(screen.takes_any_tap for screen in screens)
        nowhere = "no tap did anything. It may take only keys"
        why = "taps answer all over it, as on a board" if taps else nowhere
        yield Section("Nothing answered as a button", [why], "warned")
    dead = [f'"{name}" in {screen.scene}' for screen in screens for name in screen.dead]
    yield Section("Drawn like a button, but did nothing", dead, "warned")
    yield from _coverage(screens)
    cure = " (raise --screens or --seconds)" * found.limited
    yield Section(f"Left unexplored{cure}", found.unexplored, "warned")
    unreached = [f"{one.file}:{one.line}  {one.source}" for one in found.unreached]
    yield Section("Drawing that never ran", unreached)


def _coverage(screens: Sequence[MapScreen]) -> Iterator[Section]:
    if not (covered := [screen for screen in screens if screen.covered]):
        return
    yield Section("Covered already", [", ".join(screen.scene for screen in covered)])
    if new := ", ".join(screen.scene for screen in screens if not screen.covered):
        yield Section("No scene covers", [new], "warned")
    for screen in covered:
        if lacks := ", ".join(screen.uncovered):
            yield Section(f"Add to the targets of {screen.scene}", [lacks], "warned")
