package classpage

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"ballast/app/document"
	"ballast/app/game"
	"ballast/app/project"
	"ballast/app/report/classes"
	"ballast/ui/form"
	"ballast/ui/look"
	"ballast/ui/page"
)

// openTarget edits target i. Cancel goes back to before.
func openTarget(c *classPage, i int, isNew bool, before document.Checkpoint) {
	inputs := form.New(c.env.Doc, func(p *project.Project) *project.Target {
		if i < len(p.Targets) {
			return &p.Targets[i]
		}
		return nil
	})
	roster := c.roster()
	clock := roster.Rules.Clock
	sentence := look.Body("").Bolded().Wrapped()
	inputs.OnShow(func(t *project.Target) {
		sentence.SetText(classes.TargetName(*t) + ": " + classes.TargetBand(*t, clock))
	})

	now := look.Small("").Shortened()
	// unstarted is the target just after it was given the measure of a kill, until its result is known.
	unstarted := valueIf(isNew && roster.Targets[i].Measure.IsToKill(), roster.Targets[i])
	c.targets.onChecked = func(checks map[project.Target]game.Check) {
		all := c.roster().Targets
		if i >= len(all) {
			return
		}
		check, isKnown := checks[all[i]]
		if !isKnown {
			now.SetText("")
			return
		}
		now.SetText(classes.NowWords(check))
		if all[i] == unstarted {
			unstarted = project.Target{}
			_ = inputs.Edit("change measure", func(t *project.Target) { t.StartFrom(check.Mean()) }) // It keeps the target legal.
		}
	}

	content := look.Column(8, look.Column(1, sentence, now))
	for _, input := range sideInputs(inputs, roster.Sides()) {
		content.Add(input)
	}
	content.Add(measureInput(inputs, &roster, func(t project.Target) { unstarted = valueIf(t.Measure.IsToKill(), t) }))
	content.Add(inputs.Choice("Wanted", "One value give or take a little, or any result in a band.", project.TargetForms,
		func(t *project.Target) int { return int(t.Form()) },
		func(t *project.Target, k int) { t.SetForm(project.TargetForm(k)) }))
	for k := range project.Measures {
		content.Add(aimSliders(inputs, project.Measure(k), clock))
	}
	for _, variable := range roster.Variables {
		content.Add(settingInput(inputs, variable))
	}
	content.Add(inputs.Check("Only if possible", "Balance gives this target up if it cannot meet it along with the others.",
		func(t *project.Target) bool { return t.IfPossible },
		func(t *project.Target, on bool) { t.IfPossible = on }))

	d := &page.Dialog{Title: "Target", Content: content, Width: 460}
	d.OnClosed = func() { c.targets.onChecked = nil }
	d.CancelOrDone(before)
	c.targets.onChecked(c.targets.checks)
	openRowDialog(c.env, d, "target", inputs, func(p *project.Project) { p.Targets = slices.Delete(p.Targets, i, i+1) })
}

// sideInputs say whom a target is about, and against whom.
func sideInputs(inputs *form.Form[project.Target], sides []project.Side) []fyne.CanvasObject {
	opponents := func(t *project.Target) []project.Side {
		cannotOppose := func(s project.Side) bool { return s.Encounter != "" || s.Class != "" && s.Class == t.Class }
		return slices.DeleteFunc(slices.Clone(sides), cannotOppose)
	}
	each := inputs.Check("Against each of them, not on average", "Every one of these matchups must meet the target by itself.",
		func(t *project.Target) bool { return t.Each },
		func(t *project.Target, on bool) { t.Each = on })
	against := inputs.Pick("Against", "One opponent, those that have a tag, or all the others.",
		func(t *project.Target) ([]string, int) {
			return sideOptions(opponents(t), t.Opponent(), "(all others)")
		},
		func(t *project.Target, k int) { t.SetOpponent(opponents(t)[k]) })
	inputs.OnShow(func(t *project.Target) {
		look.ShowIf(against, t.Encounter == "")
		look.ShowIf(each, t.Against == "" && t.Encounter == "")
	})
	return []fyne.CanvasObject{
		inputs.Pick("Class", "The class that the target is about, each class that has a tag, or the party of an encounter.",
			func(t *project.Target) ([]string, int) { return sideOptions(sides, t.Subject(), "(each class)") },
			func(t *project.Target, k int) { t.SetSubject(sides[k]) }),
		against, each,
	}
}

