"""The experiments that the search can ask for, and the real way to carry them out."""

from dataclasses import replace
from typing import Protocol

from gemmgui.diagnosis.case import LiveCase
from gemmgui.experiments.bench import Bench, Workload
from gemmgui.experiments.cuda_check import check_cuda, cublas_copies
from gemmgui.experiments.request import Request, Setup
from gemmgui.experiments.variables import at_import
from gemmgui.i18n.messages import Message, msg
from gemmgui.machine.activation import activated_variables, activation_matters
from gemmgui.machine.libraries import search_path
from gemmgui.machine.visibility import VISIBLE
from gemmgui.model.ids import Variation
from gemmgui.model.run import CudaCheck, Run
from gemmgui.model.settings import Overrides
from gemmgui.workflows.survey import survey


class Lab(Protocol):
    """The tests give the search one that replays recorded runs."""

    def run(self, overrides: Overrides, title: Message) -> Run: ...

    def run_activated(self, case: LiveCase) -> tuple[Run, Setup] | None:
        """Runs it as `conda activate` would, and surveys the folders that it adds. None if it adds none."""

    def check_cuda(self, case: LiveCase) -> CudaCheck:
        """Multiplies without TensorFlow: on the same card, and with the very cuBLAS that TensorFlow loads."""


class LiveLab:
    def __init__(self, request: Request, bench: Bench, workload: Workload) -> None:
        self._request, self._bench, self._workload = request, bench, workload

    def run(self, overrides: Overrides, title: Message) -> Run:
        return self._bench.try_out(self._workload, overrides, title)

    def run_activated(self, case: LiveCase) -> tuple[Run, Setup] | None:
        environment, plain = self._request.environment, at_import(self._request)
        if not activation_matters(environment):
            return None
        activated = activated_variables(environment, plain, self._bench.observer.cancel)
        changed = dict(activated.items() - plain.items())
        overrides = Overrides(settings=case.setup.settings, variables={**changed})
        run = self.run(overrides, msg(f"run.{Variation.ACTIVATE}"))
        added = [folder for folder in search_path(activated) if folder not in search_path(plain)]
        wider = survey(self._request, case.machine, case.log, added)
        return run, replace(case.setup, installation=wider.installation)

    def check_cuda(self, case: LiveCase) -> CudaCheck:
        variables = at_import(self._request)
        if case.run.cuda_devices and case.gpu.uuid:
            variables[VISIBLE] = case.gpu.uuid
        libraries = [each for each in case.setup.installation.libraries if "cublas" in each.name]
        own = [each.found for each in libraries if each.found and "Lt" not in each.name]
        copies = own + cublas_copies(variables, case.machine.driver_cuda)
        return check_cuda(variables, copies, self._request.timeout, self._bench.observer.cancel)
