package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"ballast/solver/formula"
)

// Counter is a number that each unit carries through a fight.
type Counter struct {
	Key   string
	Start string // a formula without dice; empty for 0
}

// HPNow is the built-in counter of a unit's hit points.
const HPNow = "hp_now"

// Effect changes counters at some moment of a fight. It holds for every class.
type Effect struct {
	Name  string
	When  Trigger
	Every float64  // the period of a Periodic effect
	If    string   // a formula; empty for always
	Set   []string // statements such as "a.shield = a.shield + 1", which run in order
}

// Trigger says when an [Effect] runs.
type Trigger int

// The triggers.
const (
	OnAttack Trigger = iota // as a's attack begins
	OnHit                   // when a's shot has landed, before the damage is taken
	OnDealt                 // after it is taken
	OnMiss                  // when a's shot has missed
	Periodic                // once in each period, for each living unit as a
)

// The limits on counters and effects.
const (
	MaxCounters   = 50
	MaxEffects    = 100
	MaxStatements = 20 // in one effect
	MinPeriod     = 1e-3
)

const dealtName = "dealt"

// Part names the formula of a counter's start in an [Error].
func (c Counter) Part() string { return fmt.Sprintf("the start of counter %q", c.Key) }

// IfPart names an effect's condition in an [Error].
func (e Effect) IfPart() string { return fmt.Sprintf("the condition of effect %q", e.Name) }

// SetPart names an effect's statement, counted from 0, in an [Error].
func (e Effect) SetPart(i int) string { return fmt.Sprintf("statement %d of effect %q", i+1, e.Name) }

// effect is an [Effect] with its names looked up.
type effect struct {
	*Effect
	condition  *formula.Expr // nil for always
	statements []statement
}

// formulas lists the effect's condition and statements.
func (e effect) formulas() (formulas []*formula.Expr) {
	if e.condition != nil {
		formulas = append(formulas, e.condition)
	}
	for _, s := range e.statements {
		formulas = append(formulas, s.value)
	}
	return formulas
}

type statement struct {
	slot  int // that it sets
	value *formula.Expr
}

// stateFormulas lists the text of every counter and effect.
func (d *Definition) stateFormulas() []string {
	var texts []string
	for _, counter := range d.Counters {
		texts = append(texts, counter.Start)
	}
	for _, e := range d.Effects {
		texts = append(append(texts, e.If), e.Set...)
	}
	return texts
}

// namesAlly reports whether any formula names ally.
func (d *Definition) namesAlly() bool { return namesAlly(d.stateFormulas()...) || d.linesNameAlly() }

func (d *Definition) linesNameAlly() bool {
	return slices.ContainsFunc(d.Lines, func(line Line) bool { return namesAlly(line.Formula) })
}

func namesAlly(texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(formula.Fold(text), allyName+".") })
}

func (c *compiler) compileCounters() error {
	g := c.game
	g.starts = []*formula.Expr{g.line(StartHP, actor)}
	for _, counter := range g.definition.Counters {
		in := scope{name: counter.Part(), view: duelView(actor)}
		text := cmp.Or(strings.TrimSpace(counter.Start), "0")
		start, err := c.number(text, in)
		if err != nil {
			return err
		}
		if g.definition.namesAlly() {
			in.view.allies = bothAllies
		}
		withAllies, err := c.number(text, in)
		if err != nil {
			return err
		}
		if problem := g.misuse(withAllies, DrivingLine{readsOpponent: true}); problem != "" {
			return &Error{Line: in.name, Problem: problem}
		}
		g.starts = append(g.starts, start)
	}
	return nil
}

// number compiles a formula of a counter or an effect, which must give a number.
func (c *compiler) number(text string, in scope) (*formula.Expr, error) {
	node, err := formula.Parse(text)
	if err != nil {
		return nil, inLine(in.name, err)
	}
	x, err := c.bind(node, in)
	if err == nil && x.IsText() {
		return nil, &Error{Line: in.name, Problem: givesText}
	}
	return x, err
}

