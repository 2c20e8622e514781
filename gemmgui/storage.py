"""Writing files so that a crash, or a second copy of the app, cannot leave half of one."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gemmgui.messages import UserError, reason
from gemmgui.paths import state_folder

FORMAT = 1


def draft_of(path: Path) -> Path:
    return path.with_name(path.name + ".part")


def write_atomically(path: Path, content: bytes) -> None:
    draft = draft_of(path)
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        if draft.exists():
            draft.unlink()


def lock_file(name: str) -> Path:
    try:
        state_folder().mkdir(parents=True, exist_ok=True)
        path = state_folder() / f"{name}.lock"
        path.touch()
    except OSError as error:
        raise UserError("error.state", path=state_folder(), reason=reason(error)) from error
    return path


@contextmanager
def locked(name: str) -> Iterator[None]:
    from filelock import FileLock

    with FileLock(lock_file(name)):
        yield


def load_state(name: str) -> dict[str, Any]:
    """One of the app's own JSON files; empty if it is absent or damaged."""
    path = state_folder() / f"{name}.json"
    try:
        state = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    if not isinstance(state, dict) or not isinstance(state.get("format"), int):
        return {}
    if state["format"] > FORMAT:
        raise UserError("error.newer-format", path=path)
    return state


def save_state(name: str, state: dict[str, Any]) -> None:
    path = state_folder() / f"{name}.json"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not load_state(name):
            path.replace(path.with_suffix(".damaged"))  # a person may still want to read it
        write_atomically(path, json.dumps({**state, "format": FORMAT}, indent=1).encode())
    except OSError as error:
        raise UserError("error.state", path=path.parent, reason=reason(error)) from error
