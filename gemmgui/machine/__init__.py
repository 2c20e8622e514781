"""What this computer has: GPUs, the processes on them, Python environments and CUDA libraries."""
