"""Carries out a plan. A failure or Cancel leaves nothing behind."""

import json
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil

from gemmgui.experiments.watching import Observer, Output
from gemmgui.fixes import journal
from gemmgui.fixes.journal import Change
from gemmgui.fixes.new_environment import removal, sources
from gemmgui.fixes.new_environment.plan import Plan, validate
from gemmgui.machine.activation import activated_variables
from gemmgui.machine.environments import glance
from gemmgui.messages import Message, UserError, msg, reason
from gemmgui.processes import Cancelled, Child, describe_exit, helper_command

_FAILURES = {
    "disk": r"no space left|not enough space|disk quota|errno 28\b|os error (28|112)\b|磁盘空间不足",
    "network": r"connection ?(error|refused|reset|aborted|broken)|error sending request|proxyerror|timed out"
    r"|name resolution|dns error|condahttperror|max retries|certificate.verify|network is unreachable",
}
_REGISTER_KERNEL = """import json, sys
from ipykernel.kernelspec import install
print("@gemmgui", json.dumps(install(user=True, kernel_name=sys.argv[1], display_name=sys.argv[2])))"""


class BuildFailed(UserError):
    """The request was sound, and the network, the disk or an installer let it down."""

    status = 1


def _run(command: list[str], variables: dict[str, str], observer: Observer, given: str = "") -> str:
    try:
        child = Child(command, variables, stderr=subprocess.STDOUT)
    except OSError as error:
        raise BuildFailed("build.failed", said=reason(error)) from error
    output = Output(child.output, observer.output)
    try:
        child.send(given)
        while child.process.poll() is None:
            if observer.cancel.wait(0.05):
                raise Cancelled
    finally:
        child.end()
    said = sources.without_passwords(output.finish().excerpt)
    if not child.process.returncode:
        return said
    kind = next(
        (kind for kind, words in _FAILURES.items() if re.search(words, said, re.IGNORECASE)), "failed"
    )
    lines = [line.strip()[:300] for line in said.splitlines() if line.strip()]
    errors = [line for line in lines if "error" in line.lower() or line.startswith("Caused by")] or lines
    raise BuildFailed(f"build.{kind}", said=errors[-1] if errors else describe_exit(child.process.returncode))


def _add_packages(plan: Plan, variables: dict[str, str], observer: Observer) -> list[str]:
    """Returns those that would not install, which is no reason to give up the environment."""
    refused = []
    for name in plan.added:
        observer.notice(msg("build.adding", name=name))
        try:
            _run(plan.pip_command(name), variables, observer)
        except BuildFailed as failure:
            if failure.message.id != "build.failed":
                raise
            refused.append(name)
    return refused


def _install(plan: Plan, change: Change, observer: Observer) -> list[Message]:
    scratch = removal.scratch_of(plan.prefix)
    scratch.mkdir(parents=True)
    variables = sources.build_variables(plan.old, scratch)
    observer.notice(msg("build.python" if not plan.recipe.conda else "build.python-and-cuda"))
    if plan.tool == "rattler":
        channel = sources.conda_channel(None, plan.old)
        folders = {"prefix": str(plan.prefix), "scratch": str(scratch)}
        request = json.dumps({"channel": channel, "packages": plan.conda_packages, **folders})
        _run(helper_command("rattler"), variables, observer, request)
    else:
        _run(plan.create_command(), variables, observer)
    (plan.prefix / removal.MARKER).touch()
    variables = activated_variables(glance(plan.interpreter), variables)  # on Windows, pip needs its DLLs
    observer.notice(msg("build.tensorflow", tensorflow=plan.recipe.tensorflow))
    _run(plan.pip_command(), variables, observer)
    refused = _add_packages(plan, variables, observer)
    notes = [msg("build.refused", names=refused)] if refused else []
    if plan.kernel and "ipykernel" not in refused:
        command = [str(plan.interpreter), "-c", _REGISTER_KERNEL, plan.kernel_name, plan.prefix.name]
        change.kernel = json.loads(_run(command, variables, observer).split("@gemmgui")[-1].splitlines()[0])
    removal.remove_tree(scratch)
    return notes


def build(plan: Plan, observer: Observer) -> list[Message]:
    """Returns what the user should know of how it went."""
    with journal.editing() as log:
        validate(plan)
        if removal.scratch_of(plan.prefix).exists() or any(
            each.builder and each.path == str(plan.prefix) for each in log.changes
        ):
            raise UserError("error.prefix-taken", path=removal.scratch_of(plan.prefix))
        created = journal.absent_folders(plan.prefix)
        free = shutil.disk_usage(Path(created[-1]).parent if created else plan.prefix).free >> 20
        if free < plan.disk_mib:
            raise BuildFailed("build.no-room", path=plan.prefix, needed=plan.disk_mib, free=free)
        own = psutil.Process()
        change = Change("environment", str(plan.prefix), str(plan.prefix), created)
        change.builder = [own.pid, own.create_time()]
        log.put(change)
    try:
        notes = _install(plan, change, observer)
    except BaseException as error:
        with suppress(UserError), journal.editing() as log:  # if this fails too, the next run tries again
            removal.remove(change, log)
        if isinstance(error, OSError):
            raise BuildFailed("error.write", path=plan.prefix, reason=reason(error)) from error
        raise
    change.builder = None
    with journal.editing() as log:
        log.put(change)
    return notes
