package store

import "ballast/app/project"

func readReview(*reader) project.Review { return project.Review{} }

func writeReview(writer, project.Review) {}
