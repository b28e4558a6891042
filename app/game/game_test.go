package game

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"ballast/app/project"
	"ballast/solver/balance"
	"ballast/solver/combat"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func designOf(classes ...project.Class) project.Design {
	return project.Design{Roster: project.Roster{Classes: classes}}
}

// With its bonus A kills in one hit, as B does. Firing first, it wins p/(p + q − pq) = 2/3 of the time.
func TestEveryFigureComesFromTheSameFight(t *testing.T) {
	d := designOf(project.NewClass("A", 10, 5, 0.5), project.NewClass("B", 10, 10, 0.5))
	d.Rules.Order = combat.First
	d.Bonuses = []project.Bonus{{Attacker: "A", Defender: "B", Multiplier: 2}}
	d.Targets = []project.Target{{Class: "A", Against: "B", Value: 0.6}}
	ctx, arena := t.Context(), must(NewArena(d, &combat.Engine{}))
	pair := arena.Pair(0, 1)
	for name, got := range map[string]float64{
		"matrix":  must(arena.Matrix(ctx)).Win[0][1],
		"check":   must(arena.Checks(ctx))[0].Actual,
		"measure": must(pair.Measure(ctx, project.Win)),
		"series":  must(pair.Series(ctx, 1e-6)).Exact,
		"squads":  must(pair.Squads(ctx, 1, 1)).Win,
		"sweep":   must(pair.Sweep(ctx, project.HP, []float64{10}, project.Win))[0],
	} {
		if math.Abs(got-2.0/3) > 1e-12 {
			t.Errorf("the %s gives %v", name, got)
		}
	}
	if hits := pair.HitsToKill(ctx); hits != (Hits{1, true}) {
		t.Errorf("A needs %+v", hits)
	}
}

// hugeFight has one pair, Rogue and Boss, that is past the limit on work.
func hugeFight() project.Design {
	rogue := project.NewClass("Rogue", 500, 7.35, 0.9)
	rogue.Dice, rogue.CritChance, rogue.CritMultiplier = "1d6", 0.2, 1.5
	return designOf(rogue, project.NewClass("Boss", 1e6, 50, 1), project.NewClass("Knight", 800, 12, 0.8))
}

func TestAFightThatIsTooLargeLeavesTheRestKnown(t *testing.T) {
	d := hugeFight()
	d.Targets = []project.Target{{Class: "Boss", Against: "Rogue", Value: 0.9}}
	arena := must(NewArena(d, &combat.Engine{}))
	m := must(arena.Matrix(t.Context()))
	if !math.IsNaN(m.Win[0][1]) || !math.IsNaN(m.Win[1][0]) || m.Win[1][2] != 1 {
		t.Errorf("the matrix is %v", m.Win)
	}
	if part := arena.KnownPart(m); !slices.Equal(part.LeftOut, []int{1}) || part.Win[0][1] != m.Win[0][2] {
		t.Errorf("the known part is %+v", part)
	}
	_, err := arena.Solve(t.Context(), Settings{Settings: balance.Settings{TimeLimit: time.Minute}}, nil)
	if uncheckable, ok := errors.AsType[*UncheckableError](err); !ok || uncheckable.Target != d.Targets[0] {
		t.Errorf("the search gives %v", err)
	}
}

func TestACancelledContextStopsTheWork(t *testing.T) {
	d := hugeFight()
	d.Classes[1].HP = 20_000
	d.TargetEveryoneEven()
	arena := must(NewArena(d, nil)).WithLimits()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	errOf := func(_ any, err error) error { return err }
	for name, err := range map[string]error{
		"matrix": errOf(arena.Matrix(ctx)),
		"checks": errOf(arena.Checks(ctx)),
		"series": errOf(arena.Pair(0, 1).Series(ctx, 1e-6)),
		"sweep":  errOf(arena.Pair(0, 1).Sweep(ctx, project.HP, []float64{500}, project.Win)),
		"solve":  errOf(arena.Solve(ctx, Settings{Settings: balance.Settings{TimeLimit: time.Minute}}, nil)),
		"try":    errOf(arena.Try(ctx, Patch{})),
	} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestAPatchFindsItsRowsInARosterThatWasEdited(t *testing.T) {
	d := designOf(project.NewClass("A", 100, 10, 1), project.NewClass("B", 100, 10, 1), project.NewClass("C", 100, 10, 1))
	d.Classes[1].Locked.Set(project.HP, true)
	hpOfB := ClassStat{Class: d.Classes[1], Stat: project.HP}
	patch := Patch{
		Stats:      []StatChange{{hpOfB, 120}, {ClassStat{Class: d.Classes[0], Stat: project.Damage}, 5}},
		Concession: Concession{Unlock: []ClassStat{hpOfB}},
	}
	d.RenameClass(1, "Bee")
	d.DeleteClass(0)
	patch.Apply(&d.Roster)
	if bee := d.Classes[0]; bee.HP != 120 || bee.Damage != 10 || bee.Locked.Of(project.HP) || d.Classes[1].HP != 100 {
		t.Errorf("the classes are %+v", d.Classes)
	}
}

func TestACheckNamesThePairThatAFormulaFailsFor(t *testing.T) {
	d := designOf(project.NewClass("A", 10, 5, 0.5), project.NewClass("B", 10, 6, 0.5))
	d.SetFormula("damage", "1 / (b.damage - a.damage - 1)")
	d.Targets = []project.Target{{Class: "A", Against: "B", Value: 0.5}}
	_, err := must(NewArena(d, nil)).Checks(t.Context())
	if err == nil || err.Error() != "A against B: damage: it divides by zero" {
		t.Errorf("the error is %v", err)
	}
}
