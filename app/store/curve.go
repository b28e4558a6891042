package store

import "ballast/app/project"

func readCurves(r *reader) []project.Curve {
	return readRows(r, "curve", func(row *reader) project.Curve {
		row.require("name")
		c := project.Curve{Name: row.text("name")}
		readFields(row, project.CurveFields, &c)
		return c
	})
}

func writeCurves(w writer, curves []project.Curve) {
	for _, c := range curves {
		row := w.row("curve")
		row.text("name", c.Name)
		writeFields(row, project.CurveFields, c)
	}
}
