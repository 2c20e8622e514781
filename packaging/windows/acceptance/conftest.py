import laptop
import pytest


@pytest.fixture
def installed():
    if not (laptop.INSTALLED / "gemmgui.exe").exists():
        laptop.install()
    return laptop.INSTALLED
