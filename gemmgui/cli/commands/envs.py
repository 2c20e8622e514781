from argparse import Namespace

from gemmgui.cli import console
from gemmgui.cli.arguments import Arguments
from gemmgui.fixes.known_environments import list_environments
from gemmgui.i18n.messages import tr
from gemmgui.machine.discovery import likeliest
from gemmgui.output.blocks import describe_environment
from gemmgui.output.json_report import environment_json

ARGUMENTS: Arguments = {}


def run(options: Namespace) -> int:
    environments = list_environments()
    chosen = likeliest(environments, None)
    if options.json:
        console.show_json(
            {
                "environments": list(map(environment_json, environments)),
                "likeliest": chosen and chosen[0].python,
            }
        )
        return 0
    for environment in environments:
        console.show(f"{describe_environment(environment)}\n    {environment.python}")
    console.show(
        tr("chosen.line", python=chosen[0].python, why=chosen[1]) if chosen else tr("error.no-environment")
    )
    return 0
