package rules

import (
	"slices"
	"strconv"
	"strings"

	"ballast/solver/combat"
	"ballast/solver/formula"
)

// Step is one line, worked out for a pair at A's first shot.
type Step struct {
	Name      string // as it was typed
	IsDriving bool
	IsTyped   bool // false for a driving line that has its default
	// InShot says that the shot needs the line: it is hit or damage, or they name it.
	InShot bool
	// Working is the formula with the numbers put in: "MAX(0, 26 × 4 − 20 × 2)". A line that is
	// rolled keeps its name. It is empty for the built-in damage.
	Working string
	// Outcomes are what the line may give, in ascending order. For a line that gives a text, Texts holds each of them.
	Outcomes []formula.Outcome
	Texts    []string
	Err      error // why it has no value; a fight fails by it only if it needs the line
}

// Explain works out every line for A against B. A line comes after those that it names.
func (g *Game) Explain(p Pair) []Step {
	x := explainer{game: g, pair: p, evaluator: g.evaluator(g.inputs(p, g.allSlots())), lines: map[string]Line{}}
	first := combat.Moment{Attack: 1}
	first.Seconds, _ = x.evaluator.Value(g.line(Delay, actor)) // A delay that fails is shown in its own step.
	x.clock = first

	lines := g.allLines()
	for _, line := range lines {
		x.lines[formula.Fold(line.Name)] = line
	}
	x.visit(Hit, true)
	x.visit(Damage, true)
	for _, driving := range DrivingLines {
		if driving.Name != Targets { // It plays no part in a duel, so it is shown only if it was typed.
			x.visit(driving.Name, false)
		}
	}
	for _, line := range g.definition.Lines {
		x.visit(formula.Fold(line.Name), false)
	}
	return x.steps
}

type explainer struct {
	game      *Game
	pair      Pair
	evaluator *formula.Evaluator
	clock     combat.Moment
	shot      int
	lines     map[string]Line // those still to be explained, by folded name
	steps     []Step
	work      int
}

func (x *explainer) visit(name string, inShot bool) {
	line, waiting := x.lines[name]
	if !waiting {
		return
	}
	delete(x.lines, name)
	tokens := formula.Tokens(line.Formula)
	for i, token := range tokens {
		if owner, key := SplitName(token.Text); isName(tokens, i) && (owner == "" || x.game.findStat(key) < 0) {
			x.visit(formula.Fold(key), inShot)
		}
	}
	step := Step{Name: line.Name, IsTyped: x.game.isTyped(name), InShot: inShot}
	step.IsDriving = slices.ContainsFunc(DrivingLines, func(driving DrivingLine) bool { return driving.Name == name })
	x.shot = 1
	if step.IsDriving && !inShot {
		x.shot = 0
	}
	x.game.setClock(x.evaluator, x.clock, x.shot)
	step.Working = replaceTokens(line.Formula, tokens, func(i int) (string, bool) { return x.shown(tokens, i) })
	step.Working = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(step.Working), "="))

	expr := x.game.line(name, actor)
	step.Outcomes, step.Err = x.outcomes(expr, name)
	if expr.IsText() {
		for _, outcome := range step.Outcomes {
			step.Texts = append(step.Texts, x.evaluator.Text(outcome.Value))
		}
	}
	x.steps = append(x.steps, step)
}

func (x *explainer) outcomes(expr *formula.Expr, name string) ([]formula.Outcome, error) {
	if name == Damage && !x.game.ownDamage && len(x.pair.A.Curve) > 0 {
		return x.curveDamage()
	}
	if x.work > maxFightWork {
		return nil, &formula.LineError{Line: name, Err: formula.ErrTooLarge}
	}
	outcomes, err := x.evaluator.Outcomes(expr)
	x.work += x.evaluator.Work()
	return slices.Clone(outcomes), err
}

// curveDamage is what a landed shot with a curve deals before the bonus.
func (x *explainer) curveDamage() ([]formula.Outcome, error) {
	half := &halfFight{
		game:        x.game,
		inputs:      x.game.inputs(x.pair, x.game.strikeSlots),
		bonus:       1,
		curveAttack: x.game.curveAttack(x.pair),
	}
	shot, err := half.open().Shot(x.clock, 1)
	if err != nil {
		return nil, err
	}
	outcomes := make([]formula.Outcome, len(shot.Rolls))
	for i, roll := range shot.Rolls {
		outcomes[i] = formula.Outcome(roll)
	}
	return outcomes, nil
}

var shownSigns = map[string]string{"*": "×", "-": "−", "<=": "≤", ">=": "≥", "<>": "≠"}

// shown returns what stands for tokens[i] in the working, unless it stays as it is.
func (x *explainer) shown(tokens []formula.Token, i int) (string, bool) {
	if !isName(tokens, i) {
		sign, ok := shownSigns[tokens[i].Text]
		return sign, ok
	}
	expr, key := x.game.named(tokens[i].Text)
	if expr == nil || expr.Rolls() {
		return "", false
	}
	value, err := x.evaluator.Value(expr)
	switch {
	case err != nil:
		return "", false
	case expr.IsText():
		text := strings.TrimSuffix(x.evaluator.Text(value), formula.ListSeparator)
		return strconv.Quote(strings.ReplaceAll(text, formula.ListSeparator, ", ")), true
	case slices.Contains(percentStats, key):
		return formula.FormatNumber(100*value) + "%", true
	case value < 0:
		return "(−" + formula.FormatNumber(-value) + ")", true
	}
	return formula.FormatNumber(value), true
}

var percentStats = []string{"accuracy", "evasion", "crit_chance"}

// named looks up a name as one of the actor's lines would. It returns nil for TRUE and FALSE.
func (g *Game) named(name string) (x *formula.Expr, key string) {
	owner, key := SplitName(name)
	key = formula.Fold(key)
	whose, _ := duelView(actor).of(owner)
	if x := g.input(owner != "", whose, key); x != nil {
		return x, key
	}
	return g.line(key, whose.self), key
}
