package classes

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"ballast/app/game"
	"ballast/app/jsondata"
	"ballast/app/project"
	"ballast/app/report"
	"ballast/solver"
	"ballast/solver/balance"
)

// Search is what the balance solver found.
type Search struct {
	Status  balance.Status
	Verdict report.Verdict
	// Proposals, best first, meet every target if the Status is Solved. Otherwise
	// they are the ways to ask for less, and then the closest roster.
	Proposals []Proposal
	// First is the index of the one to show first. It is never a way out that leaves a target no meaning, if there is another.
	First int
	// Conflict lists the targets and locks that cannot all hold. It is nil if Solved.
	Conflict *report.Block
	// LimitsNote says what limits the search kept to, if they are not the stated ones.
	LimitsNote string

	best   Proposal // the nearest solution, or the closest roster
	answer game.Answer
}

// reportTime is the least time past the limit that is allowed for describing what a search found.
const reportTime = time.Second

// Balance looks for stats that meet the targets. A roster with no limits at all is given sensible ones.
func (a *Arena) Balance(ctx context.Context, settings game.Settings, progress solver.Progress) (Search, error) {
	limitsNote := FollowedLimits(a.Roster())
	if !a.Roster().HasLimits() {
		a = &Arena{a.WithLimits()}
		limitsNote = suppliedLimits(a.Roster())
	}
	if settings.TimeLimit <= 0 {
		settings.TimeLimit = balance.DefaultTimeLimit
	}
	deadline := time.Now().Add(settings.TimeLimit + max(reportTime, settings.TimeLimit/5))
	answer, err := a.Solve(ctx, settings, progress)
	if uncheckable, ok := errors.AsType[*game.UncheckableError](err); ok {
		err = fmt.Errorf("the target “%s” rests on a fight that is too large to work out; %s, or drop the target",
			TargetName(uncheckable.Target), tooLargeAdvice)
	}
	if err != nil {
		return Search{}, err
	}
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()

	s := Search{Status: answer.Status, Verdict: searchVerdict(answer, settings.Settings), answer: answer}
	if !a.HasTargets() && answer.Status == balance.Solved && answer.Candidates[0].Patch.Len() == 0 {
		s.Verdict = report.Verdict{Headline: "There are no targets to balance for", Detail: "Add one between the classes in play."}
	}
	if answer.Status != balance.Solved || answer.Candidates[0].Patch.Len() > 0 {
		s.LimitsNote = limitsNote
	}
	for i, candidate := range answer.Candidates {
		proposal, err := a.Propose(ctx, candidate.Patch)
		if err != nil {
			return Search{}, err
		}
		proposal.Title, proposal.distance = candidateTitle(i, answer.Status, settings.Aim), candidate.Distance
		s.Proposals = append(s.Proposals, proposal)
	}
	s.best = s.Proposals[0]
	if answer.WhyNot == nil {
		return s, nil
	}
	for i, remedy := range answer.WhyNot.Remedies {
		proposal, err := a.Propose(ctx, remedy)
		if err != nil {
			return Search{}, err
		}
		proposal.Title = concessionTitle(remedy.Concession, a.Roster())
		s.Proposals = slices.Insert(s.Proposals, i, proposal)
	}
	s.First = firstToShow(s.Proposals)
	if answer.WhyNot.NeverStarted { // Nothing speaks for giving up a target that was never tried.
		s.First = len(s.Proposals) - 1
	}
	s.Conflict = new(conflictTable(answer, a.Roster().Rules.Clock))
	s.Verdict.Detail = strings.Join(slices.DeleteFunc([]string{
		a.luckAdvice(s.best.Checks), s.Verdict.Detail, steeringAdvice(a.Roster().Steering), fixedBonusAdvice(a.Roster()),
	}, func(sentence string) bool { return sentence == "" }), " ")
	return s, nil
}

// firstToShow picks among the ways out, mildest first, and the closest roster, which is last. A way out that
// keeps the targets comes before the closest roster, and that before the others, unless it changes nothing.
func firstToShow(proposals []Proposal) int {
	closest := len(proposals) - 1
	switch mildest := proposals[0].Patch.Concession.Severity(); {
	case mildest == game.KeepsTargets:
		return 0
	case mildest == game.DropsTargets && proposals[closest].Patch.Len() == 0:
		return 0
	}
	return closest
}

func steeringAdvice(s project.Steering) string {
	if s.IsZero() {
		return ""
	}
	return "The search was steered: " + SteeringWords(s) + "."
}

func candidateTitle(i int, status balance.Status, aim balance.Aim) string {
	switch {
	case status != balance.Solved:
		return "Closest roster"
	case i > 0:
		return fmt.Sprint("Alternative ", i)
	case aim == balance.FewestStats:
		return "Fewest stats"
	}
	return "Smallest change"
}

// ErrNoTargets means that there is nothing to balance for.
var ErrNoTargets = errors.New("there are no targets between the classes in play; add one first")

