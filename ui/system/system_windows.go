package system

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"unicode/utf16"
	"unsafe"

	"github.com/TheTitanrain/w32"
	"golang.org/x/sys/windows"
)

// Documents returns the folder Documents, wherever OneDrive or the user has moved it.
func Documents() string {
	folder, err := windows.KnownFolderPath(windows.FOLDERID_Documents, 0)
	if err != nil {
		return "."
	}
	return folder
}

// Browse shows a web page that is on disk.
func Browse(path string) error {
	defer startCOM()()
	return windows.ShellExecute(0, nil, wide(path), nil, nil, windows.SW_SHOWNORMAL)
}

// Alert shows a message in a box of the system's, and waits until it is closed.
func Alert(title, text string) {
	_, _ = windows.MessageBox(0, wide(text), wide(title), windows.MB_ICONERROR|windows.MB_SETFOREGROUND) // There is no other way to tell.
}

// AskForPath shows the system's file dialog over the window with the handle owner, and waits for
// the answer. The path is empty if the dialog was cancelled.
func AskForPath(_ context.Context, owner uintptr, r FileRequest) (path string, err error) {
	defer startCOM()()
	if r.Purpose == ChooseFolder {
		return askForFolder(w32.HWND(owner), r), nil
	}
	name := make([]uint16, windows.MAX_LONG_PATH)
	copy(name, utf16.Encode([]rune(r.Name)))
	dialog := w32.OPENFILENAME{
		Owner: w32.HWND(owner), Title: wide(r.Title), InitialDir: wide(r.Folder),
		File: &name[0], MaxFile: uint32(len(name)), DefExt: wide(strings.TrimPrefix(r.Extensions[0], ".")),
		Flags: w32.OFN_EXPLORER | w32.OFN_NOCHANGEDIR | w32.OFN_PATHMUSTEXIST | w32.OFN_HIDEREADONLY,
	}
	dialog.StructSize = uint32(unsafe.Sizeof(dialog))
	// Each filter is a label and its patterns. A zero ends each of those, and another the list.
	filters := r.filterName() + "\x00" + strings.Join(r.patterns(), ";") + "\x00"
	show := w32.GetSaveFileName
	if r.Purpose == SaveFile {
		dialog.Flags |= w32.OFN_OVERWRITEPROMPT
	} else {
		dialog.Flags |= w32.OFN_FILEMUSTEXIST
		filters += "All files\x00*.*\x00"
		show = w32.GetOpenFileName
	}
	dialog.Filter = wide(filters)
	if show(&dialog) {
		return windows.UTF16ToString(name), nil
	}
	if code := w32.CommDlgExtendedError(); code != 0 {
		return "", fmt.Errorf("the file dialog of Windows failed with code %#x", code)
	}
	return "", nil
}

// selectStartFolder is told when the folder dialog has opened, and turns it to the folder that it is given.
var selectStartFolder = windows.NewCallback(func(dialog w32.HWND, message, _, folder uintptr) uintptr {
	const (
		initialized  = 1                 // BFFM_INITIALIZED
		setSelection = w32.WM_USER + 103 // BFFM_SETSELECTIONW
	)
	if uint32(message) == initialized {
		w32.SendMessage(dialog, setSelection, w32.TRUE, folder)
	}
	return 0
})

func askForFolder(owner w32.HWND, r FileRequest) string {
	start := wide(r.Folder)
	var pinner runtime.Pinner // The dialog keeps its address as a number.
	pinner.Pin(start)
	defer pinner.Unpin()
	chosen := w32.SHBrowseForFolder(&w32.BROWSEINFO{
		Owner: owner, Title: wide(r.Title), Flags: w32.BIF_RETURNONLYFSDIRS | w32.BIF_NEWDIALOGSTYLE,
		CallbackFunc: selectStartFolder, LParam: uintptr(unsafe.Pointer(start)),
	})
	if chosen == 0 {
		return ""
	}
	return w32.SHGetPathFromIDList(chosen)
}

// startCOM keeps the goroutine on its thread, and readies that thread as the shell's dialogs need.
func startCOM() (stop func()) {
	runtime.LockOSThread()
	_ = windows.CoInitializeEx(0, windows.COINIT_APARTMENTTHREADED) // The call that needs it tells of any fault.
	return func() {
		windows.CoUninitialize()
		runtime.UnlockOSThread()
	}
}

// wide returns text as Windows takes it. Unlike the standard library, it allows zeros within.
func wide(text string) *uint16 { return &utf16.Encode([]rune(text + "\x00"))[0] }
