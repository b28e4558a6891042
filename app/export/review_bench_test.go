package export_test

import (
	"path/filepath"
	"testing"

	"ballast/app/export"
	"ballast/app/report/review"
	"ballast/app/store"
)

// BenchmarkHandOutOf12Classes goes from the stats to the file, with every table and chart worked out afresh.
func BenchmarkHandOutOf12Classes(b *testing.B) {
	live, _, err := store.OpenExample("fantasy")
	if err != nil {
		b.Fatal(err)
	}
	proposed := live.Design.Clone()
	proposed.Classes[0].HP -= 20
	compared := export.Meeting{Baseline: &review.State{Name: "Live", Design: live.Design}}
	for _, run := range []struct {
		name, extension string
		meeting         export.Meeting
	}{
		{"pdf", ".pdf", export.Meeting{}}, {"pdf-compared", ".pdf", compared}, {"html-compared", ".html", compared}, {"pictures-compared", export.Folder, compared},
	} {
		b.Run(run.name, func(b *testing.B) {
			run.meeting.Everything = true
			request := export.Request{Path: filepath.Join(b.TempDir(), "deck") + run.extension, Meeting: run.meeting}
			for b.Loop() {
				if _, err := export.Write(b.Context(), proposed, request, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
