"""The command line. Only the command that is given is imported."""

import sys
import traceback
from collections.abc import Sequence

from gemmgui.cli import console
from gemmgui.cli.parser import parse
from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import tr
from gemmgui.system import field_log, helper


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status: 0 all is well, 1 a problem or no verdict, 2 bad usage or input."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    if words[:1] == ["--helper"]:  # how the frozen program starts its helpers
        helper.main(words[1])
    console.prepare_streams()
    as_json = "--json" in words
    try:
        try:
            options = parse(words)
            as_json = options.json
            return int(options.run(options))
        finally:  # after --help too
            console.finish_output()
    except UserError as error:
        console.show_error(str(error), as_json)
        return error.status
    except KeyboardInterrupt:
        console.show_error(tr("cancelled"), as_json)
    except Exception as error:
        console.write(sys.stderr, traceback.format_exc())
        field_log.own_error("A command failed", error)
        console.show_error(tr("own-error.cli"), as_json)
    return 1
