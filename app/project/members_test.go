package project

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"ballast/solver/duel"
)

// unchanging are shared on purpose, as nothing changes them in place.
var unchanging = []reflect.Type{
	reflect.TypeFor[*keptDesign](), reflect.TypeFor[map[string]Values](), reflect.TypeFor[ByStat[bool]](), reflect.TypeFor[ByStat[Limits]](),
	reflect.TypeFor[Settings](), reflect.TypeFor[ByStat[string]](),
}

// fill gives every list, map and pointer below v something to share, but for those that are unchanging.
func fill(t *testing.T, v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(t, v.Elem())
	case reflect.Map:
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		fill(t, value)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(key, value)
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fallthrough
	case reflect.Array:
		for _, item := range v.Seq2() {
			fill(t, item)
		}
	case reflect.Struct:
		for member, value := range v.Fields() {
			if !slices.Contains(unchanging, member.Type) {
				fill(t, value)
			}
		}
	case reflect.Interface, reflect.Func, reflect.Chan:
		t.Errorf("a project holds a %v, which cannot be cloned", v.Type())
	}
}

// shared lists the places at which two values that are deeply equal use the same memory.
func shared(path string, a, b reflect.Value) (places []string) {
	kind := a.Kind()
	if (kind == reflect.Pointer || kind == reflect.Map || kind == reflect.Slice) && !a.IsNil() && a.Pointer() == b.Pointer() {
		return []string{path}
	}
	switch kind {
	case reflect.Pointer:
		return shared(path, a.Elem(), b.Elem())
	case reflect.Map:
		for key, value := range a.Seq2() {
			places = append(places, shared(path+"[]", value, b.MapIndex(key))...)
		}
	case reflect.Slice, reflect.Array:
		for i := range a.Len() {
			places = append(places, shared(path+"[]", a.Index(i), b.Index(i))...)
		}
	case reflect.Struct:
		for i := range a.NumField() {
			places = append(places, shared(path+"."+a.Type().Field(i).Name, a.Field(i), b.Field(i))...)
		}
	}
	return places
}

func TestACloneSharesNothingThatCanChange(t *testing.T) {
	var p Project
	fill(t, reflect.ValueOf(&p).Elem())
	sharedWith := func(other Project) []string { return shared("Project", reflect.ValueOf(p), reflect.ValueOf(other)) }
	if places := sharedWith(p); !slices.Contains(places, "Project.Design.Roster.Classes") {
		t.Fatalf("a plain copy shares only %v", places)
	}
	clone := p.Clone()
	if !reflect.DeepEqual(p, clone) {
		t.Fatal("the clone differs")
	}
	if places := sharedWith(clone); places != nil {
		t.Errorf("the clone shares %v", places)
	}
	if places := sharedWith(Project{Design: NewSnapshot("", "", "", p.Design).Design(), Review: clone.Review, Sheets: clone.Sheets}); places != nil {
		t.Errorf("a snapshot shares %v", places)
	}
}

// tabled checks that each number of T has one field, whose key is the member's name.
func tabled[T any](t *testing.T, fields ...Field[T]) reflect.Type {
	var row T
	numbers := 0
	for member, value := range reflect.ValueOf(&row).Elem().Fields() {
		if value.Kind() != reflect.Float64 {
			continue
		}
		numbers++
		var keys []string
		for _, f := range fields {
			if f.Ref(&row) == value.Addr().Interface() {
				keys = append(keys, f.Key)
			}
		}
		if len(keys) != 1 || !strings.EqualFold(strings.ReplaceAll(keys[0], "_", ""), member.Name) {
			t.Errorf("%T.%s has the fields %q", row, member.Name, keys)
		}
	}
	if numbers != len(fields) {
		t.Errorf("%T has %d numbers and %d fields", row, numbers, len(fields))
	}
	return reflect.TypeFor[T]()
}

// withNumbers lists the structs, from kind down, that have a number as a member.
func withNumbers(kind reflect.Type) (found []reflect.Type) {
	switch kind.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return withNumbers(kind.Elem())
	case reflect.Struct:
		for member := range kind.Fields() {
			if member.Type.Kind() == reflect.Float64 {
				found = append(found, kind)
			}
			found = append(found, withNumbers(member.Type)...)
		}
	}
	return found
}

func TestEachNumberHasOneField(t *testing.T) {
	known := []reflect.Type{
		tabled(t, ClassFields...), tabled(t, append([]Field[Rules]{TimeLimitField}, RuleFields...)...), tabled(t, MultiplierField),
		tabled(t, PeriodField), tabled(t, CountField), tabled(t, WithinField),
		tabled(t, slices.Concat(CurveFields, CurvePlayerFields)...),
		tabled(t, TicksField, SecondsField), tabled(t, DuellistFields...), tabled(t, PlayerFields...), tabled(t, PlayerWinsField),
		tabled(t, TurretFields...), tabled(t, CreepFields...), tabled(t, LevelFields...), tabled(t, GroupFields...),
		tabled(t, PlanFields...), tabled(t, KnotFields...), tabled(t, SumFields...), tabled(t, BonusField), tabled(t, MultipliersFields...),
		// These are described by the designer herself.
		reflect.TypeFor[OwnStat](), reflect.TypeFor[OwnValue](), reflect.TypeFor[Variable](), reflect.TypeFor[TableCell](),
		// These are choices about a sheet, and no part of a design.
		reflect.TypeFor[Reading](), reflect.TypeFor[Fill](),
		// These take their quantities from a measure and from a stat, and points are edited as a list.
		reflect.TypeFor[Target](), reflect.TypeFor[Band](), reflect.TypeFor[Limits](), reflect.TypeFor[duel.Point](),
	}
	for _, kind := range slices.Compact(withNumbers(reflect.TypeFor[Project]())) {
		if !slices.Contains(known, kind) {
			t.Errorf("%v has numbers and no table of fields", kind)
		}
	}
}
