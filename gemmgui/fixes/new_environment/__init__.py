"""new-environment: a working set of Python, TensorFlow and CUDA, built beside the old one."""
