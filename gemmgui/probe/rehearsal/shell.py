"""Contains a line for sh or cmd.exe, command by command. What it cannot read for certain, it refuses."""

import os
import re

from . import access, commands, record, twin
from .commands import Uncontained
from .twin import WINDOWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

STARTUP = os.path.join(record.PROBE, "rehearsal", "startup")
_SHELLS = ("sh", "bash", "dash", "zsh", "cmd")
_SH_WORD = r"""(?:[^\s;&|()<>'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+"""
_CMD_WORD = r"""(?:[^\s&|()<>"^]|\^.|"[^"]*"?)+"""
_TOKEN = re.compile(
    r"(?P<blank>[ \t\r]+|\\\n|{comment})|(?P<redirection>(?:\d|&)?(?:>>|>\||<<|<>|[<>])&?)"
    r"|(?P<separator>[{separators}\n])|(?P<word>{word})".format(
        comment=r"::[^\n]*" if WINDOWS else r"#[^\n]*",
        separators="&|()" if WINDOWS else ";&|()",
        word=_CMD_WORD if WINDOWS else _SH_WORD,
    ),
    re.DOTALL,
)
_SH_PART = re.compile(r"""\\(.)|'([^']*)'|"((?:[^"\\]|\\.)*)"|([^\\'"]+)""", re.DOTALL)
_SH_VARIABLE = re.compile(r"""\\([$`"\\])|\$(\w+|\?)|\$\{(\w+)\}|([`$])(?!$)""")
_KEYWORDS = ("if", "then", "elif", "else", "fi", "!", "{", "}", "time", "nohup", "exec", "call")
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=(.*)", re.DOTALL)


class _Word:
    """One word, with its text in the line and its value once the shell has read it."""

    def __init__(self, text: str, variables: "dict[str, str]") -> None:
        self.text, self._variables = text, variables
        self.value = self._for_cmd() if WINDOWS else self._for_sh()

    def _for_cmd(self) -> str:
        known = {name.upper(): value for name, value in self._variables.items()}
        text = re.sub(r"%(\w+)%", lambda found: known.get(found.group(1).upper(), found.group()), self.text)
        if re.search(r"%[~\d*]|%\w+[%:]", text):
            raise Uncontained
        return re.sub(r'\^(.)|"', lambda found: found.group(1) or "", text)

    def _for_sh(self) -> str:
        parts = []
        for escaped, single, double, plain in _SH_PART.findall(self.text):
            expanded = _SH_VARIABLE.sub(self._expand, double or plain)
            if plain and expanded.split() != [expanded]:  # the shell would make several words of it
                raise Uncontained
            parts.append(escaped or single or expanded)
        value = "".join(parts)
        return os.path.expanduser(value) if self.text.startswith("~") else value

    def _expand(self, found: "Any") -> str:
        escaped, name, braced, other = found.groups()
        if other or (not escaped and (name or braced) not in self._variables):
            raise Uncontained
        return str(escaped or self._variables[name or braced])

    def spelled(self, value: str) -> str:
        """Its text, if that gives this value. Otherwise the value is quoted, but for its wildcards."""
        if value == self.value:
            return self.text
        if WINDOWS or not access.WILDCARD.search(re.sub(r"""\\.|'[^']*'|"[^"]*\"""", "", self.text)):
            return quoted(value)
        parts = re.split(r"([*?]|\[[^]]*\]|\{[^}]*\})", value)
        return "".join(part if index % 2 or not part else quoted(part) for index, part in enumerate(parts))


def quoted(value: str) -> str:
    if re.fullmatch(r"[\w./:=+@\\-]+" if WINDOWS else r"[\w./:=+@-]+", value):
        return value
    return '"' + value + '"' if WINDOWS else "'" + value.replace("'", "'\\''") + "'"


