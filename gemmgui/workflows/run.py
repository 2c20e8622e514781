"""Runs the user's own script, and diagnoses how it went."""

from contextlib import suppress
from dataclasses import replace

from gemmgui.diagnosis import notes
from gemmgui.diagnosis.case import ProgramCase
from gemmgui.diagnosis.engine import diagnose
from gemmgui.diagnosis.failing_line import failing_line
from gemmgui.experiments.bench import open_bench
from gemmgui.experiments.observer import Observer
from gemmgui.experiments.program import Program
from gemmgui.experiments.request import Request
from gemmgui.fixes.registry import fixes_for
from gemmgui.i18n.errors import Cancelled
from gemmgui.i18n.messages import msg
from gemmgui.logs.known_errors import TENSORFLOW_ABSENT
from gemmgui.model.finding import Finding
from gemmgui.model.ids import Cause, Device, FixId, Status, Verdict
from gemmgui.model.report import Report
from gemmgui.model.run import Run
from gemmgui.model.settings import Overrides
from gemmgui.project.project import Project
from gemmgui.workflows.check import check
from gemmgui.workflows.ranking import NOT_OF_THE_GPU
from gemmgui.workflows.survey import survey


def run_script(request: Request, project: Project, observer: Observer, in_terminal: bool = False) -> Report:
    """Runs the user's program. If it fails for what may be the GPU's fault, a check follows."""
    request = replace(request, project=project)
    with open_bench(observer) as bench:
        program = Program(request, project, in_terminal)
        run = bench.run(program, Overrides(), msg("run.script", name=project.path.name))
    run = replace(run, forced=program.ending)
    report = followed_by_a_check(
        report_on(ProgramCase(setup=survey(request, bench.machine, run.log), run=run)), request, run, observer
    )
    if run.passed and run.device and report.findings:  # whose headline would hide that it ended
        ending = msg("headline.script-cpu" if run.device is Device.CPU else "note.script-ended")
        report = replace(report, notes=(ending, *report.notes))
    if program.ending:
        report = replace(report, notes=(program.ending, *report.notes))
    line = failing_line(report.findings, run.log, project)
    return replace(report, script=run, harmless=notes.harmless(run.log), failing_line=line)


def followed_by_a_check(report: Report, request: Request, run: Run, observer: Observer) -> Report:
    """Adds what the test and its trials show, if the program's run may have gone wrong for the GPU's sake."""
    is_a_bug = run.unmoved_model or any(each.cause is Cause.NOT_A_GPU_PROBLEM for each in report.findings[:1])
    can_be_tested = run.framework in request.environment.frameworks
    is_open = report.verdict is not Verdict.OK and run.status is not Status.STOPPED and not is_a_bug
    if is_open and (can_be_tested or run.log.has(TENSORFLOW_ABSENT)):
        with suppress(Cancelled):  # what the script itself showed still stands
            asked = replace(request, log=run.log, chosen_framework=run.framework)
            tested = check(asked, observer, script_findings=report.findings)
            verdict = Verdict.PROBLEM if tested.findings else Verdict.UNKNOWN
            remarks = tuple(dict.fromkeys(report.notes + tested.notes))
            report = replace(tested, verdict=verdict, notes=remarks, log=None)
    return report


def report_on(case: ProgramCase) -> Report:
    run, setup = case.run, case.setup
    chose_cpu = case.has_setting(FixId.USE_CPU) and run.device is not Device.GPU
    findings = tuple(finding for finding in diagnose(case) if _matters(finding, case, chose_cpu))
    went_well = case.worked_on_gpu or (run.passed and chose_cpu)
    return Report(
        verdict=Verdict.PROBLEM if findings else Verdict.OK if went_well else Verdict.UNKNOWN,
        findings=findings,
        notes=(*notes.about_run(case), *notes.about_log(run.log)),
        machine=setup.machine,
        environment=setup.environment,
        installation=setup.installation,
        settings=setup.settings,
        hints=setup.hints,
    )


def _matters(finding: Finding, case: ProgramCase, chose_cpu: bool) -> bool:
    if chose_cpu:  # so what would mend the GPU is beside the point
        return not case.run.passed and (finding.cause in NOT_OF_THE_GPU or not fixes_for([finding]))
    return not (finding.cause is Cause.NO_GPU and case.run.status is Status.STOPPED)
