"""The wizard's frame: the pages, the list of steps, the language and the buttons."""

from __future__ import annotations

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from PySide6.QtCore import QLibraryInfo, QSize, Qt, QTimer, QTranslator
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFrame,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
    QWizard,
    QWizardPage,
)

from gemmgui.language import remember_language
from gemmgui.messages import LANGUAGES, language, set_language, tr
from gemmgui.wizard import qt_classes
from gemmgui.wizard.session import Session
from gemmgui.wizard.view import View
from gemmgui.wizard.widgets import Label, ask

if TYPE_CHECKING:
    from gemmgui.bundle.story import Story

PAGES = ("detect", "test", "diagnosis", "fix", "finish")
DETECT, TEST, DIAGNOSIS, FIX, FINISH = range(5)
_SIZE = QSize(1040, 660)
_Button = QWizard.WizardButton
_BUTTONS = {
    _Button.CustomButton1: "button.bundle",
    _Button.BackButton: "button.back",
    _Button.FinishButton: "button.finish",
    _Button.CancelButton: "button.close",
}


class Page(QWizardPage):
    """Its view is built late, so that the window opens without pyqtgraph."""

    def __init__(self, name: str, session: Session) -> None:
        super().__init__()
        self.name, self._session = name, session
        self.view: View | None = None
        self.heading = Label(None, 1.4, bold=True)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.heading)
        column.addWidget(self._scroll, 1)

    def load(self) -> ModuleType:
        """Safe on a worker once Qt's classes exist."""
        return importlib.import_module(f"gemmgui.wizard.pages.{self.name}")

    def build(self, module: ModuleType) -> View:
        if self.view is None:
            self.view = getattr(module, f"{self.name.title()}View")(self._session)
            self._scroll.setWidget(self.view)
        return self.view

    def initializePage(self) -> None:
        self.build(self.load()).enter()

    def isComplete(self) -> bool:
        return bool(self.view and self.view.is_complete())

    def show_focused(self, widget: QWidget) -> None:
        if self.view and self.view.isAncestorOf(widget):
            self._scroll.ensureWidgetVisible(widget, 0, 0)


