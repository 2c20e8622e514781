"""What no state of the wizard may say. Each rule yields the contradictions that it finds."""

import os
import re

from gemmgui.fixes.other_environment import OtherEnvironment
from gemmgui.fixes.registry import FIXES, files_touched_by
from gemmgui.i18n.messages import tr
from gemmgui.model.ids import Confidence, Device, FixId, Outcome
from gemmgui.output.ending import Ending, ending_banner, ending_of
from gemmgui.output.reply import reply
from gemmgui.output.steps import instructions
from gemmgui.output.theme import Tone
from gemmgui.output.ways_to_fix import facts_of, tone_of_proof
from gemmgui.wizard.state.next_steps import from_now_on, next_steps, other_notes
from gemmgui.wizard.state.progress import of_report


def _offers(state):
    return [way.offer for way in state.ways if way.offer]


def _advice(state):
    steps = [step for way in state.ways for step in way.steps]
    return list(instructions(steps, state.report_to_fix.environment, "en"))


def no_route_that_failed_is_offered_as_untried(state):
    failed = {
        os.path.realpath(each.environment.prefix)
        for each in state.story.reports
        if each.run and not each.is_well
    }
    for offer in _offers(state):
        moves = [fix.environment for fix in offer.proposals if isinstance(fix, OtherEnvironment)]
        if any(os.path.realpath(each.prefix) in failed for each in moves):
            yield f"an environment that failed is offered: {offer.title}"
        if (
            FixId.NEW_ENVIRONMENT in offer.fixes
            and offer.title in state.story.applied
            and not state.read_only
        ):
            yield f"the same build is offered again: {offer.title}"
        in_vain = [each for hurdle in state.report_to_fix.hurdles for each in hurdle.tried_in_vain]
        if not offer.trial and offer.title in in_vain:
            yield f"what did not help is offered as untried: {offer.title}"


def a_download_is_either_made_or_needed(state):
    for offer in _offers(state):
        if "downloaded already" in offer.cost.english and "fact.downloads" in [
            each.id for each in facts_of(offer)
        ]:
            yield f"it is downloaded, and needs a download: {offer.title}"


def what_is_applied_is_never_denied(state):
    story, banner = state.story, ending_banner(state.story, bool(state.saved))
    if (story.applied or state.saved) and banner.detail == tr("ending.unchanged"):
        yield "something is applied, and nothing is said to be changed"
    if banner.detail == tr("ending.fix-waits") and not state.read_only and not _offers(state):
        yield "a fix is said to wait, and there is none"
    if story.applied and ending_of(story) is Ending.NOT_FIXED and banner.detail == tr("ending.fix-waits"):
        yield "a cure that is going well is called not fixed"


def a_result_is_of_the_program_on_show(state):
    program, original = state.inputs.program, state.inputs.original
    names = {each.path.name for each in (program, original) if each}
    for report in () if state.read_only else state.story.reports:
        if report.program and not names & {os.path.basename(word) for word in report.program.command}:
            yield f"{names} is given the result of {report.program.command}"


def the_cpu_is_named_only_if_it_computed(state):
    for run in filter(None, (report.script for report in state.story.reports)):
        stopped_at_an_import = run.broke_off and re.search(
            "ModuleNotFoundError|ImportError", run.first_error_line or ""
        )
        if stopped_at_an_import and run.device is Device.CPU and not run.steps:
            yield "a program that stopped at an import is said to be on the CPU"


def green_means_cured(state):
    for offer in _offers(state):
        if offer.is_last_resort and tone_of_proof(offer) is Tone.GOOD:
            yield "the CPU has a green badge"
    for report in (each for each in state.story.reports if each.run):
        shown = of_report(report)
        if shown.banner.tone is Tone.GOOD and any(line.tone is Tone.BAD for line in shown.steps):
            yield f"a green banner stands over a failure: {shown.banner.title}"


def a_cause_whose_fix_has_worked_is_confirmed(state):
    report = state.story.problem
    worked = [each for each in report.offers if each.is_proven_cure and report.run and not report.run.passed]
    if state.history and ending_of(state.story) is Ending.FIXED:
        worked += [each.offer for each in state.history.applied if not each.offer.is_last_resort]
    for finding in report.findings[:1]:
        is_answered = any(FIXES[fix].answers(finding) for offer in worked for fix in offer.fixes)
        if is_answered and finding.confidence is not Confidence.CONFIRMED:
            yield f"its fix has worked, and it is only {finding.confidence}: {finding.lead}"


def advice_suits_the_program(state):
    words = " ".join(each.text + " ".join(each.code) for each in _advice(state))
    findings = state.report_to_fix.findings
    if findings and findings[0].summary.id == "lacks.contrib" and "compat.v1" in words:
        yield "compat.v1 is suggested for what it lacks"
    if not state.inputs.may_have_a_kernel:
        card = from_now_on(state)
        said = [
            *next_steps(state),
            *other_notes(state),
            *(card.remarks if card else ()),
            state.change_outcome,
        ]
        if re.search(
            r"(?i)restart (the|your notebook's) kernel",
            words + " ".join(each.english for each in said if each),
        ):
            yield "a script's owner is told to restart a kernel"


def commands_are_whole(state):
    for code in (code for each in _advice(state) for code in each.code):
        if code.startswith("-m "):
            yield f"a command lacks its start: {code}"
    if marks := re.findall("<folder>|<env>", reply(state.story)):
        yield f"the reply holds {marks}"


def a_correction_goes_in_a_copy_or_in_place(state):
    for offer in _offers(state) if state.request else ():
        said = {each.id for each in files_touched_by(offer, state.request.environment)}
        if {"files.copy", "files.in-place"} <= said:
            yield f"it is said to make a copy, and to change the files: {offer.title}"


def nothing_that_failed_is_a_way(state):
    yield from (
        f"it failed, and is offered: {each.title}" for each in _offers(state) if each.trial is Outcome.FAILED
    )


RULES = (
    no_route_that_failed_is_offered_as_untried,
    a_download_is_either_made_or_needed,
    what_is_applied_is_never_denied,
    a_result_is_of_the_program_on_show,
    the_cpu_is_named_only_if_it_computed,
    green_means_cured,
    a_cause_whose_fix_has_worked_is_confirmed,
    advice_suits_the_program,
    commands_are_whole,
    a_correction_goes_in_a_copy_or_in_place,
    nothing_that_failed_is_a_way,
)


def contradictions(state):
    """Work that is under way has claimed nothing yet."""
    return [each for rule in RULES for each in rule(state)] if state.has_result and not state.busy else []
