"""gemmgui with no command, and gemmgui open"""

from argparse import Namespace
from pathlib import Path

from gemmgui.cli import console
from gemmgui.messages import UserError


def wizard(options: Namespace) -> int:
    from gemmgui.wizard.launch import launch

    if options.json:
        raise UserError("error.json-wizard")
    return launch()


def open_bundle(options: Namespace) -> int:
    from gemmgui.bundle.reading import open_bundle
    from gemmgui.wizard.launch import launch

    story, _ = open_bundle(Path(options.bundle))
    if not options.json:
        return launch(story)
    console.show_json(story.to_json())
    return 0
