// Package sheet reads a designer's own spreadsheet and writes changes back to it.
package sheet
