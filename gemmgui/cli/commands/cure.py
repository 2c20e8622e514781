import os
from argparse import REMAINDER, Namespace
from dataclasses import replace
from pathlib import Path

from gemmgui.cli import console
from gemmgui.cli.arguments import FRAMEWORK, SECONDS, SWITCH, TEXT, Arguments
from gemmgui.cli.live import ProgressLines, request_from
from gemmgui.cli.reports import show_report
from gemmgui.fixes.corrections.correction import changed_in_place
from gemmgui.fixes.registry import fixes_in
from gemmgui.fixes.undo import recover
from gemmgui.i18n.messages import msg, tr
from gemmgui.model.choices import Choices
from gemmgui.model.ids import SYSTEM, Outcome, System, Verdict
from gemmgui.model.program import ProgramResult
from gemmgui.model.report import Offer, Report
from gemmgui.output.blocks import Block, as_text, cure_blocks, diagnosis_blocks, offer_blocks
from gemmgui.output.json_report import cure_json
from gemmgui.project.entries import SeveralEntries, entry_of
from gemmgui.project.project import Project
from gemmgui.system.shell import command_line
from gemmgui.workflows.cure import apply_cure, build_environment, build_to_try, find_cure

ARGUMENTS: Arguments = {
    "--python": TEXT,
    "--framework": FRAMEWORK,
    "--timeout": SECONDS,
    "--dry-run": SWITCH,
    "--yes": SWITCH,
    "--in-place": SWITCH,
    "--build": SWITCH,
    "--mirror": SWITCH,
    "script": {"metavar": "PROGRAM_OR_FOLDER"},
    "arguments": {"nargs": REMAINDER},
}


class _Quiet(ProgressLines):
    """The program runs several times, and its report quotes the lines that matter."""

    def __init__(self, options: Namespace) -> None:
        super().__init__(options.json)
        self._options = options

    def output(self, text: str) -> None:
        pass

    def agrees(self, offer: Offer) -> Choices | None:
        if self._options.dry_run:
            return None
        console.tell(as_text(offer_blocks(offer)) + "\n")
        try:
            console.confirm(self._options.yes)
        except console.Declined:
            return None
        return Choices(mirror=self._options.mirror)


def run(options: Namespace) -> int:
    given = Path(options.script)
    here = given if given.is_dir() and not any(map(os.path.exists, options.arguments)) else Path.cwd()
    project = Project.read(_entry(given, options), options.arguments, here)
    request, progress = request_from(options, project), _Quiet(options)
    recover()
    if not options.yes:
        console.tell(tr("cure.consent", name=project.path.name))
    console.confirm(options.yes)
    report = find_cure(request, project, progress, spares_files=not options.in_place).report
    if options.build and not options.dry_run and (build := build_to_try(report)):
        console.tell(as_text(offer_blocks(build)) + "\n")
        console.confirm(options.yes)
        request, notes = build_environment(build, request, Choices(mirror=options.mirror), progress)
        report = find_cure(request, project, progress, spares_files=not options.in_place).report
        report = replace(report, notes=(*notes, *report.notes))
    cure = report.cure
    if unagreed := [] if options.in_place or not cure else changed_in_place(fixes_in(cure)):
        report = replace(report, notes=(msg("note.needs-in-place", names=unagreed), *report.notes))
    if not cure or cure.trial is not Outcome.PASSED or options.dry_run or unagreed:
        return _show(report, project, options.json, changed=False)
    if not (options.yes and options.json):
        console.tell(as_text([Block("headline", str(report.headline)), *cure_blocks(cure)]) + "\n")
    console.confirm(options.yes)
    result = apply_cure(report, cure, request, project, progress, options.in_place)
    return _show(result.report, result.project or project, options.json, changed=True)


def _entry(given: Path, options: Namespace) -> Path:
    try:
        return entry_of(given)
    except SeveralEntries as several:
        if options.json or not console.can_ask():
            raise
        return several.paths[console.choose(tr("entries.question"), several.names)]


def _show(report: Report, project: Project, as_json: bool, changed: bool) -> int:
    program, cure = report.program, report.cure
    if as_json or not program or (not report.is_well and (not cure or cure.is_partial)):
        waiting = tuple(each for each in report.offers if each.proposals or not each.on_program)
        shown = report if as_json else replace(report, offers=waiting)
        return show_report(shown, as_json, project.path, **cure_json(report), changed=changed)
    following = cure_blocks(cure) if cure and not changed else _how_to_run(program)
    console.show(as_text([*diagnosis_blocks(report), *following]))
    return int(report.verdict is not Verdict.OK)


def _how_to_run(program: ProgramResult) -> list[Block]:
    """The command that runs the cured program. pushd changes the drive too, in both of Windows' shells."""
    go_there = ["pushd" if SYSTEM is System.WINDOWS else "cd", program.folder]
    commands = [program.command] if Path(program.folder) == Path.cwd() else [go_there, program.command]
    lines = "\n".join(command_line(each, SYSTEM) for each in commands)
    return [Block("heading", tr("cure.command")), Block("code", lines)]
