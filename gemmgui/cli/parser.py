"""The commands and their options. The help for each is the message "help.<name>"."""

import argparse
import re
from typing import Any, NoReturn

from gemmgui import __version__
from gemmgui.language import preferred_language
from gemmgui.messages import LANGUAGES, UserError, set_language, tr

FIXES = (
    "memory-growth", "memory-limit", "select-gpu", "use-cpu", "library-path",
    "close-process", "clear-cache", "new-environment",
)  # fmt: skip
# Each command's module and function in this package.
COMMANDS = {
    None: "window.wizard",
    "check": "live.check",
    "explain": "logs.explain",
    "fix": "fixing.fix",
    "undo": "changes.undo",
    "run": "live.run",
    "bundle": "bundles.bundle",
    "open": "window.open_bundle",
    "summary": "bundles.summary",
    "gpus": "listing.gpus",
    "envs": "listing.envs",
    "cuda": "listing.cuda",
    "changes": "changes.changes",
    "remove-env": "changes.remove_env",
}
_ARGUMENTS = {
    "check": "--python --log --script --timeout",
    "explain": "file",
    "fix": "ids --python --gpu --pid --limit --folder --prefix --add --kernel --script --timeout"
    " --dry-run --yes",
    "undo": "id --python",
    "run": "--python --timeout script arguments",
    "bundle": "out --python --log --script --note --timeout",
    "open": "bundle",
    "summary": "folder --output",
    "cuda": "--timeout",
    "changes": "--output",
    "remove-env": "prefix --yes",
}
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


def _positive(kind: type[int] | type[float]) -> Any:
    def convert(text: str) -> float:
        if not re.fullmatch(r"\d{1,10}" if kind is int else r"\d{0,9}\.?\d{1,9}", text) or not kind(text):
            raise argparse.ArgumentTypeError(tr("argparse.positive", value=text))
        return kind(text)

    return convert


def _language(text: str) -> str:
    return {"zh": "zh_CN", "en": "en"}.get(text[:2].lower(), text)


_SWITCH = {"action": "store_true"}
_DETAILS: dict[str, dict[str, Any]] = {
    "ids": {"nargs": "+", "choices": FIXES, "metavar": "ID"},
    "id": {"nargs": "?", "choices": FIXES, "metavar": "ID"},
    "arguments": {"nargs": argparse.REMAINDER},
    "--timeout": {"type": _positive(float), "metavar": "SECONDS"},
    "--limit": {"type": _positive(int), "metavar": "MB"},
    "--pid": {"type": _positive(int)},
    "--gpu": {"metavar": "UUID|N"},
    "--folder": {"action": "append", "default": []},
    "--add": {"action": "append", "default": [], "metavar": "PACKAGE"},
    **dict.fromkeys(("--yes", "--dry-run", "--kernel"), _SWITCH),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError("error.usage", problem=message, command=self.prog)


def _add_common(parser: argparse.ArgumentParser) -> None:
    """They may stand before the command or after it."""
    unset = argparse.SUPPRESS
    parser.add_argument("--json", action="store_true", default=unset, help=tr("help.--json"))
    parser.add_argument("--lang", type=_language, choices=LANGUAGES, default=unset, help=tr("help.--lang"))


def parse(words: list[str]) -> argparse.Namespace:
    asked = re.search(r"(?:^|\0)--lang[=\0]([\w-]+)", "\0".join(words))  # help and errors need it early
    set_language(_language(asked[1]) if asked and _language(asked[1]) in LANGUAGES else preferred_language())
    if not words:  # the window opens sooner
        return argparse.Namespace(command=None, json=False, lang=None)
    vars(argparse)["_"] = lambda text: tr(_ARGPARSE[text]) if text in _ARGPARSE else text
    parser = _Parser(prog="gemmgui", description=tr("help.program"), allow_abbrev=False)
    parser.add_argument(
        "--version", action="version", version=f"gemmgui {__version__}", help=tr("help.--version")
    )
    _add_common(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name in filter(None, COMMANDS):
        about = tr(f"help.command.{name}")
        command = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        if name in words:
            for argument in _ARGUMENTS.get(name, "").split():
                explained = tr(f"help.{argument}", ids=FIXES)
                command.add_argument(argument, help=explained, **_DETAILS.get(argument, {}))
            _add_common(command)
    options = parser.parse_args(words, argparse.Namespace(json=False, lang=None))
    if asked and not options.lang:  # it was an argument of the user's script
        set_language(preferred_language())
    return options
