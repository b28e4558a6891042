package store

import "ballast/app/project"

func readDuels(*reader) []project.Duel { return nil }

func writeDuels(writer, []project.Duel) {}
