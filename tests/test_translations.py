"""No text is left untranslated, and none bypasses the catalogue."""

import ast
import re

import pytest

from gemmgui.cli.parser import FIXES
from gemmgui.compatibility import table
from gemmgui.diagnosis.model import CAUSES
from gemmgui.experiments.model import STEPS
from gemmgui.logs.patterns import PATTERNS
from gemmgui.messages import catalogue
from gemmgui.paths import PACKAGE

ENGLISH, CHINESE = catalogue("en"), catalogue("zh_CN")
TREES = {path: ast.parse(path.read_bytes()) for path in PACKAGE.rglob("*.py") if path.parent.name != "probe"}
NODES = [(path, node) for path, tree in TREES.items() for node in ast.walk(tree)]
SAYS = ("msg", "tr", "UserError", "BuildFailed", "NoWindow", "Declined")
SHOWS = (
    "setText",
    "setTitle",
    "setWindowTitle",
    "setAccessibleName",
    "Label",
    "button",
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
    ids = {
        text
        for text in texts
        if re.fullmatch(r"[a-z-]+\.[a-z0-9-]*[a-z0-9]", text) and text.split(".")[0] in groups
    }
    files_and_functions = {text for text in ids if text.endswith((".json", ".txt"))} | {
        "changes.undo", "changes.changes", "window.wizard",
    }  # fmt: skip
    assert ids - files_and_functions - ENGLISH.keys() == set()
    assert len(ids) > 300


def test_every_message_is_given_its_values():
    for path, node in NODES:
        if called(node) in SAYS and node.args and isinstance(node.args[0], ast.Constant):
            given = {keyword.arg for keyword in node.keywords}
            assert None in given or placeholders(ENGLISH[node.args[0].value]) <= given, (path, node.lineno)


@pytest.mark.parametrize(
    ("groups", "names"),
    [
        (["why", "cause"], CAUSES),
        (["fix", "change", "cost"], FIXES),
        (["step-name", "step-short"], STEPS),
        (["known"], [row["id"] for row in table("known_bad")["combinations"]]),
        (["harmless"], [kind.removeprefix("harmless-") for kind in PATTERNS if kind.startswith("harmless-")]),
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
