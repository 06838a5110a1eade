"""Which screens and buttons a crawl finds, and how it gets to them."""

import math
from types import SimpleNamespace

import pytest

from harness.declare.spelling import spell
from harness.explore.scan.crawl import Crawl
from harness.explore.scan.drafts.scene_file import target_source
from harness.explore.scan.screen.source_hints import SourceHints


@pytest.fixture
def crawl(bench, game):
    def crawl(source, most=40, deadline=math.inf, hints=None, **known):
        draft = game(source, **known or {"design": (240, 320), "policy": "fit"})
        crawl = Crawl(bench, draft, hints or SourceHints(), deadline)
        crawl.begin("home", ())
        one_runner = SimpleNamespace(map=lambda work, jobs: (work(bench.runner, j) for j in jobs))
        list(crawl.explore(one_runner, most))
        return crawl

    return crawl


def routes(crawl):
    return {s.scene.id: " ".join(map(spell, s.scene.route)) for s in crawl.screens}


def buttons(crawl):
    return {s.scene.id: " ".join(map(target_source, s.scene.targets)) for s in crawl.screens}


def test_each_screen_is_found_once_by_its_shortest_route(crawl):
    found = crawl("""
        g.run(
            Home={"Shop": "Shop", "Help": "Help", "Quit": sys.exit},
            Shop={"Hats": "Hats", "Help": "Help", "Back": "Home"},
            Hats={"Back": "Shop"},
            Help={"Back": "Home"},
        )
    """)
    assert routes(found) == {
        "home": "",
        "shop": 'tap("Shop")',
        "help": 'tap("Help")',
        "hats": 'tap("Shop") tap("Hats")',
    }
    assert buttons(found)["home"] == '"Shop" "Help" "Quit"'


def test_a_score_a_toggle_a_blink_and_a_hover_make_no_screen_and_no_button(crawl):
    found = crawl("""
        on = []
        g.label = lambda name: name + (" off" if on else " on") * (name == "Music")
        def more():
            g.say(f"Score {g.age}", (120, 280))
            if g.age % 60 < 30:
                g.say("Press a button", (120, 300))
            if (box := g.boxes()["Soon"]).collidepoint(pygame.mouse.get_pos()):
                pygame.draw.rect(g.window, "gold", box, 2)
        g.more = more
        g.run(Home={"Music": lambda: on.append(1), "Soon": None})
    """)
    assert buttons(found) == {"home": '"Music on"'}
    assert found.screens[0].seen.dead == ["Soon"]


def test_splashes_are_waited_out_though_two_buttons_share_one(crawl):
    found = crawl("""
        after = ["Home"]
        def load(page):
            return lambda: (after.append(page), g.go("Loading"))
        g.here, g.more = "Loading", lambda: g.here == "Loading" and g.age > 100 and g.go(after[-1])
        g.run(Loading={}, Home={"A": load("Cave"), "B": load("Lake")}, Cave={}, Lake={})
    """)
    assert routes(found) == {
        "home": 'wait(until="Home")',
        "cave": 'wait(until="Home") tap("A") wait(until="Cave")',
        "lake": 'wait(until="Home") tap("B") wait(until="Lake")',
    }


def test_a_fade_is_waited_out(crawl, bench):
    found = crawl("""
        def more():
            veil = pygame.Surface(g.SIZE)
            veil.set_alpha(max(0, 255 - 6 * g.age) * (g.here == "Help"))
            g.window.blit(veil)
        g.more = more
        g.run(Home={"Help": "Help"}, Help={"Back": "Home"})
    """)
    home, faded_in = (screen.seen.picture for screen in found.screens)
    assert faded_in[0, 0] == home[0, 0]


def test_a_dialog_is_a_screen_and_what_it_dims_is_no_target(crawl):
    found = crawl("""
        asking, handle, YES = [], g.handle, pygame.Rect(70, 230, 100, 40)
        def more():
            if asking:
                veil = pygame.Surface(g.SIZE)
                veil.set_alpha(150)
                g.window.blit(veil)
                g.say("Sure?", (120, 200))
                pygame.draw.rect(g.window, "red4", YES)
                g.say("Yes", YES.center)
        def modal(event):
            if not asking:
                handle(event)
            elif event.type == pygame.MOUSEBUTTONDOWN and YES.collidepoint(event.pos):
                asking.clear()
        g.more, g.handle = more, modal
        g.run(Home={"Reset": lambda: asking.append(1)})
    """)
    assert buttons(found) == {"home": '"Reset"', "sure": '"Yes"'}


