; makensis -INPUTCHARSET UTF8 -DFROZEN=<folder from freeze.py> -DOUTPUT=<setup.exe> installer.nsi
; NSIS for Windows comes with 32-bit parts only, and 64-bit Wine runs only -DTARGET=amd64-unicode.
!define /ifndef TARGET x86-unicode
Target ${TARGET}
SetCompressor /SOLID lzma
SetCompressorDictSize 32
RequestExecutionLevel user
ManifestDPIAware true

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!searchparse /file ../../gemmgui/__init__.py '__version__ = "' VERSION '"'
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\gemmgui"
!define WIZARD "$INSTDIR\gemmgui-wizard.exe"
!define SHORTCUT "$SMPROGRAMS\gemmgui.lnk"
!define OLDEST_WINDOWS_BUILD 17763 ; Windows 10 1809, which Qt needs
!define MOST_LISTED_BYTES 700 ; a string in NSIS holds 1024 characters, the question included

Name gemmgui
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\gemmgui"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
BrandingText "gemmgui ${VERSION}"

!define MUI_ICON ../../resources/icons/gemmgui.ico
!define MUI_UNICON ../../resources/icons/gemmgui.ico
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN "${WIZARD}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese
!include messages.nsh

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName gemmgui
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "gemmgui installer"
VIAddVersionKey /LANG=0 LegalCopyright "The gemmgui authors"

; Windows will not open a running program for writing.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "${program}"
        ClearErrors
        FileOpen $0 "${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

; By name, so that nothing else in the folder is lost.
!macro RemoveProgram
    !insertmacro WaitUntilClosed "${WIZARD}"
    !insertmacro WaitUntilClosed "$INSTDIR\gemmgui.exe"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    Delete "$INSTDIR\gemmgui.exe"
    Delete "${WIZARD}"
!macroend

Function .onInit
    ${IfNot} ${AtLeastBuild} ${OLDEST_WINDOWS_BUILD}
    ${OrIfNot} ${RunningX64}
        MessageBox MB_ICONSTOP "$(WindowsTooOld)" /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    ${If} ${FileExists} "$INSTDIR\gemmgui.exe"
        !insertmacro RemoveProgram
    ${EndIf}
    SetOutPath "$INSTDIR"
    File /r "${FROZEN}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "${SHORTCUT}" "${WIZARD}" "" "" "" SW_SHOWNORMAL "" "$(Purpose)"

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName gemmgui
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${WIZARD}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
    ${GetSize} "$INSTDIR" /S=0K $0 $1 $2
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

; Puts in $R0 the environments that still have fixes. By way of a file, as nsExec cannot read UTF-8.
Function un.ListFixes
    InitPluginsDir
    nsExec::Exec /TIMEOUT=60000 '"$INSTDIR\gemmgui.exe" changes --output "$PLUGINSDIR\fixes.txt"'
    Pop $0
    StrCpy $R0 ""
    ClearErrors
    FileOpen $0 "$PLUGINSDIR\fixes.txt" r
    ${IfNot} ${Errors}
        System::Alloc ${NSIS_MAX_STRLEN}
        Pop $1
        System::Call "kernel32::ReadFile(p r0, p r1, i ${MOST_LISTED_BYTES}, *i .r2, p 0)"
        System::Call "kernel32::MultiByteToWideChar(i 65001, i 0, p r1, i -1, w .R0, i ${NSIS_MAX_STRLEN})"
        System::Free $1
        FileClose $0
        ${IfThen} $2 = ${MOST_LISTED_BYTES} ${|} StrCpy $R0 "$R0…$\n" ${|}
    ${EndIf}
FunctionEnd

Section Uninstall
    Call un.ListFixes
    ${If} $R0 != ""
    ${AndIf} ${Cmd} `MessageBox MB_YESNO|MB_ICONINFORMATION|MB_DEFBUTTON2 "$(FixesRemain)" /SD IDYES IDNO`
        SetErrorLevel 1
        Quit
    ${EndIf}
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "${SHORTCUT}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
