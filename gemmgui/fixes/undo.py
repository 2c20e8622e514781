"""Lists what is applied, takes it back, and settles what a killed run left half done."""

import os
from contextlib import suppress
from pathlib import Path

from gemmgui.fixes import clear_cache, journal, store
from gemmgui.fixes.journal import Change, Journal
from gemmgui.fixes.new_environment import removal
from gemmgui.machine.environments import same_folder
from gemmgui.machine.model import Environment
from gemmgui.messages import Message, UserError, msg


def fixes_of(change: Change) -> list[str]:
    if change.kind == "settings":
        return [setting.id for setting in store.settings_in(Path(change.path))]
    return ["clear-cache" if change.kind == "cache" else "new-environment"]


def describe(change: Change) -> Message:
    fixes = [msg(f"fix.{fix}") for fix in fixes_of(change)]
    kind = change.kind if os.path.exists(change.prefix) else "gone"
    return msg(f"changes.{kind}", fixes=fixes, prefix=change.prefix, date=change.date)


def recover() -> None:
    """An environment that is out of reach, as on an unplugged disk, keeps its entry."""
    with suppress(UserError):  # a command that needs the journal will say what is wrong with it
        if not journal.read():
            return
        with journal.editing() as log:
            for change in list(log.changes):
                with suppress(OSError, UserError):
                    if change.kind == "settings" and os.path.exists(change.prefix):
                        store.tidy(change, log)
                    elif change.kind == "cache" and not os.path.exists(change.path):
                        log.drop(change)
                    elif change.kind == "environment" and removal.was_abandoned(change):
                        removal.remove(change, log)


def left_behind(environment: Environment) -> list[Change]:
    """Settings saved for a Python version that this environment has since been upgraded from."""
    current = store.places(environment)
    return [
        change
        for change in journal.read()
        if change.kind == "settings"
        and same_folder(change.prefix, environment.prefix)
        and not any(same_folder(change.path, pth) for pth in current)
    ]


def _take_back(change: Change, fix: str | None, log: Journal) -> list[str]:
    if change.kind == "settings":
        return store.remove_settings(change, fix, log)
    if change.kind == "cache" and fix in (None, "clear-cache"):
        clear_cache.put_back(change, log)
        return ["clear-cache"]
    return []


def take_back(change: Change) -> list[str]:
    with journal.editing() as log:
        return _take_back(change, None, log)


def undo(prefix: str, fix: str | None = None, environment: Environment | None = None) -> list[str]:
    """Returns the ids undone. The environment may be gone or broken, and is never deleted here."""
    with journal.editing() as log:
        changes = {change.path: change for change in log.changes if same_folder(change.prefix, prefix)}
        for pth in filter(Path.exists, store.places(environment) if environment else []):
            changes.setdefault(str(pth), store.change_at(pth, prefix, log))
        undone = [each for change in reversed(changes.values()) for each in _take_back(change, fix, log)]
    return list(dict.fromkeys(undone))


def outcome(prefix: str, undone: list[str]) -> Message:
    kind = "done" if undone else "nothing" if os.path.exists(prefix) else "gone"
    return msg(f"undo.{kind}", fixes=[msg(f"fix.{fix}") for fix in undone], prefix=prefix)