@pytest.mark.parametrize("names", ["1 2 3 4 5 6 7 8", "Ash Bay Elm Fen Ivy Oak Rye Yew"])
def test_like_levels_are_one_screen(crawl, names):
    found = crawl(f"""
        levels = {{name: "In " + name for name in {names.split()}}}
        g.run(Home=levels, **{{page: {{"Back": "Home"}} for page in levels.values()}})
    """)
    home, level = found.screens
    assert len(home.scene.targets) == 8
    assert level.alike == names.split()[1:]


def test_keys_lead_to_screens_and_walk_a_menu(crawl):
    source = """
        items, at = ["Play", "Help", "Credits"], [0]
        g.keys["Home", pygame.K_DOWN] = lambda: at.append((at[-1] + 1) % 3)
        g.keys["Home", pygame.K_RETURN] = lambda: g.go(items[at[-1]])
        g.keys["Play", pygame.K_m] = "Map"
        def more():
            for n, item in enumerate(items * (g.here == "Home")):
                g.say(item, (120, 90 + 40 * n), "gold" if n == at[-1] else "white")
        g.more = more
        g.run(Home={}, Play={}, Help={}, Credits={}, Map={})
    """
    assert routes(crawl(source, hints=SourceHints(("m",), pointer=False))) == {
        "home": "",
        "play": 'key("return")',
        "help": 'key("down") key("return")',
        "credits": 'key("down") key("down") key("return")',
        "map": 'key("return") key("m")',
    }


def test_pages_are_turned_until_they_lead_somewhere(crawl):
    found = crawl("""
        story = ["It was dark.", "A boat came in.", "Nobody was aboard."]
        g.more = lambda: g.here == "Home" and g.say(story[0], (120, 200))
        g.run(Home={"Next": lambda: story.pop(0) if story[1:] else g.go("Dock")}, Dock={})
    """)
    assert routes(found) == {"home": "", "dock": 'tap("Next") tap("Next") tap("Next")'}


def test_a_crash_on_a_hover_is_a_crash(crawl):
    found = crawl("""
        g.more = lambda: 1 / (not g.boxes()["Shop"].collidepoint(pygame.mouse.get_pos()))
        g.run(Home={"Shop": None})
    """)
    assert [(way.name, way.does) for way in found.screens[0].seen.exits] == [("Shop", "crashes")]


def test_a_tap_that_falls_through_to_a_hidden_menu_is_no_button(crawl):
    found = crawl("""
        handle = g.handle
        def leaky(event):
            tapped = event.type == pygame.MOUSEBUTTONDOWN
            hidden = tapped and pygame.Rect(g.row(1)).collidepoint(event.pos)
            g.go("Shop") if hidden else handle(event)
        g.handle, g.more = leaky, lambda: g.here == "Help" and g.say("Tap things", (120, 140))
        g.run(Home={"Help": "Help", "Shop": "Shop"}, Help={"Back": "Home"}, Shop={})
    """)
    assert buttons(found)["help"] == '"Back"'


def test_a_screen_that_ignores_input_at_first_is_given_time(crawl):
    found = crawl("""
        handle = g.handle
        g.handle = lambda event: (g.here != "Shop" or g.age > 40) and handle(event)
        g.run(Home={"Shop": "Shop"}, Shop={"Back": "Home"})
    """)
    assert routes(found)["shop"] == 'tap("Shop") wait(60)'
    assert buttons(found)["shop"] == '"Back"'


def test_a_screen_whose_buttons_are_all_dead_keeps_them_for_the_checks_to_fail(crawl):
    found = crawl('g.run(Home={"Shop": "Shop"}, Shop={"Back": None})')
    assert buttons(found)["shop"] == '"Back"'


def test_the_squares_of_a_board_are_no_buttons(crawl):
    found = crawl("""
        squares = [pygame.Rect(60 + n % 3 * 42, 150 + n // 3 * 42, 40, 40) for n in range(9)]
        marked, handle = [], g.handle
        def play(event):
            handle(event)
            if event.type == pygame.MOUSEBUTTONDOWN:
                marked.extend(box for box in squares if box.collidepoint(event.pos))
        def more():
            for box in squares:
                pygame.draw.rect(g.window, "red" if box in marked else "white", box)
        g.handle, g.more = play, more
        g.run(Home={"Quit": sys.exit})
    """)
    assert buttons(found) == {"home": '"Quit"'}


def test_bare_text_that_quits_is_found_and_a_dead_row_is_noticed(crawl):
    found = crawl("""
        def draw():
            g.window.fill("navy")
            for name, box in g.boxes().items():
                g.say(name, box.center)
        g.draw = draw
        g.run(Home={"Sure?": None, "Yes": sys.exit, "Maybe": None, "No": "Help"}, Help={})
    """)
    assert buttons(found)["home"] == '"Yes" "No"'
    assert found.screens[0].seen.dead == ["Maybe"]


