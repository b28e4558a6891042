package review

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
)

// The heat map and the table of the matchups that have moved.
const (
	ChangeMapID = "change-map"
	ShiftsID    = "matchup-changes"
)

// Shift is a win chance that has moved.
type Shift struct {
	Class   string  `json:"class"`
	Against string  `json:"against"`
	Before  float64 `json:"before"`
	After   float64 `json:"after"`
	// Error is the standard error of the move: 0 if both chances are exact.
	Error float64 `json:"error"`
	// Break says how the matchup has gone wrong, if it has.
	Break Break `json:"break"`

	// opposite says that the opponent's shift is as large the other way, and mirrored that it tells the story better.
	opposite, mirrored bool
}

func (s Shift) by() float64 { return s.After - s.Before }

// size is rounded, so that the two sides of a matchup tie and keep the roster's order.
func (s Shift) size() float64 { return math.Round(math.Abs(s.by()) / noise) }

// side is one state's roster, worked out.
type side struct {
	*classes.Arena
	index map[string]int
	// win has each chance to win, and errors its standard error. simulated says that not all are exact.
	win, errors [][]float64
	simulated   bool
	chances     game.Results
	// targets are those that the designer set, and whole has a check for each, as on the Classes page.
	targets []project.Target
	whole   []game.Check
	// checks has one for each case of the targets that must hold.
	checks []game.Check
}

// met counts the targets that are met in all their cases.
func (s *side) met() int { return countOf(s.whole, func(c game.Check) bool { return c.Met }) }

// missed counts the targets that must hold and do not.
func (s *side) missed() int { return countOf(s.whole, game.Check.Fails) }

// wishes returns the checks of the targets that are asked for only if possible.
func (s *side) wishes() []game.Check {
	return slices.DeleteFunc(slices.Clone(s.whole), func(c game.Check) bool { return !c.Target.IfPossible })
}

// countCases reads "3 targets", or "3 target cases" where a target has several.
func (s *side) countCases(n int) string {
	if len(s.checks) > len(s.whole)-len(s.wishes()) {
		return report.Count(n, "target case", "target cases")
	}
	return report.Count(n, "target", "targets")
}

func (s *side) chance(class, against string) float64 { return s.win[s.index[class]][s.index[against]] }

func (s *side) standardError(class, against string) float64 {
	return s.errors[s.index[class]][s.index[against]]
}

func (s *side) odds(class, against string) odds {
	return odds{s.chance(class, against), s.chance(against, class)}
}

func (p *Pair) side(ctx context.Context, state State) (side, error) {
	arena, err := classes.NewArena(state.Design, p.memo)
	if err != nil {
		return side{}, state.blame(err)
	}
	matrix, err := arena.Matrix(ctx)
	s := side{Arena: arena, index: places(matrix.Classes), win: matrix.Win, errors: matrix.Error, simulated: matrix.Simulated()}
	s.chances = arena.WinChances(matrix)
	if err == nil && arena.Len() > 1 {
		s.whole, err = arena.Checks(ctx)
	}
	for _, c := range s.whole {
		s.targets = append(s.targets, c.Target)
	}
	s.checks = partsOf(s.whole)
	return s, state.blame(err)
}

// rosters is the class-balance part of a comparison.
type rosters struct {
	before, after side
	shared        []string // the classes that are in play in both
	targets       []TargetShift
	wishes        []TargetShift // each as a whole; losing one is no break
	shifts        []Shift       // breaks first, then the largest
	// contest is what the later state is balanced for.
	contest game.Contest
	// unasked lists the matchups that have a new favourite but are no break, from its side: see [rosters.unaskedBreak].
	unasked []matchup

	// results has the contest's measure at each of its settings, and moves the few matchups that a deck tells of,
	// the largest first. Only [rosters.workOutContest] fills them in.
	results []results
	moves   []move
}

func (p *Pair) rosters(ctx context.Context) (r *rosters, err error) {
	r = &rosters{shifts: []Shift{}}
	if r.before, err = p.side(ctx, p.Before); err != nil {
		return nil, err
	}
	r.after = r.before
	if len(p.Changes) > 0 {
		if r.after, err = p.side(ctx, p.After); err != nil {
			return nil, err
		}
	}
	r.shared = slices.DeleteFunc(r.after.Names(), func(name string) bool {
		_, was := r.before.index[name]
		return !was
	})
	r.contest = r.after.Contest()
	r.targets = targetShifts(r.before.checks, r.after.checks)
	r.wishes = targetShifts(r.before.wishes(), r.after.wishes())
	r.findShifts()
	return r, nil
}

// simulated reports whether any matchup is, in either state.
func (r *rosters) simulated() bool { return r.before.simulated || r.after.simulated }

