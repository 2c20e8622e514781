"""gemmgui's choice of device and its memory settings, for a framework that has just been imported.

The module beside this one loads it. Nothing here starts CUDA before TensorFlow would, so a script can still
set its own variables, or fork. Run as a program, it prints CUDA's number for the card with a given UUID.
"""

import ctypes
import functools
import inspect
import os
import sys
import threading
import uuid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VISIBLE, ORDER = "CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER"
JOB_VARIABLES = ("SLURM_JOB_ID", "SLURM_JOBID", "PBS_JOBID", "LSB_JOBID")
NO_GPU = "-1"  # Windows takes an empty value to mean unset
_FIRST_THAT_CAN_HIDE = (2, 4)  # before it, XLA's own devices start on every card
_FIRST_WITH_A_CONTEXT = (1, 14)
_FIRST_WITH_GROWTH_VARIABLE = (1, 12)
_NVML_PATIENCE_SECONDS, _CUDA_PATIENCE_SECONDS = 5, 30


def _cards_if_one_is(card: str) -> int:
    """How many cards the machine has, or 0 if this one is not among them. NVML can hang, hence the thread."""
    names = ["libnvidia-ml.so.1"]
    if os.name == "nt":
        names = [
            os.path.expandvars(r"%WINDIR%\System32\nvml.dll"),
            os.path.expandvars(r"%ProgramFiles%\NVIDIA Corporation\NVSMI\nvml.dll"),
            "nvml.dll",
        ]
    count = ctypes.c_uint(0)

    def ask() -> None:
        for name in names:
            try:
                nvml = ctypes.CDLL(name)
            except OSError:
                continue
            if nvml.nvmlInit_v2() == 0:
                if nvml.nvmlDeviceGetHandleByUUID(card.encode(), ctypes.byref(ctypes.c_void_p())) == 0:
                    nvml.nvmlDeviceGetCount_v2(ctypes.byref(count))
                nvml.nvmlShutdown()
            return

    thread = threading.Thread(target=ask, daemon=True)
    thread.start()
    thread.join(_NVML_PATIENCE_SECONDS)
    return count.value


def _cuda_number(card: str) -> "str | None":
    """Starts CUDA, which fixes its list of devices for this process."""
    driver = ctypes.CDLL("nvcuda.dll" if os.name == "nt" else "libcuda.so.1")
    count, device, identity = ctypes.c_int(0), ctypes.c_int(), ctypes.create_string_buffer(16)
    if driver.cuInit(0) == 0:
        driver.cuDeviceGetCount(ctypes.byref(count))
    for number in range(count.value):
        driver.cuDeviceGet(ctypes.byref(device), number)
        driver.cuDeviceGetUuid(identity, device)
        if card == "GPU-" + str(uuid.UUID(bytes=identity.raw)):
            return str(number)
    return None


def _number_among_all(card: str) -> "str | None":
    """Asks in another process. A driver from before CUDA 9.2 cannot say."""
    import subprocess

    try:
        said = subprocess.check_output(
            [sys.executable, "-I", "-S", __file__, card],
            env={name: value for name, value in os.environ.items() if name != VISIBLE},
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=_CUDA_PATIENCE_SECONDS,
        )
        return str(int(said))
    except (OSError, ValueError, subprocess.SubprocessError):
        return None


class _Choice:
    """The device to use. This one is TensorFlow's own, and the two below are ours."""

    def card(self) -> "str | None":
        """Its UUID or NO_GPU, if TensorFlow is shown fewer cards than CUDA shows."""
        return None

    def before_cuda_starts(self) -> None:
        pass

    def among(self, devices: "list[Any]") -> "list[Any]":
        return devices

    def put_in(self, config: "Any") -> None:
        pass


