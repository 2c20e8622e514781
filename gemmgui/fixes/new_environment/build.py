"""Carries out a plan. A failure or Cancel leaves nothing behind."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import psutil

from gemmgui.experiments.imports import failing_imports
from gemmgui.experiments.observer import Observer
from gemmgui.fixes.installing import sources
from gemmgui.fixes.installing.installers import InstallerRefused, Installers, InstallFailed
from gemmgui.fixes.journal import editing
from gemmgui.fixes.new_environment import removal
from gemmgui.fixes.new_environment.plan import TENSORBOARD, Plan, Tool, validate
from gemmgui.fixes.new_environment.removal import BuiltEnvironment
from gemmgui.i18n.errors import UserError, reason
from gemmgui.i18n.messages import Message, msg
from gemmgui.machine.activation import activated_variables
from gemmgui.machine.environments import described_by_files, packages_in
from gemmgui.system import field_log
from gemmgui.system.files import absent_folders, remove_tree
from gemmgui.system.processes import user_variables

_REGISTER_KERNEL = """import json, sys
from ipykernel.kernelspec import install
print("@gemmgui", json.dumps(install(user=True, kernel_name=sys.argv[1], display_name=sys.argv[2])))"""


def _add_packages(plan: Plan, installers: Installers) -> list[str]:
    """Returns those that would not install, which is no reason to give up the environment."""
    refused = []
    for name in plan.added:
        installers.observer.notice(msg("build.adding", name=name))
        try:
            installers.run(plan.pip_command(name))
        except InstallerRefused:
            refused.append(name)
    return refused


def _install(plan: Plan, observer: Observer) -> tuple[list[str], str | None]:
    """Returns the packages that were left out, and the folder of the Jupyter kernel."""
    scratch = removal.scratch_of(plan.prefix)
    scratch.mkdir(parents=True)
    installers = Installers(scratch, sources.build_variables(plan.old, scratch), plan.download_mib, observer)
    observer.notice(msg("build.python" if not plan.recipe.conda else "build.python-and-cuda"))
    if plan.tool is Tool.RATTLER:
        installers.rattler(
            "create", channel=plan.channel, packages=plan.conda_packages, prefix=str(plan.prefix)
        )
    else:
        installers.run(plan.create_command())
    (plan.prefix / removal.MARKER).touch()
    # On Windows, pip needs the DLLs that activation finds.
    built = described_by_files(plan.interpreter)
    installers.variables = activated_variables(built, installers.variables, observer.cancel)
    observer.notice(
        msg("build.tensorflow", framework=plan.recipe.framework.label, tensorflow=plan.recipe.version)
    )
    installers.run(plan.pip_command())
    refused, kernel = _add_packages(plan, installers), None
    if plan.kernel and "ipykernel" not in refused:
        command = [str(plan.interpreter), "-c", _REGISTER_KERNEL, plan.kernel_name, plan.prefix.name]
        kernel = json.loads(installers.run(command).split("@gemmgui")[-1].splitlines()[0])
    return refused, kernel


def _claim_folder(plan: Plan) -> BuiltEnvironment:
    """Lists the environment as being built, once it is sure that the folder and the disk are free."""
    with editing() as journal:
        validate(plan)
        scratch, listed = removal.scratch_of(plan.prefix), journal.changes(BuiltEnvironment)
        if scratch.exists() or any(each.builder and each.path == str(plan.prefix) for each in listed):
            raise UserError("error.prefix-taken", path=scratch)
        created = absent_folders(plan.prefix)
        free = shutil.disk_usage(Path(created[-1]).parent if created else plan.prefix).free >> 20
        if free < plan.disk_mib:
            raise InstallFailed("build.no-room", path=plan.prefix, needed=plan.disk_mib, free=free)
        own, path = psutil.Process(), str(plan.prefix)
        change = BuiltEnvironment(
            path=path, prefix=path, created=created, builder=(own.pid, own.create_time())
        )
        journal.put(change)
    return change


def build_environment(plan: Plan, observer: Observer) -> list[Message]:
    """Returns what the user should know of how it went."""
    change = _claim_folder(plan)
    try:
        refused, kernel = _install(plan, observer)
        change = replace(change, kernel=kernel)
        remove_tree(removal.scratch_of(plan.prefix))
    except BaseException as error:
        # If this fails too, the next run tries again.
        with field_log.tolerating("removing a failed build", UserError), editing() as journal:
            change.revert(None, journal)
        if isinstance(error, OSError):
            raise InstallFailed("error.write", path=plan.prefix, reason=reason(error)) from error
        raise
    with editing() as journal:
        journal.put(replace(change, builder=None))
    return [
        *([msg("build.refused", names=refused)] if refused else []),
        *what_does_not_import(plan, observer),
    ]


def what_does_not_import(plan: Plan, observer: Observer) -> list[Message]:
    """Tries the program's imports there, since the test that follows is of TensorFlow alone."""
    built = described_by_files(plan.interpreter)
    has_tensorboard = "tensorboard" in packages_in([built.site_packages or built.prefix])
    modules = [each for each in plan.modules if each != TENSORBOARD or has_tensorboard]
    variables = activated_variables(built, user_variables(), observer.cancel)
    failures = failing_imports(built.python, modules, variables, observer.cancel)
    return [msg("build.cannot-import", module=module, error=error) for module, error in failures.items()]
