package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"ballast/app/report"
)

// optionEvidence is the slides of a choice among options: the three tables, and then what matters most about each.
func optionEvidence() []evidence {
	table := func(id, why string, block func([]option) report.Block, finding func([]option) string) evidence {
		pickTable := func(ctx context.Context, d *dossier) ([]pick, error) {
			options, err := d.options(ctx)
			return pickIf(err == nil && len(block(options).Table.Rows) > 0, overview), err
		}
		return evidence{id, Tool, pickTable, func(ctx context.Context, d *dossier, _ string) (report.Block, error) {
			options, err := d.options(ctx)
			if err != nil {
				return report.Block{}, err
			}
			b := block(options)
			b.Title, b.Caption = finding(options), sentences("Shown because "+why, b.Caption)
			return fitted(b), nil
		}}
	}
	return []evidence{
		table("finding-options", "this is the choice at a glance", optionScores, optionsFinding),
		table("finding-option-changes", "one of these columns is to be approved", optionChanges, fewestChangesFinding),
		table("finding-option-results", "these are the results that the choice decides. One in orange misses its target or is broken",
			optionResults, optionResultsFinding),
		{"finding-option", Tool, pickOptions, showOption},
	}
}

// ofEach reads "A makes 2 changes and B makes 1 change" or, if the same is said of all, "Each option makes 2 changes".
func ofEach(options []option, say func(option) string) string {
	if !slices.ContainsFunc(options, func(o option) bool { return say(o) != say(options[0]) }) {
		return "Each option " + say(options[0])
	}
	var clauses []string
	for _, o := range options {
		clauses = append(clauses, o.letter+" "+say(o))
	}
	return report.List(clauses)
}

func fewestChangesFinding(options []option) string {
	return ofEach(options, func(o option) string { return "makes " + o.changeCount() })
}

func optionResultsFinding(options []option) string {
	return ofEach(options, func(o option) string {
		if total := len(o.roster.after.whole); total > 0 {
			return fmt.Sprintf("meets %d of %s", o.met(), report.Count(total, "target", "targets"))
		}
		return "has " + report.Count(o.accidents(), "accidental break", "accidental breaks")
	})
}

func pickOptions(ctx context.Context, d *dossier) (picks []pick, err error) {
	options, err := d.options(ctx)
	for _, o := range options {
		picks = append(picks, pick{name: o.letter, urgency: moved})
	}
	return picks, err
}

// showOption is the slide that says most about one option: what it breaks or misses, or else what it moves.
func showOption(ctx context.Context, d *dossier, letter string) (report.Block, error) {
	options, err := d.options(ctx)
	i := slices.Index(letters(options), letter)
	if i < 0 {
		return nothingToShow(), err
	}
	o := options[i]
	all, err := o.mostUrgent(ctx, allEvidence(), mostFindings)
	all = slices.DeleteFunc(all, func(p pickedEvidence) bool { return p.urgency == overview })
	if len(all) == 0 {
		return report.Block{
			Title: "Option " + letter + " moves no result",
			Chart: &report.Chart{Empty: "Every result is as in " + d.Before.Name + "."},
		}, err
	}
	top := slices.MaxFunc(all, func(a, b pickedEvidence) int { return cmp.Compare(a.urgency, b.urgency) })
	block, err := top.show(ctx, o.dossier, top.name)
	block.Title = "Option " + letter + ". " + block.Title
	return block, err
}

func (d *dossier) optionsSummary(ctx context.Context) (report.Block, error) {
	options, err := d.options(ctx)
	if err != nil {
		return report.Block{}, err
	}
	var changes, effects, risks lines
	for _, o := range options {
		change := "no change"
		if len(o.bySize) == 1 {
			change = o.bySize[0].line()
		} else if o.changed() {
			change = o.changeCount() + ", led by " + o.bySize[0].line()
		}
		changes.add(report.Neutral, fmt.Sprintf("%s, “%s”: %s", o.letter, o.After.Name, change))
		effects.add(report.Neutral, o.letter+": "+o.outcome())
		risk := o.riskLines(ctx).part("", "None was found").Lines[0]
		risks.add(risk.Tone, o.letter+": "+risk.Text)
	}
	all, best := letters(options), unbeaten(options)
	summary := &report.Summary{
		Parts: [...]report.SummaryPart{
			best[0].wanted(), changes.part(changesHeading, ""), effects.part(effectsHeading, ""),
			risks.part(risksHeading, ""),
		},
		Decision: d.decision("Choose option " + strings.Join(all[:len(all)-1], ", ") + " or " + all[len(all)-1]),
	}
	block := report.Block{Title: optionsFinding(options), Caption: d.dateline(), Summary: summary}
	return block.MarkedSimulated(anySimulated(options)), ctx.Err()
}
