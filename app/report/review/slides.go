package review

import (
	"context"
	"slices"

	"ballast/app/project"
	"ballast/app/report"
	"ballast/app/report/classes"
)

// Slide is one chart, table or summary that can be presented.
type Slide struct {
	project.Slide
	Title string
	// Section is the title of the report that it is from.
	Section string
	// Finding is set for the slides of [Pair.Argument], which are shown until the designer makes a choice of her own.
	Finding *Finding
}

// Finding is a slide of the argument, ready to be shown.
type Finding struct {
	Block report.Block
	// Focus, if set, is the class and the stat whose sliders suit it.
	Focus classes.Focus
}

// Deck returns the slides to present or hand out: those of the designer's choice that exist, or else the argument.
func (p *Pair) Deck(ctx context.Context, picked []project.Slide) ([]Slide, error) {
	if len(picked) == 0 {
		return p.Argument(ctx)
	}
	all, err := p.Slides(ctx)
	return Chosen(all, picked), err
}

// Slides lists all that can be presented: the argument, the comparison, and every other chart and table.
func (p *Pair) Slides(ctx context.Context) ([]Slide, error) {
	slides, err := p.Argument(ctx)
	if err != nil {
		return nil, err
	}
	add := func(tool report.Tool, name, section string, blocks []report.Block) {
		for _, b := range blocks {
			slide := project.Slide{Tool: string(tool), Name: name, Block: b.ID}
			slides = append(slides, Slide{Slide: slide, Title: b.Title, Section: section})
		}
	}
	if p.hasBaseline() {
		// A comparison has the same blocks whatever the tests find, so the slow ones are left out.
		quick := *p
		quick.dragging = true
		comparison, err := quick.Compare(ctx)
		if err != nil {
			return nil, err
		}
		add(Tool, "", "Comparison", comparison.Blocks)
	}
	for _, source := range p.Sources()[1:] {
		r, err := p.report(ctx, p.After.Design, source.Tool, source.Name, p.Focus())
		if err != nil {
			return nil, err
		}
		add(source.Tool, source.Name, r.Title, r.Blocks)
	}
	return slides, nil
}

// Chosen returns the designer's slides that exist, in her order, or else the argument.
func Chosen(all []Slide, picked []project.Slide) (chosen []Slide) {
	for _, wanted := range picked {
		if i := slices.IndexFunc(all, func(s Slide) bool { return s.Slide == wanted }); i >= 0 {
			chosen = append(chosen, all[i])
		}
	}
	if len(chosen) > 0 {
		return chosen
	}
	return slices.DeleteFunc(slices.Clone(all), func(s Slide) bool { return s.Finding == nil })
}
