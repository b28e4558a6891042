package project

import "testing"

func TestTheDefaultBaselineIsTheDesignersOwnLastSnapshot(t *testing.T) {
	for _, tt := range []struct {
		snapshots    []string
		pinned, want string
	}{
		{nil, "", ""},
		{[]string{"Before balancing", "Before balancing 2"}, "", "Before balancing"},
		{[]string{"Alpha", "Before balancing", "Live", "Before balancing 2", "Experiment"}, "", "Live"},
		{[]string{"Alpha", "Live"}, "Alpha", "Alpha"},
	} {
		p := Project{Review: Review{Pinned: tt.pinned}}
		for _, name := range tt.snapshots {
			p.TakeSnapshot(name, "From Live.")
			p.Rules.MinDamage++
		}
		if got, _ := p.Review.DefaultBaseline(p.Design); got.Name != tt.want {
			t.Errorf("among %q it is %q, not %q", tt.snapshots, got.Name, tt.want)
		}
	}
}
