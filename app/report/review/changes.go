package review

import (
	"bytes"
	"cmp"
	"slices"

	"ballast/app/jsondata"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/store"
)

// The stats of changes that are not to one value.
const (
	nameStat    = "name"
	presentStat = "present" // a row was added or removed
	orderStat   = "order_of_rows"
)

// Change is one stored value that differs between two designs.
type Change struct {
	// Name is that of the row, as it is called afterwards, and Stat its key in the project file.
	Name, Stat string
	// Before and After are blank where there is no value.
	Before, After report.Cell

	kind      *kind
	label     string
	backstage bool
	named     bool
	gist      string
}

// Changes lists every stored difference. It is empty only if the two designs would be saved alike,
// apart from their viewpoints: see [project.Variable.IsViewpoint].
func Changes(before, after project.Design) []Change {
	_, changes := alignedChanges(before, after)
	return changes
}

func alignedChanges(before, after project.Design) (project.Design, []Change) {
	aligned, renames := align(before, after)
	changes := differences(aligned, after, renames)
	before, _ = before.SeenLike(after)
	encode := func(d project.Design) []byte { return store.Encode(project.Project{Design: d}) }
	if len(changes) == 0 && !bytes.Equal(encode(before), encode(after)) {
		changes = []Change{{
			kind:      projectKind,
			Name:      projectKind.noun,
			Stat:      "other",
			label:     "How it is written",
			After:     report.Text("changed"),
			backstage: true,
		}}
	}
	return aligned, changes
}

// differences lists the renames and the other changes between two aligned designs, kind by kind.
func differences(aligned, after project.Design, renames []Change) (changes []Change) {
	for _, k := range kinds {
		for _, rename := range renames {
			if rename.kind == k {
				changes = append(changes, rename)
			}
		}
		changes = append(changes, k.compare(k.entries(&aligned), k.entries(&after))...)
	}
	for _, level := range slices.Clone(changes) {
		if level.kind == levelKind && level.Stat == presentStat { // Its waves come and go with it.
			changes = slices.DeleteFunc(changes, func(c Change) bool { return c.isToWaveOf(level.Name) })
		}
	}
	return changes
}

// presenceChange is the change by which a whole row comes or goes. verb begins its label.
func (k *kind) presenceChange(verb string, e entry) Change {
	return Change{kind: k, Name: e.name, Stat: presentStat, label: verb + " " + k.noun, backstage: k.backstage}
}

// compare lists the changes to the rows of one kind, in their new order, and then those that are gone.
func (k *kind) compare(before, after []entry) (changes []Change) {
	old, was, now := map[entryKey]entry{}, keysOf(before), keysOf(after)
	for i, key := range was {
		old[key] = before[i]
	}
	kept := map[entryKey]bool{}
	for i, e := range after {
		if earlier, ok := old[now[i]]; ok {
			kept[now[i]] = true
			changes = append(changes, k.compareFacts(earlier, e)...)
		} else {
			added := k.presenceChange("New", e)
			added.After = report.Text(e.summary)
			changes = append(changes, added)
		}
	}
	for i, e := range before {
		if !kept[was[i]] {
			removed := k.presenceChange("Removed", e)
			removed.Before = report.Text(e.summary)
			changes = append(changes, removed)
		}
	}
	isNewOrGone := func(key entryKey) bool { return !kept[key] }
	if !slices.Equal(slices.DeleteFunc(was, isNewOrGone), slices.DeleteFunc(now, isNewOrGone)) {
		changes = append(changes, Change{
			kind:      k,
			Name:      k.heading,
			Stat:      orderStat,
			label:     "Order of rows",
			After:     report.Text("changed"),
			backstage: true,
		})
	}
	return changes
}

// entryKey tells apart rows that are about the same thing, such as two bonuses on one pair.
type entryKey struct {
	id     string
	repeat int
}

func keysOf(entries []entry) []entryKey {
	keys, seen := make([]entryKey, len(entries)), map[string]int{}
	for i, e := range entries {
		id := cmp.Or(e.id, e.name)
		keys[i] = entryKey{id, seen[id]}
		seen[id]++
	}
	return keys
}

func (k *kind) compareFacts(before, after entry) (changes []Change) {
	if slices.Equal(before.facts, after.facts) {
		return nil
	}
	add := func(f fact, was, now report.Cell) {
		if was != now {
			changes = append(changes, Change{
				kind:      k,
				Name:      after.name,
				Stat:      f.key,
				label:     f.label,
				Before:    was,
				After:     now,
				backstage: k.backstage || f.backstage,
				named:     f.named,
				gist:      f.gist,
			})
		}
	}
	old := map[string]report.Cell{}
	for _, f := range before.facts {
		old[f.key] = f.value
	}
	for _, f := range after.facts {
		add(f, old[f.key], f.value)
		delete(old, f.key)
	}
	for _, f := range before.facts {
		add(f, old[f.key], report.Cell{})
	}
	return changes
}

// ChangesID is the table of everything that differs.
const ChangesID = "changes"

func changesTable(changes []Change) report.Block {
	t := &report.Table{Columns: []report.Column{
		{Key: "name", Heading: "What"}, {Key: "stat", Heading: "Stat"},
		{Key: "before", Heading: "Before"}, {Key: "after", Heading: "After"}, {Key: "change", Heading: "Change"},
	}}
	for _, c := range changes {
		var growth report.Cell
		if c.Before.IsNumber && c.After.IsNumber {
			growth = report.Difference(c.Before.Number, c.After.Number, c.After.Unit)
		}
		t.Add(report.Text(c.Name), report.Text(c.label), c.Before, c.After, growth)
	}
	return report.Block{ID: ChangesID, Title: "What was changed", Table: t}
}

// MarshalJSON implements json.Marshaler.
func (c Change) MarshalJSON() ([]byte, error) {
	value := func(cell report.Cell) jsondata.Scalar {
		switch {
		case c.Stat == presentStat:
			return jsondata.Bool(cell != report.Cell{})
		case cell.IsNumber:
			return jsondata.Number(c.storedNumber(cell.Number))
		case cell.Text == "":
			return jsondata.Scalar{}
		}
		return jsondata.Text(cell.Text)
	}
	record := changeRecord{Kind: c.kind.key, Name: c.Name, Stat: c.Stat, Before: value(c.Before), After: value(c.After)}
	if c.kind == classKind && c.Stat != orderStat {
		record.Class = &c.Name
	}
	return jsondata.Marshal(record)
}

// changeRecord is a [Change] as --json prints it.
type changeRecord struct {
	Kind   string          `json:"kind"`
	Name   string          `json:"name"`
	Class  *string         `json:"class"`
	Stat   string          `json:"stat"`
	Before jsondata.Scalar `json:"before"`
	After  jsondata.Scalar `json:"after"`
}
