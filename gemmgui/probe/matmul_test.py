"""The test, run by the user's Python. It behaves as a user's program does: weights, multiply, train.

Its argument is `tensorflow` or `torch`.
It reads JSON lines on standard input: the settings that must precede the import, then the plan, then a
go-ahead for each stage, before which the app samples the memory. It reports on a copy of standard output, and
experiments/probe_events.py lists the reports.
Standard output itself is pointed at standard error, so that nothing TensorFlow prints can mix with a report.
"""

import json
import os
import sys
import time
import traceback

import cuda_driver
import settings_hook
import with_pytorch
import with_tensorflow

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Shape = tuple[int, int, int]

MARK = "\n@gemmgui "
FIRST_SHAPE = (20, 800, 400)  # m, n, k
TALL_SHAPE = (86528, 32, 64)  # some cuBLAS faults strike only here
CLIMB = (256, 512, 1024, 2048)
CLIMB_SECONDS, REPLAY_SECONDS = 0.1, 0.5  # far below Windows' 2 s watchdog
TOLERANCE = 1e-4  # the inputs are small integers, which even TF32 multiplies exactly


class Channel:
    def __init__(self) -> None:
        self.descriptor = os.dup(1)
        os.dup2(2, 1)

    def report(self, event: str, **values: "Any") -> None:
        os.write(self.descriptor, (MARK + json.dumps(dict(values, event=event)) + "\n").encode())

    def read(self) -> "Any":
        line = sys.stdin.readline()
        if not line:  # the app is gone
            os._exit(1)
        return json.loads(line)

    def begin(self, stage: str) -> None:
        self.report("reached", stage=stage)
        self.read()


class Multiplier:
    """Multiplies shapes within the budgets, and keeps what is needed to check the products."""

    def __init__(self, framework: "Any", channel: Channel, budget_mib: int) -> None:
        self.framework, self.channel, self.budget = framework, channel, budget_mib << 20
        self.rate = 1.0
        self.projections = []  # type: list[tuple[Any, Any]]

    def run(self, shape: "Shape", weights: "Any" = None, variable: "Any" = None) -> None:
        m, n, k = shape
        left, right = self.framework.matrix(m, k), self.framework.matrix(k, n) if weights is None else weights
        self.channel.report("multiplying", shape=shape)
        start = time.perf_counter()
        product, device = self.framework.multiply(left, right if variable is None else variable)
        self.rate = max(self.rate, m * n * k / (time.perf_counter() - start))
        self.device = "gpu" if "gpu:" in device.lower() else "cpu"
        self.channel.report("placed", device=self.device)
        vector, times = self.framework.vector(n), self.framework.times  # for Freivalds' check
        self.projections.append((times(product, vector), times(left, times(right, vector))))

    def fits(self, shape: "Shape", seconds: float) -> bool:
        m, n, k = shape
        return 4 * (m * k + k * n + m * n) <= self.budget and m * n * k / self.rate <= seconds

    def all_right(self) -> bool:
        return all(
            abs(got - wanted).max() <= TOLERANCE * abs(wanted).max() for got, wanted in self.projections
        )


def test(framework: "Any", plan: "dict[str, Any]", channel: Channel) -> str:
    framework.find_gpu()
    multiplier = Multiplier(framework, channel, plan["budget_mib"])
    channel.begin("reserve")
    weights = framework.matrix(FIRST_SHAPE[2], FIRST_SHAPE[1])
    variable = framework.reserve(weights)
    channel.begin("multiply")
    multiplier.run(FIRST_SHAPE, weights, variable)
    multiplier.run(TALL_SHAPE)
    for side in CLIMB:
        if multiplier.fits((side, side, side), CLIMB_SECONDS):
            multiplier.run((side, side, side))
    for shape in plan["shapes"]:
        if multiplier.fits(shape, REPLAY_SECONDS):
            multiplier.run(shape)
        else:
            channel.report("skipped", shape=shape)
    channel.begin("check")
    if not multiplier.all_right():
        return "wrong-result"
    channel.begin("train")
    framework.train()
    if "recur" in plan["stages"]:
        channel.begin("recur")
        framework.train_recurrent(multiplier.device == "gpu")
    return "passed"


def survey_cuda(channel: Channel) -> None:
    """Reports the cards that TensorFlow may use, which a setting can make fewer than CUDA shows."""
    survey, setting = cuda_driver.survey(), sys.modules.get("gemmgui_settings_gpu")
    chosen = setting and setting.choice.card()
    survey["devices"] = [each for each in survey["devices"] if not chosen or each["uuid"] == chosen]
    channel.report("surveyed", visible=chosen or os.environ.get("CUDA_VISIBLE_DEVICES"), **survey)


def load_and_test(module: str, channel: Channel) -> str:
    early = settings_hook.in_effect(channel.read(), module)
    settings_hook.before_import(early)
    try:
        framework = with_pytorch.Framework() if module == "torch" else with_tensorflow.Framework()
        channel.report("loaded", **framework.facts)
    except Exception:
        channel.read()
        survey_cuda(channel)
        raise
    plan = channel.read()
    settings = settings_hook.in_effect(plan["settings"], module)
    settings_hook.before_import({name: each for name, each in settings.items() if name not in early})
    settings_hook.after_import(settings, module)
    for name, value, only_if_unset in plan["late_variables"]:  # as the user's script does after its import
        os.environ[name] = os.environ.get(name, value) if only_if_unset else value
    try:
        framework.load_the_rest()
    except Exception:
        survey_cuda(channel)
        raise
    channel.begin("find")
    survey_cuda(channel)
    return test(framework, plan, channel)


def main() -> None:
    channel = Channel()
    error = None
    try:
        status = load_and_test(sys.argv[1], channel)
    except Exception as failure:
        traceback.print_exc()
        status, error = "failed", type(failure).__name__ + ": " + str(failure).strip()[:2000]
    sys.stdout.flush()
    sys.stderr.flush()
    channel.report("ended", status=status, error=error)
    channel.read()
    os._exit(0)  # TensorFlow takes long to shut down, and may crash doing it


if __name__ == "__main__":
    main()
