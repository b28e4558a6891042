package classes

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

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
	// Conflict lists the targets and locks that cannot all hold. It is nil if Solved.
	Conflict *report.Block
	// LimitsNote says what limits the search kept to, if they are not the stated ones.
	LimitsNote string

	best   Proposal // the nearest solution, or the closest roster
	result balance.Result
}

// reportTime is the least time past the limit that is allowed for describing what a search found.
const reportTime = time.Second

// Balance looks for stats that meet the targets. A roster with no limits at all is given sensible ones.
func (a *Arena) Balance(ctx context.Context, settings balance.Settings, progress solver.Progress) (Search, error) {
	limitsNote := FollowedLimits(&a.design.Roster)
	if !a.design.HasLimits() {
		limited := *a
		limited.design.FillLimits()
		a, limitsNote = &limited, suppliedLimits(&limited.design.Roster)
	}
	if settings.TimeLimit <= 0 {
		settings.TimeLimit = balance.DefaultTimeLimit
	}
	began := time.Now()
	if err := a.refuseUncheckable(ctx, settings.TimeLimit); err != nil {
		return Search{}, err
	}
	p, remaining := a.problem(), settings
	remaining.TimeLimit, remaining.Engine = max(1, settings.TimeLimit-time.Since(began)), a.memo
	result, err := balance.Solve(ctx, p.Problem, remaining, progress)
	if err != nil {
		return Search{}, err
	}
	overtime := max(reportTime, settings.TimeLimit/5)
	if result.WhyNot != nil && len(result.WhyNot.Unknown) > 0 {
		overtime = 0 // The report must show only the fights that the verdict rests on.
	}
	ctx, cancel := context.WithDeadline(ctx, began.Add(settings.TimeLimit+overtime))
	defer cancel()
	s := Search{Status: result.Status, Verdict: p.searchVerdict(result, settings), result: result}
	if result.Status != balance.Solved || len(result.Proposals[0].Changes) > 0 {
		s.LimitsNote = limitsNote
	}
	for i, found := range result.Proposals {
		proposal, err := a.Propose(ctx, p.patch(found.Changes))
		if err != nil {
			return Search{}, err
		}
		switch proposal.Title = fmt.Sprint("Alternative ", i); {
		case result.Status != balance.Solved:
			proposal.Title = "Closest roster"
		case i == 0 && settings.Aim == balance.FewestStats:
			proposal.Title = "Fewest stats"
		case i == 0:
			proposal.Title = "Smallest change"
		}
		proposal.distance = found.Distance
		s.Proposals = append(s.Proposals, proposal)
	}
	s.best = s.Proposals[0]
	if result.WhyNot != nil {
		remedies, err := p.remedies(ctx, result.WhyNot)
		if err != nil {
			return Search{}, err
		}
		conflict := p.conflict(result)
		s.Proposals, s.Conflict = append(remedies, s.Proposals...), &conflict
		s.Verdict.Detail = strings.TrimSpace(a.luckAdvice(s.best.Checks) + " " + s.Verdict.Detail + " " + fixedBonusAdvice(&a.design.Roster))
	}
	return s, nil
}

// refuseUncheckable names a target that rests on a fight too large to work out, as no search can tell when it is met.
func (a *Arena) refuseUncheckable(ctx context.Context, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	checks, err := a.Checks(ctx)
	if isFault(err) {
		return err
	}
	if i := slices.IndexFunc(checks, func(c Check) bool { return c.Unknown() && !c.outOfTime }); i >= 0 {
		return fmt.Errorf("the target “%s” rests on a fight that is too large to work out; %s, or drop the target", TargetName(checks[i].Target), tooLargeAdvice)
	}
	return nil
}

// ErrNoTargets means that there is nothing to balance for.
var ErrNoTargets = errors.New("there are no targets between the classes in play; add one first")

// HasTargets reports whether any target is between classes in play.
func (a *Arena) HasTargets() bool { return len(a.problem().Targets) > 0 }

