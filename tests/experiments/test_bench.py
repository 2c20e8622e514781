"""The user's program as an experiment."""

from gemmgui.model.ids import FixId
from gemmgui.model.settings import Overrides, Setting
from tests.support.commands import snapshot
from tests.support.rehearsing import rehearse
from tests.support.simulator import LIKE_A_USER

GROWTH = Overrides(settings=(Setting(id=FixId.MEMORY_GROWTH),))


def test_a_rehearsal_takes_a_trials_settings_and_nothing_is_saved(simulate, private):
    simulate("940m")
    python = private("tf12")
    site = next(python.parents[1].glob("lib/*/site-packages"))  # Python itself renews bytecode elsewhere
    before = snapshot(site)
    runs = [rehearse(python, LIKE_A_USER, overrides=each)[0] for each in (Overrides(), GROWTH)]
    assert [(run.status, run.device) for run in runs] == [("failed", "gpu"), ("passed", "gpu")]
    assert snapshot(site) == before
