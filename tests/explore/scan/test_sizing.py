import pytest

from harness.explore.scan.drafts.draft import SceneDraft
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
    assert (found.design, found.policy) == (DESIGN, policy)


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
    assert (found.design, found.policy) == (DESIGN, "fit")


def test_drawing_beside_the_stage_is_expanding(infer):
    source = """
        show = menu.show
        menu.show = lambda screen: (show(screen), screen.fill("red", (9, 9, 20, 20)))
        menu.run((0, 0))
    """
    assert infer(source).policy == "expand"


@pytest.mark.parametrize(
    "stage", ["pygame.Rect((0, 0), by('fit', screen).size)", "pygame.Rect((0, 0), menu.SIZE)"]
)
def test_a_faulty_placement_is_not_taken_for_a_policy(infer, stage):
    found = infer(placed(stage, "menu.SIZE, pygame.RESIZABLE"))
    assert (found.design, found.policy) == (DESIGN, "fit")
    assert found.why.startswith("a guess")


def test_a_layout_that_stays_in_the_middle_follows_the_screen(infer):
    stage = "pygame.Rect((0, 0), menu.SIZE).move_to(center=screen.get_rect().center)"
    found = infer(placed(stage, "menu.SIZE, pygame.RESIZABLE"))
    assert (found.design, found.policy, found.orientations) == (None, "screen", "portrait")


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
    assert infer(source)[:2] == ((540, 720), "fit")


def test_what_is_meant_counts_for_more_than_what_is_done(infer):
    stretches = placed("by('stretch', screen)")
    assert infer(stretches, policy="fit")[:2] == (DESIGN, "fit")
    assert infer(stretches, design=(240, 320))[:2] == ((240, 320), "stretch")


def test_a_window_that_crops_the_game_is_not_its_design(infer, bench, game):
    source = """
        g.more = lambda: g.say("Far away", (1500, 900))
        g.run((g.SIZE, pygame.RESIZABLE), Home={"Play": None})
    """
    assert infer(source).design is None
    assert sizing.uncropped_screen(bench, game(source), SceneDraft("title")) == (1920, 1080)


def test_a_blank_picture_proves_no_policy(infer):
    found = infer("menu.show = lambda screen: screen.fill('red'); menu.run((0, 0))")
    assert (found.design, found.why) == (None, "a guess, as its picture is blank")
