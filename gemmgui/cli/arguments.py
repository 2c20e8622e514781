"""Kinds of argument that several commands have, as `add_argument` takes them."""

import argparse
import re
from collections.abc import Callable
from typing import Any

from gemmgui.i18n.messages import tr
from gemmgui.model.ids import TESTED_FRAMEWORKS, FixId

Arguments = dict[str, dict[str, Any]]  # the help for each is the message `help.<name>`


def positive(kind: type[int] | type[float]) -> Callable[[str], float]:
    def convert(text: str) -> float:
        if not re.fullmatch(r"\d{1,10}" if kind is int else r"\d{0,9}\.?\d{1,9}", text) or not kind(text):
            raise argparse.ArgumentTypeError(tr("argparse.positive", value=text))
        return kind(text)

    return convert


TEXT: dict[str, Any] = {}
SWITCH = {"action": "store_true"}
SECONDS = {"type": positive(float), "metavar": "SECONDS"}
FRAMEWORK = {"choices": [each.value for each in TESTED_FRAMEWORKS]}
FIX_ID = {"choices": [fix.value for fix in FixId], "metavar": "ID"}
