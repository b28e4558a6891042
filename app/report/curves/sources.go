// Package curves reports on a damage curve: what each number of hits deals, and
// how little a player's dodging changes it.
package curves

import (
	"context"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/curve"
)

// The IDs of the blocks.
const (
	DamageID  = "curve-damage"
	SkillID   = "curve-skill"
	SpreadID  = "curve-spread"
	TableID   = "curve-table"
	PlayersID = "curve-players"
)

// Result is the Data of a curve's report. Means and spreads are the typical
// player's, and come from the exact curve.
type Result struct {
	Name           string  `json:"name"`
	ExpectedDamage float64 `json:"expected_damage"`
	// Damage is the lookup table, by hits: ExactDamage, rounded if the curve is Whole.
	Damage      []float64 `json:"damage"`
	ExactDamage []float64 `json:"exact_damage"`
	Mean        float64   `json:"mean"`
	SD          float64   `json:"sd"`
	LinearSD    float64   `json:"linear_sd"`
	Monotone    bool      `json:"monotone"`
	// Falls gives the hits from and to which the curve falls. It is nil if it is Monotone.
	Falls []float64 `json:"falls"`
}

// Sources lists a report for each curve.
func Sources(d project.Design) []report.Source {
	sources := make([]report.Source, len(d.Curves))
	for i, c := range d.Curves {
		sources[i] = report.Source{Tool: report.Curves, Name: c.Name, Build: func(ctx context.Context) (report.Report, error) {
			r, err := Report(ctx, d.Curves, i)
			return r.WithOwnedTables(), err
		}}
	}
	return sources
}

// Report reports on curve i, with the overlaid ones among the rest on its charts.
func Report(ctx context.Context, all []project.Curve, i int) (report.With[Result], error) {
	a, err := newAttack(all[i], report.Ink(i))
	if err != nil {
		return report.With[Result]{}, err
	}
	r := report.Report{Title: a.Name, Verdict: a.verdict(), Warnings: a.warnings()}
	var others []attack
	for k, c := range all {
		if k == i || !c.Overlaid {
			continue
		}
		if other, err := newAttack(c, report.Ink(k)); err == nil {
			others = append(others, other)
		} else {
			r.Warnings = append(r.Warnings, "An overlay is left out: "+err.Error()+".")
		}
	}
	skill, err := a.skillChart(ctx, others)
	r.Blocks = []report.Block{a.damageChart(others), skill, a.spreadChart(), a.lookupTable(), a.playersTable()}
	return report.WithResult(r, a.result()), err
}

// attack is a curve that has passed the solver's check, so that none of the
// solver's methods can fail on it.
type attack struct {
	project.Curve
	solver curve.Curve
	ink    report.Ink
	table  []float64 // as the engine gets it
}

func newAttack(c project.Curve, ink report.Ink) (a attack, err error) {
	a = attack{Curve: c, ink: ink}
	if a.solver, err = c.Solver(); err != nil {
		return a, err
	}
	if c.Whole {
		a.table, err = a.solver.WholeTable()
	} else {
		a.table, err = a.solver.Table()
	}
	return a, err
}

// player is the damage taken by someone whom each particle hits with one chance.
type player struct {
	hitChance     float64
	curve, linear curve.Spread
}

// player returns the one who is hit that many times as often as the typical player.
func (a attack) player(often float64) player {
	p := player{hitChance: min(1, often*a.solver.HitChance())}
	p.curve, _ = a.solver.Spread(p.hitChance)
	p.linear, _ = a.solver.LinearSpread(p.hitChance)
	return p
}

// hitCounts returns the typical player's chance of each number of hits.
func (a attack) hitCounts() []float64 {
	chances, _ := a.solver.HitCounts(a.solver.HitChance())
	return chances
}

func (a attack) result() Result {
	typical := a.player(1)
	r := Result{
		Name: a.Name, ExpectedDamage: a.ExpectedDamage, Damage: slices.Clone(a.table),
		Mean: typical.curve.Mean, SD: typical.curve.SD, LinearSD: typical.linear.SD, Monotone: a.solver.Monotone(),
	}
	r.ExactDamage, _ = a.solver.Table()
	if from, to, falls := a.solver.Falling(); falls {
		r.Falls = []float64{from, to}
	}
	return r
}
