import os
import re
import subprocess
import winreg
import zipfile
from pathlib import Path

import desktop
import laptop
import pefile
import pytest
from laptop import wait_for

SHORTCUT = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/gemmgui.lnk")
KEY = r"Software\Microsoft\Windows\CurrentVersion\Uninstall\gemmgui"
PART_OF_WINDOWS_10 = re.compile(
    r"(api-ms-win-.*|advapi32|authz|bcrypt|bcryptprimitives|cfgmgr32|combase|comctl32|comdlg32|crypt32|d3d9"
    r"|d3d11|d3d12|dnsapi|dwmapi|dwrite|dxgi|gdi32|icuuc|imm32|iphlpapi|kernel32|mpr|mscms|ncrypt|netapi32"
    r"|ntdll|ole32|oleaut32|pdh|powrprof|psapi|rpcrt4|secur32|setupapi|shcore|shell32|shlwapi"
    r"|uiautomationcore|user32|userenv|uxtheme|version|winhttp|winmm|ws2_32|wtsapi32)\.dll"
)


def registered(name):
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, KEY) as key:
            return winreg.QueryValueEx(key, name)[0]
    except FileNotFoundError:
        return None


def wait_until_uninstalled():
    wait_for(lambda: registered("DisplayName") is None)
    assert not SHORTCUT.exists()


def test_it_installs_for_this_user_with_a_menu_entry(installed):
    assert Path(registered("InstallLocation")) == installed
    assert "gemmgui-wizard.exe".encode("utf-16le") in SHORTCUT.read_bytes()
    assert b'level="asInvoker"' in laptop.SETUP.read_bytes()


@pytest.mark.parametrize(("name", "kind"), [("gemmgui.exe", "CUI"), ("gemmgui-wizard.exe", "GUI")])
def test_each_program_has_its_kind_an_icon_and_a_version(installed, name, kind):
    program = pefile.PE(data=(installed / name).read_bytes())
    assert program.OPTIONAL_HEADER.Subsystem == pefile.SUBSYSTEM_TYPE[f"IMAGE_SUBSYSTEM_WINDOWS_{kind}"]
    assert pefile.RESOURCE_TYPE["RT_GROUP_ICON"] in [e.id for e in program.DIRECTORY_ENTRY_RESOURCE.entries]
    strings = program.FileInfo[0][0].StringTable[0].entries
    assert strings[b"ProductVersion"].decode() == registered("DisplayVersion")


def test_it_brings_licences_and_no_tensorflow(installed):
    packages = {folder.name.rpartition("-")[0] for folder in (installed / "licences").iterdir()}
    assert packages >= {"python", "pyside6-essentials", "numpy", "py-rattler", "nvidia-ml-py", "openssl"}
    assert not list(installed.glob("_internal/tensorflow*"))


def test_every_dll_that_it_needs_is_bundled_or_part_of_windows(installed):
    """Wine has a Visual C++ runtime of its own, so merely running would not show a missing one."""
    binaries = [path for path in installed.rglob("*") if path.suffix in (".dll", ".pyd", ".exe")]
    bundled, needed = {path.name.lower() for path in binaries}, set()
    for path in binaries:
        if path.name != "uninstall.exe":
            binary = pefile.PE(data=path.read_bytes(), fast_load=True)
            binary.parse_data_directories([1], import_dllnames_only=True)
            needed |= {entry.dll.decode().lower() for entry in getattr(binary, "DIRECTORY_ENTRY_IMPORT", [])}
    assert {name for name in needed - bundled if not PART_OF_WINDOWS_10.fullmatch(name)} == set()
    assert set(filter(PART_OF_WINDOWS_10.fullmatch, bundled)) == set()


def test_the_portable_zip_runs_from_any_folder(tmp_path):
    with zipfile.ZipFile(laptop.PORTABLE) as archive:
        archive.extractall(tmp_path / "U 盘")
    assert "GeForce 940M" in str(laptop.gemmgui("gpus", folder=tmp_path / "U 盘" / "gemmgui"))


def test_the_wizard_opens_and_is_not_replaced_while_it_runs(installed):
    wizard = subprocess.Popen([installed / "gemmgui-wizard.exe"], env=laptop.variables())
    try:
        window = wait_for(desktop.window_with)
        assert laptop.run(laptop.SETUP, "/S").returncode == 2
        desktop.close(window)
        assert wizard.wait(120) == 0
    finally:
        wizard.kill()


def test_an_upgrade_drops_the_files_of_the_old_version(installed):
    stale = installed / "_internal" / "stale.dll"
    stale.touch()
    laptop.install()
    assert not stale.exists()
    assert (installed / "_internal" / "base_library.zip").exists()


def test_the_uninstaller_names_the_fixes_that_remain_and_can_be_declined(installed):
    toolkit = [laptop.TOOLKITS / "v10.0" / "bin"]
    laptop.gemmgui("fix", "memory-growth", "--yes", "--python", laptop.TF115, on_path=toolkit)
    try:
        laptop.start_uninstaller()
        desktop.press(wait_for(lambda: desktop.window_with(desktop.NEXT)), desktop.NEXT)
        question = wait_for(lambda: desktop.window_with(desktop.NO))
        said = desktop.text(question)
        desktop.press(question, desktop.NO)
        wait_for(lambda: desktop.window_with() is None)
        assert str(laptop.TF115) in said
    finally:
        laptop.gemmgui("undo", "--python", laptop.TF115)


def test_it_uninstalls_cleanly(installed):
    laptop.start_uninstaller("/S")
    wait_until_uninstalled()
    assert not installed.exists()


def test_uninstalling_spares_a_file_of_the_users(installed):
    (installed / "support.zip").touch()
    laptop.start_uninstaller("/S")
    wait_until_uninstalled()
    assert [path.name for path in installed.iterdir()] == ["support.zip"]
