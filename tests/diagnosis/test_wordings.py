"""The many wordings of each kind of failure, and the lookalikes that must not be taken for them."""

import io

import pytest

from gemmgui.logs.reader import read_stream, read_text
from gemmgui.workflows.explain import explain
from tests.support.saved_forms import FORMS

# Every TensorFlow 2 before 2.12 says this on a machine without CUDA, whatever else goes wrong.
NO_CUDART = "W tensorflow] Could not load dynamic library 'cudart64_110.dll'; dlerror: not found\n"
IN_SCRIPT = 'Traceback (most recent call last):\n  File "D:\\work\\train.py", line 1, in <module>\n'
IN_IMPORT = (
    IN_SCRIPT + '  File "C:\\env\\lib\\site-packages\\tensorflow\\__init__.py", line 41, in <module>\n'
)
ON_GPU = "I tensorflow] Created device /job:localhost/replica:0/task:0/device:GPU:0 with 3475 MB memory\n"
CPU = "PhysicalDevice(name='/physical_device:CPU:0', device_type='CPU')"
NO_DNN = "Could not create cudnn handle: CUDNN_STATUS_INTERNAL_ERROR\nMemory usage: %d bytes free"
WORDINGS = {
    "tensorflow-broken": [
        IN_IMPORT + "ImportError: cannot import name 'OrderedDict' from 'typing'",
        IN_IMPORT + "SyntaxError: invalid syntax",
        NO_CUDART + IN_IMPORT + "AlreadyExistsError: Another metric with the same name already exists.",
        "File ~\\site-packages\\tensorflow\\__init__.py:38\nModuleNotFoundError: No module named 'absl'",
        'Exception:\nThe "tensorflow-gpu" package has been removed!',
        "File \"hdf5_format.py\", line 9\nAttributeError: 'str' object has no attribute 'decode'",
    ],
    "not-a-gpu-problem": [
        NO_CUDART + IN_SCRIPT + "ImportError: cannot import name 'adam' from 'keras.optimizers'",
        ON_GPU + IN_SCRIPT + "OSError: SavedModel file does not exist at: model",
        ON_GPU + IN_SCRIPT + "UnimplementedError: Cast string to float is not supported",
        ON_GPU + IN_SCRIPT + "RuntimeError: Physical devices cannot be modified after being initialized",
        ON_GPU + IN_SCRIPT + "AttributeError: 'str' object has no attribute 'decode'",
    ],
    "library-missing": [
        IN_IMPORT + "ImportError: libcudart.so.8.0: cannot open shared object file",
        IN_IMPORT + "ImportError: Could not find 'cudart64_90.dll'.",
        ON_GPU + "Loaded cuDNN version 8401\n进程已结束,退出代码-1073740791 (0xC0000409)",
        ON_GPU + "Unable to load any of {libcudnn_ops.so.9.1.0, libcudnn_ops.so}",
        f"[{CPU}, PhysicalDevice(name='/physical_device:XLA_GPU:0', device_type='XLA_GPU')]",
    ],
    "library-mismatch": [
        ON_GPU + "Could not load symbol cublasGetSmCountTarget from cublas64_11.dll. Error code 127",
        ON_GPU + "Could not load library cudnn_cnn_infer64_8.dll. Error code 193",
        NO_DNN % 11_000_000_000,
    ],
    "cpu-only-build": [
        f"TensorFlow version: 2.14\nWindows 11\n[{CPU}]",
        'tensorflow\n[name: "/device:CPU:0"\ndevice_type: "CPU"\nmemory_limit: 268435456\n]',
        IN_SCRIPT + "InvalidArgumentError: Default MaxPoolingOp only supports NHWC on device type CPU",
    ],
    "out-of-memory": [ON_GPU + "Allocation of 9830400000 exceeds 10% of free system memory.\nKilled"],
    "memory-preallocated": [
        "failed to create cublas handle: **CUBLAS_STATUS_ALLOC_FAILED**",
        NO_DNN % 3_000_000,
    ],
    "memory-held-by-other-process": [
        "failed call to cuInit: CUDA_ERROR_OUT_OF_MEMORY",
        "Stats:\nLimit:  98304000\nInUse:  97000000\nOOM when allocating tensor with shape[3,3,512,512]",
    ],
    "driver-too-old": ["failed call to cuInit: CUDA_ERROR_INSUFFICIENT_DRIVER"],
    "wrong-device": ["Attempting to deserialize object on CUDA device 2 but torch.cuda.device_count() is 1."],
}


@pytest.mark.parametrize(
    ("cause", "text"),
    [
        pytest.param(cause, text, id=f"{cause}-{number}")
        for cause, texts in WORDINGS.items()
        for number, text in enumerate(texts)
    ],
)
def test_the_cause_comes_first_in_every_saved_form(cause, text):
    logs = {form: read_stream(io.BytesIO(save(text)), form) for form, save in FORMS.items()}
    first = {form: [each.cause for each in explain(log).findings[:1]] for form, log in logs.items()}
    assert first == {form: [cause] for form in FORMS}


@pytest.mark.parametrize(
    "ending",
    [
        "2021-01-01 10:00:00.000000: F tensorflow/core/kernels/new_op.cc:12] Something new",
        "failed to do something new: CUDA_ERROR_NOT_PERMITTED",
        "Process finished with exit code 3",
        IN_SCRIPT + "RuntimeError: something new went wrong in CUDA",
    ],
)
def test_a_failure_that_no_rule_knows_is_neither_healthy_nor_blamed_on_the_program(ending):
    assert explain(read_text(ON_GPU + ending)).verdict == "unknown"


def test_pytorch_out_of_memory_is_the_gpus_and_not_the_computers():
    finding = explain(read_text("torch.OutOfMemoryError: CUDA out of memory.")).findings[0]
    assert finding.summary.id == "oom.plain"


def test_a_log_gets_no_install_command_that_could_change_its_tensorflow():
    steps = explain(read_text(WORDINGS["tensorflow-broken"][0])).findings[0].steps
    in_this_environment = [step.command for step in steps if "conda create" not in step.command]
    assert in_this_environment == ["python -m pip check"]
