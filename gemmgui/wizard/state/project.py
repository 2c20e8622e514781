"""What the first page says of a project."""

from gemmgui.i18n.messages import Message, joined, msg, tr
from gemmgui.model.ids import Framework
from gemmgui.output.glance import Line
from gemmgui.output.theme import Tone
from gemmgui.project.project import Project
from gemmgui.project.suitability import Suitability
from gemmgui.wizard.state.state import State

TONE_OF_SUITABILITY = {
    Suitability.SUITS: Tone.GOOD,
    Suitability.OF_ANOTHER_YEAR: Tone.INFO,
    Suitability.CANNOT_USE_THE_CARD: Tone.WARNING,
    Suitability.LACKS_THE_FRAMEWORK: Tone.SKIPPED,
}


def written_for(project: Project) -> Message:
    written, framework = project.written_for, project.runs_on
    if not framework:
        return msg("project.no-framework")
    if framework is not Framework.TENSORFLOW:
        return msg("project.framework", framework=framework.label)
    if written.pinned_tensorflow:
        kind = "project.pinned-and-year" if written.year else "project.pinned"
        return msg(kind, tensorflow=written.pinned_tensorflow, year=str(written.year))
    if written.year and written.tensorflow:
        release = ".".join(written.tensorflow.split(".")[:2])
        return msg("project.year", tensorflow=release, year=str(written.year))
    return msg("project.recent")


def how_its_environment_suits(state: State, project: Project) -> Line:
    if not (request := state.request):
        return Line(Tone.WAITING, tr("detect.no-python" if state.is_settled else "detect.looking"))
    environment = request.environment
    if not project.runs_on:
        return Line(Tone.INFO, environment.name)
    fit = state.suitability_of(environment)
    fits_the_card = state.machine and state.machine.gpus and fit < Suitability.CANNOT_USE_THE_CARD
    kind = f"project.{fit.id}-card" if fits_the_card else f"project.{fit.id}"
    why = [msg(kind, name=environment.name, framework=request.framework.label)]
    if any(state.suitability_of(each) < fit for each in state.environments or ()):
        why.append(msg("project.another-suits"))
    return Line(TONE_OF_SUITABILITY[fit], str(joined("both.sentences", why)))
