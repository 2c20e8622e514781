"""The catalogue of errors whose wording names their cause, read from resources/known_errors.

docs/code-map.md says how to add one. Where two of one cause match, the earlier one speaks.
"""

from typing import Any

import msgspec

from gemmgui.i18n.entry_sentences import error_files, shared_steps, step_id, summary_id
from gemmgui.i18n.messages import LANGUAGES
from gemmgui.model.finding import Strength
from gemmgui.model.known_error import KnownError, Remedy

Fields = dict[str, Any]


def _remedy(step: Fields, sentence_id: str) -> Remedy:
    fields = {name: value for name, value in step.items() if name not in LANGUAGES}
    return msgspec.convert(fields | {"sentence": sentence_id if "en" in step else None}, Remedy)


SHARED_STEPS = {name: _remedy(step, name) for name, step in shared_steps().items()}


def _known_error(entry: Fields, topic: str) -> KnownError:
    """Puts a message's id in place of each sentence. A plain string is such an id already."""
    name, summary = entry["id"], entry["summary"]
    worded = {
        "strength": Strength[entry.get("strength", "strong").upper()],
        "summary": summary if isinstance(summary, str) else summary_id(entry.get("topic", topic), name),
        "steps": [
            SHARED_STEPS[step] if isinstance(step, str) else _remedy(step, step_id(name, number))
            for number, step in enumerate(entry.get("steps", ()), 1)
        ],
    }
    return msgspec.convert(entry | worded, KnownError)


BY_KIND = {
    kind: tuple(_known_error(entry, file["topic"]) for entry in file["errors"])
    for kind, file in error_files().items()
}
KNOWN_ERRORS = tuple(error for errors in BY_KIND.values() for error in errors)
TENSORFLOW_ABSENT = next(error for error in KNOWN_ERRORS if error.id == "tensorflow-absent")
