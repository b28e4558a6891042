package grid

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// dependent is a formula, with the cells that it uses.
type dependent struct {
	formula
	sheet  int
	tokens []string
	// inputs are the cells that each token stands for, by its index.
	inputs map[int]block
	// opaque is set if the formula may use other cells too, as with INDIRECT.
	opaque bool
}

func (w *workbook) analyse(f formula, sheet int) *dependent {
	d := &dependent{formula: f, sheet: sheet, tokens: w.expand(f.text, sheet), inputs: map[int]block{}}
	d.opaque = f.kind == "dataTable"
	for i, token := range d.tokens {
		first, _ := utf8.DecodeRuneInString(token)
		switch upper := strings.ToUpper(token); {
		case upper == "INDIRECT(" || upper == "OFFSET(" || token == ":":
			d.opaque = true
		case strings.HasSuffix(token, "(") || upper == "TRUE" || upper == "FALSE" || first == '"':
		case first == '[' && len(token) > 1: // A cell of another workbook.
		case strings.HasPrefix(token, "_xlpm."): // A variable of LET or LAMBDA.
		default:
			if cells, ok := w.resolve(token, address{sheet, f.cells.From}); ok {
				d.inputs[i] = cells
			} else if unicode.IsLetter(first) || first == '_' || first == '\\' || strings.Contains(token, "!") {
				d.opaque = true
			}
		}
	}
	return d
}

// dependents finds the formulas whose results may change with some cells, directly or through others.
// Each is listed under all the cells that hold its results.
func (w *workbook) dependents(changed map[address]value) map[address]*dependent {
	found := map[address]*dependent{}
	var queue []address
	reach := func(d *dependent) {
		if found[address{d.sheet, d.cells.From}] != nil {
			return
		}
		for c := range w.sheets[d.sheet].within(d.cells) {
			found[address{d.sheet, c.Ref}] = d
			queue = append(queue, address{d.sheet, c.Ref})
		}
	}

	users := map[block][]*dependent{}
	var ranges []block // the keys of users that are larger than a cell
	for sheet, s := range w.sheets {
		for _, f := range s.spelledOut() {
			if _, overwritten := changed[address{sheet, f.cells.From}]; overwritten {
				continue
			}
			d := w.analyse(f, sheet)
			if d.opaque {
				reach(d)
			}
			for _, input := range d.inputs {
				if input.From != input.To && users[input] == nil {
					ranges = append(ranges, input)
				}
				users[input] = append(users[input], d)
			}
		}
	}

	for at := range changed {
		queue = append(queue, at)
	}
	for len(queue) > 0 {
		at := queue[0]
		queue = queue[1:]
		reached := slices.Clone(users[block{at.sheet, Area{at.Ref, at.Ref}}])
		ranges = slices.DeleteFunc(ranges, func(b block) bool {
			if b.sheet != at.sheet || !b.holds(at.Ref) {
				return false
			}
			reached = append(reached, users[b]...)
			return true
		})
		for _, d := range reached {
			reach(d)
		}
	}
	return found
}
