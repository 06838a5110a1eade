"""Makes the computer look the same everywhere: time zone, locale, names, cores, order of files.

The time zone and the language follow the environment, so that a `Program` can choose others.
"""

import _locale
import os
import sys
import time
from collections.abc import Callable
from typing import Any

import pygame
from pygame._data_classes import PowerState

from harness.in_game.fake_pygame.patching import replace, returning, when_imported
from harness.in_game.isolation.overlay_scandir import OverlayEntries
from harness.protocol.environment import HOST, USER

CORES = 4
"""What `os.cpu_count` says. It decides how many threads a pool has."""

_ON_MAINS = PowerState(None, None, False, True, False, False, True, False)
"""A computer that is plugged in, and has no battery."""
_US_CONVENTIONS = {
    **dict.fromkeys(("thousands_sep", "mon_thousands_sep"), ","),
    **dict.fromkeys(("grouping", "mon_grouping"), (3, 3, 0)),
    **dict.fromkeys(("frac_digits", "int_frac_digits"), 2),
    **dict.fromkeys(("p_cs_precedes", "n_cs_precedes", "p_sign_posn", "n_sign_posn"), 1),
    **dict.fromkeys(("p_sep_by_space", "n_sep_by_space"), 0),
    "currency_symbol": "$",
    "int_curr_symbol": "USD ",
    "mon_decimal_point": ".",
    "negative_sign": "-",
}


def install() -> None:
    """Patch `os`, `locale`, `socket`, `platform` and `pygame.system` to give fixed answers."""
    if hasattr(time, "tzset"):
        time.tzset()
    when_imported("locale", _patch_locale)
    replace(pygame.system, get_pref_locales=_preferred_locales)
    replace(pygame.system, get_power_state=returning(_ON_MAINS))
    replace(os, getlogin=returning(USER), cpu_count=returning(CORES))
    replace(os, process_cpu_count=returning(CORES))
    when_imported("socket", lambda socket: replace(socket, gethostname=returning(HOST)))
    when_imported("platform", lambda platform: replace(platform, node=returning(HOST)))
    if hasattr(os, "uname"):
        system, _, *rest = os.uname()
        replace(os, uname=returning(os.uname_result((system, HOST, *rest))))
    if sys.platform == "win32":
        when_imported("asyncio", _use_selector_loop)
    _sort_listings()


def _use_selector_loop(asyncio: Any) -> None:
    """Windows's own loop would wait on the real clock, and connect where Python cannot see."""
    events = asyncio.events  # From Python 3.14 the public name warns that it is deprecated.
    policy = getattr(events, "_get_event_loop_policy", None) or events.get_event_loop_policy
    type(policy())._loop_factory = asyncio.SelectorEventLoop


def _language() -> str:
    return os.environ.get("LC_ALL") or os.environ.get("LANG") or "C"


def _preferred_locales() -> list[dict[str, str | None]]:
    names = filter(None, [_language(), *os.environ.get("LANGUAGE", "").split(":")])
    parts = (name.partition(".")[0].partition("_") for name in dict.fromkeys(names))
    return [{"language": language, "country": country or None} for language, _, country in parts]


def _patch_locale(locale: Any) -> None:
    """Make the user's own locale need no files: it has its name, and American conventions."""
    real, categories = locale._setlocale, [v for k, v in vars(locale).items() if k[:3] == "LC_"]
    users = {locale.LC_CTYPE}  # The categories that are set to it. Python starts with this one.

    def setlocale(category: int, name: str | None = None) -> str:
        if name is not None:
            chosen = set(categories if category == locale.LC_ALL else [category])
            if name in ("", _language()):
                for each in chosen - {locale.LC_ALL, locale.LC_CTYPE}:
                    real(each, "C")
                users.update(chosen)
            else:
                real(category, name)
                users.difference_update(chosen, [locale.LC_ALL])
            locale._override_localeconv.clear()
            if users & {locale.LC_NUMERIC, locale.LC_MONETARY}:
                locale._override_localeconv.update(_US_CONVENTIONS)
        if category == locale.LC_ALL and category not in users:
            return str(real(locale.LC_NUMERIC))  # The whole answer would name the real LC_CTYPE.
        return _language() if category in users else str(real(category))

    replace(locale, _setlocale=setlocale)
    vars(_locale).pop("_getdefaultlocale", None)  # Windows would not heed the environment.


def _in_order(listing: Any) -> OverlayEntries:
    """What `os.scandir` has given, in order of name."""
    with listing:
        return OverlayEntries(sorted(listing, key=lambda entry: entry.name))


def _sort_listings() -> None:
    """Sort `os.listdir` and `os.scandir`, on which `glob`, `walk` and `pathlib` are built."""

    def sort(name: str, ordered: Callable[[Any], object]) -> None:
        real = getattr(os, name)

        def listing(path: Any = None) -> object:
            return ordered(real(path))

        setattr(os, name, listing)
        if real in os.supports_fd:
            os.supports_fd.add(listing)

    sort("listdir", sorted)
    sort("scandir", _in_order)
