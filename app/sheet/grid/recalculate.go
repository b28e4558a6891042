package grid

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// The functions that are worked out here. A formula with any other is left to the spreadsheet program.
var (
	rangeFunctions = strings.Fields(`SUM AVERAGE MEDIAN MIN MAX PRODUCT COUNT COUNTA SUMPRODUCT LARGE SMALL RANK
		SUMIF COUNTIF AVERAGEIF VLOOKUP HLOOKUP INDEX MATCH`)
	scalarFunctions = strings.Fields(`IF IFERROR AND OR NOT TRUE FALSE ABS SIGN INT MOD SQRT POWER EXP LN LOG LOG10
		ROUND ROUNDUP ROUNDDOWN CEILING FLOOR CONCATENATE`)
)

// The work of one recalculation is bounded, in cells read. A formula costs as much as formulaCost cells besides.
const (
	maxRecalculation = 1_000_000
	formulaCost      = 50
)

// value is the content of a cell as a workbook stores it. The zero value is a result that is not known.
type value struct {
	text   string
	stored storage
}

type storage int

const (
	unknown storage = iota
	asNumber
	asText
	asBoolean // text is TRUE or FALSE
)

// valueOf returns what a cell stores. Dates and errors count as not known.
func valueOf(c Cell) value {
	switch {
	case c.Numeric():
		return value{c.Text, asNumber}
	case c.Kind == Text:
		return textValue(c.Text)
	}
	return value{}
}

func textValue(text string) value {
	if text == "TRUE" || text == "FALSE" {
		return value{text, asBoolean}
	}
	return value{text, asText}
}

func (v value) number() float64 {
	number, _ := strconv.ParseFloat(v.text, 64) // Only numbers are asked.
	return number
}

// matches reports whether two values are the same, but for the rounding of the last digits.
func (v value) matches(other value) bool {
	if v.stored == asNumber && other.stored == asNumber {
		return math.Abs(v.number()-other.number()) <= 1e-12*math.Abs(v.number())
	}
	return v == other
}

// recalculation works out formulas with excelize, one at a time, in a scratch
// workbook that holds only the values which they use.
type recalculation struct {
	*workbook
	scratch    *excelize.File
	edited     map[address]value
	dependents map[address]*dependent
	results    map[address]value
	held       map[address]value // by scratch
	budget     int
}

// recalculate returns the new result of every formula that some edits may change.
//
// A result is given only if the same working, with the old values, gives the
// result that the workbook has stored. Any other is returned as not known.
func (w *workbook) recalculate(edited map[address]value) (map[address]value, error) {
	r := recalculation{
		workbook: w, scratch: excelize.NewFile(), edited: edited, dependents: w.dependents(edited),
		results: map[address]value{}, held: map[address]value{}, budget: maxRecalculation,
	}
	for sheet := range w.sheets {
		if _, err := r.scratch.NewSheet(scratchSheet(sheet)); err != nil {
			return nil, err
		}
	}
	inOrder := func(a, b address) int { return cmp.Or(a.sheet-b.sheet, a.compare(b.Ref)) }
	for _, at := range slices.SortedFunc(maps.Keys(r.dependents), inOrder) {
		r.after(at)
	}
	return r.results, r.scratch.Close()
}

func scratchSheet(sheet int) string { return "Values_" + strconv.Itoa(sheet) }

// before returns what a cell held before the edits.
func (r *recalculation) before(at address) value {
	s := r.sheets[at.sheet]
	if s.covered[at.Ref] {
		return value{} // Spreadsheet programs differ on what a formula finds there.
	}
	return valueOf(s.At(at.Ref))
}

// after returns what a cell holds after the edits.
func (r *recalculation) after(at address) value {
	if v, isEdited := r.edited[at]; isEdited {
		return v
	}
	d := r.dependents[at]
	if d == nil {
		return r.before(at)
	}
	if _, started := r.results[at]; !started {
		r.results[at] = value{} // This is what a circular reference finds.
		r.results[at] = r.workOut(d)
	}
	return r.results[at]
}

