"""The files that hold settings: kills, races, damage, and environments that have changed since."""

import json
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gemmgui.fixes import pth_file, store, undo
from gemmgui.i18n.errors import UserError
from gemmgui.machine.environments import inspect
from gemmgui.model.ids import FixId
from gemmgui.model.settings import Setting
from tests.support.commands import PROJECT, gemmgui, journal_rows, python_says, snapshot

IDS = ["memory-growth", "memory-limit", "select-gpu", "use-cpu", "library-path"]
# Dies just before its Nth change to the disk.
VICTIM = """
import json, os, sys
from gemmgui.model.settings import Setting
from gemmgui.fixes import store, undo
from gemmgui.model.ids import FixId
from gemmgui.model.machine import Environment
environment, action, left = Environment(**json.loads(sys.argv[1])), sys.argv[2], [int(sys.argv[3])]
def count(event, arguments):
    writes = event == "open" and "w" in str(arguments[1])
    if writes or event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir"):
        left[0] -= 1
        if not left[0]:
            os._exit(9)
sys.addaudithook(count)
if action == "undo":
    undo.undo(environment.prefix, None, environment)
else:
    store.add_setting(environment, Setting(id=FixId(action)))
"""


@pytest.fixture
def environment(venv):
    return inspect(str(venv))


def save(environment, fix, **values):
    store.add_setting(environment, Setting(id=FixId(fix), values=values))


def saved(environment):
    return [setting.id for setting in store.saved_settings(environment)]


def start_victim(environment, action, step):
    command = [sys.executable, "-B", "-c", VICTIM, json.dumps(vars(environment)), action, str(step)]
    return subprocess.Popen(command, cwd=PROJECT)


def assert_python_starts(environment):
    done = python_says(environment.python, "print('started')")
    assert (done.stdout, done.stderr) == ("started\n", "")


@pytest.mark.parametrize("action", ["memory-growth", "undo"])
def test_a_kill_at_any_step_is_finished_or_reversed(environment, action):
    untouched = snapshot(environment.site_packages)
    for step in count(1):
        if action == "undo":
            save(environment, "memory-growth")
            assert_python_starts(environment)
        status = start_victim(environment, action, step).wait()
        assert_python_starts(environment)
        undo.recover()
        assert len(journal_rows()) == len(saved(environment))
        if saved(environment):
            assert store.places(environment)[0].with_suffix(".py").exists()
            undo.undo(environment.prefix)
        assert snapshot(environment.site_packages) == untouched
        if status != 9:
            break
    assert (status, step > 6) == (0, True)


def test_copies_that_run_at_once_lose_no_setting(environment):
    copies = [start_victim(environment, fix, -1) for fix in IDS]
    assert [copy.wait() for copy in copies] == [0] * len(IDS)
    assert sorted(saved(environment)) == sorted(IDS)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30)
@given(
    st.lists(
        st.tuples(st.sampled_from(["apply", "apply", "undo", "start"]), st.sampled_from(IDS)), max_size=8
    )
)
def test_any_order_of_fixes_and_undo_restores_the_environment(environment, actions):
    untouched, expected = snapshot(environment.site_packages), []
    for action, fix in actions:
        if action == "start":
            assert_python_starts(environment)
            continue
        expected = [each for each in expected if each != fix] + [fix] * (action == "apply")
        if action == "apply":
            save(environment, fix, notice="中文 \" ' \\ \n")
        else:
            undo.undo(environment.prefix, FixId(fix), environment)
        assert saved(environment) == expected
    undo.undo(environment.prefix, None, environment)
    assert (snapshot(environment.site_packages), journal_rows()) == (untouched, [])


def test_applying_twice_writes_the_same_files(environment):
    save(environment, "memory-growth")
    once = snapshot(environment.site_packages)
    save(environment, "memory-growth")
    assert snapshot(environment.site_packages) == once


def test_start_up_imports_nothing_but_the_one_module(environment):
    modules = "import sys; print(*sys.modules)"
    before = set(python_says(environment.python, modules).stdout.split())
    save(environment, "memory-growth")
    added = set(python_says(environment.python, modules).stdout.split()) - before
    assert {name for name in added if not name.startswith("encodings")} == {"_gemmgui_settings"}


@pytest.mark.parametrize("damage", [None, "def broken(:", "raise RuntimeError"])
def test_a_damaged_module_cannot_stop_python(environment, damage):
    save(environment, "memory-growth")
    module = store.places(environment)[0].with_suffix(".py")
    module.write_text(damage) if damage else module.unlink()
    assert_python_starts(environment)


def test_undo_needs_no_journal(environment, home):
    untouched = snapshot(environment.site_packages)
    save(environment, "memory-growth")
    assert_python_starts(environment)
    (home / "state" / "changes.json").write_text("{not json")
    assert gemmgui("undo", "--python", environment.python)["undone"] == ["memory-growth"]
    assert snapshot(environment.site_packages) == untouched
    assert (home / "state" / "changes.damaged").read_text() == "{not json"


