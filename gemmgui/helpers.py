"""Work that can hang or crash in native code, and so runs in a child process of the app."""

import importlib
import os
import sys

HELPERS = {
    "nvml": "gemmgui.machine.nvml",
    "cuda": "gemmgui.experiments.cuda_check",
    "rattler": "gemmgui.fixes.new_environment.rattler_helper",
}


def serve(name: str) -> None:
    importlib.import_module(HELPERS[name]).serve()
    sys.stdout.flush()
    os._exit(0)  # native threads can crash an orderly shutdown
