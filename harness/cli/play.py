"""`harness play`."""

import os
from argparse import Namespace
from contextlib import closing, suppress
from itertools import chain

from harness.cli.game_request import game_request
from harness.cli.places import project_root, root_or_here
from harness.explore.play import Player, PlayWindow, key_name
from harness.explore.play.session import game_session, scene_session
from harness.explore.record.recorder import Recorder
from harness.explore.record.saving import replay_result, save_recording
from harness.explore.record.scenes import SceneMaker
from harness.explore.scan.drafts import saving
from harness.explore.scan.drafts.bench import Bench
from harness.explore.scan.run import project_scenes
from harness.explore.scan.survey.run import Request, Survey, survey
from harness.report.words import printable
from harness.results import output
from harness.runner import Stopped
from harness.support.errors import UsageError


def run(arguments: Namespace) -> int:
    """Play a scene or a game in a window until the user closes it, and write what was marked."""
    if arguments.record or arguments.is_module or arguments.game.endswith(".py"):
        return _play_game(arguments)
    if game_request(arguments) != Request(arguments.game, args=[]):
        raise UsageError("a scene has its own settings: give these only with a game's script")
    session = scene_session(project_root(), arguments.game, arguments.device)
    with closing(session), closing(PlayWindow()) as window:
        Player(session, window).run()
    return 0


def _play_game(arguments: Namespace) -> int:
    here, request = root_or_here(), game_request(arguments)
    root, recorder = saving.project_root(here), Recorder(key_name) if arguments.record else None
    root.mkdir(exist_ok=True)
    taken = [scene.id for scene in project_scenes(root)] if recorder else []
    with closing(Bench(root, root / output.DEFAULT)) as bench:
        with closing(PlayWindow()) as window:
            try:
                found = survey(bench, request, here)
            except Stopped as stop:
                raise UsageError(f"the game cannot be played: {stop}") from None
            with closing(game_session(bench, found.game, found.name, arguments.device)) as session:
                _play(Player(session, window, recorder))
        return _write_scenes(bench, found, recorder, taken) if recorder else 0


def _play(player: Player) -> None:
    """Play until the window closes or Ctrl-C is pressed. With no mark, mark the last screen."""
    with suppress(KeyboardInterrupt):
        player.run()
        if player.recorder and not player.recorder.marked:
            player.mark()


def _write_scenes(bench: Bench, found: Survey, recorder: Recorder, taken: list[str]) -> int:
    if not recorder.marked:
        raise UsageError("no screen was marked, so nothing was written; F6 marks one")
    print("Replaying what you marked, headless:", flush=True)
    maker, made = SceneMaker(bench, found.game, found.name, taken), []
    takes = recorder.takes()
    with suppress(KeyboardInterrupt):
        for one in chain.from_iterable(map(maker.scenes_of, takes)):
            made.append(one)
            print(printable(f"  {one.scene.id} {replay_result(one)}"), flush=True)
    marks = [(take, mark) for take in takes for mark in take.marks]
    made += [maker.unreplayed(*left) for left in marks[len(made) :]]
    file = save_recording(found.game, made, bench.root)
    print(printable(f"Scene file: {os.path.relpath(file)}"))
    print("To check its scenes on every device, and record their goldens: harness update")
    return int(any(one.crash or not one.works for one in made))
