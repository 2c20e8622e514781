from argparse import REMAINDER, Namespace
from dataclasses import replace
from pathlib import Path

from gemmgui.cli import console
from gemmgui.cli.arguments import SECONDS, TEXT, Arguments
from gemmgui.cli.live import ProgressLines, request_from
from gemmgui.cli.reports import show_report
from gemmgui.project.project import Project
from gemmgui.workflows.run import run_script

ARGUMENTS: Arguments = {
    "--python": TEXT,
    "--timeout": SECONDS,
    "script": TEXT,
    "arguments": {"nargs": REMAINDER},
}


def run(options: Namespace) -> int:
    project = replace(Project.read(Path(options.script), options.arguments), folder=Path.cwd())
    report = run_script(
        request_from(options, project), project, ProgressLines(options.json), in_terminal=True
    )
    if not options.json:
        console.show("")
    return show_report(report, options.json)
