"""Finds the variables and the working folder that PyCharm gives a script."""

import os
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from gemmgui.system import field_log
from gemmgui.system.text import read_text

Lines = dict[ElementTree.Element, int]
_PARENTS_SEARCHED = 4


def _configurations(script: Path) -> Iterator[tuple[Path, Path, ElementTree.Element, Lines]]:
    """Each that runs this script, after its project and its file, and with the line of each element."""
    for project in list(script.absolute().parents)[:_PARENTS_SEARCHED]:
        files = [project / ".idea" / "workspace.xml", *project.glob(".idea/runConfigurations/*.xml")]
        for file in filter(Path.is_file, [*files, *project.glob(".run/*.xml")]):
            with field_log.tolerating("reading a run configuration", OSError, ElementTree.ParseError):
                lines = _elements_with_lines(read_text(file))
                for each in (each for each in lines if each.tag == "configuration"):
                    if _path_in(each, "SCRIPT_NAME", project) == script.absolute():
                        yield project, file, each, lines


def configured_variables(script: Path) -> Iterator[tuple[Path, int, str, str]]:
    """The file, line, name and value of each variable in this script's run configurations."""
    for _, file, configuration, lines in _configurations(script):
        for each in configuration.iter("env"):
            yield file, lines[each], each.get("name", ""), each.get("value", "")


def configured_folder(script: Path) -> Path | None:
    named = (_path_in(each, "WORKING_DIRECTORY", project) for project, _, each, _ in _configurations(script))
    return next((folder for folder in named if folder.is_absolute() and os.path.isdir(folder)), None)


def _elements_with_lines(text: str) -> Lines:
    parser: ElementTree.XMLPullParser[ElementTree.Element] = ElementTree.XMLPullParser(["start"])
    lines: Lines = {}
    for number, line in enumerate(text.splitlines(keepends=True), 1):
        parser.feed(line)
        lines |= {
            event[-1]: number for event in parser.read_events() if isinstance(event[-1], ElementTree.Element)
        }
    return lines


def _path_in(configuration: ElementTree.Element, name: str, project: Path) -> Path:
    option = configuration.find(f"option[@name='{name}']")
    named = "" if option is None else option.get("value", "")
    return Path(named.replace("$PROJECT_DIR$", str(project)))
