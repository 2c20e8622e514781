"""The routes that were taken and led nowhere. No later report may offer one as untried."""

import os
from dataclasses import dataclass, replace

from gemmgui.fixes.other_environment import OtherEnvironment
from gemmgui.i18n.messages import Message
from gemmgui.model.ids import FixId, Outcome
from gemmgui.model.machine import Environment
from gemmgui.model.report import Offer, Report

# An environment's folder, the title of a build, or a change and the environment that it was tried in.
Route = str | Message | tuple[str, Message]


def _place_of(environment: Environment | None) -> str:
    return os.path.realpath(environment.prefix) if environment else ""


def _route_of(offer: Offer, environment: Environment | None) -> Route:
    for fix in offer.proposals:
        if isinstance(fix, OtherEnvironment):
            return _place_of(fix.environment)
    return offer.title if FixId.NEW_ENVIRONMENT in offer.fixes else (_place_of(environment), offer.change)


@dataclass(frozen=True)
class DeadEnds:
    routes: frozenset[Route] = frozenset()

    def after_testing(self, report: Report, built_by: Offer | None = None) -> "DeadEnds":
        """An environment that fails is one, and so is the build that made it, until it is seen to work."""
        if not report.run:
            return self
        tested = {_place_of(report.environment), *([_route_of(built_by, None)] if built_by else [])}
        return DeadEnds(self.routes - tested if report.is_well else self.routes | tested)

    def after_trying(self, offer: Offer, environment: Environment) -> "DeadEnds":
        """Adds an offer that was tried before it was applied, and refused."""
        return DeadEnds(self.routes | {_route_of(offer, environment)})

    def marked_in(self, report: Report) -> Report:
        def marked(offer: Offer) -> Offer:
            has_failed = not offer.trial and _route_of(offer, report.environment) in self.routes
            return replace(offer, trial=Outcome.FAILED) if has_failed else offer

        offers = tuple(map(marked, report.offers))
        return report if offers == report.offers else replace(report, offers=offers)
