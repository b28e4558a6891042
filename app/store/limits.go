package store

import "ballast/app/project"

// readLocks reads the list of a row's stats that no search may change.
func readLocks[T any](r *reader, fields []project.Field[T]) (locked project.ByStat[bool]) {
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = f.Key
	}
	for _, key := range r.texts("locked") {
		locked.Set(project.Stat(keys[r.oneOf("locked", key, keys)]), true)
	}
	return locked
}

// readStatLimits reads the table of limits that a row, or a roster, gives its stats.
func readStatLimits[T any](r *reader, fields []project.Field[T]) (limits project.ByStat[project.Limits]) {
	if !r.has("limits") {
		r.take("limits") // So that a misspelling of it is offered the right key.
		return limits
	}
	r.table("limits", func(t *reader) {
		for _, f := range fields {
			limits.Set(project.Stat(f.Key), t.limits(f.Key, f.Quantity))
		}
	})
	return limits
}

func writeStatLimits[T any](w writer, prefix string, fields []project.Field[T], limits project.ByStat[project.Limits]) {
	for _, f := range fields {
		w.limits(prefix+keyText(f.Key), limits.Of(project.Stat(f.Key)))
	}
}
