import re
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

from harness.devices import catalogue
from harness.targets import Affine, PlacedTarget, Target, Text
from harness.viewport import Rect
from tests.checks.layout.layouts import PLAIN, check, codes, findings, turned


def square(side):
    return Target("play", (100, 100, side, side))


@pytest.mark.parametrize(
    ("device", "side", "severity", "required", "found", "source"),
    [
        ("iphone-15", 23, "error", "24 pt", "23x23 pt (3.8x3.8 mm)", "WCAG 2.2, 2.5.8"),
        ("iphone-15", 24, "warning", "44 pt", "24x24 pt (4.0x4.0 mm)", "Apple"),
        ("iphone-15", 43, "warning", "44 pt", "43x43 pt (7.1x7.1 mm)", "Apple"),
        ("pixel-8", 23, "error", "24 dp", "23x23 dp (3.6x3.6 mm)", "WCAG 2.2, 2.5.8"),
        ("pixel-8", 47, "warning", "48 dp", "47x47 dp (7.3x7.3 mm)", "Android"),
        ("macbook-pro-14", 27, "warning", "28 pt", "27x27 pt (5.4x5.4 mm)", "Apple"),
        ("ultrawide-3440", 23, "error", "24 pt", "23x23 pt (5.3x5.3 mm)", "WCAG 2.2, 2.5.8"),
        (PLAIN, 43, "warning", "44 pt", "43x43 pt", "WCAG 2.2, 2.5.5"),
    ],
)
def test_a_small_target_gets_required_found_and_source(
    device, side, severity, required, found, source
):
    [finding] = findings(square(side), Target("wall", (100 + side, 100, 60, 60)), on=device)
    assert (finding.code, finding.severity) == ("target-small", severity)
    assert (finding.required, finding.found) == (required, found)
    assert finding.source.startswith(source)


@pytest.mark.parametrize(
    ("device", "side"),
    [("iphone-15", 44), ("pixel-8", 48), ("macbook-pro-14", 28), ("ultrawide-3440", 24)],
)
def test_a_target_of_the_platforms_own_size_passes(device, side):
    assert check(square(side), on=device)[0] == []


def test_the_shorter_side_decides_however_the_target_is_turned():
    strip = Target("play", (100, 300, 200, 20))
    assert codes(strip) == codes(turned(strip, 45)) == ["target-small"]


def test_a_target_at_the_screens_edge_is_not_exempt():
    assert codes(Target("hud", (0, 0, 20, 20))) == ["target-small"]


def test_the_same_units_are_too_small_on_a_phone_and_enough_on_a_tablet():
    assert codes(square(50), on="iphone-se-1", design=(480, 800)) == ["target-small"]
    assert codes(square(50), on="ipad-10", design=(480, 800)) == []


@pytest.mark.parametrize("device", [d for d in catalogue().values() if d.kind == "phone"])
def test_the_size_that_the_message_asks_for_passes(device):
    on = {"on": device, "design": (480, 800)}
    [finding] = findings(Target("play", (150, 300, 200, 12)), **on)
    width, height = map(int, re.search(r"at least (\d+)x(\d+) units", finding.message).groups())
    assert codes(Target("play", (150, 300, width, height)), **on) == []
    assert codes(Target("play", (150, 300, width, height - 1)), **on) == ["target-small"]


@pytest.mark.parametrize(("device", "why"), [("laptop-1366", "scale"), ("tv-1080p", "pointer")])
def test_size_is_not_checked_without_a_scale_or_a_pointer(device, why):
    found, not_checked = check(square(5), on=device)
    assert found == []
    assert why in not_checked["target-small"]


@pytest.mark.parametrize(
    ("device", "least", "required", "found", "source"),
    [
        ("iphone-15", 33, "11 pt", "10.6 pt (1.8 mm)", "Apple"),
        ("galaxy-s24", 33, "11 dp", "10.6 dp (1.9 mm)", "Android"),
        ("macbook-pro-14", 20, "10 pt", "9.5 pt (1.9 mm)", "Apple"),
        ("tv-1080p", 26, "13 dp", "12.5 dp", "Xbox"),
        ("steam-deck", 12, "12 px", "11 px (1.3 mm)", "Valve"),
        ("rog-ally", 18, "18 px", "17 px (1.4 mm)", "Valve"),
        (PLAIN, 10, "10 pt", "9 pt", "Apple"),
    ],
)
def test_small_text_gets_required_found_and_source(device, least, required, found, source):
    [finding] = findings(on=device, texts=[Text("Score", least - 1)])
    assert (finding.code, finding.severity) == ("text-small", "error")
    assert (finding.required, finding.found) == (required, found)
    assert finding.source.startswith(source)
    assert check(on=device, texts=[Text("Score", least)]) == ([], {})


