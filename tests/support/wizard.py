"""Drives the wizard as its user would."""

from PySide6.QtCore import QEventLoop, QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QLabel,
    QPlainTextEdit,
    QTextBrowser,
    QWidget,
)

from gemmgui.wizard.window import Wizard
from tests.support.truth import contradictions


def wait_until(condition, seconds=180):
    """In a real event loop: QTest.qWait would hold the GIL and starve the workers."""
    loop, poll, limit = QEventLoop(), QTimer(interval=10), QTimer(singleShot=True)
    poll.timeout.connect(lambda: condition() and loop.quit())
    limit.timeout.connect(loop.quit)
    poll.start()
    limit.start(seconds * 1000)
    loop.exec()
    poll.stop()
    assert condition(), f"still waiting after {seconds} s"


class User:
    def __init__(self, story=None, wizard=None):
        self.wizard = wizard or Wizard(story)
        self.session = self.wizard.session
        self.wizard.show()
        wait_until(lambda: self.wizard._started)
        self.wait()

    @property
    def state(self):
        return self.session.state

    @property
    def view(self):
        return self.wizard.currentPage().view

    @property
    def page(self):
        return self.wizard.currentPage().name

    @property
    def dialog(self):
        shown = (each for each in reversed(self.wizard.findChildren(QDialog)) if each.isVisible())
        return next(shown, None)

    @property
    def front(self):
        return self.dialog or self.wizard

    def wait(self, seconds=480):
        """Until the wizard has nothing left to do, or asks a question."""

        def is_idle():
            is_asking = self.state.activity and self.state.activity.question
            return is_asking or (not self.session.jobs._held and self.state.is_settled)

        wait_until(lambda: is_idle() or not self.wizard.isVisible(), seconds)
        QApplication.sendPostedEvents()  # a widget that was just added is laid out by one
        assert contradictions(self.state) == []

    def wait_while(self, condition, seconds):
        wait_until(lambda: not condition(), seconds)

    def buttons(self):
        return [each for each in self.front.findChildren(QAbstractButton) if each.isVisible()]

    def button(self, text):
        """By the start of its text. The page's own come before the sidebar's."""

        def name(each):
            return each.text().replace("&&", "&") or each.accessibleName()

        return next((each for each in self.buttons() if name(each).startswith(text)), None)

    def press(self, *texts, wait=True):
        for text in texts:
            button = self.button(text)
            assert button and button.isEnabled(), f"no button {text!r} on {self.page}:\n{self.reads()}"
            QTest.mouseClick(button, Qt.MouseButton.LeftButton)
            if wait:
                self.wait()

    def next(self):
        """Presses the main button, whatever it says."""
        QTest.mouseClick(self.wizard.main_button, Qt.MouseButton.LeftButton)
        self.wait()

    def press_blue(self):
        """The filled button of whatever is in front. Returns what it said."""
        (blue,) = (each for each in self.buttons() if each.property("role") == "main")
        said = blue.text()
        QTest.mouseClick(blue, Qt.MouseButton.LeftButton)
        self.wait()
        return said

    def double_click_blue(self):
        """Through the window, so that the second click goes to whatever is there by then."""
        blue = self.wizard.main_button
        place = blue.mapTo(self.wizard, blue.rect().center())
        QTest.mouseDClick(self.wizard.windowHandle(), Qt.MouseButton.LeftButton, pos=place)
        self.wait()

    def type_arguments(self, text):
        field = self.view.project.arguments
        field.selectAll()
        QTest.keyClicks(field, text)
        self.wait()

    def key(self, key):
        QTest.keyClick(self.front.focusWidget() or self.front, key)
        self.wait()

    def paste(self, text):
        QApplication.clipboard().setText(str(text))
        self.view.intake.paste()
        self.wait()
        QApplication.clipboard().clear()

    def drop(self, given):
        """A file's path, or anything else as QMimeData."""
        data = given if isinstance(given, QMimeData) else QMimeData()
        if data is not given:
            data.setUrls([QUrl.fromLocalFile(str(given))])
        buttons, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        self.view.dropEvent(QDropEvent(QPointF(5, 5), Qt.DropAction.CopyAction, data, buttons, keys))
        self.wait()

    def reads(self):
        """All the text that is on show."""
        shown = [each for each in self.front.findChildren(QWidget) if each.isVisible()]
        boxes = [each.toPlainText() for each in shown if isinstance(each, QPlainTextEdit | QTextBrowser)]
        return "\n".join([each.text() for each in shown if isinstance(each, QLabel) and each.text()] + boxes)

    def close(self):
        while self.dialog:
            self.dialog.close()
        self.wizard.close()
        self.session.close()