class _ForTensorFlowAlone(_Choice):
    """CUDA goes on showing every card to PyTorch, and to the programs that this one starts."""

    def __init__(self, card: str) -> None:
        self._card, self._variable = card, os.environ.get(VISIBLE)
        self._number = functools.lru_cache()(self._look_up_number)  # settled when TensorFlow first asks

    def _look_up_number(self) -> "str | None":
        if os.environ.get(VISIBLE) != self._variable:  # the script has since chosen for itself
            return None
        return NO_GPU if self._card == NO_GPU else _cuda_number(self._card)

    def card(self) -> "str | None":
        return self._card if self._number() else None

    def among(self, devices: "list[Any]") -> "list[Any]":
        number = self._number()
        if number is None:
            return devices
        return [each for each in devices if each.device_type != "GPU" or each.name.endswith(":" + number)]

    def put_in(self, config: "Any") -> None:
        if self._number() == NO_GPU:
            config.device_count["GPU"] = 0
        elif self._number() and config.gpu_options.visible_device_list in ("", "0"):  # code calls it GPU 0
            config.gpu_options.visible_device_list = self._number()


class _ByItsNumber(_Choice):
    """Sets the variable, which children inherit. Scripts do int() on it, so it is no UUID."""

    def __init__(self, card: str) -> None:
        self._card = card
        self._set_variable()

    def _set_variable(self) -> None:
        self._order = os.environ.get(ORDER)
        self._value = os.environ[VISIBLE] = _number_among_all(self._card) or self._card

    def before_cuda_starts(self) -> None:
        """If the script has since changed CUDA's order, that number may be another card's."""
        if os.environ.get(ORDER) != self._order and os.environ.get(VISIBLE) == self._value:
            self._set_variable()


choice = _Choice()  # gemmgui's test reads it


def _may_replace_variable(setting: "dict[str, Any]") -> bool:
    if VISIBLE not in os.environ:
        return True
    # A scheduler's value is no mistake to correct, even if it reads the same as one.
    is_schedulers = any(map(os.environ.get, JOB_VARIABLES)) and "gpu" in setting and not setting.get("in_job")
    return os.environ[VISIBLE] == setting.get("replaces") and not is_schedulers


def _choose_device(settings: "dict[str, Any]", can_hide: bool, notice: "Any") -> "_Choice | None":
    """None if nothing is left to do when TensorFlow starts its devices."""
    cpu, chosen = settings.get("use-cpu"), settings.get("select-gpu")
    if cpu and _may_replace_variable(cpu):
        notice(cpu.get("notice"))
        if can_hide:
            return _ForTensorFlowAlone(NO_GPU)
        os.environ[VISIBLE] = NO_GPU
    elif chosen and _may_replace_variable(chosen):
        cards, must_be_corrected = _cards_if_one_is(chosen["gpu"]), VISIBLE in os.environ
        if cards > 1:
            means = _ForTensorFlowAlone if can_hide and not must_be_corrected else _ByItsNumber
            return means(chosen["gpu"])
        if not cards:
            notice(chosen.get("notice"))
        elif must_be_corrected:
            os.environ[VISIBLE] = "0"
    return None


def _grow(config: "Any") -> None:
    config.gpu_options.allow_growth = True


def _limit(fraction: float, config: "Any") -> None:
    options = config.gpu_options
    divided = hasattr(options, "experimental") and options.experimental.virtual_devices
    if not options.per_process_gpu_memory_fraction and not divided:
        options.per_process_gpu_memory_fraction = fraction


