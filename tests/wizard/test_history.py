"""What Undo leaves of a result. It needs no window."""

from dataclasses import replace

import pytest

from gemmgui.experiments.request import Request
from gemmgui.model.ids import FixId
from gemmgui.wizard.state.history import History
from tests.support.recorded import replayed


@pytest.fixture
def cured():
    first, retest = replayed("940m")[0], replayed("healthy")[0]
    history = History(first=first).after_applying(first.offers[0], first.environment.prefix)
    return replace(history, retest=retest, request=Request(environment=first.environment))


def test_undo_takes_the_fix_and_its_test_out_of_the_story(cured):
    story = cured.after_undoing(cured.first.environment.prefix, [FixId.MEMORY_GROWTH]).story
    assert (story.applied, story.latest) == ((), cured.first)


def test_undo_in_another_environment_leaves_the_result(cured):
    assert cured.after_undoing("another", [FixId.MEMORY_GROWTH]) is cured


def test_undoing_a_fix_from_before_the_test_leaves_no_result(cured):
    history = cured.after_undoing(cured.first.environment.prefix, [FixId.SELECT_GPU, FixId.MEMORY_GROWTH])
    assert (history.story.latest.headline.id, history.story.applied) == ("headline.untested", ())
    assert not history.answers(cured.request)


def test_a_cure_that_was_undone_must_be_found_again():
    first = replayed("940m")[0]
    cure = replace(first.offers[0], on_program=True)
    history = History(first=replace(first, offers=(cure,))).after_applying(cure, "here")
    assert history.after_undoing("here", cure.fixes).first.cure.proposals == ()


def test_deleting_a_new_environment_takes_its_settings_with_it():
    first = replayed("3080")[0]
    history = History(first=first)
    for offer in (first.offers[0], first.offers[2]):
        history = history.after_applying(offer, "new")
    assert len(history.applied) == 2
    assert history.after_undoing("new", [FixId.NEW_ENVIRONMENT]) == History(first=first)
