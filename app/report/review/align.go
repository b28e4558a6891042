package review

import (
	"reflect"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
)

// align returns before with each row under the name that it has in after, and
// those renames. From then on, rows of the two designs are matched by name alone.
// It is also seen from the viewpoint of after, such as its level.
func align(before, after project.Design) (project.Design, []Change) {
	d := before.Clone()
	renameDuel := func(i int, name string) { d.Duels[i].Name = name }
	renameLevel := func(i int, name string) { d.Levels[i].Name = name }
	renames := slices.Concat(
		alignClasses(&d.Roster, after.Classes),
		alignRules(&d.Roster, &after.Roster),
		alignRows(encounterKind, d.Encounters, after.Encounters, encounterName, d.RenameEncounter),
		alignRows(curveKind, d.Curves, after.Curves, curveName, d.RenameCurve),
		alignRows(duelKind, d.Duels, after.Duels, duelName, renameDuel),
		alignRows(turretKind, d.Turrets, after.Turrets, turretName, d.RenameTurret),
		alignRows(creepKind, d.Creeps, after.Creeps, creepName, d.RenameCreep),
		alignRows(levelKind, d.Levels, after.Levels, levelName, renameLevel),
	)
	d, _ = d.SeenLike(after)
	return d, renames
}

func encounterName(e *project.Encounter) *string { return &e.Name }
func curveName(c *project.Curve) *string         { return &c.Name }
func duelName(d *project.Duel) *string           { return &d.Name }
func turretName(t *project.Turret) *string       { return &t.Name }
func creepName(c *project.Creep) *string         { return &c.Name }
func levelName(l *project.Level) *string         { return &l.Name }

func renamed(k *kind, from, to string) Change {
	return Change{kind: k, Name: to, Stat: nameStat, label: "Name", Before: report.Text(from), After: report.Text(to)}
}

// alignRows is for rows that have no ID. One that has gone is taken as renamed if a
// new one is the same in all else or, failing that, in all but one member.
func alignRows[T project.Named](k *kind, before, after []T, name func(*T) *string, rename func(int, string)) (changes []Change) {
	for _, allowed := range []int{0, 1} {
		for _, row := range after {
			if project.Index(before, row.RowName()) >= 0 {
				continue
			}
			i := slices.IndexFunc(before, func(old T) bool {
				gone := project.Index(after, old.RowName()) < 0
				*name(&old) = row.RowName()
				return gone && differingMembers(old, row) <= allowed
			})
			if i >= 0 {
				changes = append(changes, renamed(k, before[i].RowName(), row.RowName()))
				rename(i, row.RowName())
			}
		}
	}
	return changes
}

// differingMembers counts the members in which two structs differ.
func differingMembers[T any](a, b T) (count int) {
	first, second := reflect.ValueOf(a), reflect.ValueOf(b)
	for i := range first.NumField() {
		if !reflect.DeepEqual(first.Field(i).Interface(), second.Field(i).Interface()) {
			count++
		}
	}
	return count
}

// alignClasses renames all at once, since two classes may have swapped names.
func alignClasses(r *project.Roster, after []project.Class) (changes []Change) {
	taken, newNames := project.Names(after), map[string]string{}
	for i, match := range matchClasses(r.Classes, after) {
		c := &r.Classes[i]
		old := c.Name
		switch {
		case match == nil && slices.Contains(taken, old): // It is gone, and another has its name.
			c.ID, c.Name = c.Identity(), project.FreeName(old+" (old)", slices.Concat(taken, project.Names(r.Classes)))
		case match == nil:
		case match.Name != old:
			changes = append(changes, renamed(classKind, old, match.Name))
			c.ID, c.Name = match.ID, match.Name
		case match.ID != c.ID:
			changes = append(changes, Change{
				kind:      classKind,
				Name:      old,
				Stat:      "id",
				label:     "ID",
				Before:    report.Text(c.ID),
				After:     report.Text(match.ID),
				backstage: true,
			})
			c.ID = match.ID
		}
		newNames[old] = c.Name
	}
	r.FollowClassNames(newNames)
	return changes
}

// matchClasses finds each class again by its identity or else its name. It gives nil for one that is gone.
func matchClasses(before, after []project.Class) []*project.Class {
	matches, matched := make([]*project.Class, len(before)), map[*project.Class]bool{}
	for _, key := range []func(project.Class) string{project.Class.Identity, project.Class.RowName} {
		free := map[string]*project.Class{}
		for i := range after {
			if !matched[&after[i]] {
				free[key(after[i])] = &after[i]
			}
		}
		for i := range before {
			if match := free[key(before[i])]; matches[i] == nil && match != nil {
				matches[i], matched[match] = match, true
			}
		}
	}
	return matches
}
