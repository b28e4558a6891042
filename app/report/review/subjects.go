package review

import (
	"cmp"
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/catalogue"
	"ballast/app/report/classes"
)

// Subject is something that has charts of its own: a class in play, a curve, a duel or a level.
type Subject struct {
	Tool report.Tool
	// Source is the name of its report, which is empty for a class.
	Source, Name string
	Focus        classes.Focus
	Changed      bool
}

// Is reports whether both are the same subject, whatever has changed in it.
func (s Subject) Is(other Subject) bool { return s.Tool == other.Tool && s.Name == other.Name }

// Label reads "Cruiser (changed)".
func (s Subject) Label() string {
	if s.Changed {
		return s.Name + " (changed)"
	}
	return s.Name
}

// Subjects lists those of the later state.
func (p *Pair) Subjects() (subjects []Subject) {
	for _, source := range catalogue.Sources(p.After.Design) {
		if source.Tool != report.Classes {
			subjects = append(subjects, Subject{
				Tool:    source.Tool,
				Source:  source.Name,
				Name:    cmp.Or(source.Name, "Turrets and creeps"),
				Changed: p.touches(source),
			})
			continue
		}
		for _, c := range p.After.Design.Classes {
			if changed := p.ChangedStats(classKind.key, c.Name); !c.Benched {
				subjects = append(subjects, Subject{
					Tool:    report.Classes,
					Name:    c.Name,
					Focus:   focusOn(&p.After.Design.Roster, c, changed),
					Changed: len(changed) > 0,
				})
			}
		}
	}
	return subjects
}

// ChangedStats lists the keys of what players will find changed in one row.
// kind is the row's key in the project file: "class", "turret".
func (p *Pair) ChangedStats(kind, name string) (stats []string) {
	for _, c := range p.Changes {
		if c.kind.key == kind && c.Name == name && !c.backstage {
			stats = append(stats, strings.TrimPrefix(c.Stat, ownStatsKey+"."))
		}
	}
	return stats
}

// focusOn looks at the first of the class's stats that was changed, or else its first stat.
func focusOn(r *project.Roster, c project.Class, changed []string) classes.Focus {
	for _, stat := range r.FightStats() {
		if slices.Contains(changed, string(stat)) {
			return classes.Focus{Class: c.Identity(), Stat: stat}
		}
	}
	return classes.Focus{Class: c.Identity()}
}

// Focus looks at the first class that was changed, if one was.
func (p *Pair) Focus() classes.Focus {
	for _, c := range p.Changes {
		if c.kind != classKind || c.backstage {
			continue
		}
		if focus := p.focusOnClass(c.Name); focus.Class != "" {
			return focus
		}
	}
	return classes.Focus{}
}

// focusOnClass looks at nothing if the class is not in play in the later state.
func (p *Pair) focusOnClass(name string) classes.Focus {
	d := &p.After.Design
	if i := project.Index(d.Classes, name); i >= 0 && !d.Classes[i].Benched {
		return focusOn(&d.Roster, d.Classes[i], p.ChangedStats(classKind.key, name))
	}
	return classes.Focus{}
}
