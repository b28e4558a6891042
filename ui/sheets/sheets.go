// Package sheets is the window's dialogs for spreadsheets and engine files.
package sheets

import "ballast/ui/page"

// Import asks for a sheet and previews it.
func Import(*page.Env) {}

// ImportFile previews the sheet at path.
func ImportFile(*page.Env, string) {}

// Paste previews the cells on the clipboard.
func Paste(*page.Env) {}

// Update writes a copy of the imported sheet with the changed cells changed.
func Update(*page.Env) {}

// ExportForEngine asks for an engine and writes its files.
func ExportForEngine(*page.Env) {}

// ExportAgain repeats the last export for an engine.
func ExportAgain(*page.Env) {}
