package formula

import (
	"math/big"
	"slices"
)

// Program is a set of formulas whose names have been looked up. It is built by one goroutine, and
// any number may then read it.
type Program struct {
	lines  []*Expr // the body of each line; a line names only earlier ones
	tables []Table
	texts  []string // every text that the formulas hold; the value of a text is its index
}

// NewProgram returns a program with no lines yet.
func NewProgram(tables []Table) *Program { return &Program{tables: tables} }

// Expr is a formula of a [Program], or a part of one.
type Expr struct {
	op     operation
	args   []*Expr
	number float64
	index  int // of the input, line or table
	isText bool

	line  string // the name of the line that it was typed in
	token Token

	inputs big.Int // a bit for each input that it may read, also through other lines
	rolls  bool    // it may be left to chance
	named  big.Int // a bit for each rolled line that it names itself
	// shared lists the rolled lines that more than one argument depends on, earliest first.
	// Once those have a value, the arguments are independent.
	shared []int
}

// Input returns the expression for a number that [Evaluator.Set] gives.
func Input(slot int) *Expr {
	x := &Expr{op: opInput, index: slot}
	x.inputs.SetBit(&x.inputs, slot, 1)
	return x
}

// TextInput returns the expression for a text that [Evaluator.SetText] gives.
func TextInput(slot int) *Expr {
	x := Input(slot)
	x.isText = true
	return x
}

// DiceInput returns the expression for a roll of the dice that [Evaluator.SetDice] gives.
func DiceInput(slot int) *Expr {
	x := Input(slot)
	x.op, x.rolls = opDraw, true
	return x
}

// Line returns the expression for naming a line with this body. However often it is used, the line is rolled once.
func (p *Program) Line(body *Expr) *Expr {
	x := &Expr{op: opLine, index: len(p.lines), isText: body.isText, rolls: body.rolls}
	x.inputs.Set(&body.inputs)
	if x.rolls {
		x.named.SetBit(&x.named, x.index, 1)
	}
	p.lines = append(p.lines, body)
	return x
}

// Compare returns the expression that gives 1 if the number x is above y, −1 if it is below, and 0 if they are equal.
// Unlike (x > y) − (x < y) it names each once, so their rolls need not be gone through one by one.
func (p *Program) Compare(x, y *Expr, line string) *Expr {
	compared := &Expr{op: opCompare, line: line}
	compared.addArgument(x)
	compared.addArgument(y)
	compared.shared = p.sharedLines(compared.args)
	return compared
}

func (x *Expr) addArgument(arg *Expr) {
	x.args = append(x.args, arg)
	x.rolls = x.rolls || arg.rolls
	x.inputs.Or(&x.inputs, &arg.inputs)
	x.named.Or(&x.named, &arg.named)
}

// Reads reports whether the result may depend on an input.
func (x *Expr) Reads(slot int) bool { return x.inputs.Bit(slot) == 1 }

// Rolls reports whether the result may be left to chance.
func (x *Expr) Rolls() bool { return x.rolls }

// IsText reports whether the result is a text and not a number.
func (x *Expr) IsText() bool { return x.isText }

// Bind looks up the names in a formula with resolve, and checks that numbers and texts are each used
// where they belong. line is the name that messages give the formula. An error that does not come
// from resolve is an *[Error].
func (p *Program) Bind(n *Node, line string, resolve func(name Token) (*Expr, error)) (*Expr, error) {
	if n.op == opName {
		return resolve(n.token)
	}
	x := &Expr{op: n.op, number: n.number, line: line, token: n.token}
	if n.op == opText {
		x.number, x.isText = float64(intern(&p.texts, n.text)), true
	}
	args := n.args
	if n.op == opTable {
		var err error
		if x.index, err = p.findTable(args[0]); err != nil {
			return nil, err
		}
		args = args[1:]
	}
	x.rolls = n.op.rolls()
	for _, node := range args {
		arg, err := p.Bind(node, line, resolve)
		if err != nil {
			return nil, err
		}
		x.addArgument(arg)
	}
	x.shared = p.sharedLines(x.args)
	return x, x.checkTypes(args)
}

// intern returns the index of a text in a list, and adds it if no text there is the same but for letter case.
func intern(texts *[]string, text string) int {
	i := slices.IndexFunc(*texts, func(known string) bool { return sameText(known, text) })
	if i < 0 {
		i = len(*texts)
		*texts = append(*texts, text)
	}
	return i
}

// checkTypes also settles whether the result is a text. nodes are the arguments as they were typed.
func (x *Expr) checkTypes(nodes []*Node) error {
	for i, arg := range x.args {
		wantsText := false
		switch {
		case x.op == opTable:
			continue
		case x.op == opHas:
			wantsText = true
		case x.op == opEqual, x.op == opUnequal:
			wantsText = x.args[0].isText && x.args[1].isText
		case x.op == opIf && i > 0, x.op == opPick && i%2 == 1:
			wantsText = x.args[1].isText
			x.isText = wantsText
		}
		switch at := nodes[i].token; {
		case arg.isText && !wantsText:
			return at.fault("%s is a text, and a number is needed here", at.Text)
		case !arg.isText && wantsText:
			return at.fault(`a text is needed here, in double quotes as in "Sword"`)
		}
	}
	return nil
}

// sharedLines finds the fewest rolled lines that must be given a value before some arguments are
// independent. It follows each argument down through the lines, and stops at a line that is reached
// from two sides. That line's own body then counts as one more side.
func (p *Program) sharedLines(args []*Expr) []int {
	const unreached, twice = 0, -1
	reachedFrom := make([]int, len(p.lines))
	reach := func(x *Expr, side int) {
		for line := range x.named.BitLen() {
			switch {
			case x.named.Bit(line) == 0:
			case reachedFrom[line] == unreached:
				reachedFrom[line] = side
			case reachedFrom[line] != side:
				reachedFrom[line] = twice
			}
		}
	}
	sides := 0
	for _, arg := range args {
		if arg.named.Sign() != 0 {
			sides++
			reach(arg, sides)
		}
	}
	if sides < 2 {
		return nil
	}
	var shared []int
	for line, body := range slices.Backward(p.lines) {
		switch side := reachedFrom[line]; side {
		case unreached:
		case twice:
			shared = append(shared, line)
			sides++
			reach(body, sides)
		default:
			reach(body, side)
		}
	}
	slices.Reverse(shared)
	return shared
}
