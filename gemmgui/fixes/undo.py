"""Lists what is applied, takes it back, and settles what a killed run left half done."""

import os
from pathlib import Path
from typing import NamedTuple

from gemmgui.experiments.scratch import remove_abandoned_scratch
from gemmgui.fixes import store
from gemmgui.fixes.change import Change
from gemmgui.fixes.installing.stage import remove_abandoned_stages
from gemmgui.fixes.journal import Journal, undoing
from gemmgui.fixes.registry import FIXES
from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import Message, joined, msg
from gemmgui.model.ids import FixId
from gemmgui.model.machine import Environment
from gemmgui.system import field_log
from gemmgui.system.files import remove_abandoned_drafts
from gemmgui.system.paths import same_folder


class Undone(NamedTuple):
    fixes: list[FixId]
    left: list[Message]  # what could not be taken back


def _changes_in(journal: Journal) -> list[Change]:
    return journal.changes(*{kind for fix in FIXES.values() for kind in fix.leaves()})


def applied_changes() -> list[Change]:
    return [change for change in _changes_in(Journal()) if change.is_complete]


def recover() -> None:
    """Settles what a kill left half done, silently: a command that needs the journal reports its faults."""
    remove_abandoned_stages()
    remove_abandoned_drafts()
    remove_abandoned_scratch()
    with field_log.tolerating("reading the journal", UserError):
        if Journal().is_empty:
            return
        with undoing() as journal:
            for change in _changes_in(journal):
                with field_log.tolerating(f"settling a change of kind {change.kind}", OSError, UserError):
                    change.recover(journal)


def left_behind(environment: Environment) -> list[Change]:
    """Settings that were saved for a Python version that this environment has since been upgraded from."""
    current = store.places(environment)
    return [
        change
        for change in Journal().changes(store.SavedSettings)
        if same_folder(change.prefix, environment.prefix)
        and not any(same_folder(change.path, pth) for pth in current)
    ]


def take_back(change: Change) -> list[FixId]:
    """Reverts one change whole, even one that `undo` would leave."""
    with undoing() as journal:
        return change.revert(None, journal)


def undo(prefix: str, fix: FixId | None = None, environment: Environment | None = None) -> Undone:
    """Takes back one of an environment's fixes, or all. It may be gone or broken."""
    with undoing() as journal:
        listed = [each for each in _changes_in(journal) if each.undo_takes_it_back]
        changes = {each.path: each for each in listed if same_folder(each.prefix, prefix)}
        for pth in filter(Path.exists, store.places(environment) if environment else []):
            changes.setdefault(str(pth), store.SavedSettings.at(pth, prefix, journal))
        undone, left = list[FixId](), list[Message]()
        for change in reversed(changes.values()):
            left += change.left_by_undo() if fix in (None, *change.fixes) else []
            undone += change.revert(fix, journal)
    return Undone(list(dict.fromkeys(undone)), left)


def outcome(prefix: str, undone: Undone, may_have_a_kernel: bool = True) -> Message:
    kind = "done" if undone.fixes else "nothing" if os.path.exists(prefix) else "gone"
    result = msg(f"undo.{kind}", fixes=[msg(f"fix.{fix}") for fix in undone.fixes], prefix=prefix)
    sentences = [result, *undone.left] if undone.fixes or not undone.left else undone.left
    restart = [msg("note.restart-kernel")] if undone.fixes and may_have_a_kernel else []
    return joined("both.sentences", [*sentences, *restart])
