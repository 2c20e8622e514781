"""A TensorFlow that is absent, cannot be imported, or has no GPU support."""

from collections.abc import Iterator

from gemmgui.compatibility import LAST_WINDOWS_GPU_RELEASE, version
from gemmgui.diagnosis.libraries import import_lacks_cuda
from gemmgui.diagnosis.model import CONFIRMED, LIKELY, POSSIBLE, Facts, Finding
from gemmgui.messages import Message, msg
from gemmgui.processes import describe_exit, exit_name
from gemmgui.shell import command_line

BROKEN_SIGNS = (
    "not-installed",
    "protobuf",
    "numpy",
    "h5py",
    "no-avx",
    "dll-init",
    "dll-load",
    "import-failed",
)
_OLDEST_FOR_WSL = (6, 0)


def _pip(facts: Facts, *arguments: str, action: str = "install") -> Message:
    python = facts.environment.python if facts.environment else "python"
    return msg("step.run", command=command_line([python, "-m", "pip", action, *arguments], facts.system))


def _repair(facts: Facts) -> list[Message]:
    """Without the package's name and version, an install could replace it with a different TensorFlow."""
    environment = facts.environment
    if not environment or not environment.tensorflow:
        return [msg("step.pip-check"), _pip(facts, action="check")]
    same = f"{environment.distribution}=={environment.tensorflow}"
    return [
        _pip(facts, same),
        msg("step.if-still-broken"),
        _pip(facts, "--force-reinstall", "--no-deps", same),
    ]


def _pin(facts: Facts, package: str) -> list[str]:
    said = " ".join(facts.log.lines(package)).lower().replace(" ", "")
    if package == "h5py":
        return ["h5py<3"]
    if package == "protobuf":
        too_old = "runtime_version" in said or "gencode" in said
        return (
            ["--upgrade", "protobuf"]
            if too_old
            else ["protobuf==3.20.3" if "builder" in said else "protobuf<3.21"]
        )
    if "againstapiversion" in said and "numpy1" not in said:
        return ["--upgrade", "numpy<2"]
    return ["numpy<1.20" if "symbolic" in said else "numpy<1.24" if "noattribute" in said else "numpy<2"]


def broken(facts: Facts) -> Iterator[Finding]:
    log, run = facts.log, facts.run

    def finding(confidence: str, weight: int, summary: Message, *steps: Message) -> Finding:
        lines = log.lines(*BROKEN_SIGNS) or ([run.error.splitlines()[0]] if run and run.error else [])
        return Finding(
            "tensorflow-broken", confidence, weight, summary, lines, [], ["new-environment"], [*steps]
        )

    if facts.worked_on_gpu and run:
        return
    package = next((name for name in ("protobuf", "numpy", "h5py") if log.has(name)), None)
    runtime = [name for name in log.missing if name.lower().startswith(("msvcp", "vcruntime"))]
    if log.has("not-installed"):
        yield finding(
            CONFIRMED, 97, msg("broken.absent"), msg("step.pick-environment"), _pip(facts, "tensorflow")
        )
    elif package and (facts.import_failed or not log.has("progress")):
        installed = facts.installation.packages.get(package)
        summary = msg("broken.package", package=f"{package} {installed}" if installed else package)
        yield finding(
            CONFIRMED if run or package != "h5py" else LIKELY, 97, summary, _pip(facts, *_pin(facts, package))
        )
    elif runtime:
        yield finding(CONFIRMED, 97, msg("broken.runtime", files=runtime), msg("step.visual-c"))
    elif log.has("no-avx") or (
        facts.import_failed and run and exit_name(run.exit_code) == "illegal-instruction"
    ):
        if not log.has("launch-fault"):  # a GPU has illegal instructions too
            yield finding(LIKELY, 90, msg("broken.avx"), msg("step.no-avx"))
    elif import_lacks_cuda(log) and facts.import_failed and not facts.has_card:
        yield finding(CONFIRMED, 97, msg("broken.needs-cuda"), _pip(facts, f"tensorflow=={facts.tensorflow}"))
    elif import_lacks_cuda(log) and not log.has("dll-load"):
        return
    elif log.has("dll-load", "dll-init"):
        steps = [msg("step.visual-c"), *([msg("step.no-avx")] if log.has("dll-init") else [])]
        yield finding(LIKELY, 80 if log.has("dll-init") else 62, msg("broken.dll"), *steps)
    elif facts.import_failed and run and exit_name(run.exit_code) != "killed":
        summary = msg(
            "broken.import", error=run.error.splitlines()[0] if run.error else describe_exit(run.exit_code)
        )
        yield finding(CONFIRMED, 88, summary, *_repair(facts))
    elif log.has("import-failed"):
        errors = log.all("code-error", "plain-error")
        summary = msg("broken.import", error=errors[-1].line) if errors else msg("broken.plain")
        yield finding(LIKELY, 74, summary, *_repair(facts))
    elif run and run.status == "wrong-result" and run.device == "cpu":
        yield finding(LIKELY, 88, msg("broken.cpu-result"), *_repair(facts))


def cpu_only(facts: Facts) -> Iterator[Finding]:
    log, run = facts.log, facts.run
    too_recent = version(facts.tensorflow, 2) > LAST_WINDOWS_GPU_RELEASE or version(log.python) >= (3, 11)
    on_new_windows = facts.system == "windows" and too_recent and log.framework in (None, "tensorflow")

    def finding(confidence: str, weight: int, summary: Message) -> Finding:
        steps = [msg("step.gpu-build")]
        if on_new_windows:
            summary = msg("cpu-only.windows")
            capability = version(facts.gpu.capability)
            wsl = "step.no-wsl" if capability and capability < _OLDEST_FOR_WSL else "step.wsl"
            steps = [
                *([msg("step.windows-210")] if capability < (9, 0) else []),
                msg(wsl, gpu=facts.gpu.label),
            ]
        lines = log.lines("cpu-build", "no-gpu-listed")
        return Finding("cpu-only-build", confidence, weight, summary, lines, [], ["new-environment"], steps)

    if run:
        if run.built_with_cuda is False and facts.has_card:
            package = facts.environment.distribution if facts.environment else None
            summary = msg("cpu-only.named", package=package or "tensorflow", version=facts.tensorflow)
            yield finding(CONFIRMED, 96, summary)
    elif facts.worked_on_gpu or facts.failed_on_gpu or log.has("no-device", "gpu-skipped") or log.missing:
        return
    elif log.has("cpu-build") or (on_new_windows and log.has("no-gpu-listed", "device-refused")):
        yield finding(LIKELY, 86, msg("cpu-only.plain"))
    elif log.has("no-gpu-listed"):  # a build with CUDA would have said why it found none
        silent = not log.has("runtime-absent")
        yield finding(POSSIBLE, 55 if silent else 40, msg("cpu-only.inferred"))


RULES = (broken, cpu_only)
