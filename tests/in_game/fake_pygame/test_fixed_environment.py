import datetime
import getpass
import gettext
import glob
import locale
import os
import platform
import random
import secrets
import shutil
import socket
import tempfile
import time
import uuid
from pathlib import Path

import pygame

from tests.in_game.fake_pygame.rig import boot


def test_the_time_zone_is_utc_until_the_program_chooses_another():
    os.environ["TZ"] = "JST-9"
    time.tzset()
    os.environ["TZ"] = "UTC"
    boot()
    assert (datetime.datetime.now().hour, time.tzname[0]) == (12, "UTC")
    os.environ["TZ"] = "JST-9"
    time.tzset()
    assert datetime.datetime.now().hour == time.localtime().tm_hour == 21


def test_the_language_is_american_english_whether_or_not_that_is_installed():
    boot()
    assert locale.getlocale() == ("en_US", "UTF-8")
    assert pygame.system.get_pref_locales() == [{"language": "en", "country": "US"}]
    old = locale.setlocale(locale.LC_ALL)
    assert locale.setlocale(locale.LC_ALL, "") == "en_US.UTF-8"
    assert locale.currency(1234.5, grouping=True) == "$1,234.50"
    assert time.strftime("%A") == "Monday"
    locale.setlocale(locale.LC_ALL, old)
    assert locale.format_string("%d", 1234, grouping=True) == "1234"


def test_a_program_can_choose_another_language():
    boot()
    with tempfile.TemporaryDirectory() as folder:
        for language in ("de", "en"):
            Path(folder, language, "LC_MESSAGES").mkdir(parents=True)
            Path(folder, language, "LC_MESSAGES", "game.mo").touch()
        assert Path(gettext.find("game", folder)).parts[-3] == "en"
        os.environ["LANG"] = "de_DE.UTF-8"
        assert Path(gettext.find("game", folder)).parts[-3] == "de"
    locale.setlocale(locale.LC_ALL, "")
    assert locale.getlocale()[0] == "de_DE"
    assert pygame.system.get_pref_locales() == [{"language": "de", "country": "DE"}]


def test_the_user_and_the_computer_have_the_same_names_everywhere():
    boot()
    assert {getpass.getuser(), os.getlogin()} == {"player"}
    assert {socket.gethostname(), platform.node(), os.uname().nodename} == {"localhost"}


def test_files_are_listed_in_order_of_name():
    boot()
    folder, names = tempfile.mkdtemp(), "qwertyuiop"
    for name in names:
        Path(folder, name).touch()
    found = os.listdir(folder), glob.glob("*", root_dir=folder), next(os.walk(folder))[2]
    paths = [path.name for path in Path(folder).glob("*")]
    shutil.rmtree(folder)
    assert [*found, paths] == [sorted(names)] * 4


def secret_things():
    makers = uuid.uuid4, secrets.token_hex, random.SystemRandom().random, lambda: os.urandom(8)
    return {make() for make in makers * 2}


def test_ids_and_secrets_follow_the_seed():
    def draw(seed):
        boot(seed=seed)
        return secret_things()

    assert len(draw(1)) == 8
    assert draw(1) == draw(1)
    assert not draw(1) & draw(2)
    assert uuid.uuid1().node == 0x020000000001


def test_an_id_made_at_import_is_not_made_again():
    boot()
    module = {"__name__": "shop"}
    exec("import uuid; first = uuid.uuid4()", module)
    boot()
    assert uuid.uuid4() != module["first"]


def test_temporary_names_and_keys_are_really_random():
    def draw():
        boot()
        library = {"__name__": "nacl.utils", "os": os}
        key = eval("lambda: os.urandom(16)", library)()
        return {key, next(tempfile._RandomNameSequence())}

    assert not draw() & draw()


def test_our_fork_goes_on_with_the_same_secrets_and_the_games_has_its_own():
    def in_fork(fork):
        reading, writing = os.pipe()
        if not (pid := fork()):
            os.write(writing, os.urandom(8))
            os._exit(0)
        os.waitpid(pid, 0)
        return os.read(reading, 8)

    def draw():
        machine = boot()
        os.urandom(3)
        return [in_fork(machine.fork), in_fork(os.fork), in_fork(os.fork), os.urandom(8)]

    ours, first, second, here = draw()
    assert ours == here
    assert len({first, second, here}) == 3
    assert draw() == [ours, first, second, here]


def test_the_computer_is_on_mains_power():
    boot()
    power = pygame.system.get_power_state()
    assert (power.plugged_in, power.has_battery, power.battery_percent) == (True, False, None)
