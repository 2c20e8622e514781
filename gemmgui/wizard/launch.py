"""Opens a window, or says why Qt cannot."""

from gemmgui.model.story import Story
from gemmgui.wizard.qt_trouble import why_no_window
from gemmgui.wizard.state.classroom import HandedInBundle


def launch(opened: Story | list[HandedInBundle] | None = None) -> int:
    try:
        from gemmgui.wizard.application import run  # which loads Qt, whose libraries may be absent
    except ImportError as error:
        raise why_no_window(str(error)) from error
    return run(opened)