@pytest.mark.posix
def test_undo_needs_no_room_for_the_journal(environment):
    untouched = snapshot(environment.site_packages)
    save(environment, "memory-growth")
    no_room = ["sh", "-c", 'ulimit -f 0; trap "" XFSZ; exec "$@"', "sh"]  # no file may grow
    assert gemmgui("undo", "--python", environment.python, before=no_room)["undone"] == ["memory-growth"]
    assert snapshot(environment.site_packages) == untouched
    assert gemmgui("changes", before=no_room)["changes"] == []
    assert (gemmgui("changes")["changes"], journal_rows()) == ([], [])


ODD = [None, True, -1, 1e99, "", "\0", "\ud800", "a" * 300, [], ["\0"], [1e99, 1], {}]
FIELDS = ("kind", "path", "prefix", "created", "date", "original", "ids", "site", "kernel", "builder")


@pytest.mark.parametrize("kind", ["settings", "cache", "copy", "packages", "environment"])
def test_a_journal_of_any_shape_is_no_error_of_ours(tmp_path, home, monkeypatch, kind):
    monkeypatch.chdir(tmp_path)
    name = {"packages": ".gemmgui-1", "cache": "a.set-aside-1"}.get(kind, "_gemmgui_settings.pth")
    row = {"kind": kind, "path": str(tmp_path / name), "prefix": str(tmp_path), "site": str(tmp_path)}
    row |= {"original": str(tmp_path / "a"), "sha256": "", "ids": [], "packages": [], "conda_packages": []}
    (tmp_path / "mine").mkdir()
    rows = [*(row | {field: odd} for field in FIELDS for odd in ODD), row | {"path": str(tmp_path / "mine")}]
    contents = [*({"format": 2, "changes": [each]} for each in rows + ODD), *ODD]
    (home / "state").mkdir(exist_ok=True)
    for content in contents + [{"format": 2, "changes": odd} for odd in ODD]:
        (home / "state" / "changes.json").write_text(json.dumps(content))
        assert all(str(change.description) for change in undo.applied_changes())
        undo.recover()
        with suppress(UserError):
            undo.undo(str(tmp_path))
    assert (tmp_path / "mine").exists()


def test_the_uninstaller_can_read_what_remains(environment, tmp_path):
    save(environment, "use-cpu")
    gemmgui("changes", "--output", tmp_path / "fixes.txt")
    assert environment.prefix in (tmp_path / "fixes.txt").read_text("utf-8")
    gemmgui("undo", "--python", environment.python)
    gemmgui("changes", "--output", tmp_path / "fixes.txt")
    assert (tmp_path / "fixes.txt").read_bytes() == b""


def test_a_deleted_environment_is_taken_off_the_list(environment):
    save(environment, "use-cpu")
    shutil.rmtree(environment.prefix)
    assert len(gemmgui("changes")["changes"]) == 1
    assert "no longer exists" in gemmgui("undo", "--python", environment.python)["summary"]
    assert gemmgui("changes")["changes"] == []


def test_settings_left_by_an_upgrade_are_named_and_removed(environment):
    earlier = Path(environment.prefix, "lib", "python3.6", "site-packages")
    earlier.mkdir(parents=True)
    save(replace(environment, site_packages=str(earlier)), "use-cpu")
    assert any("no longer act" in note for note in gemmgui("check", "--python", environment.python)["notes"])
    assert gemmgui("undo")["undone"] == ["use-cpu"]
    assert list(earlier.iterdir()) == []


def test_format_1_is_read_and_a_newer_one_is_left_alone(environment):
    pth = store.places(environment)[0]
    record = '# record: {"format": %d, "prefix": "x", "shared": false, '
    record += '"settings": [{"id": "use-cpu", "new": 1}]}\n'
    pth.write_text(record % 1)
    assert saved(environment) == ["use-cpu"]
    pth.write_text(record % 3)
    with pytest.raises(UserError, match="newer version"):
        save(environment, "memory-growth")
    assert pth.read_text() == record % 3


def test_what_a_later_version_wrote_outlives_a_fix_and_its_undo(environment, home):
    later_row, later_setting = {"kind": "shortcut", "path": "x", "icon": 3}, {"id": "batch-size", "size": 8}
    (home / "state").mkdir()
    (home / "state" / "changes.json").write_text(json.dumps({"format": 1, "changes": [later_row]}))
    pth = store.places(environment)[0]
    record = {"format": 1, "prefix": environment.prefix, "shared": False, "settings": [later_setting]}
    pth.write_text(f"# record: {json.dumps(record)}\n")
    save(environment, "memory-growth")
    assert undo.undo(environment.prefix, FixId.MEMORY_GROWTH, environment).fixes == ["memory-growth"]
    assert later_row in journal_rows()
    assert pth_file.read(pth).settings == (later_setting,)
