import os
from argparse import Namespace
from pathlib import Path

from gemmgui.cli import console
from gemmgui.cli.arguments import FIX_ID, TEXT, Arguments
from gemmgui.cli.live import likeliest_python
from gemmgui.fixes.fix import Consent
from gemmgui.fixes.registry import FIXES
from gemmgui.fixes.undo import applied_changes, outcome, recover, undo
from gemmgui.i18n.errors import UserError
from gemmgui.machine.environments import inspect, prefix_of
from gemmgui.model.ids import FixId
from gemmgui.model.machine import Environment
from gemmgui.system.paths import same_folder

ARGUMENTS: Arguments = {"id": {**FIX_ID, "nargs": "?"}, "--python": TEXT}


def run(options: Namespace) -> int:
    fix = FixId(options.id) if options.id else None
    if fix and FIXES[fix].consent is not Consent.UNDOABLE:
        raise UserError(f"error.undo-{fix}")
    recover()
    prefix, environment = _target(options)
    undone = undo(prefix, fix, environment)
    summary = str(outcome(prefix, undone))
    if options.json:
        console.show_json(
            {
                "summary": summary,
                "undone": undone.fixes,
                "left": list(map(str, undone.left)),
                "prefix": prefix,
            }
        )
    else:
        console.show(summary)
    return 0


def _target(options: Namespace) -> tuple[str, Environment | None]:
    """An environment that was deleted, or no longer starts, is known by the journal alone."""
    changed = {change.prefix for change in applied_changes() if change.undo_takes_it_back}
    python = options.python
    if python is None:
        python = (
            next(iter(changed)) if len(changed) == 1 else likeliest_python(None, None, None, options.json)
        )
    try:
        environment = inspect(python)
    except UserError:
        given = Path(os.path.abspath(python))
        for prefix in changed:
            if same_folder(prefix, given) or same_folder(prefix, prefix_of(given)):
                return prefix, None
        raise
    return environment.prefix, environment
