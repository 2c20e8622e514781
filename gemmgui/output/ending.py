"""How a story ends: Fixed, Not fixed, or Nothing was wrong. It claims only what was seen to work."""

from enum import Enum

from gemmgui.i18n.messages import Message, msg, tr
from gemmgui.model.ids import Confidence, Device, ProgramStatus
from gemmgui.model.report import Report
from gemmgui.model.story import Story
from gemmgui.output.glance import Banner
from gemmgui.output.theme import Tone


class Ending(Enum):
    FIXED = "fixed"
    SET_UP = "set-up"  # an environment was built with no failure before it
    NOTHING_WRONG = "nothing-wrong"
    HALFWAY = "halfway"  # a fix has done its part, and the next fault has one too
    NOT_FIXED = "not-fixed"
    UNCHECKED = "unchecked"  # a fix is applied, and its test did not finish
    UNPROVEN = "unproven"  # the test passed all along, so only the user's program can tell
    RUN_AGAIN = "run-again"  # a full run has failed, and no shorter try can show that it would not again

    @property
    def is_good(self) -> bool:
        return self in (Ending.FIXED, Ending.SET_UP, Ending.NOTHING_WRONG)


def ending_of(story: Story) -> Ending:
    first, latest = story.first, story.latest
    if story.applied and latest is first:
        return Ending.UNCHECKED
    if _only_the_log_fails(latest):
        return Ending.UNPROVEN
    if not latest.is_well:
        return Ending.HALFWAY if story.applied and _has_a_way_on(story) else Ending.NOT_FIXED
    if story.full_run_failed:
        return Ending.RUN_AGAIN
    if not first.run:
        return Ending.SET_UP if story.applied else Ending.NOTHING_WRONG
    if not latest.script and (first.script or _only_the_log_fails(first)) and not first.is_well:
        return Ending.UNPROVEN
    return Ending.FIXED if story.applied or not first.is_well else Ending.NOTHING_WRONG


def _only_the_log_fails(report: Report) -> bool:
    """Whether the test passes and only the user's log has a finding, which is then never confirmed."""
    is_measured = any(each.confidence is Confidence.CONFIRMED for each in report.findings)
    is_only_tested = report.test_passed and not report.script
    return bool(report.log) and is_only_tested and not report.is_well and not is_measured


def _has_a_way_on(story: Story) -> bool:
    """Whether the next fix has been seen to work, or else follows one that got the test to pass."""
    waiting = [offer for offer in story.latest.open_offers if not (offer.is_last_resort or offer.is_partial)]
    has_mended_the_test = story.retest and story.retest.test_passed and not story.first.test_passed
    return any(offer.is_proven_cure or has_mended_the_test for offer in waiting)


def ending_banner(story: Story, has_earlier_changes: bool = False) -> Banner:
    """`has_earlier_changes` is for those that gemmgui made before this story began."""
    ending, latest = ending_of(story), story.latest
    if ending.is_good:
        return _good_banner(ending, latest)
    why = latest.findings[0].lead if latest.findings else msg("lead.unknown")
    if ending is Ending.HALFWAY:
        return Banner(Tone.INFO, tr("ending.halfway"), tr("ending.halfway-why", why=why))
    if ending is not Ending.NOT_FIXED:
        return Banner(Tone.WARNING, tr(f"ending.{ending.value}"), tr(f"ending.{ending.value}-why"))
    if not latest.findings and latest.program and latest.program.unchecked:
        return Banner(Tone.WARNING, str(latest.headline), str(latest.program.unchecked))
    title = tr("ending.not-fixed", why=why)
    if any(offer.is_proven_cure for offer in latest.open_offers):
        return Banner(Tone.WARNING, title, tr("ending.fix-waits"))
    may_be_changed = story.applied or has_earlier_changes or latest.settings or latest.script
    return Banner(Tone.BAD, title, "" if may_be_changed else tr("ending.unchanged"))


def _good_banner(ending: Ending, latest: Report) -> Banner:
    if latest.program and latest.program.unchecked:
        return Banner(Tone.WARNING, str(what_works(latest)), str(latest.program.unchecked))
    title = tr(f"ending.{ending.value}", what=what_works(latest))
    if ending is Ending.FIXED and latest.run and latest.run.device is Device.CPU and _has_card(latest):
        return Banner(
            Tone.WARNING,
            title,
            tr("both.sentences", first=what_was_seen(latest), second=msg("ending.slow")).strip(),
        )
    return Banner(Tone.GOOD, title, what_was_seen(latest))


def what_was_seen(report: Report) -> str:
    """How much of the user's program ran. Empty if it was only the test."""
    if report.program and report.program.reached_end:
        return tr("program.reached-end")
    return tr("program.ran-in-full") if report.ran_in_full else ""


def _has_card(report: Report) -> bool:
    return bool(report.machine and report.machine.has_card)


def what_works(report: Report) -> Message:
    """Says whether it was the user's program that was proven, or only the test."""
    run = report.script or report.test
    is_training = report.program and report.program.status is ProgramStatus.TRAINS
    subject = "trains" if is_training else "runs" if report.script else "test"
    if not run or not run.device:
        return msg(f"works.{subject}-unseen", framework=report.framework.label)
    name = run.gpu.name.removeprefix("NVIDIA ") if run.gpu and run.gpu.name else msg("gpu.unnamed")
    return msg(f"works.{subject}-{run.device}", gpu=name, framework=report.framework.label)
