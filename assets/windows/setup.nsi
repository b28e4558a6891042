; The installer, for one user and with no administrator's rights. The build defines VERSION, ICON,
; PICTURE, OUTPUT, and FILES: the folder that holds the programs.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!include LogicLib.nsh
!include MUI2.nsh

!define FILE_TYPE "Ballast.Project"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Ballast"

Name "Ballast"
BrandingText "Ballast ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Ballast"
InstallDirRegKey HKCU "${LISTING}" "InstallLocation"

VIProductVersion "${VERSION}.0"
VIAddVersionKey "ProductName" "Ballast"
VIAddVersionKey "ProductVersion" "${VERSION}"
VIAddVersionKey "FileDescription" "Ballast setup"
VIAddVersionKey "FileVersion" "${VERSION}"
VIAddVersionKey "LegalCopyright" "The Ballast project"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PICTURE}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Ballast.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Ballast will be removed. Your projects, sheets and settings stay where they are."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"

; A program that is running cannot be replaced or removed. This waits until the user has closed it,
; before anything is changed. A silent run ends with the status 2.
!macro AwaitClosed PROGRAM
	${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
		ClearErrors
		FileOpen $0 "$INSTDIR\${PROGRAM}" a
		${IfNot} ${Errors}
			FileClose $0
			${Break}
		${EndIf}
		${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${PROGRAM} is running. Save your work, close it, and press Retry." /SD IDCANCEL IDCANCEL`
			SetErrorLevel 2
			Quit
		${EndIf}
	${Loop}
!macroend

!macro TellExplorerOfFileTypes
	System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Section
	!insertmacro AwaitClosed "Ballast.exe"
	!insertmacro AwaitClosed "ballast-cli.exe"
	SetOutPath "$INSTDIR"
	File "${FILES}/Ballast.exe" "${FILES}/ballast-cli.exe" "${FILES}/LICENCES.txt"
	WriteUninstaller "$INSTDIR\Uninstall Ballast.exe"
	CreateShortcut /NoWorkingDir "$SMPROGRAMS\Ballast.lnk" "$INSTDIR\Ballast.exe"

	WriteRegStr HKCU "${CLASSES}\.ballast" "" "${FILE_TYPE}"
	WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "Ballast project"
	WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "$INSTDIR\Ballast.exe,0"
	WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\Ballast.exe" "%1"'
	!insertmacro TellExplorerOfFileTypes

	; The entry under Installed apps.
	WriteRegStr HKCU "${LISTING}" "DisplayName" "Ballast"
	WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
	WriteRegStr HKCU "${LISTING}" "DisplayIcon" "$INSTDIR\Ballast.exe,0"
	WriteRegStr HKCU "${LISTING}" "Publisher" "The Ballast project"
	WriteRegStr HKCU "${LISTING}" "InstallLocation" "$INSTDIR"
	WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\Uninstall Ballast.exe"'
	WriteRegStr HKCU "${LISTING}" "QuietUninstallString" '"$INSTDIR\Uninstall Ballast.exe" /S'
	WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
	WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
SectionEnd

; Each file is removed by name, and the folder only if it is then empty: a project may have been saved in it.
Section "Uninstall"
	!insertmacro AwaitClosed "Ballast.exe"
	!insertmacro AwaitClosed "ballast-cli.exe"
	Delete "$INSTDIR\Ballast.exe"
	Delete "$INSTDIR\ballast-cli.exe"
	Delete "$INSTDIR\LICENCES.txt"
	Delete "$INSTDIR\Uninstall Ballast.exe"
	RMDir "$INSTDIR"
	Delete "$SMPROGRAMS\Ballast.lnk"

	ReadRegStr $0 HKCU "${CLASSES}\.ballast" ""
	${If} $0 == "${FILE_TYPE}"
		DeleteRegKey HKCU "${CLASSES}\.ballast"
	${EndIf}
	DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
	DeleteRegKey HKCU "${LISTING}"
	!insertmacro TellExplorerOfFileTypes
SectionEnd
