"""Words a message for someone who is in the window, and finds what in it can be copied or opened."""

import re
from dataclasses import replace
from typing import NamedTuple

from gemmgui.i18n.messages import Message, catalogue, template_of

_CODE = re.compile(r"`([^`]+)`")
_CLOSING_CODE = re.compile(r"(?<=[:：]) ?`[^`]+`$")
_ADDRESS = re.compile(
    r"(?<![\w./-])(?:[a-z0-9-]+\.)+(?:com|cn|org|ms|io)/[A-Za-z0-9_./#-]*[A-Za-z0-9/]", re.ASCII
)


class Instruction(NamedTuple):
    text: str
    code: tuple[str, ...] = ()  # each to copy
    addresses: tuple[str, ...] = ()  # each to open, with no "https://"
    follows: bool = True  # it is taken after the one before it, and not in its place


def for_the_window(message: Message) -> Message:
    """The message's twin `window.<id>`, if it has one, which does not speak of the command line."""
    twin = f"window.{message.id}"
    return replace(message, id=twin) if twin in catalogue("en") else message


def apart_from_code(text: str) -> tuple[str, str]:
    """A sentence, and the code that it ends with, if it does."""
    closing = _CLOSING_CODE.search(text)
    return (text[: closing.start()], closing[0].strip(" `")) if closing else (text, "")


def instruction(message: Message, language: str) -> Instruction:
    """A message with its code and addresses set apart. An address counts only in our words, never in a
    value."""
    message = for_the_window(message)
    text, template = message.text_in(language), template_of(message.id, language) or ""
    return Instruction(
        text=_CODE.sub(r"“\1”", apart_from_code(text)[0]),
        code=tuple(_CODE.findall(text)),
        addresses=tuple(_ADDRESS.findall(_CODE.sub("", template))),
    )
