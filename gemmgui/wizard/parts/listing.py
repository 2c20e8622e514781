"""The user's code in colour: the changes of a correction, or the line that failed."""

from collections.abc import Sequence

from PySide6.QtGui import QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QApplication, QFrame

from gemmgui.i18n.messages import tr
from gemmgui.model.program import ChangedLine, FailingLine
from gemmgui.output.listings import Kind, Listed, by_part, in_context
from gemmgui.wizard.parts.boxes import SPACE, card, column, framed, row
from gemmgui.wizard.parts.code import SnugBox, copy_link
from gemmgui.wizard.parts.style import colour
from gemmgui.wizard.parts.text import Label

_MOST_ROWS, _LONGEST_LINE = 200, 1000
_COLOURS = {Kind.REMOVED: "bad", Kind.ADDED: "good", Kind.FAILING: "bad"}


def _listing(name: str, lines: Sequence[Listed]) -> QFrame:
    box = SnugBox(name, "", is_code=True, most_rows=_MOST_ROWS)
    cursor = QTextCursor(box.document())
    for number, line in enumerate(lines):
        if number:
            cursor.insertBlock()
        background = QTextBlockFormat()
        if line.kind in _COLOURS:
            background.setBackground(colour(f"{_COLOURS[line.kind]}-tint"))
        cursor.setBlockFormat(background)
        _write(cursor, line)
    return framed(column(box), "card", margins=(6, 3))


def _write(cursor: QTextCursor, line: Listed) -> None:
    plain, stressed = QTextCharFormat(), QTextCharFormat()
    plain.setForeground(colour("muted" if line.kind is Kind.REASON else "text"))
    stressed.setForeground(colour(_COLOURS.get(line.kind, "muted")))
    stressed.setFontWeight(QFont.Weight.Bold if line.kind in _COLOURS else QFont.Weight.Normal)
    if line.kind is Kind.REASON:
        plain.setFontFamilies([QApplication.font().family()])
    elif line.kind is Kind.ERROR:
        plain.setForeground(colour("bad"))
        plain.setFontWeight(QFont.Weight.Bold)
    cursor.insertText(line.margin and f"{line.margin} ", stressed)
    text, written = line.text[:_LONGEST_LINE], 0
    for start, end in line.stressed:
        cursor.insertText(text[written:start], plain)
        cursor.insertText(text[start:end], stressed)
        written = end
    cursor.insertText(text[written:], plain)


def diff_view(changes: Sequence[ChangedLine]) -> QFrame:
    whole = column(spacing=3)
    for part, lines in by_part(changes).items():
        if part:
            whole.addWidget(Label(part, "caption"))
        whole.addWidget(_listing(part or tr("fix.changes"), lines))
    return framed(whole)


def failing_line_card(line: FailingLine) -> QFrame:
    title = Label(tr("heading.stopped-at", place=line.place), "heading")
    copy = copy_link(lambda: f"{line.code.strip()}\n{line.error}".strip())
    return card(row(title, SPACE, copy, grows=title), _listing(title.text(), in_context(line)))
