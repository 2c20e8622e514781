"""Learns what can be learnt of an environment without running TensorFlow."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gemmgui.diagnosis.readings import missing_files
from gemmgui.experiments.request import Request, Setup
from gemmgui.experiments.variables import at_import
from gemmgui.fixes.store import saved_settings
from gemmgui.machine.libraries import survey_installation
from gemmgui.model.log import LogFacts
from gemmgui.model.machine import Machine
from gemmgui.model.settings import Setting, in_effect


def settings_for(request: Request) -> tuple[Setting, ...]:
    """The saved ones that are in effect. A program runs with its own framework, whichever was chosen."""
    framework = replace(request, chosen_framework=None).framework if request.project else request.framework
    return in_effect(saved_settings(request.environment), framework)


def survey(
    request: Request, machine: Machine, log: LogFacts | None = None, folders: Sequence[Path] = ()
) -> Setup:
    """Reads the environment's setup. It also looks for the files that `log` lacks, and in `folders`."""
    wanted = missing_files(log) if log else []
    return Setup(
        machine=machine,
        environment=request.environment,
        installation=survey_installation(
            request.environment, at_import(request), wanted, [*request.folders, *folders]
        ),
        settings=settings_for(request),
        project=request.project,
        framework=request.framework,
    )