func (r *recalculation) workOut(d *dependent) value {
	if r.roundsAsShown || d.opaque || d.kind == "array" || r.budget < 0 {
		return value{}
	}
	text, ok := r.translate(d)
	if r.budget -= formulaCost; !ok || r.budget < 0 {
		return value{}
	}
	var inputs []address
	for _, index := range slices.Sorted(maps.Keys(d.inputs)) {
		b := d.inputs[index]
		for at := range r.clip(b).refs() {
			if r.after(address{b.sheet, at}).stored == unknown {
				return value{}
			}
			inputs = append(inputs, address{b.sheet, at})
		}
	}
	old := r.before(address{d.sheet, d.cells.From})
	if old.stored == unknown || !old.matches(r.evaluate(text, inputs, r.before)) {
		return value{}
	}
	result := r.evaluate(text, inputs, r.after)
	switch {
	case result.matches(old):
		return old
	case result.stored != old.stored: // excelize does not tell the number 1 from the text "1".
		return value{}
	}
	return result
}

// clip cuts a range such as B:B down to the rows and columns that are in use.
func (r *recalculation) clip(b block) Area {
	last := r.sheets[b.sheet].last
	return Area{b.From, Ref{max(b.From.Row, min(b.To.Row, last.Row)), max(b.From.Col, min(b.To.Col, last.Col))}}
}

// translate writes a formula for the scratch workbook, and charges the budget
// for its inputs. It fails unless the formula is of a plain kind.
func (r *recalculation) translate(d *dependent) (string, bool) {
	tokens := slices.Clone(d.tokens)
	var functions []string // whose brackets are open
	for i, token := range d.tokens {
		b, isInput := d.inputs[i]
		switch {
		case isInput && b.From == b.To:
			tokens[i] = scratchSheet(b.sheet) + "!" + b.From.String()
		case isInput:
			// Anywhere but as a whole argument, a range stands for an array or for its cell in the formula's own row.
			if len(functions) == 0 || !slices.Contains(rangeFunctions, functions[len(functions)-1]) || !isArgument(d.tokens, i) {
				return "", false
			}
			area := r.clip(b)
			tokens[i] = scratchSheet(b.sheet) + "!" + area.String()
			r.budget -= area.size()
		case strings.HasSuffix(token, "("):
			name := strings.ToUpper(strings.TrimSuffix(token, "("))
			if name != "" && !slices.Contains(rangeFunctions, name) && !slices.Contains(scalarFunctions, name) {
				return "", false
			}
			functions = append(functions, name)
		case token == ")" && len(functions) > 0:
			functions = functions[:len(functions)-1]
		case token[0] == '[' || token == "{":
			return "", false
		}
	}
	return strings.Join(tokens, ""), true
}

// isArgument reports whether a token is all that stands between two commas or brackets.
func isArgument(tokens []string, i int) bool {
	before := strings.TrimSpace(strings.Join(tokens[:i], ""))
	after := strings.TrimSpace(strings.Join(tokens[i+1:], ""))
	return strings.TrimRight(before, "(,") != before && strings.TrimLeft(after, "),") != after
}

// evaluate works out a translated formula from the values of its inputs.
func (r *recalculation) evaluate(text string, inputs []address, valueAt func(address) value) (result value) {
	defer func() {
		if recover() != nil { // excelize panics on some malformed formulas.
			result = value{}
		}
	}()
	for _, at := range inputs {
		if v := valueAt(at); v.stored == unknown || r.hold(at, v) != nil {
			return value{}
		}
	}
	sheet := r.scratch.GetSheetName(0)
	if r.scratch.SetCellFormula(sheet, "A1", text) != nil {
		return value{}
	}
	shown, err := r.scratch.CalcCellValue(sheet, "A1", excelize.Options{RawCellValue: true})
	if err != nil || strings.HasPrefix(shown, "#") {
		return value{}
	}
	number, err := strconv.ParseFloat(shown, 64)
	switch {
	case err != nil:
		return textValue(shown)
	case math.IsNaN(number) || math.IsInf(number, 0):
		return value{}
	}
	return value{strconv.FormatFloat(number, 'f', -1, 64), asNumber}
}

// hold puts a value into the scratch workbook.
func (r *recalculation) hold(at address, v value) error {
	if cmp.Or(r.held[at], textValue("")) == v {
		return nil
	}
	r.held[at] = v
	sheet, cell := scratchSheet(at.sheet), at.String()
	switch {
	case v.stored == asNumber:
		return r.scratch.SetCellFloat(sheet, cell, v.number(), -1, 64)
	case v.stored == asBoolean:
		return r.scratch.SetCellBool(sheet, cell, v.text == "TRUE")
	case v.text == "":
		return r.scratch.SetCellDefault(sheet, cell, "")
	}
	return r.scratch.SetCellStr(sheet, cell, v.text)
}