def _split(line: str) -> "list[tuple[list[str], list[tuple[str, str]], str]]":
    """Each command's words, its redirections with their targets, and the separator that follows it."""
    found = [([], [], "")]  # type: list[tuple[list[str], list[tuple[str, str]], str]]
    position, redirection = 0, ""
    while position < len(line):
        token = _TOKEN.match(line, position)
        if not token or token.group() == "<<" or line[position - 1 : position + 1] in ("$(", "<(", ">("):
            raise Uncontained
        words, redirections, _ = found[-1]
        if token.lastgroup == "redirection":
            touches_a_word = words and line[:position].endswith(words[-1])  # cmd's echo would print a blank
            redirection = token.group() if touches_a_word else " " + token.group()
        elif token.lastgroup == "word" and redirection:
            redirections.append((redirection, token.group()))
            redirection = ""
        elif token.lastgroup == "word":
            words.append(token.group())
        elif token.lastgroup == "separator":
            found[-1:] = [(words, redirections, token.group()), ([], [], "")]
        position = token.end()
    return found


class _Line:
    def __init__(self, text: str, folder: str, variables: "dict[str, str]", is_a_librarys: bool) -> None:
        self._commands, self._is_a_librarys = _split(text), is_a_librarys
        self._folders = [folder]  # a `cd` may fail or be skipped, so each is one that a command may run in
        self._variables = dict(variables, **{"?": "0"})
        writers = [each for each in self._commands if self._writes(*each[:2])]
        self._writes_twice, self._has_a_writer = len(writers) > 1, bool(writers)

    @staticmethod
    def _writes(words: "list[str]", redirections: "list[tuple[str, str]]") -> bool:
        targets = [target for way, target in redirections if ">" in way and not re.fullmatch(r"\d|-", target)]
        to_a_file = any(not access.is_exempt(target, access.write) for target in targets)
        return to_a_file or any(commands.writes_content(commands.name_of(each)) for each in words[:1])

    def contained(self) -> str:
        parts = []
        for words, redirections, separator in self._commands:
            self._variables.update(PWD=self._folders[-1], CD=self._folders[-1])
            redirected = [way + self._redirection(way, target) for way, target in redirections]
            is_the_writer = self._writes(words, redirections)
            others_write = self._writes_twice if is_the_writer else self._has_a_writer
            parts.append(" ".join(self._command(words, others_write)) + "".join(redirected) + separator)
        return "".join(parts)

    def _redirection(self, way: str, target: str) -> str:
        if way.endswith("&") and re.fullmatch(r"\d|-", target):
            return target
        word, use = _Word(target, self._variables), access.write if ">" in way else access.read_natively
        return word.spelled([access.redirect(word.value, use, folder) for folder in self._folders][-1])

    def _command(self, texts: "list[str]", others_write: bool) -> "list[str]":
        """The words to run in place of these."""
        if not texts:
            return []
        first = texts[0].lstrip("@").lower() if WINDOWS else texts[0]
        if WINDOWS and first == "if":
            return self._condition(texts, others_write)
        if first in _KEYWORDS or first in ("export", "set"):
            is_only_options = first == "set" and not any("=" in each for each in texts)
            return texts if is_only_options else texts[:1] + self._command(texts[1:], others_write)
        if _ASSIGNMENT.match(texts[0]):
            return [self._assignment(texts[0]), *self._command(texts[1:], others_write)]
        if first in ("echo", "rem", "printf") and "`" not in "".join(texts) and "$(" not in "".join(texts):
            return texts
        words = [_Word(each.lstrip("@") if WINDOWS else each, self._variables) for each in texts]
        values = [word.value for word in words]
        if first in ("cd", "chdir", "pushd"):
            new = self._change_folder(values)
        else:
            new = [
                contain(values, each, self._variables, others_write, self._is_a_librarys)
                for each in self._folders
            ][-1]
        by_value = {word.value: word for word in words}
        pairs = zip(words, new) if len(new) == len(words) else ((by_value.get(each), each) for each in new)
        return [word.spelled(value) if word else quoted(value) for word, value in pairs]

    def _condition(self, texts: "list[str]", others_write: bool) -> "list[str]":
        """Contains cmd's `if [not] exist PATH COMMAND`."""
        count = 3 if texts[1:2] == ["not"] else 2
        if [each.lower() for each in texts[count - 1 : count]] != ["exist"] or len(texts) <= count:
            raise Uncontained
        path = self._redirection("<", texts[count])
        return [*texts[:count], path, *self._command(texts[count + 1 :], others_write)]

    def _assignment(self, text: str) -> str:
        word = _Word(text, self._variables)
        name, _, value = word.value.partition("=")
        if name == record.VARIABLE:
            raise Uncontained
        self._variables[name] = value = STARTUP + os.pathsep + value if name == "PYTHONPATH" else value
        return text if name != "PYTHONPATH" else name + "=" + (value if WINDOWS else quoted(value))

    def _change_folder(self, values: "list[str]") -> "list[str]":
        paths = [each for each in values[1:] if each.lower() != "/d"] or (
            [] if WINDOWS else [os.path.expanduser("~")]
        )
        if not paths:
            return values
        if len(paths) > 1 or paths[0] == "-":
            raise Uncontained
        entered = [access.enter(access.absolute(paths[0], folder)) for folder in self._folders]
        place = access.redirect(paths[0], access.enter, self._folders[-1])
        self._folders = [each for each in self._folders if each not in entered] + entered
        return [values[0], *(["/d"] if WINDOWS else []), place]


