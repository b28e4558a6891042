package classes

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/store"
	"ballast/solver/balance"
	"ballast/solver/combat"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func example(name string) project.Design {
	p, _, err := store.OpenExample(name)
	return must(p, err).Design
}

func pairOf(a, b project.Class, order combat.Order) project.Design {
	a.Name, b.Name = "A", "B"
	return project.Design{Roster: project.Roster{Rules: project.Rules{Order: order}, Classes: []project.Class{a, b}}}
}

func arenaOf(d project.Design) *Arena { return must(NewArena(d, &combat.Engine{})) }

func blockOf(t *testing.T, r report.Report, id string) report.Block {
	t.Helper()
	block, found := r.Block(id)
	if !found {
		t.Fatalf("the report has no %s", id)
	}
	return block
}

// The figures in this file are from exact rational arithmetic, or by hand.
var twin = project.NewClass("", 100, 10, 0.8)

func TestTurnOrders(t *testing.T) {
	for order, want := range map[combat.Order][2]float64{combat.First: {0.58523, 0}, combat.Second: {0.41477, 0}, combat.Coin: {0.5, 0}, combat.Simultaneous: {0.41477, 0.17046}} {
		m := must(arenaOf(pairOf(twin, twin, order)).Matrix(t.Context()))
		if math.Abs(m.Win[0][1]-want[0]) > 1e-5 || math.Abs(m.Win[1][0]-want[0]) > 1e-5 || math.Abs(m.Draw[0][1]-want[1]) > 1e-5 {
			t.Errorf("order %d gives %v and draws %v", order, m.Win, m.Draw)
		}
	}
}

func TestBonusesMultiplyWithoutLosingAHit(t *testing.T) {
	attacker, defender := project.NewClass("", 1, 100, 1), project.NewClass("", 460, 1, 1)
	attacker.AttackType, defender.ArmourType = "Pierce", "Light"
	d := pairOf(attacker, defender, combat.Coin)
	d.Bonuses = []project.Bonus{{Attacker: "A", Defender: "B", Multiplier: 1.15}, {AttackType: "Pierce", ArmourType: "Light", Multiplier: 2}}
	if hits := arenaOf(d).Pair(0, 1).HitsToKill(t.Context()); hits.Mean != 2 || !hits.Fixed {
		t.Errorf("460 HP takes %v hits of 230", hits)
	}
}

func TestTheSweepIsFlatBetweenBreakpoints(t *testing.T) {
	d := pairOf(twin, twin, combat.Second)
	d.Limits.Set(project.HP, project.Limits{Min: 95, Max: 125, Step: 1})
	r := must(arenaOf(d).Page(t.Context(), Focus{Class: "B"}))
	if got := r.Result.Breakpoints[project.HP]; len(got) != 3 || math.Ceil(got[0]) != 101 || math.Ceil(got[1]) != 111 {
		t.Errorf("the breakpoints are %v", got)
	}
	sweep := blockOf(t, r.Report, SweepID)
	points := sweep.Chart.Lines[0].Points
	for hp, firstWins := range map[float64]float64{100: 0.58523, 101: 0.37895, 110: 0.37895, 111: 0.21204} {
		if i := slices.IndexFunc(points, func(p report.Point) bool { return p.X == hp }); i < 0 || math.Abs(1-points[i].Y-firstWins) > 1e-5 {
			t.Errorf("the sweep is wrong at %v HP", hp)
		}
	}
	if !strings.Contains(sweep.Caption, "flat until the hits to kill change") {
		t.Errorf("the caption is %q", sweep.Caption)
	}
}

func TestEveryReadOutAgrees(t *testing.T) {
	for _, name := range []string{"three-ships-classic", "fantasy"} {
		r := must(arenaOf(example(name)).Everything(t.Context(), Focus{}))
		want := blockOf(t, r, "matchups").Table.Rows[0][2].Number
		for where, got := range map[string]float64{
			"heat map": blockOf(t, r, HeatMapID).Chart.Heat.Cells[0][1].Value,
			"sweep":    blockOf(t, r, SweepID).Chart.Spots[0].Y,
			"series":   blockOf(t, r, SeriesID).Chart.Guides[0].At,
			"squads":   blockOf(t, r, SquadsID).Table.Rows[0][1].Number,
		} {
			if math.Abs(got-want) > 1e-12 {
				t.Errorf("%s: the %s has %v and the table %v", name, where, got, want)
			}
		}
	}
}

func TestTheMemoForgetsNoStat(t *testing.T) {
	d, memo := example("fantasy"), &combat.Engine{}
	d.Classes = d.Classes[3:6]
	for _, stat := range d.FightStats() {
		must(must(NewArena(d, memo)).Matrix(t.Context()))
		*d.Field(stat).Ref(&d.Classes[1]) += d.Field(stat).Span.Step
		remembered, fresh := must(must(NewArena(d, memo)).Matrix(t.Context())), must(must(NewArena(d, nil)).Matrix(t.Context()))
		if !slices.Equal(remembered.Win[1], fresh.Win[1]) {
			t.Errorf("after a change of %s the memo gives %v, not %v", d.Field(stat).Key, remembered.Win[1], fresh.Win[1])
		}
	}
}

