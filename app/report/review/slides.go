package review

import (
	"context"
	"slices"

	"ballast/app/project"
	"ballast/app/report/classes"
	"ballast/app/report/curves"
	"ballast/app/report/duels"
	"ballast/app/report/towers"
	"ballast/solver/duel"
)

// Slide is one chart or table that can be presented.
type Slide struct {
	project.Slide
	Title string
	// Section is the title of the report that it is from.
	Section string
	// Suggested marks what is shown until the designer makes a choice of her own.
	Suggested bool
}

// Slides lists all that can be presented. If nothing differs, the comparison's
// slides are there to be chosen but are not suggested.
func (p *Pair) Slides(ctx context.Context) ([]Slide, error) {
	comparison, err := p.Compare(ctx)
	if err != nil {
		return nil, err
	}
	var slides, closing []Slide
	for _, b := range comparison.Blocks {
		s := Slide{project.Slide{Tool: string(Tool), Block: b.ID}, b.Title, "Comparison", len(p.Changes) > 0 && Tells(b) && b.ID != metagameID}
		if b.ID == NotesID {
			closing = append(closing, s)
		} else {
			slides = append(slides, s)
		}
	}
	sources := p.Sources()[1:]
	touched := slices.ContainsFunc(sources, p.touches)
	for _, source := range sources {
		r, err := p.report(ctx, p.After.Design, source.Tool, source.Name, p.Focus())
		if err != nil {
			return nil, err
		}
		for _, b := range r.Blocks {
			wanted := slices.Contains(suggested, b.ID) && (p.touches(source) || !touched) ||
				slices.Contains(suggestedAlone, b.ID) && !touched || len(r.Blocks) == 1
			slides = append(slides, Slide{project.Slide{Tool: string(source.Tool), Name: source.Name, Block: b.ID}, b.Title, r.Title, wanted})
		}
	}
	return append(slides, closing...), nil
}

var (
	// suggested is what makes it into a short meeting, for each report that a change touches.
	suggested = []string{
		classes.HeatMapID, classes.SweepID, classes.SeriesID, curves.DamageID, curves.SkillID,
		duels.AccuracyID, duels.OutcomeID, duels.FiringIDs[duel.A], duels.FiringIDs[duel.B], towers.MapID, towers.ValueID, towers.StrengthID,
	}
	// suggestedAlone is added if there is no comparison, which would tell the same.
	suggestedAlone = []string{targetsOfClasses, classes.PickRatesID}
)

// Chosen returns the designer's slides that exist, in her order, or else the suggested ones.
func Chosen(all []Slide, picked []project.Slide) (chosen []Slide) {
	for _, wanted := range picked {
		if i := slices.IndexFunc(all, func(s Slide) bool { return s.Slide == wanted }); i >= 0 {
			chosen = append(chosen, all[i])
		}
	}
	if len(chosen) > 0 {
		return chosen
	}
	return slices.DeleteFunc(slices.Clone(all), func(s Slide) bool { return !s.Suggested })
}
