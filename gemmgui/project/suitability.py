"""How well an environment suits the card and the program, by its files alone."""

from enum import IntEnum

from gemmgui.i18n.messages import Message, msg
from gemmgui.machine.frameworks import build_of
from gemmgui.model.ids import Framework
from gemmgui.model.machine import Environment, Machine
from gemmgui.project.project import Project


class Suitability(IntEnum):
    """Best first. Code can be brought forward with no download, so the card counts for more than the year."""

    SUITS = 0
    OF_ANOTHER_YEAR = 1
    CANNOT_USE_THE_CARD = 2
    LACKS_THE_FRAMEWORK = 3

    @property
    def id(self) -> str:
        return self.name.lower().replace("_", "-")

    def described(self, framework: Framework) -> Message:
        return msg(f"suitability.{self.id}", framework=framework.label)


def suitability(
    environment: Environment, framework: Framework, project: Project | None, machine: Machine | None
) -> Suitability:
    if framework not in environment.frameworks:
        return Suitability.LACKS_THE_FRAMEWORK
    if machine and machine.gpus:
        build = build_of(framework, environment, machine.system)
        if build.is_surely_cpu_only or all(map(build.lacks_code_for, machine.gpus)):
            return Suitability.CANNOT_USE_THE_CARD
    is_of_its_year = not project or project.written_for.suits(environment.tensorflow)
    return (
        Suitability.SUITS if is_of_its_year or framework is Framework.PYTORCH else Suitability.OF_ANOTHER_YEAR
    )
