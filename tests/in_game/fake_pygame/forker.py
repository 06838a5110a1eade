"""Runs each test that it is sent in a fork of itself, and answers with what went wrong."""

import faulthandler
import importlib
import os
import pickle
import signal
import sys
import tempfile
import traceback

import pygame  # noqa: F401 - imported once, for every fork
import pytest  # noqa: F401


def run(module, name, arguments):
    faulthandler.enable()
    faulthandler.register(signal.SIGALRM, chain=True)
    signal.alarm(60)
    try:
        getattr(importlib.import_module(f"{__package__}.{module}"), name)(**arguments)
    except BaseException as error:
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        traceback.print_exc()
        for variable, value in frame.f_locals.items():
            print(f"    {variable} = {value!r:.600}", file=sys.stderr)
        return 1
    return 0


while sys.stdin.buffer.peek(1):
    test = pickle.load(sys.stdin.buffer)
    with tempfile.TemporaryFile("w+") as output:
        if (pid := os.fork()) == 0:
            os.dup2(output.fileno(), 1)
            os.dup2(output.fileno(), 2)
            os._exit(run(*test))
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        output.seek(0)
        pickle.dump(status and f"{output.read()}exit status {status}", sys.stdout.buffer)
        sys.stdout.flush()
