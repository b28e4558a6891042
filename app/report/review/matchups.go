package review

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
)

// The heat map and the table of the matchups that have moved.
const (
	ChangeMapID = "change-map"
	ShiftsID    = "matchup-changes"
)

const (
	// noise is the largest difference between two chances that is only rounding.
	noise = 1e-9
	// A matchup without a target breaks only if it moves by breakingShift or more,
	// and either has a new favourite or newly reaches oneSided.
	breakingShift, oneSided = 0.05, 0.9
)

// Shift is a win chance that has moved.
type Shift struct {
	Class   string  `json:"class"`
	Against string  `json:"against"`
	Before  float64 `json:"before"`
	After   float64 `json:"after"`
	// Break says how the matchup has gone wrong, if it has.
	Break Break `json:"break"`

	// opposite says that the opponent's shift is as large the other way, and mirrored that it tells the story better.
	opposite, mirrored bool
}

// Break is a way in which a change can spoil a matchup by accident.
type Break string

// The breaks.
const (
	TargetLost   Break = "target lost"
	NewFavourite Break = "new favourite"
	NowOneSided  Break = "now one-sided"
)

func (s Shift) by() float64 { return s.After - s.Before }

// size is rounded, so that the two sides of a matchup tie and keep the roster's order.
func (s Shift) size() float64 { return math.Round(math.Abs(s.by()) / noise) }

// side is one state's roster, worked out.
type side struct {
	*classes.Arena
	index  map[string]int
	win    [][]float64
	checks []classes.Check
}

func (s *side) chance(class, against string) float64 { return s.win[s.index[class]][s.index[against]] }

// edge is above 0 if class is the favourite.
func (s *side) edge(class, against string) float64 {
	return s.chance(class, against) - s.chance(against, class)
}

func (p *Pair) side(ctx context.Context, state State) (side, error) {
	arena, err := classes.NewArena(state.Design, p.memo)
	if err != nil {
		return side{}, state.blame(err)
	}
	matrix, err := arena.Matrix(ctx)
	s := side{Arena: arena, index: places(matrix.Classes), win: matrix.Win}
	if err == nil && arena.Len() > 1 {
		s.checks, err = arena.Checks()
	}
	return s, state.blame(err)
}

// rosters is the class-balance part of a comparison.
type rosters struct {
	before, after side
	shared        []string // the classes that are in play in both
	targets       []TargetShift
	shifts        []Shift // breaks first, then the largest
}

func (p *Pair) rosters(ctx context.Context) (r *rosters, err error) {
	r = &rosters{shifts: []Shift{}}
	if r.before, err = p.side(ctx, p.Before); err != nil {
		return nil, err
	}
	if r.after, err = p.side(ctx, p.After); err != nil {
		return nil, err
	}
	r.shared = slices.DeleteFunc(r.after.Names(), func(name string) bool {
		_, was := r.before.index[name]
		return !was
	})
	r.targets = targetShifts(r.before.checks, r.after.checks)
	r.findShifts()
	return r, nil
}

func (r *rosters) findShifts() {
	targeted, lost := map[[2]string]bool{}, map[[2]string]bool{}
	for _, t := range r.targets {
		pair := [2]string{t.target.Class, t.target.Against}
		targeted[pair], lost[pair] = targeted[pair] || t.Status != dropped, lost[pair] || t.Status == lostTarget
	}
	for i, class := range r.shared {
		for j, against := range r.shared {
			pair, mirror := [2]string{class, against}, [2]string{against, class}
			s := Shift{Class: class, Against: against, Before: r.before.chance(class, against), After: r.after.chance(class, against)}
			if i == j || math.Abs(s.by()) <= noise {
				continue
			}
			switch {
			case lost[pair] || lost[mirror]:
				s.Break = TargetLost
			case !targeted[pair] && !targeted[mirror]:
				s.Break = r.unaskedBreak(s)
			}
			s.opposite = math.Abs(s.by()+r.after.chance(against, class)-r.before.chance(against, class)) <= noise
			s.mirrored = s.opposite && !targeted[pair] && (targeted[mirror] || s.by() < 0)
			r.shifts = append(r.shifts, s)
		}
	}
	slices.SortStableFunc(r.shifts, func(a, b Shift) int {
		return cmp.Or(cmp.Compare(b.Break.gravity(), a.Break.gravity()), cmp.Compare(b.size(), a.size()))
	})
}

func (b Break) gravity() int { return slices.Index([]Break{NowOneSided, NewFavourite, TargetLost}, b) }

// unaskedBreak judges a matchup that no target speaks for.
func (r *rosters) unaskedBreak(s Shift) Break {
	best := func(side *side) float64 { return max(side.chance(s.Class, s.Against), side.chance(s.Against, s.Class)) }
	was, now := r.before.edge(s.Class, s.Against), r.after.edge(s.Class, s.Against)
	switch {
	case math.Abs(s.by()) < breakingShift:
	case min(was, now) < -noise && max(was, now) > noise:
		return NewFavourite
	case best(&r.before) < oneSided && best(&r.after) >= oneSided:
		return NowOneSided
	}
	return ""
}

func (r *rosters) shiftsTable() report.Block {
	t := &report.Table{Columns: []report.Column{
		{Key: "class", Heading: "Class"}, {Key: "against", Heading: "Against"}, {Key: "before", Heading: "Before"},
		{Key: "after", Heading: "After"}, {Key: "change", Heading: "Points"}, {Key: "break", Heading: "Break"},
	}}
	for _, s := range r.shifts {
		if s.mirrored {
			continue
		}
		var broken report.Cell
		if s.Break != "" {
			broken = report.Text(string(s.Break)).Toned(report.Warning)
		}
		t.Add(report.Text(s.Class), report.Text(s.Against), report.Number(s.Before, project.Chance), report.Number(s.After, project.Chance), report.Number(s.by(), project.Points), broken)
	}
	return report.Block{ID: ShiftsID, Title: "Matchups that moved", Caption: "The class’s chance to win: accidental breaks first, then the largest moves", Table: t}
}

func (s Shift) String() string {
	return fmt.Sprintf("%s beats %s %s of the time, where it was %s", s.Class, s.Against, project.Chance.Format(s.After), project.Chance.Format(s.Before))
}
