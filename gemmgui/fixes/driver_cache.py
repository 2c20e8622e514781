"""The driver's cache of compiled code: setting it aside, and putting it back."""

import os
import re
import shutil
from dataclasses import dataclass
from itertools import count

from gemmgui.fixes.change import Change
from gemmgui.fixes.journal import Journal, editing
from gemmgui.i18n.errors import UserError, reason
from gemmgui.i18n.messages import Message, msg
from gemmgui.model.ids import FixId


def set_aside(cache: str, prefix: str) -> None:
    with editing() as journal:
        aside = next(path for n in count(1) if not os.path.lexists(path := f"{cache}.set-aside-{n}"))
        change = CacheSetAside(path=aside, prefix=prefix, original=cache)
        journal.put(change)
        try:
            os.rename(cache, aside)
        except OSError as error:
            journal.drop(change)
            raise UserError("error.write", path=cache, reason=reason(error)) from error


@dataclass(frozen=True, kw_only=True)
class CacheSetAside(Change):
    """Its path is where the cache now lies."""

    kind = "cache"
    named = "*.set-aside-*"

    original: str

    @property
    def fixes(self) -> list[FixId]:
        return [FixId.CLEAR_CACHE]

    @property
    def is_complete(self) -> bool:
        return os.path.exists(self.path)

    @property
    def reach(self) -> list[Message]:
        return [msg("affects.cache")]

    def revert(self, fix: FixId | None, journal: Journal) -> list[FixId]:
        if fix not in (None, FixId.CLEAR_CACHE):
            return []
        try:
            if os.path.exists(self.path):
                if holds_only_cache(self.original):
                    shutil.rmtree(self.original)
                os.rename(self.path, self.original)
        except OSError as error:
            raise UserError("error.write", path=self.original, reason=reason(error)) from error
        journal.drop(self)
        return self.fixes

    def recover(self, journal: Journal) -> None:
        if not os.path.exists(self.path):
            journal.drop(self)


def holds_only_cache(folder: str) -> bool:
    """Whether a folder has only the driver's files. CUDA_CACHE_PATH can name any, the user's own too."""
    try:
        return all(re.fullmatch(r"index.*|[0-9a-f]", name) for name in os.listdir(folder))
    except OSError:
        return False
