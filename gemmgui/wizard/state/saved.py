"""What gemmgui has changed on this machine, in the units that one button takes back."""

import os
from dataclasses import dataclass

from gemmgui.fixes.change import Change
from gemmgui.fixes.undo import applied_changes
from gemmgui.i18n.messages import Message, msg


@dataclass(frozen=True, kw_only=True)
class Saved:
    prefix: str
    description: Message
    reach: tuple[Message, ...]  # the programs and files that it affects
    kernel: str | None  # the name under which it has added the environment to Jupyter
    built: Change | None = None  # the environment itself, which is deleted and not undone

    @classmethod
    def of(cls, changes: list[Change], description: Message, built: Change | None = None) -> "Saved":
        return cls(
            prefix=changes[0].prefix,
            description=description,
            reach=tuple(dict.fromkeys(each for change in changes for each in change.reach)),
            kernel=next(filter(None, (change.kernel_name for change in changes)), None),
            built=built,
        )


def saved_on_this_machine() -> tuple[Saved, ...]:
    """All of an environment's fixes are one, since Undo takes them back together."""
    changes, saved = applied_changes(), []
    for prefix in dict.fromkeys(change.prefix for change in changes):
        here, name = [change for change in changes if change.prefix == prefix], os.path.basename(prefix)
        if undoable := [change for change in here if change.undo_takes_it_back]:
            fixes = dict.fromkeys(msg(f"fix.{fix}") for each in undoable for fix in each.fixes)
            kind = "saved.fixes" if os.path.exists(prefix) else "saved.gone"
            saved.append(Saved.of(undoable, msg(kind, fixes=list(fixes), name=name)))
        built = (change for change in here if not change.undo_takes_it_back)
        saved += [Saved.of([change], msg("saved.built", name=name), built=change) for change in built]
    return tuple(saved)
