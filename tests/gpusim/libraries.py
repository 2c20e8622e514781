"""Builds the simulator's libraries, under NVIDIA's file names, for Linux and for Windows."""

import hashlib
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

SOURCES = Path(__file__).resolve().parent / "src"
CUDA_SOURCES = ("blas.c", "dnn.c", "driver.c", "machine.c")
NVML_SOURCES = ("nvml.c", "machine.c")
OTHER_LIBRARIES = ("cublasLt", "cufft", "curand", "cusolver", "cusparse")

# Toolkit: (runtime version, cuDNN version, libcudart's suffix, suffixes of the other libraries).
TOOLKITS = {
    "8.0": (8000, 5110, "8.0", ["8.0"]),
    "10.0": (10000, 7605, "10.0", ["10.0"]),
    "11.2": (11020, 8100, "11.0", ["10", "11"]),
    "12.5": (12050, 91002, "12", ["10", "11", "12"]),
}
# Toolkit: the names of its DLLs. The first three are the runtime, cuDNN and cuBLAS.
WINDOWS_TOOLKITS = {
    "10.0": "cudart64_100 cudnn64_7 cublas64_100 cufft64_100 curand64_100 cusolver64_100 cusparse64_100",
    "11.2": "cudart64_110 cudnn64_8 cublas64_11 cublasLt64_11 cufft64_10 curand64_10 cusolver64_11 "
    "cusparse64_11",
}
# The first driver of each generation of NVML's interface, and the folder of its libraries.
DRIVERS = {510: "driver", 450: "old-driver", 0: "oldest-driver"}


def built(builder: Callable[[Path], None]) -> Path:
    """The folder that `builder` fills, made again only when a source changes."""
    inputs = [*sorted(SOURCES.iterdir()), Path(__file__)]
    digest = hashlib.sha256(builder.__name__.encode() + b"".join(path.read_bytes() for path in inputs))
    target = Path(tempfile.gettempdir()) / f"gpusim-{os.getuid()}-{digest.hexdigest()[:12]}"
    if target.exists():
        return target
    root = Path(tempfile.mkdtemp())
    builder(root)
    try:
        root.rename(target)
    except OSError:  # another run finished the same build first
        if not target.exists():
            raise
        shutil.rmtree(root)
    return target


def compile_library(output: Path, *arguments: str | Path, source: str = "") -> None:
    if output.suffix == ".dll":
        compiler = ["x86_64-w64-mingw32-gcc", "-static", "-pthread", "-D__USE_MINGW_ANSI_STDIO"]
    else:
        compiler = ["gcc", "-fPIC", f"-Wl,-soname,{output.name}"]
    output.parent.mkdir(exist_ok=True)
    command = [*compiler, "-shared", "-O3", "-o", output, *arguments, "-x", "c", "-"]
    subprocess.run(command, input=source, text=True, cwd=SOURCES, check=True)


def constant_functions() -> str:
    return "".join(
        f"int {name}(void) {{ return {result}; }}\n"
        for listing, result in (("idle.txt", 0), ("unsupported.txt", 15))
        for name in (SOURCES / listing).read_text().split()
    )


def announcement(variable: str, value: int) -> str:
    """C that tells the simulator which version of a library has been loaded."""
    constructor = f"__attribute__((constructor)) static void on(void) {{ {variable} = {value}; }}"
    return f"extern int {variable}; {constructor}"


def for_linux(root: Path) -> None:
    def front(path: str, source: str = "") -> None:
        link = ["-Wl,--no-as-needed", f"-L{root}", "-lgpusim", "-Wl,-rpath,$ORIGIN/.."]
        compile_library(root / path, *link, source=source)

    sources = [*CUDA_SOURCES, "linux.c", "builtin_runtime.c"]
    compile_library(root / "libgpusim.so", *sources, source=constant_functions())
    for first, folder in DRIVERS.items():
        front(f"{folder}/libcuda.so.1")
        compile_library(root / folder / "libnvidia-ml.so.1", *NVML_SOURCES, "linux.c", f"-DDRIVER={first}")
    for name, (runtime, cudnn, suffix, suffixes) in TOOLKITS.items():
        major = cudnn // (10000 if cudnn >= 90000 else 1000)
        front(f"{name}/libcudart.so.{suffix}", announcement("gpusim_runtime", runtime))
        front(f"{name}/libcudnn.so.{major}", announcement("gpusim_cudnn", cudnn))
        front(f"{name}/libcublas.so.{suffixes[-1]}", announcement("gpusim_runtime", runtime))
        for library in OTHER_LIBRARIES:
            for each in suffixes:
                front(f"{name}/lib{library}.so.{each}")


def for_windows(root: Path) -> None:
    """Windows looks a function up in one DLL alone, so each front forwards every name to gpusim.dll."""
    simulator, exports, forwards = root / "gpusim.dll", root / "exports.def", root / "forwards.def"
    sources = [*CUDA_SOURCES, "windows.c"]
    compile_library(simulator, *sources, f"-Wl,--output-def,{exports}", source=constant_functions())
    names = re.findall(r"^\s*((?:__)?cu(?!rrent)\w+)", exports.read_text(), re.MULTILINE)
    forwards.write_text("EXPORTS\n" + "".join(f"{name}=gpusim.{name}\n" for name in names))

    def front(path: str, source: str = "") -> None:
        compile_library(root / path, forwards, simulator, source=source)

    for first, folder in DRIVERS.items():
        front(f"{folder}/nvcuda.dll")
        shutil.copy(simulator, root / folder)
        compile_library(root / folder / "nvml.dll", *NVML_SOURCES, "windows.c", f"-DDRIVER={first}")
    for name, files in WINDOWS_TOOLKITS.items():
        cudart, cudnn, cublas, *others = files.split()
        front(f"{name}/{cudart}.dll", announcement("gpusim_runtime", TOOLKITS[name][0]))
        front(f"{name}/{cudnn}.dll", announcement("gpusim_cudnn", TOOLKITS[name][1]))
        front(f"{name}/{cublas}.dll", announcement("gpusim_runtime", TOOLKITS[name][0]))
        for library in others:
            front(f"{name}/{library}.dll")
