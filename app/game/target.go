package game

import (
	"slices"

	"ballast/app/project"
	"ballast/solver/balance"
)

var solverMeasures = [...]balance.Measure{
	project.Win: balance.Win, project.HPLeft: balance.HPLeft, project.TimeToKill: balance.Seconds,
	project.AttacksToKill: balance.Attacks, project.Edge: balance.Edge,
}

// members lists the classes in play on one side of a target. Value for cost takes in only those that have a cost.
func (a *Arena) members(side project.Side, measure project.Measure) (classes []int) {
	if side.Class != "" {
		if i, inPlay := a.byName[side.Class]; inPlay {
			return []int{i}
		}
		return nil
	}
	for i := range a.fighters {
		if c := a.Class(i); c.InGroup(side.Group) && (measure != project.Edge || c.Cost > 0) {
			classes = append(classes, i)
		}
	}
	return classes
}

// solverTarget returns t in the solver's terms. ok is false if the classes in play give it no fight.
func (a *Arena) solverTarget(t project.Target) (target balance.Target, ok bool) {
	target = balance.Target{IfPossible: t.IfPossible, Measure: solverMeasures[t.Measure], Value: t.Value, Tolerance: t.Tolerance}
	if t.HasBand {
		target.Band = new(balance.Band(t.Band))
	}
	for _, setting := range t.At.All() {
		variable := project.Index(a.design.Variables, setting.Variable)
		target.At = append(target.At, balance.VariableValues{Variable: variable, Values: setting.Values})
	}
	if t.Encounter != "" {
		target.Encounter = a.encounterForSearch(a.design.Encounters[project.Index(a.design.Encounters, t.Encounter)])
		return target, target.Encounter != nil
	}

	classes, opponents := a.members(t.Subject(), t.Measure), a.members(t.Opponent(), t.Measure)
	if len(classes) == 0 || len(opponents) == 0 || len(classes) == 1 && slices.Equal(classes, opponents) {
		return balance.Target{}, false
	}
	target.Class, target.Against, target.Each = classes[0], balance.Everyone, t.Each
	if t.Group != "" {
		target.Group = classes
	}
	if t.Against != "" {
		target.Against = opponents[0]
	} else if len(opponents) < a.Len() {
		target.AgainstGroup = opponents
	}
	return target, true
}