class _Configs:
    """Has each way of starting TensorFlow's devices adjust its ConfigProto.

    TensorFlow may have been upgraded since this was written. So whatever goes wrong in a wrapper is only
    reported, and TensorFlow's own function is then called as the program asked.
    """

    def __init__(self, adjustments: "list[Any]", release: "tuple[int, ...]", guarded: "Any") -> None:
        self.adjustments, self.release, self.guarded = adjustments, release, guarded

    def adjusted(self, given: "Any") -> "Any":
        from tensorflow.core.protobuf import config_pb2

        config = config_pb2.ConfigProto()
        if given is not None:
            config.CopyFrom(given)
        for adjust in self.adjustments:
            adjust(config)
        return config

    def _wrap_call(self, owner: "Any", name: str, change: "Any") -> None:
        """`change` may edit the arguments, which it gets by their names."""
        original = getattr(owner, name)
        signature = inspect.signature(original)

        def changed(*arguments: "Any", **options: "Any") -> "Any":
            choice.before_cuda_starts()
            call = signature.bind(*arguments, **options)
            change(call.arguments)
            return call.args, call.kwargs

        @functools.wraps(original)
        def wrapper(*arguments: "Any", **options: "Any") -> "Any":
            arguments, options = self.guarded(lambda: changed(*arguments, **options)) or (arguments, options)
            return original(*arguments, **options)

        setattr(owner, name, wrapper)

    def _changing_result(self, original: "Any", change: "Any") -> "Any":
        @functools.wraps(original)
        def wrapper(*arguments: "Any", **options: "Any") -> "Any":
            self.guarded(choice.before_cuda_starts)
            result = original(*arguments, **options)
            changed = self.guarded(change, result)
            return result if changed is None else changed

        return wrapper

    def _default(self) -> "Any":
        if self.release < _FIRST_WITH_A_CONTEXT:
            return None
        from tensorflow.python.eager import context

        return context.context().config  # where tf.config keeps the script's own choices

    def reach_sessions(self) -> None:
        from tensorflow.python.client import session

        def change(given: "Any") -> None:
            given["config"] = self.adjusted(given.get("config") or self._default())

        self._wrap_call(session.BaseSession, "__init__", change)

    def reach_servers(self) -> None:
        from tensorflow.python.training import server_lib

        def change(given: "Any") -> None:
            its_own = getattr(given["server_or_cluster_def"], "default_session_config", None)
            given["config"] = self.adjusted(given.get("config") or its_own)

        self._wrap_call(server_lib.Server, "__init__", change)

    def reach_device_list(self) -> None:
        from tensorflow.python.client import device_lib, session
        from tensorflow.python.framework import ops

        def change(given: "Any") -> None:
            if self.release >= _FIRST_WITH_A_CONTEXT:
                given["session_config"] = self.adjusted(given.get("session_config") or self._default())
            else:  # the first to touch the GPU fixes its options for the process, so let that be a session
                session.Session(graph=ops.Graph()).close()

        self._wrap_call(device_lib, "list_local_devices", change)

    def reach_eager_code(self) -> None:
        from tensorflow.python.eager.context import Context

        Context.config = property(self._changing_result(Context.config.fget, self.adjusted))
        for name in ("list_physical_devices", "get_visible_devices"):
            setattr(Context, name, self._changing_result(getattr(Context, name), choice.among))


def apply(settings: "dict[str, Any]", guarded: "Any", notice: "Any") -> None:
    global choice
    release = tuple(int(part) for part in sys.modules["tensorflow"].__version__.split(".")[:2])
    context = getattr(sys.modules.get("tensorflow.python.eager.context"), "Context", None)
    has_interface = all(hasattr(context, name) for name in ("config", "list_physical_devices"))
    can_hide = has_interface and release >= _FIRST_THAT_CAN_HIDE
    fraction = settings.get("memory-limit", {}).get("fraction")
    made = guarded(_choose_device, settings, can_hide, notice)
    choice = made or choice
    wanted = [
        made and choice.put_in,
        "memory-growth" in settings and release < _FIRST_WITH_GROWTH_VARIABLE and _grow,
        fraction and functools.partial(_limit, fraction),
    ]
    if any(wanted):
        configs = _Configs([each for each in wanted if each], release, guarded)
        for reach in (configs.reach_sessions, configs.reach_servers, configs.reach_device_list):
            guarded(reach)
        if release >= _FIRST_WITH_A_CONTEXT:
            guarded(configs.reach_eager_code)


def apply_to_pytorch(settings: "dict[str, Any]", guarded: "Any", notice: "Any") -> None:
    """Sets the variable, which PyTorch reads only when it starts CUDA. It has no list of its own."""
    guarded(_choose_device, settings, False, notice)


if __name__ == "__main__":
    print(_cuda_number(sys.argv[1]))
