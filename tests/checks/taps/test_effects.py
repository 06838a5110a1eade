"""What a tap did, and whose effect that is, from observations alone."""

import pytest

from harness.checks.taps.judge import OTHER
from harness.checks.taps.program.compare_effects import identify
from harness.checks.taps.program.effects import effect_of
from harness.checks.taps.program.outcomes import outcome_of
from harness.protocol.trials import FILE, SOUND
from tests.checks.taps.observations import BLACK, GOLD, MENU, box, menu, page, run, text

IDLE = run(MENU)
LIT = menu(lit="Play")
DIALOG = [*MENU, box(40, 100, 240, 300), text("Quit?", 130, 40), text("Yes", 250), text("No", 330)]


def does(tap, *controls):
    effect = effect_of(tap, [IDLE, *controls])
    return effect and str(outcome_of(effect, effect))


@pytest.mark.parametrize(
    ("tap", "outcome"),
    [
        (run(MENU), None),
        (run(page("Options")), 'leaves for the screen with "Options"'),
        (run(DIALOG), 'leaves for the screen with "Quit?"'),
        (run(menu(title="Coins 11")), 'changes "Coins 10" to "Coins 11"'),
        (run(MENU, held=LIT), "only lights up while it is held"),
        (run(MENU, quit=True), "quits"),
        (run(MENU, output="hello\n"), "only prints"),
        (run(MENU, deeds=[SOUND], output="hello\n"), "plays a sound"),
        (run(MENU, held=LIT, deeds=[FILE]), "writes a file"),
        (run(MENU, deeds=["opened https://example.org/a?id=7"]), "opens https://example.org/a"),
        (run(MENU, deeds=["tried to reach example.org:80"]), "asks for the network"),
        (run(MENU, deeds=["ran /usr/bin/xdg-open saves"]), "runs xdg-open"),
        (run(MENU, pixel=GOLD), "changes this screen"),
        (run(LIT, deeds=[SOUND]), "changes this screen and plays a sound"),
    ],
)
def test_what_a_tap_does(tap, outcome):
    assert does(tap) == outcome


@pytest.mark.parametrize(
    "alike", [run(LIT), run(MENU, deeds=[SOUND]), run(MENU, output="at 3\n"), run(MENU, quit=True)]
)
def test_what_a_control_does_too_is_nothing(alike):
    assert effect_of(alike, [alike]) is None
    assert alike.quit or does(alike, alike) is None


def test_pixels_are_read_only_where_the_list_shows_nothing():
    assert effect_of(run(MENU, pixel=GOLD), [IDLE]).needs_pixels
    assert not effect_of(run(LIT, pixel=GOLD), [IDLE]).needs_pixels


def effect(*args, **more):
    return effect_of(run(*args, **more), [run(MENU, scale=more.get("scale", 1))])


PAGES = {"play": effect(page("Forest")), "options": effect(page("Options", "Music"))}
COUNTS = {"play": effect(menu(title="Coins 11")), "options": effect(menu(title="Coins 13"))}
LINES = {"play": effect(MENU, output="level 0\n"), "options": effect(MENU, output="level 1\n")}
PIXELS = {"play": effect(MENU, pixel=GOLD), "options": effect(MENU, pixel=BLACK)}


@pytest.mark.parametrize(
    ("models", "seen", "answer"),
    [
        (PAGES, effect(page("Forest"), scale=2.5), "play"),
        (PAGES, effect(page("Options", "Music"), scale=2.5), "options"),
        (PAGES, effect(MENU, quit=True), OTHER),
        (PAGES, effect(menu(title="Coins 11")), OTHER),
        (PAGES, effect(MENU, held=LIT), None),
        (PAGES, effect(MENU, held=LIT, deeds=[SOUND]), None),
        (COUNTS, effect(menu(title="Coins 13"), scale=1.5), "options"),
        (COUNTS, effect(menu(title="Coins 97")), "play"),
        (LINES, effect(MENU, output="level 1\n"), "options"),
        (LINES, effect(MENU, output="level 5\n"), "play"),
        (LINES, effect(MENU, output="saved\n"), OTHER),
        (PIXELS, effect(MENU, pixel=BLACK), "options"),
        ({"options": PAGES["play"], "play": PAGES["play"]}, PAGES["play"], "play"),
    ],
)
def test_whose_effect_a_tap_on_play_has(models, seen, answer):
    assert identify(seen, models, "play") == answer


def test_what_any_tap_does_can_be_taken_away():
    click = effect(MENU, deeds=[SOUND], output="tap at 10, 20\n")
    elsewhere = effect(MENU, deeds=[SOUND], output="tap at 300, 7\n")

    assert elsewhere.without(click.rough) is None
    assert effect(page("Forest"), deeds=[SOUND]).without(click.rough) == PAGES["play"]