func (c *compiler) compileEffect(typed *Effect, v view) (compiled effect, err error) {
	compiled.Effect = typed
	whole := fmt.Sprintf("effect %q", typed.Name)
	switch {
	case typed.When < OnAttack || typed.When > Periodic:
		return compiled, &Error{Line: whole, Problem: "it has no moment at which to run"}
	case typed.When == Periodic && !(typed.Every >= MinPeriod && typed.Every <= maxNumber):
		return compiled, &Error{Line: whole, Problem: fmt.Sprintf("its period must be from %v to %.0f", MinPeriod, maxNumber)}
	case len(typed.Set) > MaxStatements:
		return compiled, &Error{Line: whole, Problem: fmt.Sprintf("it may have at most %d statements", MaxStatements)}
	}
	if strings.TrimSpace(typed.If) != "" {
		if compiled.condition, err = c.number(typed.If, scope{typed.IfPart(), v, typed}); err != nil {
			return compiled, err
		}
	}
	for i, text := range typed.Set {
		s, err := c.statement(text, scope{typed.SetPart(i), v, typed})
		if err != nil {
			return compiled, err
		}
		compiled.statements = append(compiled.statements, s)
	}
	return compiled, nil
}

func (c *compiler) statement(text string, in scope) (s statement, err error) {
	if utf8.RuneCountInString(text) > formula.MaxLength {
		_, err := formula.Parse(text)
		return s, inLine(in.name, err)
	}
	tokens := formula.Tokens(text)
	if len(tokens) < 3 || tokens[0].Kind != formula.NameToken || tokens[1].Text != "=" {
		return s, &Error{Line: in.name, Problem: "it must name what to set, and then = and a formula, as in a.hp_now = a.hp_now + 5"}
	}
	if s.slot, err = c.settable(tokens[0], in); err != nil {
		return s, err
	}
	// The name is blanked and not cut off, so that positions in messages count from the statement's start.
	sign := tokens[1].From - 1
	s.value, err = c.number(strings.Repeat(" ", sign)+string([]rune(text)[sign:]), in)
	return s, err
}

// settable returns the slot that a statement names before its =.
func (c *compiler) settable(name formula.Token, in scope) (slot int, err error) {
	g := c.game
	owner, key := SplitName(name.Text)
	key = formula.Fold(key)
	whose, isOwner := in.view.of(owner)
	counter := g.findCounter(key)
	switch when := in.effect.When; {
	case owner != "" && isOwner && counter >= 0:
		return g.runningSlot(whose.self, counter), nil
	case owner == "" && key == Damage && when == OnHit:
		return damageSlot, nil
	case owner == "" && key == Shots && when == OnAttack:
		return shotsSlot, nil
	case owner == "" && key == Damage:
		return 0, c.mistake(name, in, "damage can be set only when a shot hits; to wound, set b.hp_now")
	case owner == "" && key == Shots:
		return 0, c.mistake(name, in, "shots can be set only as an attack begins")
	case owner == "" && counter >= 0:
		return 0, c.unknown(name, in)
	case key == "hp":
		return 0, c.mistake(name, in, "hp is a stat, and a fight cannot change it; set %s.hp_now", cmp.Or(owner, "a"))
	case g.findStat(key) >= 0 || g.findVariable(key) >= 0 || c.sources[key].Name != "":
		return 0, c.mistake(name, in, "%s cannot be set; only counters change in a fight, so add a counter that starts from it", name.Text)
	}
	return 0, c.unknown(name, in)
}

// runningAmount returns the slot of a bare name that means something of its own in an effect.
func runningAmount(key string, when Trigger) (slot int, ok bool) {
	switch {
	case key == Damage && (when == OnHit || when == OnDealt):
		return damageSlot, true
	case key == dealtName && when == OnDealt:
		return dealtSlot, true
	case key == Shots && when == OnAttack:
		return shotsSlot, true
	}
	return 0, false
}

// periods lists the periods of the effects that have one, the shortest first.
func (d *Definition) periods() []float64 {
	var periods []float64
	for _, e := range d.Effects {
		if e.When == Periodic {
			periods = append(periods, e.Every)
		}
	}
	slices.Sort(periods)
	return slices.Compact(periods)
}
