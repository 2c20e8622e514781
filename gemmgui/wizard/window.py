"""The wizard's frame: the pages, the sidebar, the buttons and the keyboard."""

from functools import partial
from types import ModuleType
from typing import cast

from PySide6.QtCore import QLibraryInfo, QSize, Qt, QTimer, QTranslator, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QPushButton,
    QScrollBar,
    QWidget,
    QWizard,
)

from gemmgui.i18n.messages import language, set_language, tr
from gemmgui.model.story import Story
from gemmgui.system.preferences import remember_language
from gemmgui.wizard import qt_classes, sidebar
from gemmgui.wizard.conductor import Conductor
from gemmgui.wizard.dialogs.classroom import ClassDialog
from gemmgui.wizard.jobs import Lane
from gemmgui.wizard.page import Page
from gemmgui.wizard.parts.style import ThemeWatcher, apply_theme, centre_on_screen, set_style
from gemmgui.wizard.parts.text import SingleClicksOnly, without_shortcut
from gemmgui.wizard.session import Session
from gemmgui.wizard.state.classroom import HandedInBundle
from gemmgui.wizard.state.flow import Action, Step, step_before
from gemmgui.wizard.state.footers import footer

_SIZE, _SMALLEST = QSize(1040, 660), QSize(860, 400)
_PAUSE_MS = 20  # between two slow things, for the window to answer the user
_Button = QWizard.WizardButton
_FOOTER = (
    _Button.BackButton,
    _Button.Stretch,
    _Button.CustomButton1,
    _Button.NextButton,
    _Button.FinishButton,
)


