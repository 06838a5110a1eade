import numpy as np
import pytest

from harness.explore.scan.drafts.draft import Fit, SceneDraft
from harness.explore.scan.survey import sizing

DESIGN = (120, 160)


@pytest.fixture
def infer(bench, game):
    def infer(source, **meant):
        return sizing.infer(bench, game(source, frames=3), SceneDraft("title"), **meant)

    return infer


def placed(stage, mode="(0, 0)"):
    return f"""
        from harness.viewport import Viewport
        def by(policy, screen):
            return pygame.Rect(Viewport.of(menu.SIZE, screen.size, policy).stage)
        menu.stage = lambda screen: {stage}
        menu.run({mode})
    """


@pytest.mark.parametrize("policy", ["fit", "stretch", "fill", "integer"])
def test_a_canvas_gives_its_size_and_the_way_it_is_scaled(infer, policy):
    found = infer(placed(f"by({policy!r}, screen)"))
    assert found.fit[:2] == (DESIGN, policy)


@pytest.mark.parametrize(
    "mode",
    [
        "menu.SIZE",
        "menu.SIZE, pygame.SCALED",
        "menu.SIZE, pygame.SCALED | pygame.RESIZABLE",
        "(300, 400), pygame.RESIZABLE",
    ],
)
def test_the_design_is_the_canvas_and_not_a_larger_window(infer, mode):
    found = infer(f"menu.run({mode})")
    assert found.fit[:2] == (DESIGN, "fit")


def test_drawing_beside_the_stage_is_expanding(infer):
    source = """
        show = menu.show
        menu.show = lambda screen: (show(screen), screen.fill("red", (9, 9, 20, 20)))
        menu.run((0, 0))
    """
    assert infer(source).fit.policy == "expand"


@pytest.mark.parametrize(
    "stage", ["pygame.Rect((0, 0), by('fit', screen).size)", "pygame.Rect((0, 0), menu.SIZE)"]
)
def test_a_faulty_placement_is_not_taken_for_a_policy(infer, stage):
    found = infer(placed(stage, "menu.SIZE, pygame.RESIZABLE"))
    assert found.fit[:2] == (DESIGN, "fit")
    assert found.why.startswith("a guess")


def test_a_layout_that_stays_in_the_middle_follows_the_screen(infer):
    stage = "pygame.Rect((0, 0), menu.SIZE).move_to(center=screen.get_rect().center)"
    found = infer(placed(stage, "menu.SIZE, pygame.RESIZABLE"))
    assert (*found.fit[:2], found.orientations) == (None, "screen", "portrait")


def test_a_picture_that_is_drawn_to_fit_but_not_centred_has_a_design(infer):
    source = """
        def show(screen):
            screen.fill("black")
            scale = menu.stage(screen).height / 160
            screen.fill("navy", ((0, 0), menu.stage(screen).size))
            for n in range(12):
                at = (10 + n * 37 % 100) * scale, (8 + n * 53 % 140) * scale
                pygame.draw.circle(screen, "white", at, (3 + n % 4) * scale)
        menu.show = show
        menu.run((0, 0))
    """
    assert infer(source).fit[:2] == ((540, 720), "fit")


def test_what_is_meant_counts_for_more_than_what_is_done(infer):
    stretches = placed("by('stretch', screen)")
    assert infer(stretches, policy="fit").fit[:2] == (DESIGN, "fit")
    assert infer(stretches, design=(240, 320)).fit[:2] == ((240, 320), "stretch")


def test_a_window_that_crops_the_game_is_not_its_design(infer):
    source = """
        g.more = lambda: g.say("Far away", (1500, 900))
        g.run(((320, 240), pygame.RESIZABLE), Home={"Play": None})
    """
    assert infer(source).fit == Fit(home=(1920, 1080))


def test_a_window_that_only_cuts_the_end_off_a_text_is_still_the_design(infer):
    source = """
        g.more = lambda: g.say("A title that is too long", (200, 280))
        g.run((g.SIZE, pygame.RESIZABLE), Home={"Play": None, "Help": None})
    """
    assert infer(source).fit[:2] == ((240, 320), "fit")


