import pytest

from harness.explore.scan.sizing import infer
from harness.viewport import Rect

DESIGN = (120, 160)
PLAY = Rect(20, 100, 80, 40)


def placed(stage, mode="(0, 0)"):
    return f"""
        from harness.viewport import Viewport
        def by(policy, screen):
            return pygame.Rect(Viewport.of(menu.SIZE, screen.size, policy).stage)
        menu.stage = lambda screen: {stage}
        menu.run({mode})
    """


@pytest.mark.parametrize("policy", ["fit", "stretch", "fill", "integer"])
def test_a_canvas_gives_its_size_and_the_way_it_is_scaled(bench, game, policy):
    sizing = infer(bench, game(placed(f"by({policy!r}, screen)")))
    assert (sizing.design, sizing.policy) == (DESIGN, policy)
    assert sizing.carries(PLAY)


@pytest.mark.parametrize(
    "mode", ["menu.SIZE", "menu.SIZE, pygame.SCALED", "(300, 400), pygame.RESIZABLE"]
)
def test_the_design_is_the_canvas_and_not_a_larger_window(bench, game, mode):
    sizing = infer(bench, game(f"menu.run({mode})"))
    assert (sizing.design, sizing.policy) == (DESIGN, "fit")


def test_drawing_beside_the_stage_is_expanding(bench, game):
    source = """
        show = menu.show
        menu.show = lambda screen: (show(screen), screen.fill("red", (9, 9, 20, 20)))
        menu.run((0, 0))
    """
    assert infer(bench, game(source)).policy == "expand"


@pytest.mark.parametrize(
    "stage", ["pygame.Rect((0, 0), by('fit', screen).size)", "pygame.Rect((0, 0), menu.SIZE)"]
)
def test_a_faulty_placement_is_not_taken_for_a_policy(bench, game, stage):
    sizing = infer(bench, game(placed(stage, "menu.SIZE, pygame.RESIZABLE")))
    assert (sizing.design, sizing.policy) == (DESIGN, "fit")
    assert sizing.why.startswith("a guess")


def test_a_layout_that_stays_in_the_middle_follows_the_screen(bench, game):
    stage = "pygame.Rect((0, 0), menu.SIZE).move_to(center=screen.get_rect().center)"
    sizing = infer(bench, game(placed(stage, "menu.SIZE, pygame.RESIZABLE")))
    assert (sizing.design, sizing.policy, sizing.orientations) == (None, "screen", "portrait")


def test_a_stretched_backdrop_does_not_carry_a_button_that_stays_put(bench, game):
    source = """
        def show(screen):
            screen.blit(pygame.transform.scale(menu.page(), screen.size))
            screen.fill("cyan", (4, 144, 30, 12))
        menu.show = show
        menu.run(menu.SIZE, pygame.RESIZABLE)
    """
    sizing = infer(bench, game(source))
    assert sizing.policy == "stretch"
    assert not sizing.carries(Rect(4, 144, 30, 12))


def test_a_blank_picture_proves_no_policy(bench, game):
    sizing = infer(bench, game("menu.show = lambda screen: screen.fill('red'); menu.run((0, 0))"))
    assert (sizing.design, sizing.why) == (None, "a guess, as its picture is blank")
