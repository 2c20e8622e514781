"""clear-cache: sets the driver's cache of compiled code aside, so that the driver fills a new one."""

import os
import re
import shutil
from itertools import count
from pathlib import Path

from gemmgui.diagnosis.model import Facts
from gemmgui.fixes import journal
from gemmgui.fixes.journal import Change, Journal
from gemmgui.messages import UserError, msg, reason
from gemmgui.report import Offer


def _holds_only_cache(folder: str) -> bool:
    """CUDA_CACHE_PATH can name any folder, and the user's own files must not move."""
    try:
        return all(re.fullmatch(r"index.*|[0-9a-f]", name) for name in os.listdir(folder))
    except OSError:
        return False


def propose(facts: Facts) -> list[Offer]:
    fix, cache = "clear-cache", facts.installation.compute_cache
    if not cache or not _holds_only_cache(cache):
        return []
    path = os.path.abspath(cache)
    return [Offer(fix, msg(f"fix.{fix}"), msg(f"change.{fix}", path=path), msg(f"cost.{fix}"), path=path)]


def set_aside(cache: str, prefix: str) -> None:
    with journal.editing() as log:
        aside = next(path for n in count(1) if not os.path.lexists(path := f"{cache}.set-aside-{n}"))
        change = Change("cache", aside, prefix, original=cache)
        log.put(change)
        try:
            os.rename(cache, aside)
        except OSError as error:
            log.drop(change)
            raise UserError("error.write", path=cache, reason=reason(error)) from error


def put_back(change: Change, log: Journal) -> None:
    assert change.original
    try:
        if Path(change.path).exists():
            if _holds_only_cache(change.original):
                shutil.rmtree(change.original)
            os.rename(change.path, change.original)
    except OSError as error:
        raise UserError("error.write", path=change.original, reason=reason(error)) from error
    log.drop(change)
