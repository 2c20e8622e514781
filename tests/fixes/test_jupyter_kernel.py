"""An existing environment as a kernel of real Jupyter."""

import json

from tests.support.commands import gemmgui, python_says, snapshot

RUNS_A_CELL = """import json, nbclient, nbformat
book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("import sys; print(sys.prefix)")])
nbclient.execute(book, kernel_name="gemmgui-tf210-jupyter")
print(json.dumps(book.cells[0].outputs[0].text))"""


def test_jupyter_starts_it_and_undo_takes_it_off_the_list(private, home):
    python = private("tf210-jupyter")
    gemmgui("fix", "jupyter-kernel", "--yes", "--python", python, status=0)
    assert json.loads(python_says(python, RUNS_A_CELL).stdout).strip() == str(python.parents[1])
    assert gemmgui("undo", "--python", python)["undone"] == ["jupyter-kernel"]
    assert snapshot(home, "**/kernel.json") == {}
