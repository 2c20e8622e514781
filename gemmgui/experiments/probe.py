"""The workload that is gemmgui's own test. probe/matmul_test.py is its other half, in the user's Python."""

from dataclasses import replace

from gemmgui.experiments import variables
from gemmgui.experiments.bench import Workload
from gemmgui.experiments.preloader import Preloader, has_room_for_spare
from gemmgui.experiments.probe_process import Launch
from gemmgui.experiments.recorder import Recorder
from gemmgui.experiments.request import Request
from gemmgui.machine.compatibility import version
from gemmgui.model.ids import Device, Framework, Stage
from gemmgui.model.machine import Gpu, Machine
from gemmgui.model.run import PROBE_STAGES, Run
from gemmgui.model.settings import Overrides, Setting
from gemmgui.model.signs import Sign

_DEFAULT_BUDGET_MIB, _LARGEST_BUDGET_MIB = 128, 512
_FIRST_WITH_KERAS = (1, 4)


class Probe(Workload):
    def __init__(self, request: Request, preloader: Preloader) -> None:
        self._request, self._preloader = request, preloader
        self.framework = request.framework
        is_before_keras = () < version(request.environment.tensorflow) < _FIRST_WITH_KERAS
        replays_lstm = not is_before_keras and request.log and request.log.failed_in_recurrent_layer
        self.stages = (*PROBE_STAGES, Stage.RECUR) if replays_lstm else PROBE_STAGES

    def preload(self) -> None:
        """Starts importing the framework for the test."""
        self._preloader.load(self._launch(Overrides()))

    def preload_spare(self, settings: tuple[Setting, ...]) -> None:
        """Starts importing it for the first trial too, if that costs the test nothing.

        Only TensorFlow gets one: it is slow to load, and is often cured by the first trial.
        """
        launch = self._launch(Overrides(settings=settings))
        is_worth_it = self.framework is Framework.TENSORFLOW and self._request.environment.tensorflow
        if is_worth_it and not self._preloader.has(launch) and has_room_for_spare():
            self._preloader.load(launch)

    def _launch(self, overrides: Overrides) -> Launch:
        return Launch(
            python=self._request.environment.python,
            framework=self._request.framework,
            variables=variables.overridden(variables.at_import(self._request), overrides),
            early=tuple(setting for setting in overrides.settings or () if setting.precedes_import),
        )

    def perform(self, overrides: Overrides, machine: Machine, recorder: Recorder) -> Run:
        request, settings = self._request, overrides.settings or ()
        late = [
            each for each in request.assignments(after_import=True) if each.name not in overrides.variables
        ]
        plan: dict[str, object] = {
            "settings": [setting.row for setting in settings],
            "stages": self.stages,
            "shapes": request.log.shapes if request.log else (),
            "budget_mib": _budget_mib(machine, settings),
            "late_variables": [(each.name, each.value, each.only_if_unset) for each in late],
        }
        run = self._preloader.take(self._launch(overrides)).run(plan, recorder, request.timeout)
        device = run.device or (Device.GPU if run.log.has(Sign.DEVICE_CREATED) else None)
        return replace(run, gpu=_card_used(run, machine), device=device)


def _budget_mib(machine: Machine, settings: tuple[Setting, ...]) -> int:
    """How much memory one product may take."""
    free = [gpu.free_mib // 8 for gpu in machine.gpus if gpu.free_mib is not None]
    limits = [limit // 4 for setting in settings if (limit := setting.values.get("limit_mib"))]
    return min([_LARGEST_BUDGET_MIB, *(free or [_DEFAULT_BUDGET_MIB]), *limits])


def _card_used(run: Run, machine: Machine) -> Gpu | None:
    """The card as NVML read it before the run, completed by what CUDA said of it."""
    gpus = machine.gpus
    if not run.cuda_devices:
        return gpus[0] if len(gpus) == 1 else None
    # TensorFlow skips a card that it cannot use, so its first need not be CUDA's first.
    created = " ".join(run.log.lines(Sign.DEVICE_CREATED)[:1])
    device = next((each for each in run.cuda_devices if f"{each.name}," in created), run.cuda_devices[0])
    alike = (gpu for gpu in gpus if len(gpus) == 1 or gpu.name == device.name)
    known = machine.gpu(device.uuid) or next(alike, device)
    return replace(
        known,
        capability=device.capability,
        name=known.name or device.name,
        uuid=known.uuid or device.uuid,
        total_mib=known.total_mib or device.total_mib,
    )
