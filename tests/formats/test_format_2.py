"""A bundle of format 2 still opens whole. The file in format-2/ is never recorded again."""

import json
import zipfile
from pathlib import Path

from gemmgui.bundle.reading import open_bundle
from tests.formats.later_keys import as_format_3, without_entries

KEPT = Path(__file__).with_name("format-2") / "940m.zip"


def facts_in(text):
    """Without the English of each message, which is written afresh."""
    return json.loads(
        text, object_hook=lambda fields: fields | {"english": ""} if "english" in fields else fields
    )


def test_nothing_of_a_bundle_is_lost():
    story, manifest = open_bundle(KEPT)
    with zipfile.ZipFile(KEPT) as bundle:
        stored = facts_in(bundle.read("story.json"))
    assert (manifest.format, story.note, story.retest.verdict) == (2, "请帮我看看", "ok")
    encoded = json.dumps(without_entries(as_format_3(story)))
    assert facts_in(encoded) == stored | {"name": "", "program": None}