// warnings name the fights that cannot be compared.
func (r *rosters) warnings() []string {
	return slices.Compact(slices.Concat(r.before.TooLargeWarnings(r.before.win), r.after.TooLargeWarnings(r.after.win)))
}

func (r *rosters) findShifts() {
	// A target for the length of a kill is about only one half of a fight. Any other is about the whole.
	targeted, whole, lost := map[[2]string]bool{}, map[[2]string]bool{}, map[[2]string]bool{}
	for _, t := range r.targets {
		pair := [2]string{t.target.Class, t.target.Against}
		targeted[pair], lost[pair] = targeted[pair] || t.Status != dropped, lost[pair] || t.Status == lostTarget
		whole[pair] = whole[pair] || t.Status != dropped && !t.target.Measure.IsToKill()
	}
	balanced := r.balancedOnAverage()
	for i, class := range r.shared {
		for j, against := range r.shared {
			pair, mirror := [2]string{class, against}, [2]string{against, class}
			s := Shift{Class: class, Against: against}
			s.Before, s.After = r.before.chance(class, against), r.after.chance(class, against)
			s.Error = math.Hypot(r.before.standardError(class, against), r.after.standardError(class, against))
			// A fight that is too large to work out in either state has no known shift.
			if i == j || math.IsNaN(s.by()) || math.Abs(s.by()) <= noiseOf(s.Error) {
				continue
			}
			favourite := pair
			if r.after.odds(class, against).lead() < 0 {
				favourite = mirror
			}
			switch {
			case lost[pair] || lost[mirror]:
				s.Break = TargetLost
			case !whole[pair] && !whole[mirror] && !targeted[favourite]:
				s.Break = r.unaskedBreak(class, against, balanced)
			}
			s.opposite = math.Abs(s.by()+r.after.chance(against, class)-r.before.chance(against, class)) <= noiseOf(s.Error)
			s.mirrored = s.opposite && !targeted[pair] && (targeted[mirror] || s.by() < 0)
			r.shifts = append(r.shifts, s)
		}
	}
	slices.SortStableFunc(r.shifts, func(a, b Shift) int {
		return cmp.Or(cmp.Compare(b.Break.gravity(), a.Break.gravity()), cmp.Compare(b.size(), a.size()))
	})
}

// onAverage says how a class is held level with the rest.
type onAverage struct {
	// byChance is a met target for its chance to win or the length of its kills, and byMargin one for its hit points left.
	byChance, byMargin bool
	// byCost is a target for its value for cost, met or not.
	byCost bool
}

func (r *rosters) balancedOnAverage() map[string]onAverage {
	all := map[string]onAverage{}
	for _, c := range r.after.checks {
		how, measure := all[c.Target.Class], c.Target.Measure
		isLevel := c.Met && c.Target.Opponent().Group == project.EveryClass
		how.byChance = how.byChance || isLevel && (measure == project.Win || measure.IsToKill())
		how.byMargin = how.byMargin || isLevel && measure == project.HPLeft
		how.byCost = how.byCost || measure == project.Edge
		all[c.Target.Class] = how
	}
	return all
}

// unaskedBreak judges a matchup whose outcome no target speaks for. Nothing breaks in a fight that the game does not have,
// or between classes that are meant to be even for their cost. Between two classes that are balanced on average
// the designer has left open who counters whom, so a new favourite is no break unless luck no longer has a say.
func (r *rosters) unaskedBreak(class, against string, balanced map[string]onAverage) Break {
	first, second := balanced[class], balanced[against]
	now := r.after.odds(class, against)
	b := breakBetween(r.before.odds(class, against), now)
	onlySwapsCounter := b == NewFavourite && first.byChance && second.byChance && !now.isOneSided()
	isJudgedByMargin := b != NoWinner && first.byMargin && second.byMargin
	switch {
	case b == "", !r.contest.Meets(class, against), r.contest.PartiesOnly, first.byCost && second.byCost && b != NoWinner:
		return ""
	case onlySwapsCounter, isJudgedByMargin:
		if now.lead() > 0 {
			r.unasked = append(r.unasked, matchup{class: class, against: against})
		}
		return ""
	}
	return b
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
		t.Add(
			report.Text(s.Class),
			report.Text(s.Against),
			report.Number(s.Before, project.Chance),
			report.Number(s.After, project.Chance),
			report.Number(s.by(), project.Points),
			broken,
		)
	}
	return report.Block{
		ID: ShiftsID, Title: "Matchups that moved",
		Caption: "The class’s chance to win: breaks first, then the largest moves", Table: t,
	}.
		MarkedSimulated(r.simulated())
}

func (s Shift) String() string {
	words := fmt.Sprintf("%s beats %s %s of the time, where it was %s",
		s.Class, s.Against, project.Chance.Format(s.After), project.Chance.Format(s.Before))
	if s.Error > 0 {
		words += " (simulated)"
	}
	return words
}
