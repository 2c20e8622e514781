"""Goes through the wizard on simulated machines, and saves every page in every state, light and dark.

xvfb-run -s "-screen 0 1366x768x24" python -m tests.tools.screenshots FOLDER en|zh_CN HOME [TOUR ...]

HOME is a new folder that stands for the user's, and shows in the pictures. It is removed afterwards.
QT_SCALE_FACTOR=1.5 gives 150%.
"""

import sys
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from gemmgui.bundle.reading import examples, open_bundle
from gemmgui.bundle.writing import bundle_files, save_bundle
from gemmgui.i18n.messages import language, set_language, tr
from gemmgui.wizard.parts.style import apply_theme
from tests.support import projects
from tests.support.environments import lend_packages
from tests.support.logs import BLAS_940M
from tests.support.programs import DATA_AND_MODEL, KERAS_TUTORIAL, notebook
from tests.support.wizard import User, wait_until
from tests.tools.stage import stage


class Photographer(User):
    folder = Path()

    def picture(self, name):
        light = QApplication.palette()
        for theme, palette in (("dark", QPalette(QColor("#353535"), QColor("#2b2b2b"))), ("light", light)):
            QApplication.setPalette(palette)
            self.wizard.follow_theme()
            apply_theme(self.front)
            drawn = QTimer(singleShot=True)
            drawn.start(80)
            wait_until(lambda drawn=drawn: not drawn.isActive())
            self.front.grab().save(str(self.folder / f"{name}-{language()}-{theme}.png"))

    def choose(self, *message_ids, wait=True):
        self.press(*map(tr, message_ids), wait=wait)

    def pages(self, story, *names):
        """A picture of each page that the main button leads to."""
        for name in names:
            self.next()
            self.picture(f"{story}-{name}")


def memory(home):
    with stage("940m", "tf12", home=home):
        user = Photographer()
        user.picture("memory-1-detect")
        user.paste(BLAS_940M)
        user.picture("memory-1-pasted")
        user.choose("button.start", wait=False)
        wait_until(lambda: user.state.activity.attempts)
        user.picture("memory-2-running")
        user.wait()
        user.picture("memory-2-test")
        user.pages("memory", "3-diagnosis", "4-fix")
        user.choose("button.leave")
        user.picture("memory-5-not-fixed")
        user.next()
        user.pages("memory", "5-finish")
        user.choose("button.bundle")
        user.picture("dialog-bundle")
        user.dialog.reject()
        user.choose("button.undo")
        user.picture("memory-6-undone")
        user.choose("button.help")
        user.picture("dialog-help")
        user.close()


def batch(home):
    with stage("small-card", "tf210-jupyter", home=home):
        path = Path.home() / "homework.ipynb"
        path.write_text(notebook(DATA_AND_MODEL, "model.fit(images, labels, batch_size=256, epochs=2)"))
        user = Photographer()
        user.drop(path)
        user.picture("batch-1-detect")
        user.choose("button.start", "program.rehearse", wait=False)
        wait_until(lambda: user.state.activity and len(user.state.activity.attempts) > 2)
        user.picture("batch-2-running")
        user.wait()
        user.picture("batch-2-test")
        user.pages("batch", "3-diagnosis", "4-fix", "5-finish")
        user.choose("button.run-script")
        user.picture("dialog-script")
        user.close()


def new_card(home):
    with stage("3080", "tf115", home=home):
        user = Photographer()
        user.pages("new-card", "2-test", "3-diagnosis", "4-fix", "plan")
        user.close()


def repair(home):
    with stage("healthy", "tf115-protobuf4", home=home):
        user = Photographer()
        user.choose("button.set-up")
        user.picture("dialog-set-up")
        user.dialog.reject()
        user.pages("repair", "2-test", "3-diagnosis", "4-fix", "download")
        user.choose("button.download-and-repair", wait=False)
        wait_until(lambda: user.state.activity.notice)
        user.picture("repair-5-downloading")
        user.wait()
        user.picture("repair-5-finish")
        user.close()


def pytorch(home):
    with stage("940m-new-driver", "torch", home=home):
        user = Photographer()
        user.picture("pytorch-1-detect")
        user.pages("pytorch", "2-test", "3-diagnosis", "4-fix", "download")
        user.close()


