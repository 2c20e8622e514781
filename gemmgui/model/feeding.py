"""What a rehearsal saw the user's program give to its model."""

import ntpath
import re
from dataclasses import dataclass

from gemmgui.i18n.messages import Message, msg

Shapes = tuple[tuple[int, ...], ...]  # 0 stands for a size that is not known


@dataclass(frozen=True)
class Place:
    """A line of the program's own. In a notebook, the file is "Cell In[N]"."""

    file: str
    line: int

    @property
    def cell(self) -> int | None:
        found = re.fullmatch(r"Cell In ?\[(\d+)\]", self.file)
        return int(found[1]) if found else None

    @property
    def description(self) -> Message:
        if self.cell:
            return msg("place.cell", cell=self.cell, line=self.line)
        return msg("place.file", file=ntpath.basename(self.file), line=self.line)


@dataclass(frozen=True, kw_only=True)
class Feeding:
    """The first call of a model, such as `fit` or `Session.run`, from one place."""

    places: tuple[Place, ...]  # that led to it, outermost first
    call: str
    size: int | None  # of a batch
    shapes: Shapes  # of the arrays of a batch
    is_whole: bool = False  # the shapes are of all the data, of which Keras makes the batches
    weights: Shapes = ()
    steps: int | None = None
    epochs: int | None = None
