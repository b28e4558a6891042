// Package curves reports on a damage curve: what each number of hits deals, how
// little a player's dodging changes it, and who survives.
package curves

import (
	"context"
	"slices"

	"ballast/app/game/volley"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver/curve"
)

// The IDs of the blocks.
const (
	DamageID   = "curve-damage"
	SkillID    = "curve-skill"
	SpreadID   = "curve-spread"
	SurvivalID = "curve-survival"
	ExtraID    = "curve-extra"
	TableID    = "curve-table"
	PlayersID  = "curve-players"
)

// Sources lists a report for each curve.
func Sources(d project.Design) []report.Source {
	sources := make([]report.Source, len(d.Curves))
	for i, c := range d.Curves {
		sources[i] = report.Source{Tool: report.Curves, Name: c.Name, Build: func(ctx context.Context) (report.Report, error) {
			r, err := ForReaders(ctx, d.Curves, i)
			return r.WithOwnedTables(), err
		}}
	}
	return sources
}

// ForReaders is [Report] without the charts that only ask the designer for more input.
func ForReaders(ctx context.Context, all []project.Curve, i int) (report.With[Result], error) {
	r, err := Report(ctx, all, i)
	r.Blocks = slices.DeleteFunc(r.Blocks, func(b report.Block) bool { return b.Chart != nil && b.Chart.Empty != "" })
	return r, err
}

// Report reports on curve i, with the overlaid ones among the rest on its charts.
func Report(ctx context.Context, all []project.Curve, i int) (report.With[Result], error) {
	s, err := newSubject(ctx, all[i], report.Ink(i))
	if err != nil {
		return report.With[Result]{}, err
	}
	r := report.Report{Title: s.Name, Verdict: s.verdict(), Warnings: s.warnings()}
	for k, c := range all {
		if k == i || !c.Overlaid {
			continue
		}
		if other, err := volley.New(c); err == nil {
			s.overlays = append(s.overlays, drawn{other, report.Ink(k)})
		} else {
			r.Warnings = append(r.Warnings, "An overlay is left out: "+err.Error()+".")
		}
	}
	skill, err := s.skillChart(ctx)
	r.Blocks = []report.Block{
		s.damageChart(),
		skill,
		s.survivalChart(),
		s.spreadChart(),
		s.extraChart(),
		s.lookupTable(),
		s.playersTable(),
	}
	return report.WithResult(r, s.result()), err
}

// drawn is a curve with its colour.
type drawn struct {
	volley.Volley
	ink report.Ink
}

// subject is the curve that a report is about.
type subject struct {
	drawn
	players  [3]player
	overlays []drawn
}

// The indexes of a subject's players.
const (
	expert = iota
	typical
	novice
)

type player struct {
	volley.Player
	key, name string
	// survival is empty until the hit points are set.
	survival curve.Survival
}

func newSubject(ctx context.Context, c project.Curve, ink report.Ink) (subject, error) {
	v, err := volley.New(c)
	if err != nil {
		return subject{}, err
	}
	s := subject{drawn: drawn{v, ink}, players: [...]player{
		expert:  {Player: v.Player(v.ExpertHits), key: "expert", name: "Expert"},
		typical: {Player: v.Typical(), key: "typical", name: "Typical"},
		novice:  {Player: v.Player(v.NoviceHits), key: "novice", name: "Novice"},
	}}
	if !s.hasHP() {
		return s, nil
	}
	for i, p := range s.players {
		if s.players[i].survival, err = v.Survival(ctx, p.Player); err != nil {
			return subject{}, err
		}
	}
	return s, nil
}

func (s subject) hasHP() bool { return s.PlayerHP > 0 }

// survives is the chance to outlast all of the volleys.
func (p player) survives() float64 { return p.survival.After[len(p.survival.After)-1] }
