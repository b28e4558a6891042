package review_test

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"ballast/app/project"
	"ballast/app/report/review"
	"ballast/app/store"
	"ballast/solver/hexsim"
)

// allTools is a design with some of everything that can be stored.
func allTools(t testing.TB) project.Design {
	d := example(t, "three-ships")
	d.Curves, d.Duels, d.Defence = example(t, "fire-volley").Curves[:1], example(t, "high-noon").Duels, example(t, "stadium").Defence
	d.Duels[1].Ticks, d.Duels[2].Ticks = 10, 10
	level := &d.Levels[0]
	level.Waves, level.Towers, level.Walls = level.Waves[:2], level.Towers[:2], []hexsim.Tile{{Column: 9, Row: 0}}
	return d
}

// mutations yields each way to change one value or list within v, for as long as yield runs.
func mutations(v reflect.Value, path string, yield func(path string)) {
	try := func(how string, change func()) {
		old := reflect.New(v.Type()).Elem()
		old.Set(v)
		change()
		yield(path + how)
		v.Set(old)
	}
	switch v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				mutations(value, path+"."+field.Name, yield)
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range min(v.Len(), 4) {
			mutations(v.Index(i), fmt.Sprint(path, ".", i), yield)
		}
		if v.Kind() == reflect.Slice && v.Len() > 0 {
			try(" less its last", func() { v.SetLen(v.Len() - 1) })
			try(" with its last twice", func() { v.Set(reflect.Append(v.Slice3(0, v.Len(), v.Len()), v.Index(v.Len()-1))) })
		}
	case reflect.Float64:
		try(" + 1", func() { v.SetFloat(v.Float() + 1) })
		try(" - 0.01", func() { v.SetFloat(v.Float() - 0.01) })
	case reflect.Int:
		try(" other", func() { v.SetInt(v.Int() ^ 1) })
	case reflect.Bool:
		try(" flipped", func() { v.SetBool(!v.Bool()) })
	case reflect.String:
		for _, text := range []string{"t^2", "1d6", "Cruiser", "Fire volley", "Sniper", "Boss"} {
			try(" = "+text, func() { v.SetString(text) })
		}
	}
}

func TestWhateverIsSavedDifferentlyIsNamed(t *testing.T) {
	before := allTools(t)
	after, saved, tried := before.Clone(), store.Encode(project.Project{Design: before}), 0
	mutations(reflect.ValueOf(&after).Elem(), "", func(path string) {
		if after.Validate() != nil || bytes.Equal(saved, store.Encode(project.Project{Design: after})) {
			return
		}
		tried++
		if changes := review.Changes(before, after); len(changes) == 0 || changes[0].Stat == "other" {
			t.Errorf("%s is not named: %+v", path, changes)
		}
	})
	if changes := review.Changes(before, after); tried < 400 || len(changes) > 0 {
		t.Errorf("%d changes were tried, and with none there are %+v", tried, changes)
	}
}

func TestAnotherOrderIsAChange(t *testing.T) {
	for want, edit := range map[string]func(*project.Design){
		"order_of_rows": func(d *project.Design) { slices.Reverse(d.Classes) },
		"other":         func(d *project.Design) { slices.Reverse(d.Levels[0].Towers) },
	} {
		if changes := edited(t, allTools(t), edit).Changes; len(changes) != 1 || changes[0].Stat != want {
			t.Errorf("the changes are %+v, not one %s", changes, want)
		}
	}
}
