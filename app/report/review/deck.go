package review

import (
	"cmp"
	"context"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
)

// SummaryID is page one of the deck.
const SummaryID = "summary"

// mostFindings is how many slides follow page one. Each fits one page, but for the changes, which may take two.
const mostFindings = 10

// evidence is one kind of slide in the deck. The title of each is its own finding, and the
// caption says why it is shown.
type evidence struct {
	// id is saved with the designer's choice of slides.
	id string
	// tool is the one whose sliders move the slide.
	tool report.Tool
	// pick lists what deserves a slide of this kind.
	pick func(context.Context, *dossier) ([]pick, error)
	// show makes the slide for a pick's name. It must cope with numbers for which that would no
	// longer be picked, since a slide stays while a slider moves.
	show func(ctx context.Context, d *dossier, name string) (report.Block, error)
}

// pick is one slide that a kind of evidence proposes.
type pick struct {
	// name tells it from the others of its kind: a matchup, a level.
	name    string
	urgency urgency
	// focus, if set, is the class and the stat whose sliders suit it.
	focus classes.Focus
}

// urgency decides which slides stay when there are too many.
type urgency int

const (
	background urgency = iota
	moved
	missed
	broken
	overview
)

// pickIf proposes the one slide of a kind, if it is wanted.
func pickIf(wanted bool, u urgency) []pick {
	if !wanted {
		return nil
	}
	return []pick{{urgency: u}}
}

// allEvidence is in the order of the deck. A new kind of slide needs only a line here and,
// if page one should tell of it, a sentence in [dossier.summary].
func allEvidence() []evidence {
	return []evidence{
		{"finding-changes", Tool, pickChanges, showChanges},
		{"finding-breaks", Tool, pickBreaks, showBreaks},
		{"finding-targets", report.Classes, pickTargets, showTargets},
		{"finding-roster", report.Classes, pickRoster, showRoster},
		{"finding-matchup", report.Classes, pickMatchups, showMatchup},
		{"finding-picks", report.Classes, pickPickRates, showPickRates},
		{"finding-verdicts", Tool, pickVerdicts, showVerdicts},
		verdictEvidence("finding-encounter", report.Encounters, mainTest, encounterCharts),
		verdictEvidence("finding-curve", report.Curves, mainTest, curveCharts),
		verdictEvidence("finding-duel", report.Duels, mainTest, duelCharts),
		verdictEvidence("finding-enemies", report.Duels, enemiesTest, enemiesCharts),
		verdictEvidence("finding-level", report.Towers, mainTest, levelCharts),
		verdictEvidence("finding-variety", report.Towers, varietyTest, varietyCharts),
		{"finding-turrets", report.Towers, pickTurrets, showTurrets},
	}
}

// evidence returns the kinds of slide that suit the meeting: a choice among options, or one proposal.
func (p *Pair) evidence() []evidence {
	if p.HasOptions() {
		return optionEvidence()
	}
	return allEvidence()
}

// Argument makes the usual deck: page one, and then the evidence that matters most.
func (p *Pair) Argument(ctx context.Context) ([]Slide, error) {
	d := p.newDossier(classes.Focus{})
	if len(d.sources) == 0 {
		return nil, nil
	}
	summary, err := d.pageOne(ctx)
	if err != nil {
		return nil, err
	}
	slides := []Slide{findingSlide(project.Slide{Tool: string(Tool), Block: SummaryID}, summary, classes.Focus{})}
	picked, err := d.mostUrgent(ctx, p.evidence(), mostFindings)
	if err != nil {
		return nil, err
	}
	for _, one := range picked {
		block, err := one.show(ctx, d, one.name)
		if err != nil {
			return nil, err
		}
		slide := project.Slide{Tool: string(one.tool), Name: one.name, Block: one.id}
		slides = append(slides, findingSlide(slide, block, one.focus))
	}
	return slides, ctx.Err()
}

// ArgumentTitle is the section of the slides of [Pair.Argument].
const ArgumentTitle = "Findings"

func findingSlide(slide project.Slide, block report.Block, focus classes.Focus) Slide {
	block.ID = slide.Block
	return Slide{Slide: slide, Title: block.Title, Section: ArgumentTitle, Finding: &Finding{block, focus}}
}

type pickedEvidence struct {
	evidence
	pick
	place int
}

// mostUrgent returns at most that many slides, in the order of the kinds.
func (d *dossier) mostUrgent(ctx context.Context, kinds []evidence, most int) (all []pickedEvidence, err error) {
	for _, e := range kinds {
		picks, err := e.pick(ctx, d)
		if err != nil {
			return nil, err
		}
		for _, one := range picks {
			all = append(all, pickedEvidence{e, one, len(all)})
		}
	}
	slices.SortStableFunc(all, func(a, b pickedEvidence) int { return cmp.Compare(b.urgency, a.urgency) })
	all = all[:min(len(all), most)]
	slices.SortFunc(all, func(a, b pickedEvidence) int { return a.place - b.place })
	return all, nil
}

// Finding makes one slide of [Pair.Argument] anew, with as little work as it can.
func (p *Pair) Finding(ctx context.Context, slide project.Slide, focus classes.Focus) (report.Block, error) {
	d := p.newDossier(focus)
	block, err := nothingToShow(), error(nil)
	kinds := p.evidence()
	if i := slices.IndexFunc(kinds, func(e evidence) bool { return e.id == slide.Block }); i >= 0 {
		block, err = kinds[i].show(ctx, d, slide.Name)
	} else if slide.Block == SummaryID {
		block, err = d.pageOne(ctx)
	}
	block.ID = slide.Block
	return block, err
}

// Unchanged returns the pair in which the earlier state is compared with itself, so
// that its findings tell how things stood.
func (p *Pair) Unchanged() *Pair { return NewPair(p.Before, p.Before, p.memo) }

func nothingToShow() report.Block {
	return report.Block{Title: "Nothing to show", Chart: &report.Chart{Empty: "With these numbers there is nothing to show here."}}
}
