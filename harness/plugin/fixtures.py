"""Fixtures for the tests that users write themselves."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import pytest

from harness.devices import Device, read_devices, select
from harness.errors import UsageError
from harness.folders import DEVICES
from harness.plugin.matrix import Matrix
from harness.scene import Program

if TYPE_CHECKING:
    from harness.playing import Playing


class Fixtures:
    def __init__(self, matrix: Matrix) -> None:
        self._matrix = matrix

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        marks = metafunc.definition.iter_markers("parametrize")
        own = any("harness_device" in mark.args[0] for mark in marks if mark.args)
        if "harness_device" not in metafunc.fixturenames or own:
            return
        try:
            devices = read_devices(self._matrix.root / DEVICES)
            if wanted := metafunc.config.option.harness_device:
                devices = select(wanted, devices, "--harness-device")
        except UsageError as error:
            raise pytest.Collector.CollectError(str(error)) from None
        metafunc.parametrize("harness_device", list(devices), indirect=True)

    @pytest.fixture
    def harness_device(self, request: pytest.FixtureRequest) -> Device:
        """Each device of the project in turn."""
        return self._matrix.project.devices[request.param]

    @pytest.fixture
    def harness_game(self, harness_device: Device) -> Callable[[str | Program], Playing]:
        """Launches a scene, by its id, or a Program on `harness_device`."""
        from harness.playing import Playing

        def launch(scene: str | Program) -> Playing:
            project = self._matrix.project
            declared = project.scene(scene) if isinstance(scene, str) else project.declare(scene)
            return Playing(project.runner, declared, declared.held(harness_device)[0])

        return launch
