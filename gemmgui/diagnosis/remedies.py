"""Turns the catalogue's steps into advice for one case: those that suit it, with their commands."""

from collections.abc import Iterable
from dataclasses import replace

from packaging.requirements import Requirement

from gemmgui.diagnosis.case import Case, LiveCase
from gemmgui.diagnosis.commands import make_environment, pip, pip_command, pip_install
from gemmgui.i18n.messages import msg, template_of
from gemmgui.logs.known_errors import SHARED_STEPS
from gemmgui.machine.compatibility import release, version, within
from gemmgui.machine.known_packages import companion, pins_for
from gemmgui.model.finding import Advice, advice
from gemmgui.model.known_error import Conditions, Remedy
from gemmgui.system.shell import command_line

_COMPANIONS = ("keras", "tf_keras", "scikeras")  # which a sentence may name in braces


def advice_from(remedies: Iterable[Remedy], case: Case) -> tuple[Advice, ...]:
    found = ((_advice(remedy, case), remedy.then) for remedy in remedies)
    return tuple(replace(step, follows=follows) for step, follows in found if step)


def shared(case: Case, *names: str) -> tuple[Advice, ...]:
    """Those of these steps, from shared-steps.yaml, that suit the case."""
    return advice_from((SHARED_STEPS[name] for name in names), case)


def _holds(only: Conditions, case: Case) -> bool:
    build = release(case.tensorflow)
    return (
        (not only.system or case.system in (None, only.system))
        and (not only.python or not case.python or within(case.python, *only.python))
        and (not only.tensorflow or case.may_have_tensorflow(*only.tensorflow))
        and (not only.with_a_kernel or case.may_have_a_kernel)
        and not (only.without and case.has_setting(only.without))
        and not (only.python_is_unsuitable and build and within(case.python, *build.python))
    )


def _advice(remedy: Remedy, case: Case) -> Advice | None:
    if requirement := remedy.install or remedy.upgrade:
        return _change_version(remedy, Requirement(requirement), case)
    if not _holds(remedy.only, case):
        return None
    if not remedy.sentence:
        return pip(case, *remedy.pip)
    if remedy.environment:
        return make_environment(case, remedy.environment, msg(remedy.sentence))
    template = template_of(remedy.sentence, "en") or ""
    values = {name: command_line([companion(name, case.tensorflow)], case.system) for name in _COMPANIONS}
    values["pip"] = pip_command(case)
    return advice(
        remedy.sentence, **{name: each for name, each in values.items() if f"{{{name}}}" in template}
    )


def _change_version(remedy: Remedy, wanted: Requirement, case: Case) -> Advice:
    """Installs a version, unless this TensorFlow refuses it, this Python lacks it, or it is there."""
    asked, is_upgrade = str(wanted), bool(remedy.upgrade)
    for own in _bounds_of_tensorflow(case, wanted.name):
        wanted.specifier &= own.specifier
        if wanted.specifier.is_unsatisfiable():
            return advice("step.no-common-version", own=f"{own.name}{own.specifier}", other=asked)
    present = case.installed(wanted.name)
    is_there = present and not is_upgrade and wanted.specifier.contains(present)
    if is_there or not _holds(remedy.only, case):
        return advice("step.change-failing-package", package=wanted.name)
    is_only_a_cap = ">" not in asked and not is_upgrade
    if not (is_only_a_cap or case.tensorflow):  # an unknown TensorFlow may refuse anything newer
        return advice("step.upgrade-within", package=wanted.name, requirement=asked)
    return pip_install(case, *(["--upgrade"] if is_upgrade else []), str(wanted))


def _bounds_of_tensorflow(case: Case, package: str) -> list[Requirement]:
    """What it declares, which only this machine can show. For a log, what its release is known to need."""
    known = (*pins_for(case.tensorflow), companion("keras", case.tensorflow))
    bounds = case.setup.installation.requirements if isinstance(case, LiveCase) else known
    python = {"python_version": ".".join(map(str, version(case.python, 2))) or "3"}
    return [
        each
        for each in map(Requirement, bounds)
        if each.name.lower() == package and (not each.marker or each.marker.evaluate(python))
    ]
