package hexsim

import (
	"context"
	"slices"
	"sort"
)

// Recording is a wave that can be shown at any moment, in any order. It stores
// shots and hits, not ticks: between two hits a creep's place is worked out.
// It never changes, so any goroutine may read it.
type Recording struct {
	Result Result

	grid   Grid
	kinds  []recordedKind
	tracks [][]mark // by creep id: its arrival, each hit or change of health, and its leak
	shots  []Shot   // by tick
}

// recordedKind is a kind of creep, with no link to the caller's wave or to the board.
type recordedKind struct {
	creep         Creep
	group, bounty int
	route         []Tile
}

// mark is the state of a creep just after something happened to it.
type mark struct {
	tick int
	walker
	burnEnd instant
}

// Shot is one shot by a tower.
type Shot struct {
	Tick  int
	Tower int   // index in Board.Towers
	Creep int   // the target's ID
	To    Point // where the target stood, which is the centre of any splash
}

// Frame is the field at one moment, after that tick's shots.
type Frame struct {
	Creeps []Sighting // those on the field, by ID

	Kills, Leaks, LivesLost, Coins int // so far
}

// Sighting is a creep in a frame.
type Sighting struct {
	ID              int // creeps are numbered from 0 as they appear
	Group           int // index in the wave: for offspring, that of the creep that entered
	Name            string
	At              Point
	HP, MaxHP       int
	Flying          bool
	Slowed, Burning bool
}

// Record is like [Board.Run], but keeps what is needed to play the wave back.
func (b *Board) Record(ctx context.Context, wave Wave) (*Recording, error) {
	r := &Recording{grid: b.field.Grid}
	var err error
	if r.Result, err = b.run(ctx, wave, r); err != nil {
		return nil, err
	}
	for _, k := range b.battle.kinds {
		r.kinds = append(r.kinds, recordedKind{*k.creep, k.group, k.bounty, b.battle.lanes[k.lane].route})
	}
	return r, nil
}

func (s *battle) note(w *walker) {
	if s.recording != nil {
		s.record(*w)
	}
}

func (s *battle) record(w walker) {
	r, m := s.recording, mark{tick: s.tick, walker: w}
	if s.hasEffects {
		m.burnEnd = s.conditions[w.id].burnEnd
	}
	if w.id == len(r.tracks) {
		r.tracks = append(r.tracks, nil)
	}
	r.tracks[w.id] = append(r.tracks[w.id], m)
	s.steps += recordedSteps
}

func (s *battle) noteShot(g *gun, at target) {
	if r := s.recording; r != nil {
		r.shots = append(r.shots, Shot{s.tick, g.index, at.id, r.grid.point(at.position())})
	}
}

// Frame returns the field at a time in ticks, which is held to 0..Result.EndTick.
// A fraction of a tick carries the creeps part of the way, for smooth playback.
func (r *Recording) Frame(time float64) Frame {
	if !(time > 0) { // NaN too
		time = 0
	}
	time = min(time, float64(r.Result.EndTick))
	tick := int(time)
	var frame Frame
	for _, track := range r.tracks {
		past := sort.Search(len(track), func(i int) bool { return track[i].tick > tick })
		if past == 0 {
			break // nor have those after it appeared
		}
		m := &track[past-1]
		kind := &r.kinds[m.kind]
		length := (len(kind.route) - 1) * stride
		switch {
		case m.hp == 0:
			frame.Kills++
			frame.Coins += kind.bounty
		case m.progress >= length:
			frame.Leaks++
			frame.LivesLost += kind.creep.Lives
		default:
			progress := m.progress + m.travel(m.tick, tick) + int((time-float64(tick))*float64(m.travel(tick, tick+1)))
			frame.Creeps = append(frame.Creeps, Sighting{
				ID: m.id, Group: kind.group, Name: kind.creep.Name,
				At: r.grid.point(r.grid.positionOn(kind.route, min(progress, length-1))),
				HP: m.hp, MaxHP: kind.creep.HP, Flying: kind.creep.Flying,
				Slowed: m.slowEnd > instantOf(tick), Burning: m.burnEnd > instantOf(tick),
			})
		}
	}
	return frame
}

// Shots returns the shots fired on the ticks from first to last, both included.
// Asking for the few ticks up to a frame keeps each shot on screen long enough to see.
func (r *Recording) Shots(first, last int) []Shot {
	from := sort.Search(len(r.shots), func(i int) bool { return r.shots[i].Tick >= first })
	to := sort.Search(len(r.shots), func(i int) bool { return r.shots[i].Tick > last })
	return slices.Clone(r.shots[from:max(from, to)])
}
