package formula

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Function is one of the functions that a formula can call.
type Function struct {
	Name    string
	Example string
	Help    string // one sentence on what the example gives
	Rolls   bool   // its result is left to chance

	op          operation
	least, most int // values that it takes
}

const many = MaxLength

// Functions lists every function, the most used first.
var Functions = []Function{
	{"IF", "IF(b.armour > 0, 5, 8)", "The second value if the first is true, and otherwise the third.", false, opIf, 3, 3},
	{"MIN", "MIN(a.damage, 50)", "The smallest of the values.", false, opMin, 2, many},
	{"MAX", "MAX(1, a.damage - b.armour)", "The largest of the values.", false, opMax, 2, many},
	{"CLAMP", "CLAMP(a.accuracy, 5%, 95%)", "The first value, held between the other two.", false, opClamp, 3, 3},
	{"FLOOR", "FLOOR(a.damage / 2)", "Rounds down; with a second value, to a multiple of it.", false, opFloor, 1, 2},
	{"CEILING", "CEILING(a.damage / 2)", "Rounds up; with a second value, to a multiple of it.", false, opCeiling, 1, 2},
	{"ROUND", "ROUND(a.damage * 1.5)", "Rounds halves away from 0; a second value is the decimals to keep.", false, opRound, 1, 2},
	{"TRUNC", "TRUNC(a.damage / 2)", "Rounds towards 0; a second value is the decimals to keep.", false, opTrunc, 1, 2},
	{"CHANCE", "CHANCE(a.crit_chance)", "1 with that chance, and otherwise 0.", true, opChance, 1, 1},
	{"DICE", "DICE(2, 6)", "The sum of that many dice with that many sides. 2d6 is the same.", true, opDice, 2, 2},
	{"RANDBETWEEN", "RANDBETWEEN(85, 100)", "Any whole number from the first to the second, each as likely.", true, opRandBetween, 2, 2},
	{"PICK", "PICK(20%, 2, 80%, 1)", "One of the values, each with the chance before it. The chances add up to 100%.", true, opPick, 2, many},
	{"SUCCESSES", "SUCCESSES(8, 50%)", "How many of that many tries succeed, each with that chance.", true, opSuccesses, 2, 2},
	{"AND", "AND(attack = 1, shot = 1)", "1 if all of the values are true, and otherwise 0.", false, opIf, 1, many},
	{"OR", "OR(attack = 1, CHANCE(50%))", "1 if any of the values is true, and otherwise 0.", false, opIf, 1, many},
	{"NOT", "NOT(attack = 1)", "1 if the value is false, and otherwise 0.", false, opEqual, 1, 1},
	{"TABLE", `TABLE("Types", a.attack_type, b.armour_type)`, "The cell of a table, by its row and its column.", false, opTable, 3, 3},
	{"HAS", `HAS(b.tags, "Cavalry")`, "1 if the list holds the text, and otherwise 0.", false, opHas, 2, 2},
	{"MOD", "MOD(attack, 6)", "What is left over after dividing, with the sign of the divisor.", false, opMod, 2, 2},
	{"ABS", "ABS(a.armour - b.armour)", "The value without its sign.", false, opAbs, 1, 1},
	{"SQRT", "SQRT(a.damage)", "The square root.", false, opSqrt, 1, 1},
	{"EXP", "EXP(-b.armour / 50)", "e to that power.", false, opExp, 1, 1},
	{"LN", "LN(a.damage)", "The natural logarithm.", false, opLn, 1, 1},
	{"STEP", "STEP(time - 10)", "1 if the value is 0 or more, and otherwise 0.", false, opStep, 1, 1},
	{"POWER", "POWER(0.94, b.armour)", "The same as 0.94 ^ b.armour.", false, opPower, 2, 2},
	{"INT", "INT(a.damage / 2)", "The same as FLOOR.", false, opFloor, 1, 1},
	{"ROUNDDOWN", "ROUNDDOWN(a.damage / 2, 0)", "The same as TRUNC.", false, opTrunc, 1, 2},
	{"ROUNDUP", "ROUNDUP(a.damage / 2, 0)", "Rounds away from 0; a second value is the decimals to keep.", false, opRoundUp, 1, 2},
}

func findFunction(name string) *Function {
	i := slices.IndexFunc(Functions, func(f Function) bool { return strings.EqualFold(f.Name, name) })
	if i < 0 {
		return nil
	}
	return &Functions[i]
}

func unknownFunction(name Token) error {
	names := make([]string, len(Functions))
	for i, f := range Functions {
		names[i] = f.Name
	}
	if nearest, alike := Nearest(name.Text, names); alike {
		return name.fault("%q is not known as a function; the nearest is %s", name.Text, nearest)
	}
	return name.fault("%q is not known as a function; to multiply, write %s*(", name.Text, name.Text)
}

// Nearest returns the known name that is spelt most like name, or "" if none is known. It also
// reports whether the two are so alike that the one is probably a slip for the other.
func Nearest(name string, known []string) (nearest string, alike bool) {
	name = Fold(name)
	least := 0
	for i, candidate := range known {
		if distance := levenshtein.ComputeDistance(name, Fold(candidate)); i == 0 || distance < least {
			nearest, least = candidate, distance
		}
	}
	return nearest, nearest != "" && least <= (utf8.RuneCountInString(name)+1)/3
}

func (f *Function) takes(values int) bool {
	return values >= f.least && values <= f.most && (f.op != opPick || values%2 == 0)
}

func (f *Function) valuesTaken() string {
	words := []string{1: "one", 2: "two", 3: "three"}
	switch {
	case f.op == opPick:
		return "a chance before each value"
	case f.most == many:
		return words[f.least] + " or more values"
	case f.most == 1:
		return "only one value"
	case f.least < f.most:
		return fmt.Sprintf("%s or %s values", words[f.least], words[f.most])
	}
	return words[f.least] + " values"
}

// build makes the node for a call with a number of values that the function takes.
func (f *Function) build(at Token, args []*Node) *Node {
	zero, one := numberNode(0, at), numberNode(1, at)
	first, rest := args[0], args[1:]
	switch f.Name {
	case "NOT":
		return newNode(opEqual, at, first, zero)
	case "AND", "OR":
		if len(rest) == 0 {
			return newNode(opUnequal, at, first, zero)
		}
		if f.Name == "AND" {
			return newNode(opIf, at, first, f.build(at, rest), zero)
		}
		return newNode(opIf, at, first, one, f.build(at, rest))
	case "MIN", "MAX":
		for _, arg := range rest {
			first = newNode(f.op, at, first, arg)
		}
		return first
	}
	return newNode(f.op, at, args...)
}
