package store

import "ballast/app/project"

func readSheets(*reader) project.Sheets { return project.Sheets{} }

func writeSheets(writer, project.Sheets) {}