func (p problem) searchVerdict(result balance.Result, settings balance.Settings) (v report.Verdict) {
	switch changes := len(result.Proposals[0].Changes); {
	case result.Status == balance.Solved && changes == 0:
		v = report.Verdict{Tone: report.Good, Headline: "Every target is met already", Detail: "Nothing needs to change."}
	case result.Status == balance.Solved:
		v = report.Verdict{Tone: report.Good, Headline: "Changing " + report.Count(changes, "stat", "stats") + " meets every target"}
		switch {
		case !result.ProvedNearest:
			v.Detail = "It is the smallest change found; it is not proved that none is smaller."
		case settings.Aim == balance.FewestStats:
			v.Detail = "It is proved that no fewer will do, within the limits."
		default:
			v.Detail = "It is proved that no smaller change within the limits does."
		}
	case result.Status == balance.Impossible:
		v = report.Verdict{Tone: report.Bad, Headline: "Impossible within these limits and locks", Detail: p.whyImpossible(result.WhyNot)}
	case len(result.WhyNot.Unknown) > 0:
		v = report.Verdict{
			Tone: report.Warning, Headline: "Undecided: time ran out before today’s fights were worked out",
			Detail: "These fights are very long. Allow the search more time.",
		}
	default:
		v = report.Verdict{
			Tone: report.Warning, Headline: "Undecided: no answer was found in time",
			Detail: "One may still exist. Allow the search more time, or ask for less.",
		}
	}
	if result.Status == balance.Solved && settings.Aim == balance.Nearest && len(result.Proposals[0].Changes) > 1 {
		v.Detail += " Several small moves can add up to less than one large one."
	}
	if result.Counted {
		v.Detail += fmt.Sprintf(" Solutions in all: %s, of which %s are true cycles.", report.Thousands(result.Solutions), report.Thousands(result.TrueCycles))
	} else if settings.Count {
		v.Detail += " The solutions could not all be counted in the time."
	}
	return v
}

// Balanced is the result of a search, for programs.
type Balanced struct {
	Status        string          `json:"status"`
	Classes       []report.Object `json:"classes"`
	Bonuses       []report.Object `json:"bonuses"`
	Distance      float64         `json:"distance"`
	ProvedNearest bool            `json:"proved_nearest"`
	Targets       []report.Object `json:"targets"`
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
func (s Search) Report() report.Report {
	data := Balanced{
		Status:  [...]string{balance.Solved: "solved", balance.Impossible: "impossible", balance.Undecided: "undecided"}[s.Status],
		Classes: Records(s.best.after), Bonuses: bonusRecords(s.best.after.Bonuses), Targets: targetRecords(s.best.Checks),
		Distance: s.best.distance, ProvedNearest: s.result.ProvedNearest,
		Conflict: []string{}, Remedies: []string{},
	}
	if s.result.Counted {
		data.Solutions, data.TrueCycles = &s.result.Solutions, &s.result.TrueCycles
	}
	blocks := slices.Clone(s.best.Blocks)
	if s.Conflict != nil {
		blocks[0].Title = "Changes for the closest roster"
		ways := &report.Table{Columns: []report.Column{{Key: "remedy", Heading: "Way out"}, {Key: "then", Heading: "Then"}}}
		for _, remedy := range s.Proposals[:len(s.result.WhyNot.Remedies)] {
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
	return report.Report{Title: "Balance", Verdict: s.Verdict, Warnings: warnings, Blocks: blocks, Data: data}
}

func bonusRecords(bonuses []project.Bonus) []report.Object {
	records := make([]report.Object, len(bonuses))
	for i, b := range bonuses {
		records[i] = slices.DeleteFunc(report.Object{
			{Key: "attacker", Value: b.Attacker}, {Key: "attack_type", Value: b.AttackType},
			{Key: "defender", Value: b.Defender}, {Key: "armour_type", Value: b.ArmourType},
			{Key: "multiplier", Value: b.Multiplier},
		}, func(m report.Member) bool { return m.Value == "" })
	}
	return records
}
