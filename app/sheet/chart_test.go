package sheet

import (
	"reflect"
	"slices"
	"testing"

	"ballast/app/project"
)

func TestGuess(t *testing.T) {
	for file, want := range map[string]string{"sections.csv": ClassKind, "dice.csv": ClassKind, "types.csv": BonusKind, "matchups.csv": MatchupKind} {
		if got := fixture(t, file).guess(Options{}, project.Sheets{}); got != want {
			t.Errorf("%s: got %s", file, got)
		}
	}
	for text, want := range map[string]string{
		",Fire,Leaf,Water\nFire,1,2,½\nLeaf,½,1,2\nWater,2,½,1": BonusKind,
		",A,B,C\nA,,60,45\nB,,,55\nC,,,":                        MatchupKind,
		"Name,HP\nA,1\nB,1":                                     ClassKind,
		"Wer,Leben,Schaden\nA,100,12\nB,80,15":                  ClassKind,
	} {
		if got := Pasted(text).guess(Options{}, project.Sheets{}); got != want {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestBonuses(t *testing.T) {
	design := imported(t, fixture(t, "sections.csv"), Options{})
	limits := project.Limits{Min: 1, Max: 3, Step: 0.5}
	design.Bonuses = []project.Bonus{
		{AttackType: "Blade", ArmourType: "Plate", Multiplier: 3},
		{AttackType: "Stone", ArmourType: "Plate", Multiplier: 3, Limits: limits},
	}
	got := fixture(t, "types.csv").bonuses(Options{}, design, firstReading())
	want := []project.Bonus{
		{AttackType: "Stone", ArmourType: "Plate", Multiplier: 2, Limits: limits},
		{AttackType: "Blade", ArmourType: "Cloth", Multiplier: 1.5},
		{AttackType: "Blade", ArmourType: "Stonework", Multiplier: 0.5},
		{AttackType: "Stone", ArmourType: "Stonework", Multiplier: 0.35},
	}
	if got.Err() != nil || !reflect.DeepEqual(got.Roster.Bonuses, want) || len(got.Changes) != 5 {
		t.Errorf("got %+v, %v", got.Roster.Bonuses, got.Err())
	}

	got = Pasted(",cutter,Barge,Remarks\nCutter,100,50,ok\nBarge,100,100,").bonuses(Options{Range: "A1:C3", Orientation: project.Sideways}, twoShips(), firstReading())
	if want := []project.Bonus{{Attacker: "Barge", Defender: "Cutter", Multiplier: 0.5}}; !reflect.DeepEqual(got.Roster.Bonuses, want) {
		t.Errorf("between classes, sideways: got %+v, %v", got.Roster.Bonuses, got.Err())
	}
}

func TestMatchups(t *testing.T) {
	want := [][]float64{{0.5, 0.4, 0.65}, {0.6, 0.5, 0.5}, {0.35, 0.5, 0.5}}
	for name, text := range map[string]string{
		"out of 10":   "Chart of May\n,A,B,C\nA,-,4,6.5\nB,6,-,5\nC,3.5,5,-",
		"percent":     "vs;A;B;C;Total\nA;50;40;65;155\nB;60;50;50;160\nC;35;50;50;135",
		"signs":       ",A,B,C,Remarks\nA,,40%,65%,new\nB,60%,,50%,\nC,35%,50%,,",
		"fractions":   "\tC\tA\tB\nA\t0,65\t0,5\t0,4\nB\t0,5\t0,6\t0,5\nC\t0,5\t0,35\t0,5",
		"ratios":      ",A,B,C\nA,X,4-6,65:35\nB,6-4,X,5-5\nC,3.5-6.5,5-5,X",
		"half filled": ",A,B,C\nA,,4,6.5\nB,,,5\nC,,,",
	} {
		if got := Pasted(text).Matchups(Options{}); got.Err() != nil || !reflect.DeepEqual(got.Win, want) {
			t.Errorf("%s: got %v, %v", name, got.Win, got.Err())
		}
	}
	wantNote(t, Pasted(",A,B\nA,,7\nB,6,").Matchups(Options{}).Notes, Slip, "add up to 130%")
}

func TestShiftedMatchupRow(t *testing.T) {
	s := fixture(t, "matchups.csv")
	whole := s.Matchups(Options{})
	must(t, whole.Err())
	wantNote(t, whole.Notes, ShiftedRow, `"Cedar"`)
	cedar := slices.Index(whole.Names, "Cedar")
	for other, win := range whole.Win[cedar] {
		if project.Tidy(win+whole.Win[other][cedar]) != 1 {
			t.Errorf("Cedar has %v against %s", win, whole.Names[other])
		}
	}
	unfinished := Pasted(",A,B,C\nA,5,6,7\nB,TBD,TBD,TBD\nC,3,2,5").Matchups(Options{})
	if unfinished.Err() != nil || !slices.Equal(unfinished.Win[1], []float64{0.4, 0.5, 0.8}) {
		t.Errorf("got %v, %v", unfinished.Win, unfinished.Err())
	}
	got := s.Matchups(Options{Skip: []string{"Cedar"}})
	if want := [][]float64{{0.5, 0.4, 0.6}, {0.6, 0.5, 0.5}, {0.4, 0.5, 0.5}}; got.Err() != nil || !reflect.DeepEqual(got.Win, want) {
		t.Errorf("got %v, %v", got.Win, got.Err())
	}
}

func TestTargets(t *testing.T) {
	design := twoShips()
	design.Classes = append(design.Classes, project.NewClass("Raft", 10, 1, 1))
	got := Pasted(",Barge,Cutter,Raft,Junk\nBarge,,7,4,5\nCutter,3,,,5\nRaft,6,,,5\nJunk,5,5,5,").targets(Options{}, design, firstReading())
	want := []project.Target{
		{Class: "Cutter", Against: "Barge", Value: 0.3, Tolerance: 0.02},
		{Class: "Raft", Against: "Barge", Value: 0.6, Tolerance: project.DefaultTolerance},
	}
	if got.Err() != nil || !reflect.DeepEqual(got.Roster.Targets, want) {
		t.Errorf("got %+v, %v", got.Roster.Targets, got.Err())
	}
	wantNote(t, got.Notes, Unmatched, "Junk")
}
