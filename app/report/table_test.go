package report

import (
	"testing"

	"ballast/app/project"
)

func TestPercentagesDifferInPoints(t *testing.T) {
	for after, want := range map[float64]string{0.69: "-1 point", 0.71: "+1 point", 0.715: "+1.5 points", 0.81: "+11 points"} {
		if got := Difference(0.7, after, project.Percent); got != Text(want) {
			t.Errorf("70%% to %v is %v, want %q", after, got, want)
		}
	}
}
