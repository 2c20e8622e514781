"""gemmgui fix"""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from gemmgui.checking import fixing
from gemmgui.checking.check import retest
from gemmgui.checking.request import Request
from gemmgui.cli import console
from gemmgui.cli.live import Progress, request_from
from gemmgui.cli.reports import show_report
from gemmgui.diagnosis.model import Facts
from gemmgui.fixes import catalogue
from gemmgui.fixes.new_environment.packages import chosen_packages
from gemmgui.fixes.new_environment.plan import make_plan, offer_for, validate
from gemmgui.fixes.undo import recover
from gemmgui.messages import Message, UserError, msg, tr
from gemmgui.presentation import Block, as_text
from gemmgui.report import Offer, Report, to_json
from gemmgui.shell import command_line

_ACTIONS = ("close-process", "clear-cache", "new-environment")
_OWN_OPTIONS = {
    "gpu": ("select-gpu", "memory-limit", "new-environment"),
    "pid": ("close-process",),
    "limit": ("memory-limit",),
    "folder": ("library-path",),
    **dict.fromkeys(("prefix", "add", "kernel"), ("new-environment",)),
}


def _refuse_misuse(options: Namespace) -> None:
    if len(options.ids) > 1 and (alone := [fix for fix in options.ids if fix in (*_ACTIONS, "use-cpu")]):
        raise UserError("error.fix-alone", id=alone[0])
    for name, fixes in _OWN_OPTIONS.items():
        if getattr(options, name) and not set(fixes) & set(options.ids):
            raise UserError("error.option-misplaced", option=f"--{name}", ids=fixes)
    for folder in options.folder:
        if not Path(folder).is_dir():
            raise UserError("error.read", path=folder, reason=msg("os.missing"))


def _preview(offer: Offer, more: list[Message], options: Namespace, **extra: object) -> bool:
    """Shows what will be done, and returns whether to do it."""
    blocks = [Block("headline", str(offer.title))]
    blocks += [Block("text", str(each)) for each in (offer.change, *more, msg("offer.cost", cost=offer.cost))]
    blocks += [Block("text", tr("offer.same-as")), Block("code", offer.code)] if offer.code else []
    if options.dry_run and options.json:
        report = Report("unknown", offers=[offer], notes=more)
        console.show_json({**to_json(report), "summary": str(offer.title), "changed": False, **extra})
    elif not (options.json and options.yes):
        (console.tell if options.json else console.show)(as_text(blocks) + "\n")
    if not options.dry_run:
        console.confirm(options.yes)
    return not options.dry_run


def _finish(report: Report, options: Namespace, **extra: object) -> int:
    show_report(report, options.json, **extra)
    return int(not report.test or report.test.status != "passed")


def _new_environment(request: Request, facts: Facts, options: Namespace) -> int:
    plan = make_plan(facts, options.prefix)
    if isinstance(plan, Message):
        if options.json:
            console.show_json(
                {**to_json(Report("problem", notes=[plan])), "summary": str(plan), "plan": None}
            )
        else:
            console.show(plan)
        return 1
    plan.extras, plan.kernel = [name for names in options.add for name in names.split(",")], options.kernel
    validate(plan)
    others = chosen_packages(request.environment)
    described = {**plan.to_json(), "other_packages": others}
    more = [msg("plan.other-packages", names=others)] if others else []
    if not _preview(offer_for(plan), more, options, plan=described):
        return 0
    report = fixing.build_and_test(plan, request, Progress(options.json))
    return _finish(report, options, plan=described, changed=True)


def fix(options: Namespace) -> int:
    _refuse_misuse(options)
    recover()
    request = replace(request_from(options), folders=[Path(folder).absolute() for folder in options.folder])
    choices, progress = fixing.Choices(options.gpu, options.pid, options.limit), Progress(options.json)
    facts = fixing.survey(request, choices)
    if options.ids == ["new-environment"]:
        return _new_environment(request, facts, options)
    if options.ids[0] not in _ACTIONS and not request.environment.tensorflow:
        raise UserError("error.no-tensorflow", path=request.environment.python)
    if options.ids == ["use-cpu"] and not catalogue.PROPOSERS["use-cpu"](facts):
        report = retest(request, progress)
        report.notes.insert(0, msg("unavailable.use-cpu"))
        return _finish(report, options, changed=False)
    offers = [fixing.prepare(each, request, facts, choices, progress) for each in dict.fromkeys(options.ids)]
    offer = catalogue.together(offers)
    if not _preview(
        offer, list(filter(None, [catalogue.files_touched(offer, request.environment)])), options
    ):
        return 0
    report = fixing.apply_and_retest(offer, request, progress)
    if not offer.pid:
        one = [offer.id] if len(offers) == 1 else []
        command = command_line(
            ["gemmgui", "undo", *one, "--python", request.environment.python], facts.system
        )
        report.notes += [msg("note.restart-kernel"), msg("note.how-to-undo", command=command)]
    if offer.id == "use-cpu":
        report.notes.append(offer.cost)
    return _finish(report, options, changed=True)