// sideOptions labels some sides, and finds the one in force among them.
func sideOptions(sides []project.Side, inForce project.Side, everyClass string) (labels []string, picked int) {
	for i, side := range sides {
		switch {
		case side.Encounter != "":
			labels = append(labels, "(the party in "+side.Encounter+")")
		case side.Group == "":
			labels = append(labels, side.Class)
		case side.Group == project.EveryClass:
			labels = append(labels, everyClass)
		default:
			labels = append(labels, "(tagged "+side.Group+")")
		}
		if side.Class == inForce.Class && side.Encounter == inForce.Encounter && strings.EqualFold(side.Group, inForce.Group) {
			picked = i
		}
	}
	return labels, picked
}

// measureInput calls changed with the target that another measure makes.
func measureInput(inputs *form.Form[project.Target], roster *project.Roster, changed func(project.Target)) fyne.CanvasObject {
	return inputs.Pick("Measure", "Where units never miss, every win chance is 0% or 100%: ask for HP left, or for time or attacks to kill.",
		func(t *project.Target) (labels []string, picked int) {
			for _, m := range roster.MeasuresFor(t) {
				labels = append(labels, project.Measures[m].Label)
			}
			return labels, slices.Index(roster.MeasuresFor(t), t.Measure)
		},
		func(t *project.Target, k int) {
			if measure := roster.MeasuresFor(t)[k]; t.Measure != measure {
				t.SetMeasure(measure)
				changed(*t)
			}
		})
}

// aimSliders are in sight only while the target has that measure, as each has its own unit.
func aimSliders(inputs *form.Form[project.Target], measure project.Measure, clock project.Clock) fyne.CanvasObject {
	// The sliders of a kill suit the game's pace.
	scaled := func(row *form.SliderRow) fyne.CanvasObject {
		if measure.IsToKill() {
			row.FitSpan()
		}
		return row.View
	}
	slider := func(label string, get func(*project.Target) float64, set func(*project.Target, float64)) fyne.CanvasObject {
		q := measure.Typed(clock)
		q.Label = label
		return scaled(inputs.SliderOf(q,
			// The end of a band that is open has no slider in sight, and no value that one could show.
			func(t *project.Target) float64 { return min(max(measure.ToTyped(clock, get(t)), q.Min), q.Max) },
			func(t *project.Target, typed float64) { set(t, measure.FromTyped(clock, typed)) }))
	}
	value := slider(project.Measures[measure].Label,
		func(t *project.Target) float64 { return t.Value },
		func(t *project.Target, v float64) { t.Value = v })
	least := slider("At least",
		func(t *project.Target) float64 { return max(t.Band.Min, project.Measures[measure].Min) },
		func(t *project.Target, v float64) { t.Band.SetMin(v) })
	most := slider("At most",
		func(t *project.Target) float64 { return min(t.Band.Max, project.Measures[measure].Max) },
		func(t *project.Target, v float64) { t.Band.SetMax(v) })
	giveOrTake := measure.Tolerance()
	giveOrTake.Unit = clock.Unit(giveOrTake.Unit)
	tolerance := scaled(inputs.Slider(project.Field[project.Target]{
		Quantity: giveOrTake,
		Ref:      func(t *project.Target) *float64 { return &t.Tolerance },
	}))

	sliders := look.Column(4, value, tolerance, least, most)
	inputs.OnShow(func(t *project.Target) {
		look.ShowIf(sliders, t.Measure == measure)
		look.ShowIf(value, !t.HasBand)
		look.ShowIf(tolerance, !t.HasBand)
		look.ShowIf(least, t.Form() == project.Between || t.Form() == project.AtLeast)
		look.ShowIf(most, t.Form() == project.Between || t.Form() == project.AtMost)
	})
	return sliders
}

// settingInput is a box for the values of one variable at which the target must hold.
func settingInput(inputs *form.Form[project.Target], variable project.Variable) fyne.CanvasObject {
	label, fault := "At "+variable.Key, form.NewFault()
	box := form.NewTextBox(label, "The values at which the target must hold, such as 1, 10, 30. If it is empty, the slider’s value counts.", fault)
	box.PlaceHolder = "The slider’s value, or 1, 10, 30"
	box.OnEntered = func(text string) error {
		values, err := variable.ParseValues(text)
		if err != nil {
			return err
		}
		return inputs.Edit("change where the target holds", func(t *project.Target) { t.At = t.At.With(variable.Key, values) })
	}
	inputs.OnShow(func(t *project.Target) {
		var values []string
		for _, v := range t.At.Of(variable.Key) {
			values = append(values, project.Decimal(v))
		}
		box.SetValue(strings.Join(values, ", "))
	})
	return look.Column(2, form.Labelled(label, box), fault.View)
}
