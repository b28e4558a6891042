package sheet

import (
	"fmt"
	"math"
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

// linkTiers takes rows that follow each other under one name for the tiers of a turret, in a table that does not say what upgrades to what.
func (t *Table) linkTiers() {
	if t.own || t.Has(upgradesKey) {
		return
	}
	for i := 1; i < len(t.Rows); i++ {
		base, tier := &t.Rows[i-1], &t.Rows[i]
		if name := t.value(tier, NameKey); name.State == Given && name.Text == t.value(base, NameKey).Text && base.Ticked && tier.Ticked {
			base.nextTier = tier.Name
			t.gather("tier", warning(GuessedColumn, upgradesKey, NoRemedy, "rows with one name are taken for tiers: %s upgrades to %s", quote(base.Name), quote(tier.Name)), name.Cell.Ref)
			t.priceTier(base, tier)
		}
	}
}

// priceTier gives a tier without a price that of its base, with the cost of the upgrade from the base's row or else its own.
func (t *Table) priceTier(base, tier *Row) {
	step := slices.IndexFunc(t.Headings, func(h Heading) bool { return known().stepPrices.whole[compact(h.Title)] })
	if step < 0 || !t.Has(priceKey) || t.value(tier, priceKey).State != Blank || t.value(base, priceKey).State != Given {
		return
	}
	for _, row := range []*Row{base, tier} {
		if f := dissect(row.Cell(t.Headings[step]), false); f.form == numeralForm && f.numeral.point > 0 {
			price := &tier.Values[t.holder(tier, priceKey)]
			price.State, price.Number = Given, t.value(base, priceKey).Number+math.Round(f.numeral.point)
			return
		}
	}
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

// askAboutPrices asks what a price is if, taken as a total, it makes an upgrade free, or if each tier of a turret states one.
func (t *Table) askAboutPrices(turrets []project.Turret) {
	if !t.Has(priceKey) || t.heading(priceKey).Chosen || t.own {
		return
	}
	h := t.heading(priceKey)
	for i, upgrade := range turrets {
		at := baseOf(turrets, i)
		row := slices.IndexFunc(t.Rows, func(row Row) bool { return row.Name == upgrade.Name })
		if at < 0 || row < 0 {
			continue
		}
		base := turrets[at]
		isPricedTier := row > 0 && t.Rows[row-1].nextTier != "" && !t.value(&t.Rows[row], priceKey).Cell.Blank()
		if upgrade.Price > base.Price && !isPricedTier {
			continue
		}
		q := &Question{Answers: []Answer{
			{
				t.column(stepPriceKey).answer(),
				fmt.Sprintf("%s costs %v on top of %s, so %v in all", upgrade.Name, upgrade.Price, base.Name, base.Price+upgrade.Price),
				meaningChoice(h, stepPriceKey),
			},
			{
				t.column(priceKey).answer(),
				fmt.Sprintf("%s costs %v in all, so upgrading %s costs %v", upgrade.Name, upgrade.Price, base.Name, max(0, upgrade.Price-base.Price)),
				meaningChoice(h, priceKey),
			},
		}}
		t.add(question(priceKey, q, "is %s the total for an upgraded turret, or the price of the step?", quote(h.Title)), h.Cell.Ref)
		return
	}
}