def test_the_decks_least_font_size_gives_capitals_of_valves_nine_pixels():
    pygame.font.init()
    bundled = Path(pygame.__file__).with_name(pygame.font.get_default_font())
    ink = [pygame.Font(bundled, n).render("H", True, "white").get_bounding_rect() for n in (11, 12)]
    assert [box.height for box in ink] == [8, 9]


def test_a_handhelds_targets_are_judged_by_their_true_size():
    assert codes(square(60), on="steam-deck") == []
    [finding] = findings(square(59), on="steam-deck")
    assert (finding.severity, finding.found) == ("warning", "59x59 px (6.9x6.9 mm)")
    assert codes(square(60), on="rog-ally") == ["target-small"]
    for side, severity in ((31, "error"), (32, "warning")):
        pair = Target("a", (0, 0, side, side)), Target("b", (side, 0, side, side))
        assert {finding.severity for finding in findings(*pair, on="steam-deck")} == {severity}


def test_declared_text_sizes_are_in_design_units():
    on = {"on": "iphone-15", "design": (480, 800)}
    [finding] = findings(text_sizes={"credits": ("serif.ttf", 13)}, **on)
    assert finding.targets == ("credits",)
    assert "at least 14 units" in finding.message
    assert codes(text_sizes={"credits": ("serif.ttf", 14)}, **on) == []


def test_a_bare_text_size_is_the_default_fonts_number():
    [finding] = findings(text_sizes={"credits": 15}, on="iphone-15")
    assert finding.found.startswith("10 pt")
    assert "Font(None, 16)" in finding.message
    assert codes(text_sizes={"credits": 16}, on="iphone-15") == []


def test_the_default_font_is_as_much_smaller_in_pygame():
    pygame.font.init()
    bundled = Path(pygame.__file__).with_name(pygame.font.get_default_font())
    for number, size in ((15, 10), (16, 11)):
        assert pygame.Font(None, number).size("Credits") == pygame.Font(bundled, size).size(
            "Credits"
        )


@pytest.mark.parametrize(
    ("neighbour", "severity"),
    [
        (Target("far", (300, 300, 60, 60)), "warning"),
        (Target("large", (122, 80, 60, 60)), "warning"),
        (Target("large", (121, 80, 60, 60)), "error"),
        (Target("small", (124, 100, 20, 20)), "warning"),
        (Target("small", (123, 100, 20, 20)), "error"),
        (Target("corner", (120, 120, 60, 60)), "warning"),
        (Target("round", center=(152, 110), radius=30), "warning"),
        (Target("round", center=(151, 110), radius=30), "error"),
        (Target("play", (120, 100, 60, 60)), "warning"),
    ],
)
def test_a_target_under_24_pt_is_an_error_only_if_its_circle_meets_another(neighbour, severity):
    [finding] = [f for f in findings(square(20), neighbour) if f.targets == ("play",)]
    assert (finding.code, finding.severity) == ("target-small", severity)
    assert finding.required == {"error": "24 pt", "warning": "44 pt"}[severity]
    assert (f'close to "{neighbour.name}"' in finding.message) == (severity == "error")


def test_repeated_text_is_reported_once_at_its_smallest_and_blanks_never():
    texts = [Text("x", 8), Text("x", 6, Rect(1, 2, 3, 4)), Text("x", 30), Text(" ", 1)]
    [finding] = findings(texts=texts)
    assert (finding.found, finding.regions) == ("6 pt", ((1, 2, 3, 4),))


def test_text_is_not_checked_where_the_scale_is_unknown():
    assert check(on=replace(PLAIN, scale=None), texts=[Text("Score", 2)]) == (
        [],
        {"text-small": "the device's scale is unknown"},
    )


def test_a_drawn_button_is_as_large_as_its_rim():
    face = PlacedTarget(Target("Play", (50, 50, 100, 40)), Affine(), "button")
    assert codes(face) == ["target-small"]
    assert codes(face._replace(outer=Rect(50, 50, 100, 45))) == []
