"""gemmgui bundle and summary"""

import sys
from argparse import Namespace
from pathlib import Path

from gemmgui.cli import console
from gemmgui.messages import tr


def bundle(options: Namespace) -> int:
    from gemmgui.bundle.story import Story
    from gemmgui.bundle.writing import bundle_files, check_destination, save_bundle
    from gemmgui.checking.check import check
    from gemmgui.cli.live import Progress, request_from

    path = Path(options.out).absolute()
    check_destination(path)  # before the test, which takes a while
    report = check(request_from(options), Progress(options.json))
    files = bundle_files(Story(report, note=options.note or ""))
    save_bundle(path, files)
    if options.json:
        console.show_json({"path": str(path), "verdict": report.verdict, "files": list(files)})
    else:
        console.show(f"{report.headline}\n{tr('bundle.saved', path=path)}")
    return 0


def summary(options: Namespace) -> int:
    from gemmgui.bundle.summary import as_csv, summarise

    rows = summarise(Path(options.folder))
    if options.output:  # Excel takes a file for UTF-8 only if it has the mark
        console.save(options.output, as_csv(rows), "utf-8-sig")
    if options.json:
        console.show_json({"bundles": rows})
    elif not options.output:
        sys.stdout.write(console.printable(as_csv(rows)))
    return 0