def test_a_blank_picture_proves_no_policy(infer):
    found = infer("menu.show = lambda screen: screen.fill('red'); menu.run((0, 0))")
    assert (found.fit.design, found.why) == (None, "a guess, as its picture is blank")


def test_stretching_is_limited_unless_it_is_meant(infer):
    stretches = placed("by('stretch', screen)")
    assert infer(stretches).fit.max_stretch == 0.2
    assert infer(stretches, policy="stretch").fit.max_stretch is None


def test_a_backdrop_that_is_scaled_to_the_screen_is_no_design(infer):
    source = """
        import random
        art = pygame.Surface((300, 200))
        for n in range(200):
            art.fill(random.randrange(2**24), (random.randrange(300), random.randrange(200), 14, 9))
        def draw():
            g.window.blit(pygame.transform.scale(art, g.window.size))
            g.say("Options", g.window.get_rect().center)
        g.draw = draw
        g.run(((0, 0),), Home={})
    """
    assert infer(source).fit[:2] == (None, "screen")


@pytest.mark.parametrize(("size", "design"), [((400, 300), (400, 300)), ((1500, 900), None)])
def test_a_picture_that_fills_only_a_corner_of_any_screen_has_a_design(infer, size, design):
    source = f"""
        def draw():
            g.window.fill("white")
            g.window.fill("navy", (0, 0, *{size}))
            for n in range(12):
                g.say(f"Row {{n}}", (50 + n * 37 % 300, 20 + n * 22))
        g.draw = draw
        g.run(((0, 0),), Home={{}})
    """
    assert infer(source).fit.design == design


def test_an_unpainted_column_does_not_hide_the_bars():
    frame = np.zeros(sizing.DESKTOP[::-1], np.uint32)
    frame[:, 500:1040], frame[:, -1] = 0xFFAA00, 0xFFFFFF
    assert set(sizing._between_bars(frame)) == {(360, 720)}


def test_a_window_that_is_picked_from_a_list_by_the_screen_is_not_fixed(infer):
    source = """
        tall = pygame.display.get_desktop_sizes()[0][1]
        g.run(((600, 900 if tall > 800 else 690),), Home={})
    """
    assert infer(source).why == "it sizes its window by the screen"


def test_a_game_that_needs_a_desktop_larger_than_its_window_is_not_tried_at_that_size(infer):
    source = """
        tall = pygame.display.get_desktop_sizes()[0][1]
        g.run(([size for size in [(600, 500)] if size[1] < tall][0],), Home={})
    """
    assert infer(source).why == "it sizes its window by the screen"


@pytest.mark.parametrize("window", ["(info.current_w, info.current_h * 14 // 15)", "(640, 360)"])
def test_a_layout_that_grows_in_its_own_way_and_loses_nothing_follows_the_screen(infer, window):
    source = f"""
        def draw():
            g.window.fill("black")
            side = g.window.height * 0.8
            stage = pygame.Rect(0, 0, side * 3 / 4, side).move_to(center=g.window.get_rect().center)
            g.window.blit(pygame.transform.scale(menu.page(), stage.size), stage)
            g.font = pygame.font.Font(None, round(side / 9))
            g.say("Play", stage.center)
        g.draw, info = draw, pygame.display.Info()
        g.run(({window}, pygame.RESIZABLE), Home={{}})
    """
    assert not infer(source).why.startswith("a guess")


def test_a_scaled_window_is_the_design_however_plain_its_picture(infer):
    found = infer("""
        window = pygame.display.set_mode((384, 216), pygame.SCALED)
        while True:
            pygame.event.get()
            window.fill((101, 51, 44))
            pygame.draw.polygon(window, "black", [(0, 0), (384, 0), (384, 216), (0, 216)], 3)
            word = pygame.font.Font("freesansbold.ttf", 15).render("S T A R T", True, "black")
            pygame.draw.rect(window, "black", box := word.get_rect(center=(128, 67)), 3, 5)
            window.blit(word, box)
            pygame.display.flip()
    """)
    assert found.fit[:2] == ((384, 216), "fit")