func searchVerdict(answer game.Answer, settings balance.Settings) (v report.Verdict) {
	switch changes := answer.Candidates[0].Patch.Len(); {
	case answer.Status == balance.Solved && changes == 0:
		v = report.Verdict{Tone: report.Good, Headline: "Every target is met already", Detail: "Nothing needs to change."}
	case answer.Status == balance.Solved:
		v = report.Verdict{Tone: report.Good, Headline: "Changing " + report.Count(changes, "stat", "stats") + " meets every target"}
		switch {
		case !answer.ProvedNearest:
			v.Detail = "It is the smallest change found; it is not proved that none is smaller."
		case settings.Aim == balance.FewestStats:
			v.Detail = "It is proved that no fewer will do, within the limits."
		default:
			v.Detail = "It is proved that no smaller change within the limits meets the targets."
		}
	case answer.Status == balance.Impossible:
		v = report.Verdict{Tone: report.Bad, Headline: "Impossible within these limits and locks", Detail: whyImpossible(answer.WhyNot)}
	case answer.WhyNot.TooNarrow:
		v = report.Verdict{
			Tone: report.Warning, Headline: "Undecided: a target is narrower than its simulation can confirm",
			Detail: "The closest roster comes near it. Give a simulated target a band of a few points.",
		}
	case answer.WhyNot.NeverStarted:
		v = report.Verdict{
			Tone: report.Warning, Headline: "Undecided: time ran out before today’s fights were worked out",
			Detail: "These fights take long to work out. Allow the search more time.",
		}
	default:
		v = report.Verdict{
			Tone: report.Warning, Headline: "Undecided: no answer was found in time",
			Detail: "One may still exist. Allow the search more time, or ask for less.",
		}
	}
	if len(answer.GivenUp) > 0 && answer.Status == balance.Solved {
		v.Headline = strings.Replace(v.Headline, "very target", "very target that must hold", 1)
		v.Detail += " No roster was found that also meets “" + TargetName(answer.GivenUp[0]) + "”, which was asked for only if possible."
	}
	if answer.Counted {
		v.Detail += fmt.Sprintf(" Solutions in all: %s, of which %s are true cycles.",
			report.Thousands(answer.Solutions), report.Thousands(answer.TrueCycles))
	} else if settings.Count {
		v.Detail += " The solutions could not all be counted in the time."
	}
	return v
}

// Balanced is the result of a search, for programs.
type Balanced struct {
	Status        string                   `json:"status"`
	Classes       []ClassRecord            `json:"classes"`
	Bonuses       []BonusRecord            `json:"bonuses"`
	Variables     jsondata.Object[float64] `json:"variables"`
	Distance      float64                  `json:"distance"`
	ProvedNearest bool                     `json:"proved_nearest"`
	Targets       []TargetRecord           `json:"targets"`
	// Solutions and TrueCycles are null unless a count was asked for and finished.
	Solutions  *int64 `json:"solutions"`
	TrueCycles *int64 `json:"true_cycles"`
	// Conflict and Remedies are empty if the targets are met.
	Conflict []string `json:"conflict"`
	Remedies []string `json:"remedies"`
}

// Best returns the nearest solution or, if there is none, the closest roster.
func (s Search) Best() Proposal { return s.best }

// Report describes the best roster, and why it falls short if it does.
func (s Search) Report() report.With[Balanced] {
	data := Balanced{
		Status:  [...]string{balance.Solved: "solved", balance.Impossible: "impossible", balance.Undecided: "undecided"}[s.Status],
		Classes: classRecords(&s.best.after), Bonuses: bonusRecords(s.best.after.Bonuses), Targets: targetRecords(s.best.Checks),
		Distance: s.best.distance, ProvedNearest: s.answer.ProvedNearest,
		Conflict: []string{}, Remedies: []string{},
	}
	if s.answer.Counted {
		data.Solutions, data.TrueCycles = &s.answer.Solutions, &s.answer.TrueCycles
	}
	for _, v := range s.best.after.Variables {
		data.Variables.Add(v.Key, v.Value)
	}
	blocks := slices.Clone(s.best.Blocks)
	if s.Conflict != nil {
		blocks[0].Title = "Changes for the closest roster"
		ways := &report.Table{Columns: []report.Column{{Key: "remedy", Heading: "Way out"}, {Key: "then", Heading: "Then"}}}
		for _, remedy := range s.Proposals[:len(s.answer.WhyNot.Remedies)] {
			ways.Add(report.Text(remedy.Title), report.Text(remedy.Summary()))
			data.Remedies = append(data.Remedies, remedy.Title)
		}
		for _, row := range s.Conflict.Table.Rows {
			data.Conflict = append(data.Conflict, row[0].Text)
		}
		blocks = append(blocks, *s.Conflict, report.Block{ID: "remedies", Title: "Any one of these would do", Table: ways})
	}
	warnings := s.best.Warnings
	if s.LimitsNote != "" {
		warnings = append([]string{s.LimitsNote}, warnings...)
	}
	return report.WithResult(report.Report{Title: "Balance", Verdict: s.Verdict, Warnings: warnings, Blocks: blocks}, data)
}
