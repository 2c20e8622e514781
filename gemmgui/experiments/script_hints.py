"""Reads a script and its PyCharm run configuration for what hides the GPU or defeats a fix."""

import ast
import html
import json
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from gemmgui.experiments.model import Hint
from gemmgui.logs.reader import Decoder
from gemmgui.machine.visibility import VISIBLE
from gemmgui.messages import UserError, msg, reason

_VARIABLES = (VISIBLE, "CUDA_DEVICE_ORDER", "TF_FORCE_GPU_ALLOW_GROWTH", "TF_MIN_GPU_MULTIPROCESSOR_COUNT")
_LARGEST_SCRIPT = 20 << 20
_NAMES = "|".join(_VARIABLES)
_ASSIGNMENT = re.compile(
    rf"""(?:environ\s*\[|setdefault\(|putenv\()\s*["']({_NAMES})["']\s*(?:\]\s*=|,)\s*["'](.*?)["']"""
)
_MAGIC = re.compile(rf"%(?:set_)?env +({_NAMES})[= ] *(.*)")
_CALLS = {
    "no-gpu-count": r"""device_count\s*=\s*\{[^}]*["']GPU["']\s*:\s*0""",
    "no-visible-devices": r"set_visible_devices\(\s*\[\s*\]",
    "growth-off": r"allow_growth\s*=\s*False|set_memory_growth\(.*False",
    "fraction": r"per_process_gpu_memory_fraction\s*=\s*(1|0?\.9)",
    "cpu-device": r"""tf\.device\(\s*["']/?(device:)?(cpu|CPU):0""",
}


def _source(script: Path) -> str:
    try:
        with script.open("rb") as file:
            content = file.read(_LARGEST_SCRIPT)
    except OSError as error:
        why = msg("os.folder") if script.is_dir() else reason(error)
        raise UserError("error.read", path=script, reason=why) from error
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):
        return content.decode("utf-16", "replace")
    text = Decoder().decode(content, final=True).removeprefix("\ufeff")
    if script.suffix == ".ipynb":
        with suppress(ValueError, LookupError, TypeError):
            cells = json.loads(text)["cells"]
            return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    return text


def _statements(source: str) -> Iterator[tuple[int, str]]:
    """Simple statements, each on one line and without comments; plain lines if it does not parse."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        lines = enumerate(re.split(r"\r\n?|\n", source), 1)
        yield from ((number, line.split("#")[0].strip()) for number, line in lines)
        return
    found = [
        (node.context_expr.lineno, ast.unparse(node)) for node in nodes if isinstance(node, ast.withitem)
    ]
    for node in nodes:
        is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if isinstance(node, ast.Assign | ast.Expr | ast.Return | ast.Import | ast.ImportFrom) and not is_text:
            found.append((node.lineno, ast.unparse(node)))
    yield from sorted(found)


def _variable_hint(file: Path, line: int, name: str, value: str, after_import: bool) -> Hint:
    kind = "late-variable" if after_import else "variable"
    message = msg(f"hint.{kind}", file=file.name, line=line, name=name, value=value)
    return Hint(str(file), line, message, name, value, after_import)


def _run_configurations(script: Path) -> Iterator[Hint]:
    for folder in list(script.absolute().parents)[:4]:
        files = [folder / ".idea" / "workspace.xml", *folder.glob(".idea/runConfigurations/*.xml")]
        for file in filter(Path.is_file, [*files, *folder.glob(".run/*.xml")]):
            text = ""
            with suppress(UserError):
                text = _source(file)
            for block in re.finditer(r"<configuration\b.*?</configuration>", text, re.DOTALL):
                named = re.search(r'name="SCRIPT_NAME" value="([^"]*)"', block[0])
                target = html.unescape(named[1]).replace("$PROJECT_DIR$", str(folder)) if named else ""
                if Path(target) != script.absolute():
                    continue
                for variable in re.finditer(rf'<env name="({_NAMES})" value="([^"]*)"', block[0]):
                    line = text.count("\n", 0, block.start() + variable.start()) + 1
                    yield _variable_hint(file, line, variable[1], html.unescape(variable[2]), False)


def read_hints(script: Path) -> list[Hint]:
    """In the order that they take effect, so that a later one overrides an earlier one."""
    source = _source(script)
    hints = list(_run_configurations(script))
    imported = False
    for line, statement in _statements(source):
        imported |= bool(re.match(r"(import|from) .*\b(tensorflow|keras)\b", statement))
        if found := _ASSIGNMENT.search(statement) or _MAGIC.match(statement):
            hints.append(_variable_hint(script, line, found[1], found[2], imported))
        for kind, pattern in _CALLS.items():
            if re.search(pattern, statement):
                hints.append(Hint(str(script), line, msg(f"hint.{kind}", file=script.name, line=line)))
    return hints


def variables_of(hints: Iterable[Hint]) -> dict[str, str]:
    return {hint.variable: hint.value or "" for hint in hints if hint.variable}
