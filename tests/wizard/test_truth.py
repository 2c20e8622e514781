"""The story is true over every recorded machine, whatever is applied there and whatever follows."""

from dataclasses import replace
from pathlib import Path

import pytest

from gemmgui.bundle.reading import examples, open_bundle
from gemmgui.fixes.other_environment import OtherEnvironment
from gemmgui.model.ids import Confidence, FixId, Framework, Outcome
from gemmgui.output.ending import Ending, ending_of
from gemmgui.wizard.state.history import History
from gemmgui.wizard.state.state import State
from tests.support.recorded import FOLDER, replayed
from tests.support.truth import contradictions

MACHINES = sorted(path.stem for path in FOLDER.glob("*.json"))


def state_with(report):
    return replace(State().with_result(report), history=History(first=report))


def after_applying(state, offer, report):
    state = replace(state, history=state.history.after_applying(offer, report.environment.prefix))
    return replace(state.with_result(report), history=replace(state.history, retest=report))


@pytest.mark.parametrize("machine", MACHINES)
def test_no_fix_and_no_sequel_makes_a_contradiction(machine):
    first = replayed(machine)[0]
    state = state_with(first)
    assert contradictions(state) == []
    for offer in first.open_offers:
        for sequel in (first, replayed("healthy")[0], replayed("940m")[0]):
            assert contradictions(after_applying(state, offer, sequel)) == [], offer.title


@pytest.mark.parametrize("path", examples(), ids=lambda path: path.stem)
def test_an_example_holds_no_contradiction(path):
    assert contradictions(State(opened=open_bundle(path)[0])) == []


def test_after_a_new_environment_fails_neither_it_nor_the_old_one_is_recommended():
    first = replayed("3080")[0]
    build = next(offer for offer in first.offers if FixId.NEW_ENVIRONMENT in offer.fixes)
    back = OtherEnvironment(
        environment=first.environment, framework=Framework.TENSORFLOW, is_same_release=False, script=None
    )
    built = replace(first.environment, prefix=str(Path("new").absolute()))
    failed = replace(first, environment=built, offers=(back.offer, build))
    state = after_applying(state_with(first), build, failed)
    tested_again = replace(state.with_result(failed), history=History(first=failed))
    for each in (state, tested_again):
        assert [offer.trial for offer in each.report_to_fix.offers] == [Outcome.FAILED, Outcome.FAILED]
        assert [way for way in each.ways if way.offer] == []


def test_a_likely_cause_is_confirmed_by_its_fix():
    first = replayed("3080")[0]
    first = replace(first, findings=(replace(first.findings[0], confidence=Confidence.LIKELY),))
    state = after_applying(state_with(first), first.offers[0], replayed("healthy")[0])
    assert state.story.problem.findings[0].confidence is Confidence.CONFIRMED


def test_a_fix_that_uncovers_a_curable_fault_is_halfway():
    first = replayed("3080")[0]
    assert (
        ending_of(after_applying(state_with(first), first.offers[0], replayed("940m")[0]).story)
        is Ending.HALFWAY
    )
    assert ending_of(after_applying(state_with(first), first.offers[0], first).story) is Ending.NOT_FIXED
