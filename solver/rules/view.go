package rules

// side is one of the units that a formula can read.
type side int

const (
	actor         side = iota // a
	opponent                  // b
	ally                      // the member of a's side with the least share of its hit points, if that is not a
	opponentsAlly             // the same for b's side, which a line reads as ally when it is worked out for b
	sideCount
)

// isAlly reports whether s is an ally, as against one of the two main units, a and b.
func (s side) isAlly() bool { return s == ally || s == opponentsAlly }

// main returns the main unit of the same side.
func (s side) main() side {
	if s == actor || s == ally {
		return actor
	}
	return opponent
}

// other returns the main unit of the other side.
func (s side) other() side {
	if s.main() == actor {
		return opponent
	}
	return actor
}

// ally returns the ally of the same side.
func (s side) ally() side {
	if s.main() == actor {
		return ally
	}
	return opponentsAlly
}

// allies has a bit for each of actor and opponent whose ally is another unit. The formulas are
// compiled once for each case, so that a unit that is its own ally is read, set and rolled as one.
type allies int

const (
	noAllies   allies = 0 // as in every duel
	bothAllies allies = 1<<actor | 1<<opponent
)

// view says which units a formula means by a, b and ally.
type view struct {
	self, other side
	allies      allies
}

func duelView(of side) view { return view{of, of.other(), noAllies} }

const allyName = "ally"

// of returns the view in which a name with this owner is worked out. It reports false for a word that is no owner.
func (v view) of(owner string) (view, bool) {
	switch owner {
	case "", "a":
	case "b":
		v.self, v.other = v.other, v.self
	case allyName:
		if v.allies&(1<<v.self.main()) != 0 {
			v.self = v.self.ally()
		}
	default:
		return v, false
	}
	return v, true
}
