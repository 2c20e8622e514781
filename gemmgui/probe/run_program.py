"""Runs a script or a notebook as Python would run a script: run_program.py PROGRAM [ARG...]

It needs neither gemmgui nor Jupyter. In a rehearsal, it runs the program's twin under the guard.
"""

import json
import linecache
import os
import sys
import traceback
import types

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HERE = os.path.dirname(os.path.abspath(__file__))


def load_own(*parts: str) -> "Any":
    """Loads a file of this folder. An import would leave bytecode, and could meet a module of the user's."""
    module = types.ModuleType("gemmgui_" + parts[-1][:-3])
    path = module.__file__ = os.path.join(HERE, *parts)
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec"), vars(module))
    return module


def rehearsal() -> "Any":
    """The module that runs a program in the rehearsal, if this process is in one."""
    if not os.environ.get("GEMMGUI_REHEARSAL"):
        return None
    load_own("rehearsal", "startup", "sitecustomize.py")  # which a Python with a ._pth file has not run
    return sys.modules["gemmgui_rehearsal.own_code"]


def show_without_own_frames(kind: "Any", error: "Any", trace: "Any") -> None:
    shown = part = traceback.TracebackException(kind, error, trace)  # type: Any
    while part:
        part.stack[:] = [frame for frame in part.stack if not frame.filename.startswith(HERE + os.sep)]
        part = part.__cause__ or part.__context__
    sys.stderr.write("".join(shown.format()))


def cells_of(content: bytes) -> "list[str]":
    """The code of a notebook. Format 3 has its cells in worksheets, and their code under another name."""
    notebook = json.loads(content.decode("utf-8-sig"))
    cells = [cell for sheet in notebook.get("worksheets", [notebook]) for cell in sheet["cells"]]
    return ["".join(cell.get("source", cell.get("input"))) for cell in cells if cell["cell_type"] == "code"]


def run(program: str, compiler: "Any") -> None:
    with open(program, "rb") as file:
        content = file.read()
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    if not program.lower().endswith(".ipynb"):
        module.__file__ = program
        exec(compiler(content, program), vars(module))
        return
    as_python = load_own("magics.py").translator(module)
    for number, cell in enumerate(cells_of(content), 1):
        code, name = as_python(cell), "Cell In[{}]".format(number)
        linecache.cache[name] = (len(code), None, code.splitlines(True), name)  # AutoGraph reads the source
        exec(compiler(code, name), vars(module))


def main() -> None:
    del sys.argv[0]
    sys.path[:] = [folder for folder in sys.path if folder != HERE]
    sys.excepthook = show_without_own_frames
    own_code = rehearsal()
    if own_code:
        own_code.run_as_main(run)
    else:
        sys.path.insert(0, os.path.dirname(os.path.abspath(sys.argv[0])))
        run(sys.argv[0], lambda code, name: compile(code, name, "exec", dont_inherit=True))


if __name__ == "__main__":
    own_module = sys.modules["__main__"]  # whose names would be cleared once the program's takes its place
    main()
