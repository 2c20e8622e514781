"""Follows a PyTorch program: its training steps, what its models are fed, and where they are."""

import sys
import threading
import weakref

from . import feeding, record, steps
from .patching import Call, after_import, step_in, step_in_later

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_made_at = {}  # type: dict[int, dict[str, Any]]  # the line that made each module, by its id
_devices = set()  # type: set[str]


class _ThisThread(threading.local):
    is_in_a_model = False
    # Of the latest model that ran in order to be trained.
    model_made_at = {}  # type: dict[str, Any]
    model_is_on_gpu = False


_this_thread = _ThisThread()


def _make_module(call: Call) -> "Any":
    """Notes the program's line that asked for it, outside any `__init__`."""
    frame, module = sys._getframe(), call.arguments[0]  # type: Any, Any
    while frame and (
        frame.f_code.co_name == "__init__" or not record.is_the_programs(frame.f_code.co_filename)
    ):
        frame = frame.f_back
    if frame:
        _made_at[id(module)] = {"file": frame.f_code.co_filename, "line": frame.f_lineno}
        weakref.finalize(module, _made_at.pop, id(module), None)
    return call.run()


def _note_forward(call: Call, places: "Any") -> None:
    weights = [list(each.shape) for each in call.arguments[0].parameters()]
    if weights:  # a loss is a module too
        feeding.tell(
            {"places": places, "call": "forward", "weights": weights},
            dict(enumerate(call.arguments[1:]), **call.options),
        )


_run_noted = feeding.noting(_note_forward)


def _call_module(call: Call) -> "Any":
    """An error in a model that is being trained is a failed step."""
    if _this_thread.is_in_a_model or steps.this_thread.is_attempting:
        return call.run()
    module, _this_thread.is_in_a_model = call.arguments[0], True
    trains = module.training and sys.modules["torch"].is_grad_enabled()
    weight = next(module.parameters(), None) if trains else None
    if weight is not None:
        _this_thread.model_made_at, _this_thread.model_is_on_gpu = (
            _made_at.get(id(module), {}),
            weight.is_cuda,
        )
    try:
        return _run_noted(call)
    except Exception as error:
        if trains:
            steps.count_failure(error)
        raise
    finally:
        _this_thread.is_in_a_model = False


def _backward(call: Call) -> "Any":
    losses, torch = call.get("tensors"), sys.modules["torch"]
    loss = losses[0] if isinstance(losses, (list, tuple)) else losses
    device = "gpu" if getattr(loss, "is_cuda", False) or _this_thread.model_is_on_gpu else "cpu"
    if device not in _devices:
        _devices.add(device)
        place = _this_thread.model_made_at or record.place()
        record.tell("placed", device=device, has_a_gpu=torch.cuda.is_available(), **place)
    return steps.attempt(call)


def _make_optimizer(call: Call) -> "Any":
    """Each kind has its own `step`, which is where its state first takes memory."""
    step_in(type(call.arguments[0]), "step", steps.watch)
    return call.run()


def _follow_modules(torch: "Any") -> None:
    original = torch.nn.Module.__call__

    def compile_model(call: Call) -> "Any":
        torch.nn.Module.__call__ = original  # or the stand-in would be traced along with the model
        return call.run()

    step_in(torch.nn, "Module.__init__", _make_module)
    step_in(torch.nn, "Module.__call__", _call_module)
    step_in(torch, "compile", compile_model)


def finish() -> None:
    """Waits for the GPU, whose queued work can still fail, and tells how much memory it took."""
    torch = sys.modules.get("torch")
    if torch and torch.cuda.is_initialized():
        torch.cuda.synchronize()
        free = torch.cuda.mem_get_info()[0] if hasattr(torch.cuda, "mem_get_info") else None  # since 1.10
        room = None if free is None else (free + torch.cuda.memory_reserved()) >> 20
        record.tell("peak", mib=torch.cuda.max_memory_reserved() >> 20, of_mib=room)


def install() -> None:
    after_import("torch", _follow_modules)
    step_in_later(r"torch\.autograd", {"backward": _backward})
    step_in_later(r"torch\.optim\.optimizer", {"Optimizer.__init__": _make_optimizer})
