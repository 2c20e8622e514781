"""Every fix, by id. Each works out from the facts what it would do here, or that it does not apply."""

from collections.abc import Callable

from gemmgui.diagnosis.model import Facts
from gemmgui.fixes import clear_cache, close_process, device, library_path, memory, snippets, store
from gemmgui.fixes.new_environment import plan
from gemmgui.machine.model import Environment
from gemmgui.messages import Message, msg
from gemmgui.report import Offer

PROPOSERS: dict[str, Callable[[Facts], list[Offer]]] = {
    "memory-growth": memory.propose_growth,
    "memory-limit": memory.propose_limit,
    "select-gpu": device.propose_gpus,
    "use-cpu": device.propose_cpu,
    "library-path": library_path.propose,
    "close-process": close_process.propose,
    "clear-cache": clear_cache.propose,
    "new-environment": plan.propose,
}


def together(offers: list[Offer]) -> Offer:
    """Settings that are applied as one."""
    first, *rest = offers
    if not rest:
        return first
    second = together(rest)
    return Offer(
        first.id,
        msg("both.titles", first=first.title, second=second.title),
        msg("both.sentences", first=first.change, second=second.change),
        msg("both.sentences", first=first.cost, second=second.cost),
        snippets.together(first.code, second.code),
        first.settings + second.settings,
        first.gpu or second.gpu,
    )


def files_touched(offer: Offer, environment: Environment) -> Message | None:
    if not offer.settings:
        return None
    pth = store.destination(environment)
    shared = str(pth.parent) == environment.user_site
    return msg("files.user-site" if shared else "files.site", name=pth.stem, folder=pth.parent)


def apply(offer: Offer, environment: Environment) -> None:
    """Any fix but new-environment, which needs a plan and reports its progress."""
    if offer.settings:
        store.add_settings(environment, offer.settings)
    elif offer.path:
        clear_cache.set_aside(offer.path, environment.prefix)
    else:
        close_process.close(offer)
