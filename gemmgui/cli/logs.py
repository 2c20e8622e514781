"""gemmgui explain"""

import sys
from argparse import Namespace
from pathlib import Path

from gemmgui.cli.reports import show_report
from gemmgui.explain import explain as explain_log
from gemmgui.logs.model import LogFacts
from gemmgui.logs.reader import read_file, read_stream
from gemmgui.messages import tr


def read_log(name: str) -> LogFacts:
    return read_stream(sys.stdin.buffer, tr("standard-input")) if name == "-" else read_file(Path(name))


def explain(options: Namespace) -> int:
    return show_report(explain_log(read_log(options.file)), options.json)