def test_a_slider_is_found_though_its_knob_is_in_the_middle(crawl):
    found = crawl("""
        track, level = pygame.Rect(20, 200, 200, 20), [5]
        def slide(event):
            if event.type == pygame.MOUSEBUTTONDOWN and 20 <= event.pos[0] < 220:
                level.extend([(event.pos[0] - 20) // 20] * (200 <= event.pos[1] < 220))
        g.handle = slide
        g.more = lambda: (g.window.fill("gray", track), g.say(f"Level {level[-1]}", (120, 180)))
        g.run(Home={})
    """)
    assert buttons(found) == {"home": 'Target("button", (20, 200, 200, 20))'}


def test_a_nameless_shape_that_only_partly_answers_is_left_out(crawl):
    found = crawl("""
        track, steps = pygame.Rect(200, 100, 20, 200), []
        def scroll(event):
            middle = track.inflate(0, -80)
            if event.type == pygame.MOUSEBUTTONDOWN and middle.collidepoint(event.pos):
                steps.append(1)
        g.handle = scroll
        g.more = lambda: (g.window.fill("gray", track), g.say(f"Row {len(steps)}", (100, 180)))
        g.run(Home={})
    """)
    assert buttons(found) == {"home": ""}


def test_where_any_tap_will_do_no_text_is_a_button(crawl):
    found = crawl("""
        g.hits = lambda box, at: True
        g.run(Home={"Tap to start": "Help"}, Help={})
    """)
    assert buttons(found)["home"] == ""
    assert routes(found)["help"] == 'tap("Tap to start")'


def test_a_button_is_told_from_a_ripple_that_follows_any_tap(crawl):
    found = crawl("""
        on = []
        def more():
            if pygame.mouse.get_pressed()[0]:
                pygame.draw.circle(g.window, "white", pygame.mouse.get_pos(), 8, 1)
            pygame.draw.line(g.window, "green" if on else "red", (0, 310), (240, 310))
        g.more = more
        g.run(Home={"Lamp": lambda: on.append(1), "Soon": None})
    """)
    assert buttons(found) == {"home": '"Lamp"'}


def test_a_button_whose_hit_box_is_beside_it_is_a_target_where_it_is_drawn(crawl):
    found = crawl("""
        g.hits = lambda box, at: box.move(0, 30).collidepoint(at)
        g.run(Home={"Help": "Help"}, Help={})
    """)
    assert buttons(found) == {"home": '"Help"', "help": ""}


@pytest.mark.parametrize(
    "hits", ["box.collidepoint(at)", "box.x <= at[0] < box.right and box.y <= at[1] < box.bottom"]
)
def test_a_button_that_is_painted_into_the_backdrop_is_measured(crawl, hits):
    found = crawl(f"""
        draw = g.draw
        def more():
            pixels = pygame.image.tobytes(g.window, "RGB")
            g.window.blit(pygame.image.frombytes(pixels, g.SIZE, "RGB"))
        g.more, g.hits = more, lambda box, at: {hits}
        g.run(Home={{"Quit": sys.exit}})
    """)
    assert buttons(found) == {"home": 'Target("button", (40, 70, 160, 40))'}


def test_a_wordless_button_follows_a_screen_that_has_no_design_size(crawl):
    source = """
        g.label, g.row = lambda name: "", lambda n: (g.window.width // 2 - 80, 70, 160, 40)
        g.run(((0, 0),), Home={"Help": "Help"}, Help={})
    """
    found = crawl(source, home=(400, 300))
    assert buttons(found)["home"] == 'Target("button", box((width / 2 - 80, 70, 160, 40)))'
    assert list(routes(found).values()) == ["", 'tap("button")']


def test_a_game_that_takes_only_fingers_is_touched(crawl):
    source = """
        g.handle = lambda e: e.type == pygame.FINGERDOWN and 70 < e.y * 320 < 110 and g.go("Help")
        g.run(Home={"Help": None}, Help={})
    """
    assert buttons(crawl(source, hints=SourceHints(fingers=True)))["home"] == '"Help"'


def test_what_a_limit_leaves_out_is_known(crawl):
    source = 'g.run(Home={"Shop": "Shop", "Help": "Help"}, Shop={}, Help={})'
    assert [door.exit.name for door in crawl(source, most=2).unexplored] == ["Help"]
    (first,) = crawl(source, deadline=0).screens
    assert first.seen.cut_short
    assert not first.seen.dead
