package store

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"ballast/app/project"
)

// reader takes typed values out of one TOML table. It carries on past a fault,
// which it records, so that the code for each kind of row is a plain list of keys.
type reader struct {
	values map[string]any // what has not been taken yet
	known  []string       // the keys asked for
	path   string         // as in project.Fault, with a final dot
	place  string
	faults *faults
	// outline gives the file's elements, for the few tables whose keys have an order.
	outline func() outline
}

// faults keeps the first fault of each sort. A misspelt key also leaves the
// right one missing, and it is the misspelling that the designer must hear of.
type faults struct{ wrong, missing *project.Fault }

func (f *faults) first() *project.Fault { return cmp.Or(f.wrong, f.missing) }

// newReader reads the values that were decoded from text.
func newReader(values map[string]any, text []byte) *reader {
	return &reader{values: values, faults: &faults{}, outline: sync.OnceValue(func() outline { return outlineOf(string(text)) })}
}

// keysInOrder lists the keys that have not been taken yet, as the file orders them.
func (r *reader) keysInOrder() []string {
	keys := slices.Sorted(maps.Keys(r.values))
	if len(keys) < 2 {
		return keys
	}
	members := r.outline().root.nearest(r.path).children
	position := func(key string) int {
		return slices.IndexFunc(members, func(e *element) bool { return e.key == strings.ToLower(key) })
	}
	slices.SortStableFunc(keys, func(a, b string) int { return position(a) - position(b) })
	return keys
}

func (r *reader) fault(key string, cause error) *project.Fault {
	return &project.Fault{Path: r.path + key, Place: r.place, Key: key, Cause: cause}
}

// refuse records a fault. cause reads on from the key: "must be text".
func (r *reader) refuse(key string, cause error) {
	r.faults.wrong = cmp.Or(r.faults.wrong, r.fault(key, cause))
}

// miss records that a key is absent.
func (r *reader) miss(key string, cause error) {
	r.faults.missing = cmp.Or(r.faults.missing, r.fault(key, cause))
}

// spelling returns key as the table has it, in whatever letter case.
func (r *reader) spelling(key string) (string, bool) {
	if _, ok := r.values[key]; ok {
		return key, true
	}
	for typed := range r.values {
		if strings.EqualFold(typed, key) {
			return typed, true
		}
	}
	return "", false
}

func (r *reader) has(key string) bool {
	_, ok := r.spelling(key)
	return ok
}

// require records a fault for each key that is absent. Call it before taking them.
func (r *reader) require(keys ...string) {
	for _, key := range keys {
		if !r.has(key) {
			r.miss(key, errors.New("is missing"))
		}
	}
}

// take removes and returns the key's value, or nil.
func (r *reader) take(key string) any {
	r.known = append(r.known, key)
	typed, ok := r.spelling(key)
	if !ok {
		return nil
	}
	value := r.values[typed]
	delete(r.values, typed)
	return value
}

// finish refuses any key that nobody asked for.
func (r *reader) finish() {
	if len(r.values) == 0 {
		return
	}
	key := slices.Min(slices.Collect(maps.Keys(r.values)))
	if len(r.known) == 0 {
		r.refuse(key, errors.New("is an unknown key; none is expected here"))
	} else if nearest := project.Nearest(key, r.known); strings.EqualFold(nearest, key) {
		r.refuse(key, fmt.Errorf("repeats %s", nearest))
	} else {
		r.refuse(key, fmt.Errorf("is an unknown key; the nearest known key is %s", nearest))
	}
}

// takeAs returns the key's value if it is a T. want describes a T.
func takeAs[T any](r *reader, key, want string) (T, bool) {
	value := r.take(key)
	typed, ok := value.(T)
	if !ok && value != nil {
		r.refuse(key, errors.New("must be "+want))
	}
	return typed, ok
}

func (r *reader) text(key string) string {
	text, _ := takeAs[string](r, key, "text in quotes")
	return text
}

func (r *reader) flag(key string, otherwise bool) bool {
	if value, ok := takeAs[bool](r, key, "true or false"); ok {
		return value
	}
	return otherwise
}

