package ui

import (
	"ballast/app/project"
	"ballast/app/store"
)

// example returns a built-in project. A test opens every one of them.
func example(name string) project.Project {
	p, _, _ := store.OpenExample(name)
	return p
}
