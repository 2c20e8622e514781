"""A bundle of format 3 and a changes.json of format 2 still open whole. format-3/ is never recorded again."""

import json
import os
import zipfile
from pathlib import Path

import pytest

from gemmgui.bundle.reading import open_bundle
from gemmgui.machine.environments import inspect
from tests.formats.later_keys import as_format_3
from tests.formats.test_format_2 import facts_in
from tests.support.commands import gemmgui, snapshot
from tests.support.wheels import package_list

KEPT = Path(__file__).with_name("format-3")


def test_nothing_of_a_bundle_is_lost():
    story, manifest = open_bundle(KEPT / "cured.zip")
    with zipfile.ZipFile(KEPT / "cured.zip") as bundle:
        stored = facts_in(bundle.read("story.json"))
    assert (manifest.format, story.name, story.program.name) == (3, "王小明", "train.py")
    assert facts_in(as_format_3(story)) == stored


@pytest.fixture
def student(venv, home):
    """A repair, tf1-mode and a corrected copy, moved from the folders that their records name."""
    environment = inspect(str(venv))
    places = {
        "env/lib/python3.11/site-packages": Path(environment.site_packages),
        "env": Path(environment.prefix),
        "course": home / "course",
        "state": home / "state",
    }

    def moved(name):
        old = next(each for each in places if name.startswith(each))
        path = places[old] / name.removeprefix(old).lstrip("/")
        site = os.path.relpath(environment.site_packages, environment.prefix)
        return Path(str(path).replace(os.path.normpath("old/lib/python3.11/site-packages"), f"old/{site}"))

    with zipfile.ZipFile(KEPT / "home.zip") as kept:
        for name in kept.namelist():
            first, *others = kept.read(name).decode().split('"/home/student/')
            for old, _, rest in (each.partition('"') for each in others):
                first += json.dumps(str(moved(old))) + rest
            moved(name).parent.mkdir(parents=True, exist_ok=True)
            moved(name).write_bytes(first.encode())
    return environment


def test_every_change_is_listed(student):
    listed = [change["fixes"] for change in gemmgui("changes")["changes"]]
    assert listed == [["repair-packages"], ["tf1-mode"], ["unhide-gpu"]]


def test_everything_is_taken_back(student, home):
    undone = gemmgui("undo", "--python", student.python)["undone"]
    assert undone == ["unhide-gpu", "tf1-mode", "repair-packages"]
    assert package_list(student.python) == ["numpy-2.2.6.dist-info", "tensorflow-2.10.1.dist-info"]
    assert not [name for name in snapshot(student.prefix) if "gemmgui" in name]
    assert (os.listdir(home / "course"), gemmgui("changes")["changes"]) == (["train.py"], [])
