"""What the first release stored still opens whole. The files in format-1/ are never recorded again."""

import json
import os
import re
from pathlib import Path

import pytest

from gemmgui.bundle.reading import open_bundle
from gemmgui.i18n.messages import LANGUAGES, USUAL_VALUES, catalogue, set_language, template_of
from gemmgui.machine.environments import inspect
from gemmgui.output.blocks import as_html
from gemmgui.output.json_report import story_json
from gemmgui.output.page import html_page
from gemmgui.output.summary import story_blocks
from tests.formats.later_keys import without_entries
from tests.support.commands import gemmgui, python_says, refused, snapshot

KEPT = Path(__file__).with_name("format-1")
BUNDLES = sorted(KEPT.glob("bundles/*.zip"))
SAVED = ["library-path", "use-cpu", "select-gpu", "memory-growth", "memory-limit"]
GROWTH = "import os, tensorflow; print(os.environ.get('TF_FORCE_GPU_ALLOW_GROWTH'))"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("bundle", BUNDLES, ids=lambda path: path.stem)
def test_a_bundle_says_all_that_it_did(bundle, language, monkeypatch):
    """In the release's own wording, since sentences and the page's look may get better."""
    wording = {
        each: catalogue(each) | json.loads((KEPT / f"wording.{each}.json").read_bytes()) for each in LANGUAGES
    }
    monkeypatch.setattr("gemmgui.i18n.messages.catalogue", wording.get)
    set_language(language)
    page, report = (bundle.with_suffix(f".{language}.{kind}").read_text("utf-8") for kind in ("html", "json"))
    story, _ = open_bundle(bundle)
    assert without_entries(json.dumps(story_json(story))) == json.loads(report)
    told = re.findall(r'<(?:h2|p|li|pre) class="\w+">([^<]+)', page)
    now = html_page(story) + as_html(story_blocks(story))
    assert told and [text for text in told if text not in now] == []


def test_every_message_that_a_bundle_can_hold_still_has_a_text():
    """Format 1 stored no English to fall back on. Each line is an id and the values that it was given."""
    for line in (KEPT / "messages.txt").read_text().splitlines():
        message, *given = line.split()
        assert set(re.findall(r"\{(\w+)", template_of(message, "en"))) <= {*given, *USUAL_VALUES}, message


@pytest.fixture
def student(venv, home):
    """An environment and a home with the kept files in them, moved from the folders that they name."""
    environment = inspect(str(venv))
    site_packages, old_prefix = Path(environment.site_packages), "/home/student/miniconda3/envs/tf12"
    moves = {
        f"{old_prefix}/lib/python3.5/site-packages/": f"{site_packages}{os.sep}",
        old_prefix: environment.prefix,
        "/home/student": str(home),
    }

    def restore(name, path):
        text = (KEPT / "saved" / name).read_text("utf-8")
        for old, new in moves.items():
            text = text.replace(old, json.dumps(new)[1:-1])
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")

    restore("_gemmgui_settings.pth", site_packages / "_gemmgui_settings.pth")
    restore("_gemmgui_settings.py.txt", site_packages / "_gemmgui_settings.py")
    restore("changes.json", home / "state" / "changes.json")
    (site_packages / "tensorflow.py").write_text("__version__ = '2.10.1'")
    (home / ".nv" / "ComputeCache.set-aside-1" / "a").mkdir(parents=True)
    (home / "miniconda3" / "envs" / "tf210-gpu").mkdir(parents=True)
    (home / "miniconda3" / "envs" / "tf210-gpu" / ".made-by-gemmgui").touch()
    (home / ".local/share/jupyter/kernels/gemmgui-tf210-gpu").mkdir(parents=True)
    return environment


def listed():
    return [change["fixes"] for change in gemmgui("changes")["changes"]]


def test_every_change_is_listed(student):
    assert listed() == [SAVED, ["clear-cache"], ["new-environment"]]
    assert {change["date"] for change in gemmgui("changes")["changes"]} == {"2026-12-25"}


def test_the_released_module_acts_and_the_rest_outlives_an_undo(student):
    def rows():
        pth = Path(student.site_packages, "_gemmgui_settings.pth").read_text()
        return json.loads(re.search("# record: (.*)", pth)[1])["settings"]

    before = rows()
    assert python_says(student.python, GROWTH).stdout == "true\n"
    assert gemmgui("undo", "memory-limit", "--python", student.python)["undone"] == ["memory-limit"]
    assert rows() == before[:-1]
    assert python_says(student.python, GROWTH).stdout == "true\n"


def test_the_released_module_is_replaced_only_with_consent(student):
    patched = "import os, tensorflow; print(type(os.system).__name__)"
    pth = Path(student.site_packages, "_gemmgui_settings.pth")
    record = pth.read_bytes()
    assert any("check --yes" in note for note in gemmgui("check", "--python", student.python)["notes"])
    assert python_says(student.python, patched).stdout == "function\n"
    assert not any("--yes" in note for note in gemmgui("check", "--yes", "--python", student.python)["notes"])
    assert python_says(student.python, patched).stdout == "builtin_function_or_method\n"
    assert (python_says(student.python, GROWTH).stdout, pth.read_bytes()) == ("true\n", record)
    gemmgui("undo", "--python", student.python)
    assert not [name for name in snapshot(student.site_packages) if "gemmgui" in name]


def test_everything_is_taken_back(student, home):
    assert gemmgui("undo", "--python", student.python)["undone"] == ["clear-cache", *SAVED]
    assert not [name for name in snapshot(student.site_packages) if "gemmgui" in name]
    assert os.listdir(home / ".nv") == ["ComputeCache"]
    gemmgui("remove-env", home / "miniconda3/envs/tf210-gpu", "--yes")
    assert os.listdir(home / "miniconda3/envs") == os.listdir(home / ".local/share/jupyter/kernels") == []
    assert listed() == []


def test_the_chosen_language_is_kept(home):
    (home / "state").mkdir()
    (home / "state" / "preferences.json").write_bytes((KEPT / "saved" / "preferences.json").read_bytes())
    assert "缺少必需的参数" in refused("explain")
