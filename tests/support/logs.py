"""Logs written for these tests, in TensorFlow's, PyTorch's and JAX's wording."""

BLAS_940M = r"""2026-03-02 10:15:01.104211: I tensorflow/core/common_runtime/gpu/gpu_device.cc:940] Found device 0 with properties:
name: GeForce 940M
major: 5 minor: 0 memoryClockRate (GHz) 1.176
Total memory: 2.00GiB
Free memory: 1.66GiB
2026-03-02 10:15:01.104388: I tensorflow/core/common_runtime/gpu/gpu_device.cc:1030] Creating TensorFlow device (/gpu:0)
2026-03-02 10:15:02.551920: E tensorflow/stream_executor/cuda/cuda_blas.cc:365] failed to create cublas handle: CUBLAS_STATUS_ALLOC_FAILED
Traceback (most recent call last):
  File "D:\homework\mnist.py", line 41, in <module>
    model.fit(x, y, batch_size=20)
  File "C:\Users\student\Anaconda3\envs\tf\lib\site-packages\tensorflow\python\client\session.py", line 1152, in _do_call
    raise type(e)(node_def, op, message)
InternalError: Blas GEMM launch failed : a.shape=(20, 400), b.shape=(400, 800), m=20, n=800, k=400
"""  # noqa: E501
