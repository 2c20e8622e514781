"""Takes out of a story what could name a person: names, hosts, addresses, tokens and folders."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import fields, is_dataclass, replace
from typing import Any

from gemmgui.bundle.addresses import without_addresses, without_email
from gemmgui.bundle.credentials import without_credentials
from gemmgui.bundle.harmless import shown_argument
from gemmgui.bundle.names import Names, without_names_in_place
from gemmgui.bundle.paths import Paths, whole_path
from gemmgui.bundle.source_code import hidden_code
from gemmgui.bundle.tracebacks import QuotedCode
from gemmgui.bundle.vocabulary import is_common
from gemmgui.i18n.messages import Message
from gemmgui.model.ids import EnvironmentKind, Id
from gemmgui.model.known_error import KnownError
from gemmgui.model.program import ChangedLine, FailingLine, ProgramResult
from gemmgui.model.report import Proposal
from gemmgui.model.settings import Setting
from gemmgui.model.story import Story


class Redactor:
    def __init__(self, texts: Collection[str], prefixes: Iterable[str]) -> None:
        """`texts` are all that it will be given, and `prefixes` the folders of the environments."""
        self._names, self._code, self._paths = Names(texts), QuotedCode(texts), Paths(prefixes)

    def __call__(self, text: str) -> str:
        text = text.encode("utf-8", "replace").decode()  # a path may hold bytes that are not text
        text = without_email(without_names_in_place(without_credentials(self._code.hide(text))))
        text = self._paths.hide(self._paths.mark_known(text))
        return self._names.hide(without_addresses(text))

    def path(self, path: str) -> str:
        marked = self._paths.mark_known(path)
        return self(marked if marked.startswith("<env>") else whole_path(marked))


def _map_texts(value: Any, change: Callable[[str], str]) -> Any:
    """Changes every plain string, wherever it is, so that a new field cannot be missed.

    Our own ids must survive a user named "test" or "gpu", and are known by their types.
    """
    if isinstance(value, Id | KnownError | Proposal):  # no file of a bundle holds the last two
        return value
    if isinstance(value, str):
        return change(value)
    if isinstance(value, ChangedLine) and value.place:
        value = replace(value, before=hidden_code(value.before), after=hidden_code(value.after))
    if isinstance(value, FailingLine):  # its neighbours are in no log, and so stay with the program
        value = replace(value, code=hidden_code(value.code), above=(), below=())
    if isinstance(value, Message):
        value = replace(value, fallback=change(value.fallback))
    if isinstance(value, Message | Setting):  # whose values have names of ours
        return replace(value, values={name: _map_texts(each, change) for name, each in value.values.items()})
    if isinstance(value, list | tuple):
        return type(value)(_map_texts(each, change) for each in value)
    if isinstance(value, dict):
        return {change(key): _map_texts(each, change) for key, each in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        return replace(
            value, **{each.name: _map_texts(getattr(value, each.name), change) for each in fields(value)}
        )
    return value


def _first_argument(program: ProgramResult) -> int:
    """A notebook comes after the script that runs it."""
    return 3 if any(word.lower().endswith(".ipynb") for word in program.command[2:3]) else 2


def _without_arguments(story: Story) -> Story:
    """Those of the program that are not known to be harmless, wherever they are repeated."""
    programs = [report.program for report in story.reports if report.program]
    words = {word for program in programs for word in program.command[_first_argument(program) :]}
    shown = {word: shown_argument(word) for word in words if word != shown_argument(word)}
    in_a_line = "|".join(
        re.escape(word) for word in sorted(shown, key=len, reverse=True) if not is_common(word)
    )
    repeated = re.compile(rf"(?<!\w)(?:{in_a_line or '(?!)'})(?!\w)")
    copy: Story = _map_texts(
        story, lambda text: shown.get(text) or repeated.sub(lambda found: shown[found[0]], text)
    )
    return copy


def _paths_in(story: Story) -> list[str]:
    """Texts that are one path each, though a relative one with blanks in it does not look so."""
    logs = [each.log for each in story.reports if each.log] + [run.log for run in story.runs.values()]
    paths = [path for log in logs for path in (log.user_file, *log.prefixes) if path]
    for report in story.reports:
        paths += [hint.file for hint in report.hints]
        if program := report.program:
            paths += filter(None, [program.folder, *program.command[: _first_argument(program)]])
    return paths


def redacted(story: Story) -> Story:
    """The story with all that is private hidden. Every file of a bundle is made from this copy."""
    name, language, story = story.name, story.language, _without_arguments(story)
    texts: dict[str, str] = {}
    _map_texts(story, lambda text: texts.setdefault(text, text))
    environments = [report.environment for report in story.reports if report.environment]
    redact = Redactor(
        texts, [each.prefix for each in environments if each.kind is not EnvironmentKind.SYSTEM]
    )
    hidden = {text: redact(text) for text in texts} | {path: redact.path(path) for path in _paths_in(story)}
    hidden |= {each.name: redact(each.name.split("/")[-1]) for each in environments}  # "project/.venv"
    copy: Story = _map_texts(story, hidden.__getitem__)
    return replace(copy, name=name, language=language)  # the name was given to be shown
