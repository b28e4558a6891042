package balance

import (
	"time"

	"ballast/solver/combat"
)

// Aim says which of two rosters that meet the targets is the better.
type Aim int

// The aims.
const (
	Nearest     Aim = iota // the least distance
	FewestStats            // the fewest changes, and among those the least distance
)

// Settings steer [Solve]. The zero value asks for the nearest roster within
// [DefaultTimeLimit].
type Settings struct {
	TimeLimit time.Duration
	Proposals int  // the most that are wanted; 0 means 1
	Count     bool // also count every roster that meets the targets
	Aim       Aim
	// StopWhenStale ends a search that has a roster, and no proof in sight, once it has long
	// gained nothing. Otherwise only a proof ends a search before its time is up.
	StopWhenStale bool
	// Engine, if not nil, works out the fights, and so knows them afterwards.
	Engine *combat.Engine
	// OnBest, if not nil, is given the best roster so far whenever that improves, at most ten
	// times a second, on the goroutine that called Solve. It meets the targets if its WorstMiss is 0.
	OnBest func(Proposal)
	// Enough, once closed, ends the search as if its time were up, so that it returns its best so far.
	Enough <-chan struct{}
}

// DefaultTimeLimit is used when Settings.TimeLimit is not above 0.
const DefaultTimeLimit = 10 * time.Second

// Status is the verdict of a search.
type Status int

// The verdicts.
const (
	Solved     Status = iota // a roster meets every target
	Impossible               // it is proved that none within the limits does
	Undecided                // none was found, and none was ruled out
)

// Proposal is a roster, given as changes to the current one.
type Proposal struct {
	Changes []Change // knobs in their order, then bonuses, then variables
	// Distance is the size of the changes together, by the problem's [Sizing].
	Distance float64
	// WorstMiss is how far the worst target lies outside its tolerance: 0 if all
	// are met. A miss in Seconds or Attacks counts as a share of what is asked for.
	WorstMiss float64
}

// Result is what [Solve] found.
type Result struct {
	Status Status
	// Proposals is never empty. If Solved, all meet every target, the best is
	// first, and they clearly differ: for any two, one of them makes a large change
	// to a number that the other leaves alone. Otherwise it holds the closest
	// roster found.
	Proposals []Proposal
	// GivenUp lists the IfPossible targets, by index, that the search went on without. The rest
	// of the result is about the other targets.
	GivenUp []int
	// ProvedNearest says that no roster is better, by the Aim, than the first.
	ProvedNearest bool
	// Counted says that a count was asked for and finished. Solutions is then the
	// number of rosters that meet the targets, and TrueCycles the number of those
	// whose favourites also win over half when firing second.
	Counted               bool
	Solutions, TrueCycles int64
	WhyNot                *WhyNot // nil if Solved
}

// WhyNot explains a problem that was not solved.
type WhyNot struct {
	// Targets are indices into Problem.Targets. If the Status is Impossible, it
	// is proved that these alone cannot all be met. If Undecided, they are those
	// that the closest roster misses, worst first.
	Targets []int
	// Parts are the parts of those targets that conflict, or that are missed.
	Parts []Part
	// Gap, if not nil, is the cause of an Impossible.
	Gap *Gap
	// Unknown lists the targets that rest on a fight of the closest roster that
	// is too large to work out, or that there was no time for.
	Unknown []int
	// TooNarrow lists the targets whose band is too narrow for their simulated result ever to be confirmed.
	TooNarrow []int
	// Locks are the locked knobs, by index, that the conflict seems to need.
	Locks []int
	// Remedies are single relaxations, each shown to be enough by a roster.
	// There is always at least one.
	Remedies []Remedy
}

// Gap names two classes that are proved too far apart: with Strong at its weakest and Weak at its
// strongest, no stats of the others bring the averages of both within their targets.
type Gap struct {
	Strong, Weak int
	// Reach is how far the limits must widen at least, as a share of today's values: the targets are still
	// proved impossible if every stat that may move can go one percent less than this, up or down.
	// It is 0 if widening was not found to help. More may be needed: see the remedy WidenLimits.
	Reach float64
}

// Relaxation is a way to ask for less.
type Relaxation int

// The relaxations.
const (
	WidenTolerances Relaxation = iota // use Remedy.Tolerances
	OpenLock                          // unlock Problem.Knobs[Remedy.Index]
	DropTarget                        // remove Problem.Targets[Remedy.Index]
	AllowFirstShot                    // turn TrueCounters off
	OpenLocks                         // unlock each locked knob that Remedy.Proposal changes, as no one is enough
	DropTargets                       // remove all of Remedy.Targets; offered only if nothing milder was found
	WidenLimits                       // let every stat that may move go up or down by Remedy.Reach, where its limits allow less
	AllowReorder                      // empty KeepOrder
)

// Remedy is a relaxation and a roster that meets the relaxed problem.
type Remedy struct {
	Relaxation Relaxation
	Index      int     // for OpenLock and DropTarget; otherwise -1
	Targets    []int   // for DropTargets: indices into Problem.Targets
	Reach      float64 // for WidenLimits: a share of today's values
	// Tolerances holds, for WidenTolerances, a tolerance for every target: its own
	// where that is enough, else the least that is, rounded up to a thousandth.
	Tolerances []float64
	// Proposal's WorstMiss is that of the problem as first stated.
	Proposal Proposal
}
