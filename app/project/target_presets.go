package project

import "slices"

// bandedClasses is the largest roster whose single matchups "everyone even" keeps within a band.
// Past it there are too many for any patch to hold them all.
const bandedClasses = 40

// Preset is a common pattern of targets.
type Preset struct {
	Name, Meaning string
	// Set replaces the roster's targets.
	Set func(*Roster)
}

// Presets lists the patterns that suit the roster, the likeliest first.
func (r *Roster) Presets() []Preset {
	presets := []Preset{
		{"Everyone even", "each is level with the rest", (*Roster).TargetEveryoneEven},
		{"A ring", "each beats the next", (*Roster).TargetRing},
	}
	if r.HasCosts() {
		return slices.Insert(presets, 0, Preset{"Even for their cost", "each gives as much for the money", (*Roster).TargetEvenForCost})
	}
	return presets
}

// CostsDiffer reports whether some class in play costs more than another that has a cost.
func (r *Roster) CostsDiffer() bool {
	var costs []float64
	for i := range r.Classes {
		if !r.Classes[i].Benched && r.Classes[i].Cost > 0 {
			costs = append(costs, r.Classes[i].Cost)
		}
	}
	return len(slices.Compact(costs)) > 1
}

// HasCosts reports whether at least two classes in play have a cost.
func (r *Roster) HasCosts() bool {
	priced := 0
	for i := range r.Classes {
		if !r.Classes[i].Benched && r.Classes[i].Cost > 0 {
			priced++
		}
	}
	return priced > 1
}

// UsableMeasures lists the measures that the roster has figures for.
func (r *Roster) UsableMeasures() []Measure {
	measures := []Measure{Win, HPLeft, TimeToKill, AttacksToKill}
	if r.HasCosts() {
		return append(measures, Edge)
	}
	return measures
}

// TargetEveryoneEven replaces the targets: each class in play is to come out level with
// the rest and, if possible, no single matchup is to be a foregone conclusion.
func (r *Roster) TargetEveryoneEven() {
	even := Target{Group: EveryClass, Value: 0.5, Tolerance: 0.02}
	band := Band{0.15, 0.85}
	if r.Luckless() {
		even = Target{Group: EveryClass, Measure: HPLeft, Tolerance: 0.05}
		band = Band{-0.6, 0.6}
	}
	r.Targets = []Target{even}
	if count := len(r.InPlay()); count > 2 && count <= bandedClasses {
		matchups := Target{Group: EveryClass, Each: true, Measure: even.Measure, IfPossible: true}
		matchups.SetBand(band)
		r.Targets = append(r.Targets, matchups)
	}
}

// TargetEvenForCost replaces the targets: each class that has a cost is to give as much for it as the rest do.
func (r *Roster) TargetEvenForCost() {
	r.Targets = []Target{{Group: EveryClass, Measure: Edge, Tolerance: EvenEdge}}
}

// TargetRing replaces the targets: each class in play is to beat the next, and the last the first.
func (r *Roster) TargetRing() {
	beats := Target{Value: 0.6, Tolerance: 0.02}
	if r.Luckless() {
		beats = Target{Measure: HPLeft, Value: 0.2, Tolerance: 0.05}
	}
	r.Targets = nil
	names := r.InPlay()
	for i, name := range names {
		if i+1 < len(names) || len(names) > 2 { // Two cannot beat each other.
			beats.Class, beats.Against = name, names[(i+1)%len(names)]
			r.Targets = append(r.Targets, beats)
		}
	}
}
