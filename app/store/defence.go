package store

import "ballast/app/project"

func readDefence(*reader) project.Defence { return project.Defence{} }

func writeDefence(writer, project.Defence) {}
