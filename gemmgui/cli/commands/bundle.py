from argparse import Namespace
from pathlib import Path

from gemmgui.bundle.writing import bundle_files, check_destination, save_bundle
from gemmgui.cli import console
from gemmgui.cli.arguments import FRAMEWORK, SECONDS, TEXT, Arguments
from gemmgui.cli.live import ProgressLines, request_from
from gemmgui.i18n.messages import tr
from gemmgui.model.story import Story
from gemmgui.workflows.check import check

ARGUMENTS: Arguments = {
    "out": TEXT,
    "--python": TEXT,
    "--framework": FRAMEWORK,
    "--log": TEXT,
    "--script": TEXT,
    "--note": TEXT,
    "--timeout": SECONDS,
}


def run(options: Namespace) -> int:
    path = Path(options.out).absolute()
    check_destination(path)  # before the test, which takes a while
    report = check(request_from(options), ProgressLines(options.json))
    files = bundle_files(Story(first=report, note=options.note or ""))
    save_bundle(path, files)
    if options.json:
        console.show_json({"path": str(path), "verdict": report.verdict, "files": list(files)})
    else:
        console.show(f"{report.headline}\n{tr('bundle.saved', path=path)}")
    return 0