class Wizard(QWizard):
    """With a story, it shows that and changes nothing."""

    def __init__(self, story: Story | None = None, parent: QWidget | None = None) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.session = Session(self, story)
        self.skip_test = False
        self._started = False
        self._translator = QTranslator(self)
        self.setWizardStyle(QWizard.WizardStyle.ClassicStyle)  # Windows' default draws a black header
        for leftover in self.findChildren(QAbstractButton):  # and leaves its arrow behind
            if not isinstance(leftover, QPushButton):
                leftover.hide()
        self.setOptions(QWizard.WizardOption.HaveCustomButton1)
        order = [_Button.BackButton, _Button.NextButton, _Button.FinishButton, _Button.CancelButton]
        self.setButtonLayout([_Button.CustomButton1, _Button.Stretch, *order])
        self.pages = [Page(name, self.session) for name in PAGES]
        for page in self.pages:
            self.addPage(page)
        self.setSideWidget(self._side_panel())
        self.resize(_SIZE.boundedTo(self.screen().availableSize() - QSize(20, 60)))
        self.customButtonClicked.connect(self.save_bundle)
        self.currentIdChanged.connect(self.refresh)
        self.session.changed.connect(self.refresh)
        self.session.jobs.crashed.connect(self.show_own_error)
        self._translate_qt()

    def _side_panel(self) -> QWidget:
        panel = QWidget(self)  # setSideWidget does not take ownership from Python
        panel.setFixedWidth(self.fontMetrics().horizontalAdvance("▶ 3  Diagnosis") + 40)
        column = QVBoxLayout(panel)
        column.setContentsMargins(4, 4, 8, 0)
        column.setSpacing(14)
        self._steps = [Label() for _ in PAGES]
        for step in self._steps:
            column.addWidget(step)
        column.addStretch(1)
        self.languages = QComboBox()
        self.languages.addItems(list(LANGUAGES.values()))
        self.languages.setCurrentText(LANGUAGES[language()])
        self.languages.currentIndexChanged.connect(self._switch_language)
        column.addWidget(self.languages)
        return panel

    def _translate_qt(self) -> None:
        """Qt's own menus and file dialogs."""
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        QApplication.removeTranslator(self._translator)
        if language() != "en" and self._translator.load(f"qtbase_{language()}", folder):
            QApplication.installTranslator(self._translator)

    def _switch_language(self, index: int) -> None:
        set_language(list(LANGUAGES)[index])
        remember_language(language())
        self._translate_qt()
        self.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._started:
            self._started = True
            QTimer.singleShot(0, self, self._start_work)

    def _start_work(self) -> None:
        if not self.session.read_only:
            self.session.choices.detect()
            self.session.list_changes()
        qt_classes.create_all(self.session.jobs, lambda: self._prepare(TEST))

    def _prepare(self, index: int) -> None:
        """One page at a time while the user reads the first, so that turning to it is instant."""

        def loaded(module: ModuleType) -> None:
            view = self.pages[index].build(module)
            if index == TEST:  # a graph's first drawing is slow, and would compete with the test
                view.refresh()
                view.grab()
            if index < FINISH:
                self._prepare(index + 1)

        self.session.jobs.start("environments", self.pages[index].load, loaded)

    def nextId(self) -> int:
        session, here = self.session, self.currentId()
        has_test = (
            bool(session.story and session.story.runs) if session.read_only else session.choices.environment
        )
        if here == DETECT and (self.skip_test or not has_test):
            return DIAGNOSIS
        return here + 1 if here < FINISH else -1

    def validateCurrentPage(self) -> bool:
        if self.currentId() == DETECT and self.nextId() == DIAGNOSIS and not self.session.read_only:
            self.session.begin(self.session.choices.report_without_test())
        return True

    def explain_only(self) -> None:
        self.skip_test = True
        self.next()
        self.skip_test = False

    def test_again(self) -> None:
        while self.currentId() > DETECT:
            self.back()
        self.next()

    def _what_next_does(self) -> str:
        here, session, latest = self.currentId(), self.session, self.session.latest
        if session.read_only or session.busy:
            return "button.next"
        if here == FIX and latest and latest.environment and latest.offers and latest.verdict != "ok":
            return "button.skip"
        return "button.start" if here == DETECT and self.nextId() == TEST else "button.next"

    def refresh(self) -> None:
        here, session = self.currentId(), self.session
        if here < 0:
            return
        self.setWindowTitle(tr("window.read-only" if session.read_only else "window.title"))
        for index, step in enumerate(self._steps):
            step.setText(f"{index + 1}  {tr(f'page.{PAGES[index]}')}" + (" ◀" if index == here else ""))
            font = step.font()
            font.setBold(index == here)
            step.setFont(font)
        self.languages.setAccessibleName(tr("name.language"))
        for which, text in _BUTTONS.items():
            self.setButtonText(which, tr(text))
        self.setButtonText(_Button.NextButton, tr(self._what_next_does()))
        page = self.pages[here]
        page.heading.setText(tr(f"page-title.{page.name}"))
        if page.view:
            page.view.refresh()
        page.completeChanged.emit()
        self.button(_Button.BackButton).setEnabled(here > DETECT and not session.busy)

    def focusNextPrevChild(self, next: bool) -> bool:
        moved = super().focusNextPrevChild(next)
        if focused := self.focusWidget():
            self.pages[self.currentId()].show_focused(focused)
        return moved

    def save_bundle(self) -> None:
        from gemmgui.wizard.dialogs.bundle import BundleDialog

        BundleDialog(self.session, self).open()

    def show_own_error(self, error: BaseException) -> None:
        import traceback

        details = "".join(traceback.format_exception(error))
        if details != self.session.own_error:  # one in a timer would come again and again
            self.session.own_error = details
            text = tr("own-error.dialog", error=f"{type(error).__name__}: {error}"[:300])
            ask(self, text, tr("button.bundle"), self.save_bundle)

    def done(self, result: int) -> None:
        super().done(result)
        self.session.close()
