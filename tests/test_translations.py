"""No text is left untranslated, and none bypasses the catalogue."""

import ast
import re

import pytest

from gemmgui import PACKAGE
from gemmgui.bundle.reading import examples
from gemmgui.cli.parser import COMMANDS
from gemmgui.fixes.fix import Consent
from gemmgui.fixes.registry import FIXES
from gemmgui.i18n.entry_sentences import entry_sentences
from gemmgui.i18n.messages import catalogue
from gemmgui.logs.known_errors import SHARED_STEPS
from gemmgui.machine.compatibility import table
from gemmgui.model import ids
from gemmgui.model.finding import Strength
from gemmgui.model.run import PROBE_STAGES
from gemmgui.model.signs import HARMLESS
from gemmgui.output.ending import Ending
from gemmgui.output.theme import Tone
from gemmgui.system.exits import Crash
from gemmgui.wizard.state.classroom import COLUMNS
from gemmgui.wizard.state.flow import Step
from gemmgui.wizard.state.inputs import Symptom

ENGLISH, CHINESE = (catalogue(language) | entry_sentences(language) for language in ("en", "zh_CN"))
TREES = {
    path: ast.parse(path.read_bytes())
    for path in PACKAGE.rglob("*.py")
    if PACKAGE / "probe" not in path.parents
}
NODES = [(path, node) for path, tree in TREES.items() for node in ast.walk(tree)]
SAYS = ("msg", "tr", "UserError", "InstallFailed", "NoWindow", "Declined", "NoRoute", "NothingToDo", "advice")
SHOWS = (
    "setText",
    "setTitle",
    "setWindowTitle",
    "setAccessibleName",
    "Label",
    "button",
    "link",
    "Line",
    "Banner",
    "Block",
    "show",
    "tell",
    "put",
)


def placeholders(text):
    return set(re.findall(r"\{(\w+)(?::mib)?\}", text))


def called(node):
    return (
        getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        if isinstance(node, ast.Call)
        else None
    )


def test_every_message_is_in_chinese_with_the_same_values():
    assert ENGLISH.keys() == CHINESE.keys()
    for key, english in ENGLISH.items():
        assert placeholders(english) == placeholders(CHINESE[key]), key
        if re.search("[A-Za-z]", re.sub(r"\{.*?\}|TensorFlow|Python", "", english)):
            assert re.search("[\u4e00-\u9fff]", CHINESE[key]), key


def test_every_id_in_the_source_has_a_text():
    groups = {key.split(".")[0] for key in ENGLISH if "." in key}
    texts = {
        node.value for _, node in NODES if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }
    used = {
        text
        for text in texts
        if re.fullmatch(r"[a-z-]+\.[a-z0-9-]*[a-z0-9]", text) and text.split(".")[0] in groups
    }
    files = {text for text in used if text.endswith((".json", ".txt", ".html", ".yml", ".yaml"))}
    modules = {f"{path.parent.name}.{path.stem}" for path in TREES}
    assert used - files - modules - ENGLISH.keys() - SHARED_STEPS.keys() == set()
    assert len(used) > 300


def test_every_message_is_given_its_values():
    for path, node in NODES:
        if called(node) in SAYS and node.args and isinstance(node.args[0], ast.Constant):
            given = {"framework", *(keyword.arg for keyword in node.keywords)}
            assert None in given or placeholders(ENGLISH[node.args[0].value]) <= given, (path, node.lineno)


@pytest.mark.parametrize(
    ("groups", "names"),
    [
        (["why", "cause", "lead"], ids.Cause),
        (["fix", "change", "cost"], ids.FixId),
        (["confidence"], ids.Confidence),
        (["strength"], [strength.name.lower() for strength in Strength]),
        (["trial", "proof"], ids.Outcome),
        (["run"], ids.Variation),
        (["step-name"], ids.Stage),
        (["step-short"], PROBE_STAGES),
        (["tried.run"], [*ids.Variation, "gpu-again"]),
        (["sure"], ids.Confidence),
        (["tone"], [tone.value for tone in Tone]),
        (["link"], ids.Link),
        (["ending", "class"], [ending.value for ending in Ending]),
        (["symptom", "finish"], [symptom.value for symptom in Symptom]),
        (["class"], COLUMNS),
        (["fact"], [consent.name.lower() for consent in Consent]),
        (["nvml"], ids.NvmlError),
        (["cuda"], ids.CudaStatus),
        (["exit"], [crash.value for crash in Crash]),
        (["holder"], ids.HolderKind),
        (["chosen"], set(ids.FoundBy) - {ids.FoundBy.FOLDER}),
        (["known"], [row["id"] for row in table("known_bad")["combinations"]]),
        (["harmless"], [sign.removeprefix("harmless-") for sign in HARMLESS]),
        (["changes"], [change.kind for fix in FIXES.values() for change in fix.leaves()]),
        (["error"], [f"undo-{fix.id}" for fix in FIXES.values() if fix.consent is not Consent.UNDOABLE]),
        (["page"], [step.name.lower() for step in Step]),
        (["example"], [path.stem for path in examples()]),
        (["help.command"], COMMANDS),
    ],
)
def test_every_family_of_ids_is_whole(groups, names):
    assert {f"{group}.{name}" for group in groups for name in names} <= ENGLISH.keys()


def test_no_english_is_shown_directly():
    shown = [argument for _, node in NODES if called(node) in SHOWS for argument in node.args]
    literals = [
        each.value for each in shown if isinstance(each, ast.Constant) and isinstance(each.value, str)
    ]
    assert [text for text in literals if re.search(r"[A-Z][a-z]|[a-z] [a-z]", text)] == []
