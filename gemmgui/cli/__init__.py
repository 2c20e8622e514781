"""The command line. Each command imports only what it needs, which keeps `explain` quick."""

import importlib
import os
import sys
from collections.abc import Sequence

from gemmgui.cli import console
from gemmgui.cli.parser import COMMANDS, parse
from gemmgui.messages import UserError, tr


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status: 0 all is well, 1 a problem or no verdict, 2 bad usage or input."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    if words[:1] == ["--helper"]:  # how the frozen program starts its helpers
        from gemmgui.helpers import serve

        serve(words[1])
    console.prepare_streams()
    as_json = "--json" in words
    try:
        options = parse(words)
        as_json = options.json
        module, function = COMMANDS[options.command].split(".")
        return int(getattr(importlib.import_module(f"gemmgui.cli.{module}"), function)(options))
    except UserError as error:
        console.show_error(str(error), as_json)
        return error.status
    except KeyboardInterrupt:
        console.show_error(tr("cancelled"), as_json)
    except BrokenPipeError:  # as when piped into `head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception:
        import traceback

        traceback.print_exc()
        console.show_error(tr("own-error.cli"), as_json)
    return 1
