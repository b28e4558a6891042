package project

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// The most that a project keeps for its reviews.
const (
	MaxSnapshots = 100
	maxSlides    = 500
	maxDecisions = 1000
)

// Review holds what a project keeps for review meetings.
type Review struct {
	Snapshots []Snapshot
	// Pinned names the snapshot that charts show as a ghost, if there is one.
	Pinned string
	// Slides are the designer's choice, in her order. With none, Ballast chooses.
	Slides    []Slide
	Decisions []Decision
	Agenda
}

// Slide names one chart or table. One that the design no longer gives is passed
// over, so that a slide never stands in the way of deleting a curve or a level.
type Slide struct {
	Tool string // the key of one of [SlideTools]
	Name string // of the curve, duel, level or matchup
	// Block is the ID that `export --what` takes.
	Block string
}

// SlideTools lists where a slide can come from.
var SlideTools = []Choice{
	{"review", "Review"}, {"classes", "Classes"}, {"curve", "Damage curve"}, {"duel", "Duel"}, {"towers", "Towers"},
	{"encounters", "Encounters"},
}

// Decision is something that a meeting agreed on.
type Decision struct{ Date, Text string }

// clone shares the snapshots' designs, which never change.
func (r Review) clone() Review {
	r.Snapshots, r.Slides, r.Decisions = slices.Clone(r.Snapshots), slices.Clone(r.Slides), slices.Clone(r.Decisions)
	r.Agenda = r.Agenda.clone()
	return r
}

func (r *Review) validate() error {
	err := cmp.Or(
		checkRows("snapshot", r.Snapshots, MaxSnapshots, Snapshot.RowName),
		checkCount("slide", len(r.Slides), maxSlides),
		checkCount("decision", len(r.Decisions), maxDecisions),
		r.Agenda.validate(r.Snapshots),
	)
	for i, s := range r.Snapshots {
		err = cmp.Or(err, s.validate(row("snapshot", i, s.Name)))
	}
	if r.Pinned != "" {
		err = cmp.Or(err, section("review").fault("baseline", checkRefers("snapshot", r.Snapshots, r.Pinned)))
	}
	for i, s := range r.Slides {
		at := row("slide", i, "")
		err = cmp.Or(err,
			at.fault("name", checkLength(s.Name, MaxNotes)),
			at.fault("what", checkSaid(s.Block)),
			at.fault("what", checkLine(s.Block)),
		)
	}
	for i, d := range r.Decisions {
		at := row("decision", i, "")
		err = cmp.Or(err,
			at.fault("date", checkLine(d.Date)),
			at.fault("text", checkSaid(d.Text)),
			at.fault("text", checkLength(d.Text, MaxNotes)),
		)
	}
	return err
}

func checkSaid(text string) error {
	if strings.TrimSpace(text) == "" {
		return errors.New("must not be empty")
	}
	return nil
}

// Baseline returns the pinned design that charts show as a ghost, if there is one.
// It must not be changed.
func (r *Review) Baseline() (Design, bool) {
	if i := Index(r.Snapshots, r.Pinned); i >= 0 {
		return r.Snapshots[i].Design(), true
	}
	return Design{}, false
}

// NoteDecision adds a decision with today's date.
func (r *Review) NoteDecision(text string) {
	r.Decisions = append(r.Decisions, Decision{Date: Today(), Text: text})
}

// SetOption puts a state in one place among the options, or empties the place if name is empty.
// A state that is in another place already changes places with this one's. Gaps are closed.
func (r *Review) SetOption(place int, name string) {
	places := make([]string, MaxOptions)
	copy(places, r.Options)
	if other := slices.Index(places, name); other >= 0 && name != "" {
		places[other] = places[place]
	}
	places[place] = name
	r.Options = slices.DeleteFunc(places, func(name string) bool { return name == "" })
}
