package sheet

import (
	"fmt"
	"slices"

	"ballast/app/project"
)

// A project holds what a turret costs in all. A sheet may instead give each upgrade the price of its step.

const (
	priceKey     = "price"
	stepPriceKey = "step_price"
	upgradesKey  = "upgrades_to"
)

func (t *Table) hasStepPrices() bool {
	return t.Has(priceKey) && t.heading(priceKey).Key == stepPriceKey
}

// baseOf returns the index of the first turret that upgrades to a given one, or -1.
func baseOf(turrets []project.Turret, upgrade int) int {
	return slices.IndexFunc(turrets, func(t project.Turret) bool { return slices.Contains(t.UpgradesTo, turrets[upgrade].Name) })
}

// pricesAsWritten turns totals into steps, if the table has those.
func pricesAsWritten(t *Table, turrets []project.Turret) {
	if !t.hasStepPrices() {
		return
	}
	totals := slices.Clone(turrets)
	for i := range turrets {
		if base := baseOf(totals, i); base >= 0 {
			turrets[i].Price -= totals[base].Price
		}
	}
}

// finishTurrets drops upgrades to rows that were left out, and turns steps back into totals or asks whether they are steps.
func finishTurrets(t *Table, turrets []project.Turret) {
	isLeftOut := func(name string) bool {
		return project.Index(turrets, name) < 0 && slices.ContainsFunc(t.Rows, func(row Row) bool { return row.Name == name })
	}
	for i := range turrets {
		turrets[i].UpgradesTo = slices.DeleteFunc(turrets[i].UpgradesTo, isLeftOut)
	}
	if !t.hasStepPrices() {
		t.askAboutPrices(turrets)
		return
	}
	steps := slices.Clone(turrets)
	for i := range turrets {
		// A circle of upgrades is cut short after one turn.
		for base, tiers := baseOf(steps, i), 1; base >= 0 && tiers < len(steps); base, tiers = baseOf(steps, base), tiers+1 {
			turrets[i].Price += steps[base].Price
		}
	}
}

// askAboutPrices asks what a price is if, taken as a total, it makes an upgrade free.
func (t *Table) askAboutPrices(turrets []project.Turret) {
	if !t.Has(priceKey) || t.heading(priceKey).Chosen || t.own {
		return
	}
	h := t.heading(priceKey)
	for i, upgrade := range turrets {
		at := baseOf(turrets, i)
		if at < 0 || upgrade.Price > turrets[at].Price || !slices.ContainsFunc(t.Rows, func(row Row) bool { return row.Name == upgrade.Name }) {
			continue
		}
		base := turrets[at]
		q := &Question{Answers: []Answer{
			{
				t.column(stepPriceKey).answer(),
				fmt.Sprintf("%s costs %v on top of %s, so %v in all", upgrade.Name, upgrade.Price, base.Name, base.Price+upgrade.Price),
				meaningChoice(h, stepPriceKey),
			},
			{
				t.column(priceKey).answer(),
				fmt.Sprintf("%s costs %v in all, so upgrading %s is free", upgrade.Name, upgrade.Price, base.Name),
				meaningChoice(h, priceKey),
			},
		}}
		t.add(question(priceKey, q, "is %s the total for an upgraded turret, or the price of the step?", quote(h.Title)), h.Cell.Ref)
		return
	}
}
