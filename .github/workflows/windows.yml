name: Windows

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  installer:
    runs-on: windows-2022
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install the tools
        run: |
          python -m pip install -r requirements/dev.txt -r packaging/windows/requirements.txt
          choco install nsis --no-progress --yes
      - name: Test
        run: python -m pytest -q
      - name: Freeze
        run: python packaging/windows/freeze.py build dist
      - name: Make the installer
        shell: cmd
        run: >
          "%ProgramFiles(x86)%\NSIS\makensis.exe" /V2 /INPUTCHARSET UTF8
          "/DFROZEN=%CD%\build\gemmgui" "/DOUTPUT=%CD%\dist\gemmgui-setup.exe"
          packaging\windows\installer.nsi
      - name: Install it, and start what it installed
        shell: pwsh
        run: |
          Start-Process dist\gemmgui-setup.exe -ArgumentList /S -Wait
          & "$env:LOCALAPPDATA\Programs\gemmgui\gemmgui.exe" envs --json
      - uses: actions/upload-artifact@v4
        with:
          name: gemmgui-windows
          path: dist/
          if-no-files-found: error
