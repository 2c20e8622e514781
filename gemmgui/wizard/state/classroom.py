"""A folder of bundles, as the rows of a teacher's list."""

from dataclasses import dataclass
from pathlib import Path

from gemmgui.bundle.collection import bundles_in
from gemmgui.bundle.summary import Row, row_of
from gemmgui.i18n.messages import Message, tr
from gemmgui.model.story import Story
from gemmgui.output.cause import cause_banner
from gemmgui.output.ending import ending_of

COLUMNS = ("student", "cause", "result", "card", "tensorflow")


@dataclass(frozen=True, kw_only=True)
class HandedInBundle:
    """A student's bundle. One that cannot be opened is listed too, so that nobody goes missing."""

    file: str
    row: Row | None  # of the table for a spreadsheet, which leaves out notes and pictures
    story: Story | None = None
    refusal: Message | None = None

    @property
    def cells(self) -> list[str]:
        if not (story := self.story):
            return [self.file, tr("class.unreadable"), "", "", ""]
        run, machine, environment = story.first.run, story.first.machine, story.first.environment
        gpus = [run.gpu] if run and run.gpu else machine.gpus if machine else ()
        return [
            story.name or self.file,
            cause_banner(story.problem).title,
            tr(f"class.{ending_of(story).value}"),
            (gpus[0].name or "").removeprefix("NVIDIA ") if gpus else "",
            ", ".join(environment.named_frameworks) if environment else "",
        ]


def open_bundles(path: Path) -> Story | list[HandedInBundle]:
    """Takes one bundle, or a folder or an archive of them."""
    found = bundles_in(path)
    if len(found) == 1 and found[0].story and (path.is_file() or found[0].file == "."):
        return found[0].story
    return [
        HandedInBundle(
            file=each.file,
            row=None if each.is_stray else row_of(each),
            story=each.story,
            refusal=each.refusal,
        )
        for each in found
    ]
