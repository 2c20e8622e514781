"""Imports each module that is named on standard input, and reports it. experiments/imports.py reads that."""

import importlib
import json
import sys


def main() -> None:
    del sys.path[0]  # this file's folder
    output = sys.stdout
    for name in json.loads(sys.stdin.readline()):
        try:
            importlib.import_module(name)
            error = None
        except BaseException as failure:
            error = "{}: {}".format(type(failure).__name__, str(failure).strip().partition("\n")[0][:200])
        output.write("\n@gemmgui " + json.dumps([name, error]) + "\n")
        output.flush()


if __name__ == "__main__":
    main()
