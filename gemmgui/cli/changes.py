"""gemmgui undo, changes and remove-env"""

import os
from argparse import Namespace
from pathlib import Path

from gemmgui.cli import console
from gemmgui.fixes import journal
from gemmgui.fixes import undo as undoing
from gemmgui.fixes.new_environment import removal
from gemmgui.machine.environments import inspect, prefix_of, same_folder
from gemmgui.machine.model import Environment
from gemmgui.messages import UserError, tr


def _target(options: Namespace) -> tuple[str, Environment | None]:
    """An environment that was deleted, or no longer starts, is known by the journal alone."""
    changed = {change.prefix for change in journal.read() if change.kind != "environment"}
    python = options.python
    if python is None:
        from gemmgui.cli.live import likeliest_python

        python = next(iter(changed)) if len(changed) == 1 else likeliest_python([], None, options.json)
    try:
        environment = inspect(python)
    except UserError:
        given = Path(os.path.abspath(python))
        for prefix in changed:
            if same_folder(prefix, given) or same_folder(prefix, prefix_of(given)):
                return prefix, None
        raise
    return environment.prefix, environment


def undo(options: Namespace) -> int:
    if options.id in ("close-process", "new-environment"):
        raise UserError(f"error.undo-{options.id}")
    undoing.recover()
    prefix, environment = _target(options)
    undone = undoing.undo(prefix, options.id, environment)
    summary = str(undoing.outcome(prefix, undone))
    if options.json:
        console.show_json({"summary": summary, "undone": undone, "prefix": prefix})
    else:
        console.show(summary)
    return 0


def changes(options: Namespace) -> int:
    undoing.recover()
    listed = [change for change in journal.read() if not change.builder]
    lines = [console.printable(str(undoing.describe(change))) for change in listed]
    if options.output:  # the uninstaller reads this
        console.save(options.output, "".join(line + os.linesep for line in lines), "utf-8")
    if options.json:
        rows = [
            {"prefix": each.prefix, "fixes": undoing.fixes_of(each), "date": each.date} for each in listed
        ]
        console.show_json({"changes": rows})
    elif not options.output:
        console.show("\n".join(lines) or tr("changes.none"))
    return 0


def remove_env(options: Namespace) -> int:
    prefix = removal.built_at(os.path.abspath(options.prefix)).path
    if not options.yes:
        console.tell(tr("remove.question", prefix=prefix))
    console.confirm(options.yes)
    removal.remove_environment(prefix)
    if options.json:
        console.show_json({"removed": prefix})
    else:
        console.show(tr("remove.done", prefix=prefix))
    return 0
