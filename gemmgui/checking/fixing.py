"""Works out the fix that the user named, applies it, and tests again."""

from dataclasses import dataclass, replace

from gemmgui.checking.check import check, retest
from gemmgui.checking.request import Request
from gemmgui.diagnosis.model import Facts
from gemmgui.experiments.cuda_check import check_cuda
from gemmgui.experiments.model import Run
from gemmgui.experiments.watching import Observer
from gemmgui.fixes import catalogue, library_path, memory
from gemmgui.fixes.new_environment.build import build
from gemmgui.fixes.new_environment.plan import Plan
from gemmgui.machine.environments import inspect
from gemmgui.machine.model import Gpu, Machine
from gemmgui.machine.monitor import detect_machine
from gemmgui.machine.visibility import visible
from gemmgui.messages import UserError, msg
from gemmgui.report import Offer, Report


@dataclass
class Choices:
    gpu: str | None = None  # a UUID, or nvidia-smi's index
    pid: int | None = None
    limit_mib: int | None = None


def _named_gpu(machine: Machine, name: str) -> Gpu:
    by_uuid = visible(name, [gpu.uuid or "" for gpu in machine.gpus]) if name.startswith("GPU-") else []
    for gpu in machine.gpus:
        if name == str(gpu.index) or [gpu.uuid] == by_uuid:
            return gpu
    listed = [f"{gpu.index} = {gpu.label}" for gpu in machine.gpus]
    raise UserError("error.no-such-gpu" if listed else "unavailable.no-gpu", name=name, gpus=listed)


def survey(request: Request, choices: Choices) -> Facts:
    """The facts that need no test. Its run says only which cards CUDA shows, and which is meant."""
    facts = request.facts(machine := detect_machine())
    chosen = _named_gpu(machine, choices.gpu) if choices.gpu is not None else None
    if chosen or machine.in_job or len(machine.gpus) > 1:
        devices = check_cuda(request.variables, [], request.timeout).devices
        selected = [setting.gpu for setting in facts.settings] + [device.uuid for device in devices]
        chosen = chosen or next(filter(None, map(machine.gpu, selected)), None)
        facts.run = Run(cuda_devices=devices, gpu=chosen)
    return facts


def _best_card(request: Request, offers: list[Offer], observer: Observer) -> Offer:
    report = check(request, observer)
    passed = [offer.gpu for offer in report.offers if offer.trial == "passed"]
    working = [report.test.gpu.uuid] if report.test and report.test.passed_on_gpu and report.test.gpu else []
    return next((offer for uuid in passed + working for offer in offers if offer.gpu == uuid), offers[0])


def _holder(facts: Facts, pid: int | None) -> Offer:
    assert facts.machine
    offers = catalogue.PROPOSERS["close-process"](replace(facts, run=None))
    holders = [holder for gpu in facts.machine.gpus for holder in gpu.holders]
    for offer in offers:
        if offer.pid == pid:
            return offer
    if pid is not None:
        holds = any(holder.pid == pid for holder in holders)
        raise UserError("error.not-closable" if holds else "error.not-a-holder", pid=pid)
    closable = [holder.description for holder in holders if holder.closable]
    raise UserError("error.which-pid" if closable else "unavailable.close-process", holders=closable)


def prepare(fix: str, request: Request, facts: Facts, choices: Choices, observer: Observer) -> Offer:
    assert facts.machine
    if fix == "close-process":
        return _holder(facts, choices.pid)
    offers = catalogue.PROPOSERS[fix](facts)
    if fix == "memory-limit" and choices.limit_mib:
        if choices.limit_mib >= (facts.gpu.total_mib or choices.limit_mib + 1):
            raise UserError("error.limit", limit=choices.limit_mib, total=facts.gpu.total_mib)
        offers = memory.propose_limit(facts, choices.limit_mib)
    elif fix == "select-gpu" and choices.gpu is not None:
        offers = [offer for offer in offers if offer.gpu == facts.gpu.uuid]
    elif fix == "select-gpu" and len(offers) > 1:
        return _best_card(request, offers, observer)
    elif fix == "library-path" and not offers:  # the test may name files that the tables do not
        offers = [offer for offer in check(request, observer).offers if offer.id == fix]
    if offers:
        return offers[0]
    if fix in ("select-gpu", "memory-limit") and not facts.machine.gpus:
        raise UserError("unavailable.no-gpu")
    raise UserError(
        "unavailable.in-job" if fix == "select-gpu" and facts.machine.in_job else f"unavailable.{fix}"
    )


def apply_and_retest(offer: Offer, request: Request, observer: Observer) -> Report:
    catalogue.apply(offer, request.environment)
    return retest(request, observer)


def build_and_test(plan: Plan, request: Request, observer: Observer) -> Report:
    """The new environment also gets the settings that its own trials show it to need."""
    notes = build(plan, observer)
    request = replace(request, environment=inspect(str(plan.interpreter)))
    report = retest(request, observer)
    assert report.machine
    needed = [each for each in report.offers if each.trial == "passed" and each.id != "use-cpu"][:1]
    if plan.system == "windows" and not any("library-path" in offer.fixes for offer in needed):
        needed += library_path.propose(request.facts(report.machine))  # so that it works unactivated too
    if needed := [offer for offer in needed if offer.settings]:
        offer = catalogue.together(needed)
        report = apply_and_retest(offer, request, observer)
        notes.append(msg("build.also-applied", fixes=offer.title))
    python, kernel = request.environment.python, plan.prefix.name
    notes += [msg("select.pycharm", python=python), msg("select.vscode", python=python)]
    notes.append(msg("select.jupyter" if plan.kernel else "select.jupyter-first", python=python, name=kernel))
    report.notes = [*plan.caveats, *notes, *report.notes]
    return report