func (r *reader) number(key string, otherwise float64) float64 {
	if value := r.take(key); value != nil {
		return r.asNumber(key, value)
	}
	return otherwise
}

func (r *reader) asNumber(key string, value any) float64 {
	switch v := value.(type) {
	case int64:
		return float64(v)
	case float64:
		return v
	}
	r.refuse(key, errors.New("must be a number, without quotes"))
	return 0
}

// list returns the items of an array. want describes it: `a list such as [1, 2]`.
func (r *reader) list(key, want string) []any {
	items, _ := takeAs[[]any](r, key, want)
	return items
}

func (r *reader) texts(key string) []string {
	const want = `a list of texts, such as ["one", "two"]`
	var texts []string
	for _, item := range r.list(key, want) {
		text, ok := item.(string)
		if !ok {
			r.refuse(key, errors.New("must be "+want))
		}
		texts = append(texts, text)
	}
	return texts
}

// choice returns the index of the key's value among the choices, or 0 if it is absent.
func (r *reader) choice(key string, choices []project.Choice) int {
	text, ok := takeAs[string](r, key, "text in quotes")
	if !ok {
		return 0
	}
	return r.oneOf(key, text, project.Keys(choices))
}

func (r *reader) oneOf(key, text string, options []string) int {
	i := slices.IndexFunc(options, func(o string) bool { return strings.EqualFold(o, strings.TrimSpace(text)) })
	if i < 0 {
		r.refuse(key, fmt.Errorf("must be one of %s, not %q", strings.Join(options, ", "), text))
	}
	return max(i, 0)
}

// table calls read on the table under key, which is empty if there is none.
func (r *reader) table(key string, read func(*reader)) {
	values, _ := takeAs[map[string]any](r, key, fmt.Sprintf("a table, such as [%s] or %[1]s = { … }", key))
	r.descend(values, key, key, read)
}

func (r *reader) descend(values map[string]any, path, place string, read func(*reader)) {
	if r.place != "" {
		place = r.place + ", " + place
	}
	child := &reader{values: values, path: r.path + path + ".", place: place, faults: r.faults, outline: r.outline}
	read(child)
	child.finish()
}

// readRows reads each table of the list under key.
func readRows[T any](r *reader, key string, read func(*reader) T) []T {
	want := fmt.Sprintf("a list of tables, each headed [[%s]] with double brackets", key)
	var rows []T
	for i, item := range r.list(key, want) {
		values, ok := item.(map[string]any)
		if !ok {
			r.refuse(key, errors.New("must be "+want))
			break
		}
		place := fmt.Sprint(key, " ", i+1)
		for _, naming := range []string{"key", "name"} {
			if name, ok := values[naming].(string); ok {
				place = fmt.Sprintf("%s %.120q", key, name)
			}
		}
		r.descend(values, fmt.Sprint(key, ".", i), place, func(row *reader) { rows = append(rows, read(row)) })
	}
	return rows
}

// readFields sets each field of row from its key, or to its default.
func readFields[T any](r *reader, fields []project.Field[T], row *T) {
	for _, f := range fields {
		if f.Required {
			r.require(f.Key)
		}
		*f.Ref(row) = r.number(f.Key, f.Default)
	}
}

// readIfSet reads fields that are 0 until they are set. It refuses a typed 0, which would pass for none.
func readIfSet[T any](r *reader, fields []project.Field[T], row *T) {
	for _, f := range fields {
		typed := r.has(f.Key)
		if *f.Ref(row) = r.number(f.Key, 0); typed && *f.Ref(row) == 0 {
			r.refuse(f.Key, f.Check(0))
		}
	}
}

// limits reads { min, max, step }; a step that is left out is the quantity's usual one.
func (r *reader) limits(key string, q project.Quantity) (l project.Limits) {
	present := r.has(key)
	r.table(key, func(t *reader) {
		if present {
			t.require("min", "max")
			l = project.Limits{Min: t.number("min", 0), Max: t.number("max", 0), Step: t.number("step", q.Span.Step)}
		}
	})
	return l
}
