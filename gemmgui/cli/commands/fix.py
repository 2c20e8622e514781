from argparse import Namespace
from dataclasses import fields, replace
from pathlib import Path

from gemmgui.cli import console
from gemmgui.cli.arguments import FIX_ID, FRAMEWORK, SECONDS, SWITCH, TEXT, Arguments, positive
from gemmgui.cli.live import ProgressLines, request_from
from gemmgui.cli.reports import show_report
from gemmgui.experiments.request import Request
from gemmgui.fixes.fix import Consent, NoRoute, NothingToDo
from gemmgui.fixes.known_environments import list_environments
from gemmgui.fixes.registry import FIXES, files_touched_by, fixes_in
from gemmgui.fixes.selecting import command_to_go_on
from gemmgui.fixes.undo import recover
from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import Message, msg, tr
from gemmgui.model.choices import Choices
from gemmgui.model.ids import SYSTEM, FixId, Verdict
from gemmgui.model.report import Offer, Report
from gemmgui.output.blocks import Block, as_text
from gemmgui.output.json_report import report_json
from gemmgui.system.shell import command_line
from gemmgui.workflows.check import retest
from gemmgui.workflows.fix import apply_and_retest, prepare, without_python

ARGUMENTS: Arguments = {
    "ids": {**FIX_ID, "nargs": "+"},
    "--python": TEXT,
    "--framework": FRAMEWORK,
    "--gpu": {"metavar": "UUID|N"},
    "--pid": {"type": positive(int)},
    "--limit": {"type": positive(int), "metavar": "MB"},
    "--folder": {"action": "append", "default": []},
    "--prefix": TEXT,
    "--add": {"action": "append", "default": [], "metavar": "PACKAGE"},
    "--kernel": SWITCH,
    "--tensorflow": {"metavar": "VERSION"},
    "--mirror": SWITCH,
    "--script": TEXT,
    "--timeout": SECONDS,
    "--dry-run": SWITCH,
    "--yes": SWITCH,
}


def run(options: Namespace) -> int:
    ids, choices, progress = list(map(FixId, options.ids)), _choices(options), ProgressLines(options.json)
    _refuse_misuse(ids, choices)
    recover()
    request = replace(_request(options), folders=tuple(Path(each).absolute() for each in choices.folder))
    try:
        offer = prepare(ids, request, choices, progress)
    except NoRoute as refusal:
        return _show_no_route(refusal.message, options.json)
    except NothingToDo as needless:
        report = retest(request, progress)
        return _finish(replace(report, notes=(needless.message, *report.notes)), options, changed=False)
    details = {name: value for fix in fixes_in(offer) for name, value in fix.details().items()}
    _preview(offer, request, options, details)
    if options.dry_run:
        return 0
    console.confirm(options.yes)
    report = apply_and_retest(offer, request, progress)
    notes = [*report.notes, *_how_to_undo(offer, request)]
    if request.project and report.environment and report.environment.prefix != request.environment.prefix:
        notes.append(
            msg("note.cure-there", command=command_to_go_on(report.environment.python, request.project.path))
        )
    return _finish(replace(report, notes=tuple(notes)), options, changed=True, **details)


def _request(options: Namespace) -> Request:
    """What the options ask for. Setting TensorFlow up needs no environment to start from."""
    is_from_nothing = options.tensorflow and not options.python and not list_environments()
    return without_python() if is_from_nothing else request_from(options)


def _choices(options: Namespace) -> Choices:
    return Choices(
        gpu=options.gpu,
        pid=options.pid,
        limit=options.limit,
        folder=tuple(options.folder),
        prefix=options.prefix,
        add=tuple(name for names in options.add for name in names.split(",")),
        kernel=options.kernel,
        mirror=options.mirror,
        tensorflow=options.tensorflow,
    )


def _refuse_misuse(ids: list[FixId], choices: Choices) -> None:
    if len(ids) > 1 and (alone := [each for each in ids if not FIXES[each].combines]):
        raise UserError("error.fix-alone", id=alone[0])
    for option in fields(choices):
        takers = [fix.id for fix in FIXES.values() if option.name in fix.options]
        if getattr(choices, option.name) and not set(takers) & set(ids):
            raise UserError("error.option-misplaced", option=f"--{option.name}", ids=takers)
    for folder in choices.folder:
        if not Path(folder).is_dir():
            raise UserError("error.read", path=folder, reason=msg("os.missing"))


def _preview(offer: Offer, request: Request, options: Namespace, details: dict[str, object]) -> None:
    fixes, environment = fixes_in(offer), request.environment
    told = (each for fix in fixes for each in fix.remarks(environment))
    remarks = tuple(dict.fromkeys([*files_touched_by(offer, environment), *told]))
    if options.dry_run and options.json:
        report = Report(verdict=Verdict.UNKNOWN, offers=(offer,), notes=remarks)
        console.show_json({**report_json(report), "summary": str(offer.title), "changed": False, **details})
    elif not (options.json and options.yes):
        blocks = [Block("headline", str(offer.title))]
        blocks += [
            Block("text", str(each)) for each in (offer.change, *remarks, msg("offer.cost", cost=offer.cost))
        ]
        blocks += [Block("text", tr("offer.same-as")), Block("code", offer.code)] if offer.code else []
        (console.tell if options.json else console.show)(as_text(blocks) + "\n")


def _how_to_undo(offer: Offer, request: Request) -> list[Message]:
    if any(fix.consent is not Consent.UNDOABLE for fix in fixes_in(offer)):
        return []
    only = offer.fixes if len(offer.fixes) == 1 else ()
    command = command_line(["gemmgui", "undo", *only, "--python", request.environment.python], SYSTEM)
    is_a_script = request.project and not request.project.entry.is_notebook
    restart = [] if is_a_script else [msg("note.restart-kernel")]
    return [*restart, msg("note.how-to-undo", command=command)]


def _show_no_route(why: Message, as_json: bool) -> int:
    if as_json:
        report = Report(verdict=Verdict.PROBLEM, notes=(why,))
        console.show_json({**report_json(report), "summary": str(why), "plan": None})
    else:
        console.show(why)
    return NoRoute.status


def _finish(report: Report, options: Namespace, **more: object) -> int:
    show_report(report, options.json, **more)
    return int(not report.test_passed)
