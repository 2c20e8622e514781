"""The pip and conda commands of a step, worked out from the case and the compatibility tables."""

from gemmgui.diagnosis.case import Case, LiveCase
from gemmgui.i18n.messages import Message, msg
from gemmgui.machine import named_release
from gemmgui.machine.compatibility import release
from gemmgui.machine.recipes import Recipe
from gemmgui.model.finding import Advice, advice_to_run
from gemmgui.model.ids import Framework, System
from gemmgui.model.known_error import Wanted
from gemmgui.model.machine import Gpu
from gemmgui.system.shell import command_line

_PIP = ("python", "-m", "pip")
_CARD_THAT_ALL_SUIT = Gpu(capability="7.5")


def pip_command(case: Case, *arguments: str) -> str:
    """A command of pip's. On this machine it names the environment's Python, to work in any terminal."""
    python = case.setup.environment.python if isinstance(case, LiveCase) else "python"
    return command_line([python, "-m", "pip", *arguments], case.system)


def pip(case: Case, *arguments: str, purpose: Message | None = None) -> Advice:
    return advice_to_run(pip_command(case, *arguments), purpose)


def pip_install(case: Case, *arguments: str, purpose: Message | None = None) -> Advice:
    return pip(case, "install", *arguments, purpose=purpose)


def _recipe(case: Case, releases: tuple[str, ...]) -> Recipe | None:
    """The set for the first release that can use the card, or else for the first of all."""
    gpu = case.gpu if case.gpu.capability else _CARD_THAT_ALL_SUIT
    if isinstance(case, LiveCase) and not case.has_card:
        gpu = Gpu()
    system = case.system or System.WINDOWS  # what can be installed there can be installed anywhere
    own = case.tensorflow or ""
    recipes = [
        named_release.recipe_of(named, build, gpu, system)
        for named in (own if each == "same" else each for each in releases)
        if (build := release(named, system))
    ]
    return next((each for each in recipes if each.cuda or each.tensorflow == own), next(iter(recipes), None))


def make_environment(case: Case, wanted: Wanted, purpose: Message) -> Advice:
    """Every line that it takes, from a terminal with conda to an environment that is ready."""
    name, python, conda, packages = "project", wanted.python, [], list(wanted.packages)
    holding = msg("step.makes-python", python=python)
    if case.framework is Framework.TENSORFLOW and (recipe := _recipe(case, wanted.tensorflow)):
        name, python, conda, packages = recipe.name, recipe.python, recipe.conda, recipe.pip + packages
        device = "gpu" if recipe.cuda else "cpu"
        holding = msg(f"step.makes-tensorflow-{device}", python=python, tensorflow=recipe.tensorflow)
    lines = [
        ["conda", "create", "-n", name, "-c", "conda-forge", f"python={python}", "pip", *conda],
        ["conda", "activate", name],
        *([[*_PIP, "install", *packages]] if packages else []),
    ]
    command = "\n".join(command_line(words, case.system) for words in lines)
    return advice_to_run(command, msg("both.sentences", first=purpose, second=holding))