def contain_line(text: str, folder: str, variables: "dict[str, str]", is_a_librarys: bool = False) -> str:
    return _Line(text, folder, variables, is_a_librarys).contained()


def _contained_script(path: str, arguments: "list[str]", folder: str, variables: "dict[str, str]") -> str:
    """A copy of a shell script, with its lines contained."""
    with open(os.path.join(folder, path), errors="surrogateescape") as file:
        text = file.read()
    given = dict(variables, **{str(number): each for number, each in enumerate(arguments, 1)})
    copy = twin.draft() + os.path.splitext(path)[1]
    first_line = text.partition("\n")[0] + "\n" if text.startswith("#!") else ""
    with open(copy, "w", errors="surrogateescape") as file:
        file.write(first_line + contain_line(text, folder, given))
    os.chmod(copy, 0o700)
    return copy


def _interpreter_of(path: str) -> str:
    """What a script's first line or its suffix says is to run it. Empty for any other file."""
    if os.path.splitext(path)[1].lower() in (".bat", ".cmd"):
        return "cmd"
    with open(path, "rb") as file:
        first_line = file.readline(200).decode(errors="replace")
    return os.path.basename(first_line.split()[-1]) if first_line.startswith("#!") else ""


def contain(
    words: "list[str]",
    folder: str,
    variables: "dict[str, str]",
    line_writes: bool = False,
    is_a_librarys: bool = False,
) -> "list[str]":
    """As `commands.contain`, and also for a shell, or a script that names one."""
    program, path = words[0], os.path.join(folder, words[0])
    is_a_file = (bool(os.path.dirname(program)) or WINDOWS) and os.path.isfile(path)
    if is_a_file:  # an installed program looks for its own files beside itself, so it must be the real one
        real = access.absolute(program, folder)
        words = [real if twin.status(real) else access.redirect(program, access.inspect, folder), *words[1:]]
    interpreter = _interpreter_of(path) if is_a_file and not is_a_librarys else ""
    if commands.name_of(program) in _SHELLS:
        return _contain_shell(words, folder, variables, is_a_librarys)
    if (
        interpreter in _SHELLS
        and record.is_the_programs(path)
        and twin.holds(access.inspect(access.absolute(path)))
    ):
        return [_contained_script(program, words[1:], folder, variables), *words[1:]]
    if commands.is_python(interpreter) and program.endswith(".py"):
        return commands.contain([interpreter, program, *words[1:]], folder)
    return commands.contain(words, folder, line_writes, is_a_librarys)


def _contain_shell(
    words: "list[str]", folder: str, variables: "dict[str, str]", is_a_librarys: bool
) -> "list[str]":
    for index, word in enumerate(words[1:], 1):
        rest = words[index + 1 :]
        if re.fullmatch(r"-[a-z]*c|/[cC]", word) and len(rest) == 1:
            return [*words[: index + 1], contain_line(rest[0], folder, variables, is_a_librarys)]
        if re.fullmatch("/[cC]", word) and rest and not re.search("[&|<>]", "".join(rest)):
            return [*words[: index + 1], *contain(rest, folder, variables, is_a_librarys=is_a_librarys)]
        if not word.startswith("/" if WINDOWS else "-") and os.path.isfile(os.path.join(folder, word)):
            return [*words[:index], _contained_script(word, rest, folder, variables), *rest]
    raise Uncontained  # it would read its commands from its input
