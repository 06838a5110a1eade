"""Telling the game's main thread from its others. It is needed before pygame may be imported."""

import threading


def on_main_thread() -> bool:
    """Whether the caller is the process's main thread."""
    return threading.get_ident() == threading.main_thread().ident
