"""Draw gemmgui.png and gemmgui.ico from resources/icons/gemmgui.svg. Run it after changing the drawing."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

ICONS = Path(__file__).resolve().parents[1] / "resources" / "icons"
# What Windows asks for at scales from 100% to 200%.
ICO_SIZES = (16, 20, 24, 32, 40, 48, 64, 256)


def render_png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICONS / "gemmgui.svg")).render(painter)
    buffer = QBuffer()
    image.save(buffer, "PNG")
    return bytes(buffer.data().data())


def pack_ico(pngs: dict[int, bytes]) -> bytes:
    """Qt writes only one size to an .ico file, so the directory of sizes is written here."""
    directory = struct.pack("<HHH", 0, 1, len(pngs))
    offset = len(directory) + 16 * len(pngs)
    for size, png in pngs.items():
        side = size % 256  # one byte, in which 0 means 256
        directory += struct.pack("<BBBBHHII", side, side, 0, 0, 1, 32, len(png), offset)
        offset += len(png)
    return directory + b"".join(pngs.values())


if __name__ == "__main__":
    (ICONS / "gemmgui.png").write_bytes(render_png(256))
    (ICONS / "gemmgui.ico").write_bytes(pack_ico({size: render_png(size) for size in ICO_SIZES}))
