"""Parses the command line. Each command is a module in commands/, with `ARGUMENTS` and `run`."""

import argparse
import re
from importlib import import_module
from typing import NoReturn

from gemmgui import __version__
from gemmgui.i18n.errors import UserError
from gemmgui.i18n.messages import LANGUAGES, set_language, tr
from gemmgui.model.ids import FixId
from gemmgui.system.language import preferred_language

COMMANDS = (
    "check", "cure", "explain", "fix", "undo", "run", "bundle", "open", "summary",
    "gpus", "envs", "cuda", "changes", "remove-env",
)  # fmt: skip
# argparse's own words, which it looks up through its module's `_`.
_ARGPARSE = {
    "usage: ": "argparse.usage",
    "options": "argparse.options",
    "positional arguments": "argparse.positional",
    "show this help message and exit": "argparse.help",
    "unrecognized arguments: %s": "argparse.unrecognized",
    "the following arguments are required: %s": "argparse.required",
    "argument %(argument_name)s: %(message)s": "argparse.argument",
    "invalid choice: %(value)r (choose from %(choices)s)": "argparse.choice",
    "expected one argument": "argparse.expected",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError("error.usage", problem=message, command=self.prog)


def parse(words: list[str]) -> argparse.Namespace:
    """Reads the arguments and sets the language. The result's `run` is the command."""
    asked = re.search(r"(?:^|\0)--lang[=\0]([\w-]+)", "\0".join(words))  # help and errors need it early
    set_language(_language(asked[1]) if asked and _language(asked[1]) in LANGUAGES else preferred_language())
    defaults = argparse.Namespace(json=False, lang=None, run=_open_wizard)
    if not words:
        return defaults
    options = _parser_for(words).parse_args(words, defaults)
    if asked and not options.lang:  # it was an argument of the user's script
        set_language(preferred_language())
    return options


def _parser_for(words: list[str]) -> _Parser:
    """Knows the command that comes first, or else every one. It imports only one that is among the words."""
    vars(argparse)["_"] = lambda text: tr(_ARGPARSE[text]) if text in _ARGPARSE else text
    parser = _Parser(prog="gemmgui", description=tr("help.program"), allow_abbrev=False)
    parser.add_argument(
        "--version", action="version", version=f"gemmgui {__version__}", help=tr("help.--version")
    )
    _add_common(parser)
    commands = parser.add_subparsers(metavar="COMMAND")
    for name in words[:1] if words[0] in COMMANDS else COMMANDS:
        about = tr(f"help.command.{name}")
        command = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        if name in words:
            module = import_module(f"gemmgui.cli.commands.{name.replace('-', '_')}")
            for argument, details in module.ARGUMENTS.items():
                command.add_argument(argument, help=tr(f"help.{argument}", ids=list(FixId)), **details)
            _add_common(command)
            command.set_defaults(run=module.run)
    return parser


def _add_common(parser: argparse.ArgumentParser) -> None:
    """Adds the options that every command takes, which may stand before it or after it."""
    unset = argparse.SUPPRESS
    parser.add_argument("--json", action="store_true", default=unset, help=tr("help.--json"))
    parser.add_argument("--lang", type=_language, choices=LANGUAGES, default=unset, help=tr("help.--lang"))


def _language(text: str) -> str:
    return {"zh": "zh_CN", "en": "en"}.get(text[:2].lower(), text)


def _open_wizard(options: argparse.Namespace) -> int:
    from gemmgui.wizard.launch import launch

    if options.json:
        raise UserError("error.json-wizard")
    return launch()
