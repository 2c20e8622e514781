"""Tries the candidate fixes, likeliest first, until one passes on a GPU."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from gemmgui.checking.request import Request
from gemmgui.diagnosis.engine import diagnose
from gemmgui.diagnosis.model import POSSIBLE, Facts, Finding
from gemmgui.experiments.bench import Bench, launch_for
from gemmgui.experiments.cuda_check import check_cuda, cublas_copies
from gemmgui.experiments.model import Run, Setting, Trial, merged
from gemmgui.fixes.catalogue import PROPOSERS
from gemmgui.machine.activation import activated_variables, activation_matters
from gemmgui.machine.libraries import search_path
from gemmgui.machine.visibility import VISIBLE
from gemmgui.messages import Message, msg
from gemmgui.report import Offer

_TRIABLE = ("memory-growth", "memory-limit", "select-gpu", "library-path", "clear-cache")
_MOST_FIXES_TOGETHER = 3
_MOST_CARDS = 3  # of a server's eight, the most promising


def is_worth_offering(offer: Offer, facts: Facts) -> bool:
    """Not what is in effect already, nor the card that has just failed."""
    if offer.id == "select-gpu":
        run = facts.run
        return not (run and run.cuda_devices and run.gpu and run.gpu.uuid == offer.gpu)
    return offer.id == "library-path" or not facts.has_setting(offer.id)


def _got_further(before: Run, after: Run) -> bool:
    """Whether the trial met a different obstacle, which another fix may clear."""
    other_card = bool(after.gpu and before.gpu and after.gpu.uuid != before.gpu.uuid)
    found_card = bool(after.cuda_devices and not before.cuda_devices)
    return other_card or found_card or (after.device == "gpu" and before.device != "gpu")


@dataclass
class Search:
    request: Request
    bench: Bench
    attempts: list[tuple[list[Offer], Trial]] = field(default_factory=list)
    underneath: list[Finding] = field(default_factory=list)  # what showed once a first fix was in place

    def experiment(
        self,
        title: Message,
        settings: list[Setting] | None,
        variables: dict[str, str] | None = None,
        late: dict[str, str] | None = None,
    ) -> Run:
        """With no `settings`, the environment as it stands."""
        request = self.request
        launch = launch_for(request.environment.python, variables or request.variables, settings)
        shapes = request.log.shapes if request.log else []
        late = request.late_variables if late is None else late
        return self.bench.run(title, launch, settings or [], shapes, late)

    def attempt(self, facts: Facts, offers: list[Offer]) -> Trial:
        """Adds the last of `offers` to the run in `facts`, which had the others."""
        settings, variables = merged(facts.settings, offers[-1].settings), self.request.variables
        if any(offer.id == "clear-cache" for offer in offers):
            variables["CUDA_CACHE_DISABLE"] = "1"
        run = self.experiment(msg("run.trial", fixes=[offer.title for offer in offers]), settings, variables)
        trial = Trial([offer.id for offer in offers], settings, run)
        facts.trials.append(trial)
        self.attempts.append((offers, trial))
        return trial

    def _look_underneath(self, facts: Facts, trial: Trial) -> Facts:
        return replace(facts, run=trial.run, log=trial.run.log, settings=trial.settings, trials=[])

    def _vary(self, facts: Facts, name: str, variables: dict[str, str], late: dict[str, str]) -> Trial:
        run = self.experiment(msg(f"run.{name}"), facts.settings, variables, late)
        facts.trials.append(Trial([name], facts.settings, run))
        self.attempts.append(([], facts.trials[-1]))
        return facts.trials[-1]

    def _try_activated(self, facts: Facts) -> None:
        request = self.request
        activated = activated_variables(request.environment, request.variables)
        self._vary(facts, "activate", activated, request.late_variables)
        added = [each for each in search_path(activated) if each not in search_path(request.variables)]
        wider = replace(request, folders=[*request.folders, *added])
        facts.installation = wider.facts(self.bench.machine, facts.run).installation

    def _try_unhidden(self, facts: Facts) -> None:
        """People hide the GPU to silence another error, which would come back."""
        variables, late = self.request.variables, self.request.late_variables
        for each in (variables, late):
            each.pop(VISIBLE, None)
        trial = self._vary(facts, "unhide", variables, late)
        self.underneath += diagnose(self._look_underneath(facts, trial))

    def _candidates(self, facts: Facts) -> Iterator[Offer]:
        assert facts.run
        fixes = [fix for finding in diagnose(facts) for fix in finding.remedies]
        # A failure can leave no message at all, and this fix cures more of them than any other.
        if facts.failed_on_gpu and facts.run.status in ("failed", "crashed") and not facts.run.gpu_lost:
            fixes += ["memory-growth"]
        for fix in dict.fromkeys(fix for fix in fixes if fix in _TRIABLE):
            offers = [offer for offer in PROPOSERS[fix](facts) if is_worth_offering(offer, facts)]
            yield from offers[:_MOST_CARDS]

    def _descend(self, facts: Facts, so_far: list[Offer]) -> bool:
        assert facts.run
        tried = {(offer.id, offer.gpu) for offer in so_far}
        while True:
            untried = (each for each in self._candidates(facts) if (each.id, each.gpu) not in tried)
            offer = next((each for each in untried if each.id not in [used.id for used in so_far]), None)
            if offer is None:
                return False
            tried.add((offer.id, offer.gpu))
            trial = self.attempt(facts, [*so_far, offer])
            cured, deeper = trial.passed, self._look_underneath(facts, trial)
            if not _got_further(facts.run, trial.run):
                if cured:
                    return True
                continue
            if not cured and len(so_far) + 1 < _MOST_FIXES_TOGETHER:
                cured = self._descend(deeper, [*so_far, offer])
            if cured or facts.run.device != "gpu":  # another card's troubles matter only if it is offered
                self.underneath[:0] = [each for each in diagnose(deeper) if each.confidence != POSSIBLE]
            if cured:
                return True

    def find_cure(self, facts: Facts) -> bool:
        """Leaves its trials in `facts`, where the rules read them."""
        assert facts.run and facts.machine
        causes = {finding.cause for finding in diagnose(facts)}
        unfound = "library-missing" in causes or (facts.import_failed and facts.log.has("dll-load"))
        if unfound and facts.has_card and activation_matters(self.request.environment):
            self._try_activated(facts)
        several = len(facts.machine.gpus) > 1 or VISIBLE in self.request.late_variables
        if "gpu-hidden" in causes and several and not facts.machine.in_job and not facts.import_failed:
            self._try_unhidden(facts)
        return self._descend(facts, [])

    def check_without_tensorflow(self, facts: Facts) -> None:
        """On the same card and, where there is one, with the very cuBLAS that TensorFlow loads."""
        assert facts.run and facts.machine
        variables = self.request.variables
        if facts.run.cuda_devices and facts.gpu.uuid:
            variables[VISIBLE] = facts.gpu.uuid
        libraries = [each for each in facts.installation.libraries if "cublas" in each.name]
        own = [each.found for each in libraries if each.found and "Lt" not in each.name]
        copies = own + cublas_copies(variables, facts.machine.driver_cuda)
        facts.cuda_check = check_cuda(variables, copies, self.request.timeout, self.bench.observer.cancel)
