package rules

import (
	"context"
	"slices"

	"ballast/solver/combat"
	"ballast/solver/markov"
)

// storyteller notes what a machine does.
type storyteller struct {
	now     float64
	blows   []combat.Blow
	changes []combat.Change // by the effect that is running
}

// maxStoryEvents ends a story in which nothing worth telling happens.
const maxStoryEvents = 1_000_000

// Tell implements [combat.Encounter].
func (b *battle) Tell(ctx context.Context, order combat.Order, seed uint64) (combat.Story, error) {
	m := b.newMachine(combat.Question{Order: order})
	m.story = &storyteller{}
	state, luck := m.start(), markov.Sampled(storySeed, seed)
	for len(m.story.blows) < combat.MaxBlows && m.events < maxStoryEvents && ctx.Err() == nil {
		over, err := m.Step(state, luck)
		if over {
			return combat.Story{Blows: m.story.blows, End: m.result(state)}, err
		}
	}
	return combat.Story{Blows: m.story.blows}, ctx.Err()
}

func (m *machine) blow() combat.Blow {
	u, target := m.involved[actor], m.involved[opponent]
	return combat.Blow{Seconds: m.story.now, Unit: u, Target: target}
}

func (m *machine) noteShot(damage, hpLeft float64) {
	if m.story != nil {
		m.tellShot(damage, hpLeft)
	}
}

func (m *machine) tellShot(damage, hpLeft float64) {
	blow := m.blow()
	blow.Landed, blow.Damage = damage != missed, max(damage, 0)
	if hpLeft > m.units[blow.Target].deadAt {
		blow.HPLeft = hpLeft
	}
	m.story.blows = append(m.story.blows, blow)
}

func (m *machine) noteChange(slot int, from, to float64) {
	change := combat.Change{Unit: m.involved[actor], Key: Damage, From: from, To: to}
	if of, counter, isCounter := m.game.counterOf(slot); isCounter {
		change.Unit, change.Key = m.involved[of], m.game.counters[counter]
	} else if slot == shotsSlot {
		change.Key = Shots
	}
	changes := &m.story.changes
	isSameNumber := func(c combat.Change) bool { return c.Unit == change.Unit && c.Key == change.Key }
	if i := slices.IndexFunc(*changes, isSameNumber); i >= 0 {
		(*changes)[i].To = to
	} else {
		*changes = append(*changes, change)
	}
}

// noteEffect tells of an effect that has run, if it changed anything.
func (m *machine) noteEffect(name string) {
	blow := m.blow()
	blow.Effect = name
	blow.Changes = slices.DeleteFunc(m.story.changes, func(c combat.Change) bool { return c.From == c.To })
	m.story.changes = nil
	if len(blow.Changes) > 0 {
		m.story.blows = append(m.story.blows, blow)
	}
}
