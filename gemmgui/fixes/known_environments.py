"""Lists the environments that the user may mean."""

from pathlib import Path

from gemmgui.fixes.journal import Journal
from gemmgui.i18n.errors import UserError
from gemmgui.machine.discovery import find_environments
from gemmgui.model.machine import Environment
from gemmgui.system import field_log


def list_environments(script: Path | None = None) -> list[Environment]:
    """Those in the usual places, and those that gemmgui has built or changed, wherever they are."""
    changed = []
    with field_log.tolerating("reading the journal", UserError):
        changed = [Path(prefix) for prefix in Journal().prefixes if "\0" not in prefix]
    return find_environments(script, also=changed)
