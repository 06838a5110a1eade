"""A whole game with its own main loop, checked as it is. Taps lead from screen to screen."""

from harness import Program, tap, wait

game_title = Program(
    "scenes/_game/main.py",
    design=(480, 800),
    policy="fit",
    targets=["Play", "Options", "Quit"],
)
game_options = game_title.then(tap("Options"), targets=["Wind: calm", "Sail: coral", "Back"])
game_play = game_title.then(tap("Play"), wait(15), targets=["Menu", "<", ">"])
