package sheet

import (
	"fmt"
	"path/filepath"
	"runtime"
	"testing"

	"ballast/app/project"
)

func manyClasses(count int) []project.Class {
	classes := make([]project.Class, count)
	for i := range classes {
		classes[i] = project.NewClass(fmt.Sprint("Unit ", i), float64(50+i%200), float64(i%40)/4, float64(50+i%50)/100)
	}
	return classes
}

// preview goes from a file's bytes to the merged classes.
func preview(file *Source) func(*testing.B) {
	return func(b *testing.B) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for b.Loop() {
			s := NewSource(file.Name, file.data)
			m, _ := s.Recall(project.Sheets{}, "", Options{})
			must(b, s.Import(Request{Mapping: m}, project.Design{}).Err())
		}
		runtime.ReadMemStats(&after)
		b.ReportMetric(float64((after.TotalAlloc-before.TotalAlloc)/uint64(b.N)>>20), "MB-allocated")
	}
}

// BenchmarkPreview sets 10,000 rows of 16 columns against a tenth of them, to show that time and memory grow in step.
func BenchmarkPreview(b *testing.B) {
	for _, write := range ownFormats {
		large, small := write(b, manyClasses(project.MaxClasses)), write(b, manyClasses(project.MaxClasses/10))
		format := filepath.Ext(large.Name)[1:]
		b.Run(format+"/ours", preview(large))
		b.Run(format+"/baseline", preview(small))
	}
}

// BenchmarkPreviewAgain reads an open workbook of 10,000 rows once more, as a changed option does.
func BenchmarkPreviewAgain(b *testing.B) {
	file := asWorkbook(b, manyClasses(project.MaxClasses))
	imported(b, file, Options{})
	for b.Loop() {
		imported(b, file, Options{Second: true})
	}
}