func TestASingleFixIsOffered(t *testing.T) {
	d := example("three-ships")
	d.Classes = []project.Class{project.NewClass("Battleship", 200, 15, 0.33), project.NewClass("Cruiser", 130, 11, 0.66), project.NewClass("Destroyer", 100, 9, 0.93)}
	v := must(arenaOf(d).Targets(t.Context())).Verdict
	if v.Headline != "2 of 3 targets are missed" || v.Detail != "Raising Destroyer’s accuracy from 93% to 96% meets every target." {
		t.Errorf("the verdict is %+v", v)
	}
}

func TestEachProposalMeetsTheTargetsOnceApplied(t *testing.T) {
	d := example("three-ships-classic")
	d.Rules.TrueCounters = true
	d.Classes[0].Locked.Set(project.HP, true)
	found := must(arenaOf(d).Balance(t.Context(), game.Settings{Settings: balance.Settings{Proposals: 5}}, nil))
	if len(found.Proposals) < 2 {
		t.Fatalf("there are %d proposals", len(found.Proposals))
	}
	for _, proposal := range found.Proposals {
		after := d.Clone()
		proposal.Patch.Apply(&after.Roster)
		m := must(arenaOf(after).Matrix(t.Context()))
		for i := range 3 {
			if j := (i + 1) % 3; math.Abs(m.Win[i][j]-0.6) > 0.005+1e-9 || m.Win[j][i] >= 0.5 || after.Classes[0].HP != 200 {
				t.Errorf("%s gives %v", proposal.Title, m.Win)
			}
		}
	}
}

func TestAWayOutAlsoMakesItsConcession(t *testing.T) {
	d := pairOf(twin, twin, combat.Coin)
	d.Limits.Set(project.HP, project.Limits{Min: 50, Max: 200, Step: 10})
	d.Classes[0].Locked.Set(project.HP, true)
	d.Classes[1].Locked.Set(project.HP, true)
	d.Targets = []project.Target{{Class: "A", Against: "B", Value: 0.85, Tolerance: 0.1}}
	found := must(arenaOf(d).Balance(t.Context(), game.Settings{}, nil))
	if found.Status != balance.Impossible || len(found.Proposals) < 2 {
		t.Fatalf("%+v", found.Verdict)
	}
	for _, remedy := range found.Proposals[:len(found.Proposals)-1] {
		after := d.Clone()
		remedy.Patch.Apply(&after.Roster)
		if err := after.Validate(); err != nil || len(missed(must(arenaOf(after).Checks(t.Context())))) > 0 {
			t.Errorf("%q leaves a target missed, %v", remedy.Title, err)
		}
	}
}

// One hit more for A gives it 69%, and that with one less for B gives 85%.
func TestTwoLocksAreOpenedWhenOneIsNotEnough(t *testing.T) {
	d := pairOf(twin, twin, combat.Coin)
	d.Limits.Set(project.HP, project.Limits{Min: 90, Max: 110, Step: 10})
	d.Classes[0].Locked.Set(project.HP, true)
	d.Classes[1].Locked.Set(project.HP, true)
	d.Targets = []project.Target{{Class: "A", Against: "B", Value: 0.85, Tolerance: 0.05}}
	first := must(arenaOf(d).Balance(t.Context(), game.Settings{}, nil)).Proposals[0]
	first.Patch.Apply(&d.Roster)
	if first.Title != "Unlock A’s hit points and B’s hit points" || d.Classes[0].Locked.Of(project.HP) || d.Classes[1].Locked.Of(project.HP) || d.Classes[1].HP != 90 {
		t.Errorf("%q gives %+v", first.Title, d.Classes)
	}
}

func TestOddRostersStillReport(t *testing.T) {
	blind, armoured, benched := project.NewClass("", 100, 10, 0), twin, twin
	armoured.Armour, benched.Benched = 10, true
	for i, d := range []project.Design{pairOf(blind, blind, combat.Coin), pairOf(armoured, armoured, combat.First), pairOf(twin, armoured, combat.Simultaneous), pairOf(twin, benched, combat.Coin)} {
		d.TargetEveryoneEven()
		d.FillLimits()
		for measure := range project.Measures {
			if r, err := arenaOf(d).Everything(t.Context(), Focus{Measure: project.Measure(measure)}); err != nil || r.Verdict.Headline == "" || strings.Contains(fmt.Sprint(r.Verdict), "NaN") {
				t.Errorf("roster %d, measure %d: %+v, %v", i, measure, r.Verdict, err)
			}
		}
	}
}

func TestEqualCost(t *testing.T) {
	if got := equalCost(150, 100); got != [2]int{2, 3} {
		t.Errorf("150 against 100 gives squads of %v", got)
	}
}