def keras_on_pytorch(home):
    with stage("5070", "tf222", "torch", home=home) as (_, python, lender):
        lend_packages(lender, python)
        (path := Path.home() / "homework.py").write_text(KERAS_TUTORIAL.replace("Adam(", "Adam(lr=0.01"))
        user = Photographer()
        user.drop(path)
        user.picture("keras-1-detect")
        user.choose("button.start", "program.rehearse")
        user.picture("keras-2-test")
        user.pages("keras", "3-diagnosis", "4-fix", "5-finish")
        user.close()


def cure_of(user, name):
    """From a project on the first page to its last line."""
    user.picture(f"{name}-1-detect")
    user.choose("button.start", "program.rehearse", wait=False)
    wait_until(lambda: len(user.state.activity.attempts) > 1 and user.state.activity.hurdles)
    user.picture(f"{name}-2-running")
    user.wait()
    user.picture(f"{name}-2-test")
    user.pages(name, "3-diagnosis", "4-fix", "5-finish", "6-run")
    user.press_blue()
    user.picture(f"{name}-7-ran")
    user.close()


def old_notebook(home):
    with stage("healthy", "tf222", home=home):
        user = Photographer()
        user.drop(projects.notebook_of_2019(Path.home()))
        cure_of(user, "notebook")


def project(home):
    with stage("940m-new-driver", "tf210-tutorials", "tf222", "torch", home=home):
        user = Photographer()
        user.drop(projects.pinned_with_settings(Path.home(), has_old_lines=True))
        user.picture("dialog-unpack")
        user.press_blue()
        user.choose("button.change")
        user.picture("dialog-environments")
        user.dialog.reject()
        cure_of(user, "project")


def contrib(home):
    with stage("3080", "tf115", "tf210", home=home) as (_, old, _):
        user = Photographer()
        user.drop(old)
        user.drop(projects.uses_contrib(Path.home()))
        user.picture("contrib-1-detect")
        user.choose("button.start", "program.rehearse")
        user.picture("contrib-2-test")
        user.pages("contrib", "3-diagnosis", "4-fix", "5-halfway", "6-fix", "7-finish")
        user.close()


def slip(home):
    with stage("healthy", "tf210", home=home):
        (path := Path.home() / "homework.py").write_text("import tensorflow as tf\n" + projects.HAS_A_SLIP)
        user = Photographer()
        user.drop(path)
        user.choose("button.start")
        user.picture("dialog-program")
        user.choose("program.rehearse")
        user.picture("slip-2-test")
        user.pages("slip", "3-diagnosis", "4-fix")
        user.close()


def by_hand(home):
    with stage("old-driver", "tf210", home=home):
        user = Photographer()
        user.pages("by-hand", "2-test", "3-diagnosis", "4-fix", "5-finish")
        user.close()


def healthy(home):
    with stage("healthy", "tf12", home=home):
        user = Photographer()
        user.choose("symptom.slow")
        user.picture("healthy-2-test")
        user.pages("healthy", "3-diagnosis", "5-finish")
        user.close()


def teacher(home):
    with stage("healthy", home=home):
        folder = Path.home() / "class"
        folder.mkdir()
        (folder / "damaged.zip").touch()
        for path, name in zip(examples(), ("Student 1", "学生 2", ""), strict=True):
            story = replace(open_bundle(path)[0], recording=False, name=name, note="It worked last week.")
            save_bundle(folder / path.name, bundle_files(replace(story, applied=(), retest=None)))
        user = Photographer()
        user.picture("no-tensorflow-1-detect")
        user.drop(folder)
        user.picture("teacher-list")
        user.close()
        user = Photographer(open_bundle(folder / examples()[1].name)[0])
        user.picture("teacher-3-diagnosis")
        user.choose("button.reply")
        user.picture("teacher-reply")
        user.dialog.reject()
        for page in ("fix", "detect"):
            user.wizard.sidebar.steps[
                next(each.step for each in user.wizard.pages if each.name == page)
            ].click()
            user.picture(f"teacher-{page}")
        user.close()


TOURS = {
    tour.__name__: tour
    for tour in (
        memory,
        batch,
        old_notebook,
        project,
        contrib,
        slip,
        new_card,
        repair,
        pytorch,
        keras_on_pytorch,
        by_hand,
        healthy,
        teacher,
    )
}


def main(folder, spoken, home, *tours):
    application = QApplication([])
    application.setStyle("Fusion")
    set_language(spoken)
    Photographer.folder = Path(folder)
    Photographer.folder.mkdir(parents=True, exist_ok=True)
    for name in tours or TOURS:
        TOURS[name](home)


if __name__ == "__main__":
    main(*sys.argv[1:])
