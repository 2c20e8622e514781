"""What the first page says of a project."""

from pathlib import Path
from typing import NamedTuple

from gemmgui.i18n.messages import Message, joined, msg
from gemmgui.model.ids import Framework
from gemmgui.output.glance import Line
from gemmgui.output.theme import Tone
from gemmgui.project.project import Project
from gemmgui.project.suitability import Suitability
from gemmgui.wizard.state.state import State


class ProjectFacts(NamedTuple):
    path: Path
    written_for: Message
    environment: Line


def project_facts(state: State, project: Project) -> ProjectFacts:
    return ProjectFacts(project.path, _written_for(project), _environment(state, project))


def _written_for(project: Project) -> Message:
    written, framework = project.written_for, project.runs_on
    if not framework:
        return msg("project.no-framework")
    if framework is not Framework.TENSORFLOW:
        return msg("project.framework", framework=framework.label)
    if written.pinned_tensorflow:
        kind = "project.pinned-and-year" if written.year else "project.pinned"
        return msg(kind, tensorflow=written.pinned_tensorflow, year=str(written.year))
    if written.year and written.tensorflow:
        return msg(
            "project.year", tensorflow=".".join(written.tensorflow.split(".")[:2]), year=str(written.year)
        )
    return msg("project.recent")


def _environment(state: State, project: Project) -> Line:
    if not (request := state.request) or not project.runs_on:
        chosen = state.selection.environment
        return (
            Line(Tone.INFO, chosen.name)
            if chosen
            else Line(Tone.WAITING, str(msg("detect.no-python" if state.is_settled else "detect.looking")))
        )
    fit, has_card = state.suitability_of(request.environment), bool(state.machine and state.machine.gpus)
    name = fit.name.lower().replace("_", "-") + (
        "-card" if has_card and fit < Suitability.CANNOT_USE_THE_CARD else ""
    )
    why = [msg(f"project.{name}", name=request.environment.name, framework=request.framework.label)]
    if any(state.suitability_of(each) < fit for each in state.environments or ()):
        why.append(msg("project.another-suits"))
    tone = (
        Tone.GOOD
        if fit is Suitability.SUITS
        else Tone.INFO
        if fit is Suitability.OF_ANOTHER_YEAR
        else Tone.WARNING
    )
    return Line(tone, str(joined("both.sentences", why)))
