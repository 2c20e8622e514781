"""The sentences that stand in the entries of resources/known_errors, by the ids that bundles store."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from gemmgui import RESOURCES


@cache
def error_files() -> dict[str, Any]:
    """Each file's content by its kind, in the order of the numbers that their names begin with."""
    files = sorted((RESOURCES / "known_errors").glob("[0-9]*.yaml"))
    return {file.stem.partition("-")[2]: msgspec.yaml.decode(file.read_bytes()) for file in files}


@cache
def shared_steps() -> dict[str, Any]:
    """The steps that several entries give, by their ids."""
    return dict(msgspec.yaml.decode((RESOURCES / "known_errors" / "shared-steps.yaml").read_bytes()))


def summary_id(topic: str, entry: str) -> str:
    return f"{topic}.{entry}"


def step_id(entry: str, number: int) -> str:
    return f"step.{entry}-{number}"


def _parts() -> Iterator[tuple[str, Any]]:
    """Each part of an entry that may be a sentence, with the id that it then has."""
    yield from shared_steps().items()
    for kind in error_files().values():
        for entry in kind["errors"]:
            summary = summary_id(entry.get("topic", kind["topic"]), entry["id"])
            yield summary, entry["summary"]
            yield f"lead.{summary}", entry.get("headline")
            for number, step in enumerate(entry.get("steps", ()), 1):
                yield step_id(entry["id"], number), step


@cache
def entry_sentences(language: str) -> dict[str, str]:
    return {name: part[language] for name, part in _parts() if isinstance(part, dict) and language in part}
