package review

import (
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
)

// alignRules gives before's own stats, variables, counters, tables and lines the names that they have
// in after. The formulas follow, so no fight changes. The classes must be aligned already.
func alignRules(before, after *project.Roster) []Change {
	keys := func() []string { return new(before.Definition()).Keys() }
	tableNames := func() []string { return project.Names(before.Tables) }
	changes := slices.Concat(
		renames[project.OwnStat]{"stat", keys, before.RenameStat, func(old, now project.OwnStat) bool {
			return project.IsSameStat(before, after, old, now)
		}}.follow(before.Stats, after.Stats),

		renames[project.Variable]{"variable", keys, before.RenameVariable, func(old, now project.Variable) bool {
			return old.Value == now.Value || old.Range.IsSet() && old.Range == now.Range
		}}.follow(before.Variables, after.Variables),

		renames[project.Counter]{"counter", keys, before.RenameCounter, func(old, now project.Counter) bool {
			return old.Start == now.Start
		}}.follow(before.Counters, after.Counters),

		renames[project.Table]{"table", tableNames, before.RenameTable, func(old, now project.Table) bool {
			return slices.Equal(old.Columns, now.Columns) && slices.Equal(old.RowHeadings(), now.RowHeadings())
		}}.follow(before.Tables, after.Tables),
	)
	lines := renames[project.Formula]{"line", keys, before.RenameFormula, func(old, now project.Formula) bool {
		_, drove := project.FindDrivingLine(old.Name)
		_, drives := project.FindDrivingLine(now.Name)
		return old.Text == now.Text && !drove && !drives
	}}
	for { // A line that reads a renamed one is the same again only once that has its new name.
		found := lines.follow(before.Formulas, after.Formulas)
		if len(found) == 0 {
			return changes
		}
		changes = append(changes, found...)
	}
}

// renames finds the rows of one sort that formulas now know by another name.
type renames[T project.Named] struct {
	noun string
	// taken lists the earlier design's names that a row of this sort may not share.
	taken  func() []string
	rename func(i int, name string)
	// same reports whether a row that is gone and one that is new are one row.
	same func(old, now T) bool
}

func (r renames[T]) follow(before, after []T) (changes []Change) {
	for _, now := range after {
		name := now.RowName()
		if project.Index(before, name) >= 0 {
			continue
		}
		isTaken := slices.ContainsFunc(r.taken(), func(other string) bool { return strings.EqualFold(other, name) })
		i := slices.IndexFunc(before, func(old T) bool {
			isFree := !isTaken || strings.EqualFold(old.RowName(), name)
			return isFree && project.Index(after, old.RowName()) < 0 && r.same(old, now)
		})
		if i < 0 {
			continue
		}
		changes = append(changes, Change{
			kind: rulesKind, Name: rulesKind.noun, Stat: r.noun + "_name", label: "Name of a " + r.noun,
			Before: report.Text(before[i].RowName()), After: report.Text(name), backstage: true,
		})
		r.rename(i, name)
	}
	return changes
}
