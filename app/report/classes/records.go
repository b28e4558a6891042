package classes

import (
	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
)

// targetRecords describes targets for programs. One that asks for several things has the
// figures of its worst, and a record for each under "parts".
func targetRecords(checks []game.Check) []report.Object {
	records := make([]report.Object, len(checks))
	for i, c := range checks {
		var second *float64
		if c.Target.Measure == project.Win && c.Target.Encounter == "" {
			second = report.OrNull(c.WinFiringSecond)
		}
		records[i] = append(targetRecord(c.Target), report.Object{
			{Key: "actual", Value: report.OrNull(c.Actual)}, {Key: "error", Value: c.Error}, {Key: "met", Value: c.Met},
			{Key: "win_firing_second", Value: second}, {Key: "first_shot_only", Value: c.FirstShotOnly},
		}...)
		if len(c.Parts) > 1 {
			records[i] = append(records[i], report.Member{Key: "parts", Value: targetRecords(c.Split())})
		}
	}
	return records
}

// targetRecord has the keys of the project file. class, against and win are always there, if only as null.
func targetRecord(t project.Target) report.Object {
	orNull := func(name string) *string {
		if name == "" {
			return nil
		}
		return &name
	}
	record := report.Object{{Key: "class", Value: orNull(t.Class)}, {Key: "against", Value: orNull(t.Against)}}
	addIf := func(applies bool, member report.Member) {
		if applies {
			record = append(record, member)
		}
	}
	addIf(t.Encounter != "", report.Member{Key: "encounter", Value: t.Encounter})
	addIf(t.Group != "", report.Member{Key: "group", Value: t.Group})
	addIf(t.AgainstGroup != "", report.Member{Key: "against_group", Value: t.AgainstGroup})
	addIf(t.Each, report.Member{Key: "each", Value: true})
	addIf(t.Measure != project.Win, report.Member{Key: "win"})
	key := project.Measures[t.Measure].Key
	band := report.Object{{Key: "min", Value: report.OrNull(t.Band.Min)}, {Key: "max", Value: report.OrNull(t.Band.Max)}}
	addIf(t.HasBand, report.Member{Key: key, Value: band})
	addIf(!t.HasBand, report.Member{Key: key, Value: t.Value})
	record = append(record, report.Member{Key: "tolerance", Value: t.Tolerance})
	var at report.Object
	for _, s := range t.At.All() {
		at = append(at, report.Member{Key: s.Variable, Value: s.Values})
	}
	addIf(at != nil, report.Member{Key: "at", Value: at})
	addIf(t.IfPossible, report.Member{Key: "if_possible", Value: true})
	return record
}
