"""Runs the user's own script, and diagnoses how it went."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gemmgui.checking.check import check
from gemmgui.checking.request import Request
from gemmgui.diagnosis import notes
from gemmgui.diagnosis.engine import diagnose
from gemmgui.experiments.script_hints import read_hints, variables_of
from gemmgui.experiments.script_run import run_script
from gemmgui.experiments.watching import Observer
from gemmgui.messages import UserError, msg
from gemmgui.processes import Cancelled, user_variables
from gemmgui.report import Report


def run(
    request: Request, script: Path, arguments: Sequence[str], observer: Observer, in_terminal: bool = False
) -> Report:
    """Outside a terminal the script starts in its own folder, as PyCharm starts it."""
    if script.suffix == ".ipynb":
        raise UserError("error.run-notebook", path=script)
    request = replace(request, hints=read_hints(script))
    configured = variables_of(hint for hint in request.hints if hint.file != str(script))
    command = [request.environment.python, str(script.absolute()), *arguments]
    folder = None if in_terminal else script.absolute().parent
    outcome, machine = run_script(command, user_variables() | configured, observer, folder, in_terminal)
    facts = request.facts(machine, outcome)
    passed = outcome.status == "passed"
    chose_cpu = facts.has_setting("use-cpu") and outcome.device != "gpu"
    findings = diagnose(facts)
    if outcome.status == "stopped":
        findings = [each for each in findings if each.cause != "no-gpu"]
    if chose_cpu:
        findings = [each for each in findings if not passed and not each.remedies]
    elif outcome.passed_on_gpu:  # it may have met an error and dealt with it
        findings = [each for each in findings if each.cause == "memory-held-by-other-process"]
    report = Report("problem" if findings else "unknown", findings, machine=machine, settings=facts.settings)
    report.environment, report.installation = request.environment, facts.installation
    report.notes, report.hints = list(notes.about_run(facts)), request.hints
    if passed and (outcome.device == "gpu" or chose_cpu) and not findings:
        report.verdict = "ok"
    elif outcome.status != "stopped" and (not findings or findings[0].cause != "not-a-gpu-problem"):
        try:
            tested = check(replace(request, log=outcome.log), observer, logged=findings)
        except Cancelled:
            pass  # what the script itself showed still stands
        else:
            kept = [note for note in tested.notes if note.id != "note.script-untested"]
            report.notes += [note for note in kept if note not in report.notes]
            verdict = "problem" if tested.findings else "unknown"
            report = replace(tested, verdict=verdict, notes=report.notes, log=None)
    if passed and outcome.device == "cpu" and report.findings:
        report.notes.insert(0, msg("headline.script-cpu"))
    return replace(report, script=outcome, harmless=notes.harmless(outcome.log))
