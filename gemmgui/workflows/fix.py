"""Works out the fixes that the user named, applies an offer, and tests again."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from gemmgui.experiments.bench import open_bench
from gemmgui.experiments.cuda_check import check_cuda
from gemmgui.experiments.observer import Observer
from gemmgui.experiments.preloader import Preloader
from gemmgui.experiments.probe import Probe
from gemmgui.experiments.request import Request
from gemmgui.experiments.variables import at_import
from gemmgui.fixes.abilities import Downloadable
from gemmgui.fixes.fix import DidNotHelp, Fix
from gemmgui.fixes.library_path import LibraryPath
from gemmgui.fixes.registry import FIXES, fixes_in, together
from gemmgui.fixes.setting import SettingFix
from gemmgui.fixes.situation import Situation
from gemmgui.i18n.errors import Cancelled, UserError
from gemmgui.i18n.messages import msg
from gemmgui.machine.monitor import detect_machine
from gemmgui.machine.visibility import visible
from gemmgui.model.choices import Choices
from gemmgui.model.ids import EnvironmentKind, FixId, Outcome, Stage, Status, System
from gemmgui.model.machine import Environment, Gpu, Machine
from gemmgui.model.report import Offer, Report
from gemmgui.model.settings import Overrides
from gemmgui.system.paths import state_folder
from gemmgui.workflows.check import check, retest
from gemmgui.workflows.dead_ends import DeadEnds
from gemmgui.workflows.survey import settings_for, survey


def prepare(ids: Sequence[FixId], request: Request, choices: Choices, observer: Observer) -> Offer:
    """One offer for the fixes that the user named. It runs a test only if one of them needs that."""
    situation, test = situation_for(request, choices), cache(lambda: check(request, observer))
    kinds = [FIXES[each] for each in dict.fromkeys(ids)]
    framework = request.framework
    if (
        any(issubclass(kind, SettingFix) for kind in kinds)
        and framework not in request.environment.frameworks
    ):
        raise UserError("error.no-tensorflow", path=request.environment.python, framework=framework.label)
    for kind in (each for each in kinds if framework not in each.frameworks):
        raise UserError("error.fix-not-for", id=kind.id, framework=framework.label)
    return together([kind.choose(situation, choices, test) for kind in kinds])


def without_python() -> Request:
    """The situation on a computer that has no Python yet, where a new environment is all that helps."""
    nowhere = Environment(python="", prefix=str(state_folder()), name="", kind=EnvironmentKind.SYSTEM)
    return Request(environment=nowhere)


def situation_for(request: Request, choices: Choices) -> Situation:
    """What is known without a test. CUDA is asked for its cards only where the choice of one matters."""
    machine = detect_machine()
    setup, card = survey(request, machine), None if choices.gpu is None else _named_gpu(machine, choices.gpu)
    if not card and not machine.in_job and len(machine.gpus) < 2:
        return Situation(setup=setup)
    shown = check_cuda(at_import(request), [], request.timeout).devices
    in_use = [*(setting.values.get("gpu") for setting in setup.settings), *(device.uuid for device in shown)]
    return Situation(
        setup=setup, card=card or next(filter(None, map(machine.gpu, in_use)), None), shown=shown
    )


def _named_gpu(machine: Machine, name: str) -> Gpu:
    by_uuid = visible(name, [gpu.uuid or "" for gpu in machine.gpus]) if name.startswith("GPU-") else []
    for gpu in machine.gpus:
        if name == str(gpu.index) or [gpu.uuid] == by_uuid:
            return gpu
    listed = [f"{gpu.index} = {gpu.label}" for gpu in machine.gpus]
    raise UserError("error.no-such-gpu" if listed else "unavailable.no-gpu", name=name, gpus=listed)


def apply_and_retest(offer: Offer, request: Request, observer: Observer) -> Report:
    """Applies fixes, and tests the environment that they leave the user with, which may be a new one."""
    fixes = [_proven_harmless(fix, request, observer) for fix in fixes_in(offer)]
    applied = [fix.apply(request.environment, observer) for fix in fixes]
    now = replace(request, environment=applied[-1].environment)
    if (
        now.environment.frameworks and now.framework not in now.environment.frameworks
    ):  # one was set up by name
        now = replace(now, chosen_framework=next(iter(now.environment.frameworks)))
    observer.applied(offer, now.environment)
    report = retest(now, observer)
    if FixId.NEW_ENVIRONMENT in offer.fixes and (needed := _settings_needed(report, now)):
        report = apply_and_retest(together(needed), now, observer)
        report = replace(
            report, notes=(msg("build.also-applied", fixes=together(needed).title), *report.notes)
        )
    if FixId.NEW_ENVIRONMENT in offer.fixes:
        report = DeadEnds().after_testing(report, built_by=offer).marked_in(report)
    return replace(report, notes=(*(note for each in applied for note in each.notes), *report.notes))


def _proven_harmless(fix: Fix, request: Request, observer: Observer) -> Fix:
    """Tries a download from its scratch folder, and refuses it unless the framework can then be imported."""
    if not isinstance(fix, Downloadable):
        return fix
    fix = fix.fetched(observer)
    repaired = replace(request, environment=fix.as_it_would_leave(request.environment))
    overrides = Overrides(settings=settings_for(request)).plus(fix.overrides)
    with open_bench(observer) as bench:
        run = bench.try_out(
            Probe(repaired, Preloader()), overrides, msg("run.trial", fixes=[fix.offer.title])
        )
    if run.status is Status.STOPPED:
        raise Cancelled
    if run.broke_off and run.stage is Stage.LOAD:
        raise DidNotHelp(
            "repair.not-applied",
            framework=run.framework.label,
            why=fix.why_it_failed,
            error=run.first_error_line,
        )
    return fix


def _settings_needed(report: Report, request: Request) -> list[Fix]:
    """What a new environment's own trials show it to need."""
    passed = [fixes_in(offer) for offer in report.offers if offer.trial is Outcome.PASSED]
    needed = next((fixes for fixes in passed if all(fix.combines for fix in fixes)), [])
    on_windows = report.machine and report.machine.system is System.WINDOWS
    if report.machine and on_windows and not any(isinstance(fix, LibraryPath) for fix in needed):
        needed += LibraryPath.propose(Situation(setup=survey(request, report.machine)))  # to work unactivated
    return needed
