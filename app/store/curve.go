package store

import "ballast/app/project"

func readCurves(r *reader) []project.Curve {
	return readRows(r, "curve", func(row *reader) project.Curve {
		row.require("name")
		c := project.Curve{Name: row.text("name"), Whole: row.flag("whole_numbers", false), Overlaid: row.flag("overlay", false)}
		c.AllHits = row.flag("all_hits", false)
		readFields(row, project.CurveFields, &c)
		readIfSet(row, project.CurvePlayerFields, &c)
		return c
	})
}

func writeCurves(w writer, curves []project.Curve) {
	for _, c := range curves {
		row := w.row("curve")
		row.text("name", c.Name)
		for _, f := range project.CurveFields {
			row.number(f.Key, f.Of(c))
		}
		writeFields(row, project.CurvePlayerFields, c)
		row.flag("whole_numbers", c.Whole, false)
		row.flag("overlay", c.Overlaid, false)
		row.flag("all_hits", c.AllHits, false)
	}
}
