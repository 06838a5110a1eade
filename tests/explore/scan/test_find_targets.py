import pytest

from harness.explore.scan.bench import screen_of
from harness.explore.scan.find_targets import find_targets
from harness.explore.scan.survey import survey
from harness.targets import Target

DESIGN = (120, 160)
PLAY = (20, 100, 80, 40)


@pytest.fixture
def catch(bench, game):
    def catch(source):
        return find_targets(
            bench, game(source, design=DESIGN, policy="fit"), screen_of(DESIGN), True
        )

    return catch


@pytest.fixture
def surveyed(bench, game):
    return lambda source, **known: survey(bench, [game(source, **known)], lambda doing: None)


def test_targets_are_named_as_the_game_names_them_and_only_if_they_answer(catch):
    found = catch("""
        class Button:
            def __init__(self, text, y):
                self.text, self.x, self.y, self.width, self.height = text, 10, y, 50, 20
            def holds(self, x, y):
                return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height
        new, dead = Button("New Game", 10), Button("Disabled", 40)
        places = {"help": pygame.Rect(70, 10, 30, 30)}
        def press(point):
            menu.press(point)
            if new.holds(*point):
                print("starting")
            if places["help"].collidepoint(point):
                sys.exit()
        menu.run(menu.SIZE, press=press)
    """)
    assert found.targets == [
        Target("new_game", (10, 10, 50, 20)),
        Target("help", (70, 10, 30, 30)),
        Target("play", PLAY),
    ]


def test_twins_that_are_only_numbers_in_the_code_are_measured_apart(catch):
    found = catch("""
        def press(point):
            x, y = point
            menu.playing |= 41 <= x < 77 and (13 <= y < 40 or 46 <= y < 75)
        menu.run(menu.SIZE, press=press)
    """)
    assert found.targets == [
        Target("button_1", (41, 13, 36, 27)),
        Target("button_2", (41, 46, 36, 29)),
    ]


def test_a_game_that_logs_every_tap_has_only_its_real_target(catch):
    found = catch("""
        def press(point):
            print(f"tap at ({point[0]:3}, {point[1]:3})")
            menu.press(point)
        menu.run(menu.SIZE, press=press)
    """)
    assert found.targets == [Target("play", PLAY)]


def test_tap_anywhere_is_no_target(catch):
    found = catch("menu.run(menu.SIZE, press=lambda point: menu.press(menu.PLAY.center))")
    assert (found.targets, found.anywhere) == ([], True)


def test_a_tap_that_crashes_is_a_finding_and_the_rest_are_still_found(surveyed):
    found = surveyed("""
        broken = pygame.Rect(45, 20, 20, 20)
        def press(point):
            menu.press(point)
            assert not broken.collidepoint(point), "no such level"
        menu.run(menu.SIZE, press=press)
    """)
    assert found.draft.names == ["play", "broken_fails_1"]
    assert found.result.status == "failed"
    assert found.result.findings[0].message == "on a tap at (55, 30): AssertionError: no such level"
    assert 'Target("broken_fails_1", (45, 20, 20, 20))' in found.draft.source()


def test_a_button_that_is_a_circle_of_pygames_is_found(surveyed):
    found = surveyed("""
        from pygame.geometry import Circle
        disc = Circle(60, 120, 18)
        menu.run(menu.SIZE, press=lambda point: disc.collidepoint(point) and menu.press((60, 120)))
    """)
    (target,) = found.draft.targets
    assert target.circle
    assert target.rect.center == pytest.approx((60, 120), abs=1)


def test_a_game_that_crashes_on_any_tap_is_still_sized(surveyed):
    found = surveyed("menu.run((0, 0), press=lambda point: 1 / 0)")
    assert found.draft.design == DESIGN
    assert [finding.code for finding in found.result.findings] == ["crashed"]


def test_a_layout_that_follows_the_screen_gets_targets_that_do(surveyed, monkeypatch):
    monkeypatch.setattr(
        "harness.explore.scan.survey._SCREENS", ((200, 120), (400, 240), (300, 200))
    )
    found = surveyed("""
        screen = pygame.display.set_mode((160, 120), pygame.RESIZABLE)
        while True:
            events = pygame.event.get(pygame.MOUSEBUTTONDOWN)
            start = pygame.Rect(screen.width // 2 - 30, screen.height - 40, 60, 30)
            if any(start.collidepoint(event.pos) for event in events):
                break
            screen.blit(pygame.transform.scale(menu.page(), screen.size))
            pygame.draw.ellipse(screen, "cyan", start)
            pygame.display.flip()
    """)
    assert '"start": (width / 2 - 30, height - 40, 60, 30),' in found.draft.source()
    assert (found.draft.policy, found.result.layout.size) == ("screen", (300, 200))


def test_a_game_that_differs_from_run_to_run_is_unstable_and_gets_no_targets(surveyed):
    found = surveyed("""
        from harness.in_game.fake_pygame import real_urandom
        page = menu.page()
        page.blit(pygame.image.frombytes(real_urandom(300), (10, 10), "RGB"))
        menu.page = lambda: page
        menu.run(menu.SIZE)
    """)
    assert (found.unstable, found.result.status, found.draft.names) == (True, "failed", [])


def test_a_round_button_is_a_circle_and_an_odd_shape_is_left_out(surveyed):
    found = surveyed("""
        def press(point):
            x, y = point
            menu.playing |= (x - 59.5) ** 2 + (y - 119.5) ** 2 < 30**2
            if abs(x - 60) + 2 * abs(y - 40) < 50:
                print("diamond")
        menu.run(menu.SIZE, press=press)
    """)
    (target,) = found.draft.targets
    assert (target.circle, target.rect, len(found.unconfirmed)) == (True, (30, 90, 60, 60), 1)


def test_a_target_that_moves_is_left_out(surveyed):
    found = surveyed("""
        fly, page = pygame.Rect(0, 10, 40, 40), menu.page
        def drawn():
            fly.x += 4
            surface = page()
            surface.fill("red", fly)
            return surface
        def press(point):
            menu.press(point)
            if fly.collidepoint(point):
                sys.exit()
        menu.page = drawn
        menu.run(menu.SIZE, press=press)
    """)
    assert (found.draft.names, found.unconfirmed) == (["play"], ["fly"])


def test_a_game_for_fingers_alone_is_tapped_with_one(surveyed):
    found = surveyed("""
        screen = pygame.display.set_mode(menu.SIZE)
        while True:
            for event in pygame.event.get(pygame.FINGERDOWN):
                menu.press((event.x * 120, event.y * 160))
            menu.frame(screen, [])
    """)
    assert found.draft.targets == (Target("play", PLAY),)


def test_it_waits_out_a_splash_screen(surveyed):
    source = """
        screen = pygame.display.set_mode(menu.SIZE)
        for _ in range(100):
            pygame.event.clear()
            screen.fill("white")
            pygame.display.flip()
        menu.run(menu.SIZE)
    """
    found = surveyed(source, frames=None)
    assert (found.draft.frames, found.draft.names) == (180, ["play"])