class Wizard(QWizard):
    """The main window. Given a story, it shows that and changes nothing."""

    first_painted = Signal()

    def __init__(self, story: Story | None = None, parent: QWidget | None = None) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.session = Session(self, story)
        self.conductor = Conductor(self)
        self._target: Step | None = None
        self._started = False
        self._translator = QTranslator(self)
        self.sidebar = sidebar.Sidebar(self.session, self)  # first: on Windows the next line resizes
        self.setWizardStyle(QWizard.WizardStyle.ModernStyle)  # Windows' default draws a black header
        for leftover in self.findChildren(QAbstractButton):  # and leaves its arrow behind
            if not isinstance(leftover, QPushButton) and not self.sidebar.isAncestorOf(leftover):
                leftover.hide()
        self._take_over_the_buttons()
        self.pages = [Page(step, self.session) for step in Step]
        for page in self.pages:
            self.addPage(page)
        cast("QWidget", self.pages[0].parentWidget()).setObjectName("page")
        self.sidebar.raise_()
        self._connect()
        apply_theme(self)
        centre_on_screen(self, _SIZE)
        self._translate_qt()
        self.restart()
        if story:
            self.go_to(Step.DIAGNOSIS)

    def _take_over_the_buttons(self) -> None:
        """Makes the buttons do what `footer` says. QWizard's own only turn pages."""
        self.setOptions(QWizard.WizardOption.HaveCustomButton1)
        self.setButtonLayout(_FOOTER)
        self.back_button, self.second_button = (
            self.button(_Button.BackButton),
            self.button(_Button.CustomButton1),
        )
        actions = {
            self.back_button: lambda: self.go_to(step_before(self.step, self.session.state)),
            self.second_button: partial(self._press, is_main=False),
            self.button(_Button.NextButton): partial(self._press, is_main=True),
            self.button(_Button.FinishButton): partial(self._press, is_main=True),
        }
        for pressed, action in actions.items():
            pressed.clicked.disconnect()
            pressed.clicked.connect(lambda _=False, action=action: action())
            pressed.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            pressed.setCursor(Qt.CursorShape.PointingHandCursor)
        for which in (_Button.NextButton, _Button.FinishButton):
            self.button(which).setProperty("role", "main")
        self.button(_Button.FinishButton).installEventFilter(SingleClicksOnly(self))
        cast("QWidget", self.back_button.parentWidget()).setContentsMargins(sidebar.WIDTH, 0, 0, 0)

    def _connect(self) -> None:
        self.currentIdChanged.connect(self._turned)
        self.session.changed.connect(self.refresh)
        self.session.asked.connect(self.conductor.perform)
        self.session.bundles_given.connect(self.conductor.open_bundles)
        self.session.archive_given.connect(self.conductor.ask_to_unpack)
        self.session.several_programs_given.connect(self.conductor.ask_which_program)
        self.session.jobs.crashed.connect(self.conductor.show_own_error)
        self.sidebar.step_chosen.connect(self.go_to)
        self.sidebar.help_asked.connect(self.conductor.show_help)
        self.sidebar.language_chosen.connect(self._switch_language)

    @property
    def step(self) -> Step:
        return Step(max(0, self.currentId()))

    @property
    def main_button(self) -> QAbstractButton:
        return self.button(_Button.FinishButton if self.step is Step.FINISH else _Button.NextButton)

    def _press(self, is_main: bool) -> None:
        main, second = footer(self.step, self.session.state)
        if (choice := main if is_main else second) and choice.enabled:
            self.conductor.perform(choice.action)

    def nextId(self) -> int:
        return -1 if self.step is Step.FINISH else self._target or self.step + 1

    def go_to(self, step: Step) -> None:
        while self.step > step:
            self.back()
        if self.step < step:
            self._target = step
            self.next()
            self._target = None

    def open_beside(self, opened: Story | list[HandedInBundle]) -> None:
        window_for(opened, self).show()

    def _turned(self) -> None:
        self.refresh()
        self.pages[self.step].take_focus()

    def refresh(self) -> None:
        if self.currentId() < 0:
            return
        here, state = self.step, self.session.state
        self.setWindowTitle(tr("window.read-only" if state.read_only else "window.title"))
        self.sidebar.refresh(here)
        if view := self.pages[here].view:
            view.refresh()
        main, second = footer(here, state)
        self.back_button.setText(tr("button.back"))
        self.back_button.setVisible(here > Step.DETECT)
        self.back_button.setEnabled(not state.busy)
        for pressed, choice in ((self.main_button, main), (self.second_button, second)):
            pressed.setVisible(bool(choice))
            if choice:
                pressed.setText(without_shortcut(choice.label))
                pressed.setEnabled(choice.enabled)
        is_a_way_out = bool(second and second.action in (Action.NEXT, Action.EXPLAIN) and not state.read_only)
        set_style(self.second_button, role="link" if is_a_way_out else "")

    def _translate_qt(self) -> None:
        """Puts Qt's own menus and file dialogs into the chosen language."""
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        QApplication.removeTranslator(self._translator)
        if language() != "en" and self._translator.load(f"qtbase_{language()}", folder):
            QApplication.installTranslator(self._translator)

    def _switch_language(self, code: str) -> None:
        set_language(code)
        remember_language(code)
        self._translate_qt()
        self.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._started:
            self._started = True
            QTimer.singleShot(0, self, self._start_work)

    def _start_work(self) -> None:
        self.first_painted.emit()
        self.installEventFilter(ThemeWatcher(self, self.follow_theme))
        if not self.session.state.read_only:
            self.session.chooser.detect()
            self.session.list_changes()
        qt_classes.create_all(self.session.jobs, lambda: self._prepare(Step.TEST))

    def _prepare(self, index: int) -> None:
        """One page at a time while the user reads the first, so that turning to it is instant."""

        def loaded(module: ModuleType) -> None:
            view = self.pages[index].build(module)
            if index == Step.TEST:  # a graph's first drawing is slow, and would compete with the test
                QTimer.singleShot(_PAUSE_MS, view, view.draw_unseen)
            if index < Step.FINISH:
                self._prepare(index + 1)

        self.session.jobs.start(Lane.ENVIRONMENTS, self.pages[index].load, loaded)

    def minimumSizeHint(self) -> QSize:
        return _SMALLEST

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.sidebar.setGeometry(0, 0, sidebar.WIDTH, self.height())

    def follow_theme(self) -> None:
        apply_theme(self)
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Ignores Escape, which would close the window on a result that took minutes."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat():
            focused = self.focusWidget()
            (focused if isinstance(focused, QPushButton) else self.main_button).click()
        elif event.key() == Qt.Key.Key_F1:
            self.conductor.show_help()

    def focusNextPrevChild(self, next: bool) -> bool:
        """Moves the focus in reading order, which Qt's own order is not for parts that are built late."""
        page, focused = self.pages[self.step], self.focusWidget()
        if focused and not (focused.isVisible() and focused.isEnabled()):
            page.area.setFocus()
            return True
        footers = (self.main_button, self.second_button, self.back_button)
        everything = (*page.findChildren(QWidget), *footers, *self.sidebar.findChildren(QWidget))
        order = [each for each in everything if _takes_tab(each)][:: 1 if next else -1]
        following = order[(order.index(focused) + 1) % len(order)] if focused in order else order[0]
        following.setFocus(Qt.FocusReason.TabFocusReason)
        if page.isAncestorOf(following):
            page.area.ensureWidgetVisible(following, 0, 8)
        return True

    def done(self, result: int) -> None:
        for other in self.findChildren(Wizard):
            other.close()
        super().done(result)
        self.session.close()


def window_for(opened: Story | list[HandedInBundle] | None, parent: QWidget | None = None) -> QDialog:
    """The wizard, the wizard showing a bundle, or a list of bundles."""
    return ClassDialog(opened, Wizard, parent) if isinstance(opened, list) else Wizard(opened, parent)


def _takes_tab(widget: QWidget) -> bool:
    is_control = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not isinstance(widget, QScrollBar)
    return bool(is_control and widget.isVisible() and widget.isEnabled() and not widget.focusProxy())
