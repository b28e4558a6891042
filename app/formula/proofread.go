package formula

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// proofread finds a formula's first mistake, or else respells it for the parser.
func proofread(text string) (string, error) {
	if utf8.RuneCountInString(text) > maxLength {
		return "", &Error{maxLength + 1, fmt.Sprintf("a formula may have at most %d characters", maxLength)}
	}
	tokens := split(text)
	if len(tokens) == 1 {
		return "", &Error{1, "the formula is empty; try t, or 0.2 + 0.6*t"}
	}
	var words []string
	var open brackets
	previous := token{kind: end}
	for i, current := range tokens {
		word, err := current.spelling()
		if err != nil {
			return "", err
		}
		if err := checkOrder(previous, current); err != nil {
			return "", err
		}
		if err := open.follow(previous, current, tokens[min(i+1, len(tokens)-1)]); err != nil {
			return "", err
		}
		words, previous = append(words, word), current
	}
	return strings.Join(words, " "), nil
}

// checkOrder sees that values and operators take turns.
func checkOrder(previous, current token) error {
	switch {
	case previous.isFunction() && current.text != "(":
		return current.fault(`%s must be followed by "("`, previous.text)
	case previous.kind == number && current.kind == number:
		return current.fault("an operator is missing between %s and %s", previous.text, current.text)
	case previous.endsValue() && current.startsValue():
		return current.fault("an operator is missing; to multiply, write %s*%s", previous.text, current.text)
	case previous.endsValue(), current.startsValue(), current.isOneOf("+-"):
		return nil
	case current.kind == end:
		return current.fault("a value is missing after %q", previous.text)
	}
	return current.fault("a value is missing before %q", current.text)
}

// bracket is a parenthesis that is still open.
type bracket struct {
	opening   token
	before    token // the function's name, if it belongs to one
	arguments int
	doubtful  error // about its first comma that may be a decimal mark
}

type brackets []bracket

// follow sees that parentheses match and that commas stand only between the
// arguments of min or max.
func (open *brackets) follow(previous, current, next token) error {
	inner := &bracket{}
	if len(*open) > 0 {
		inner = &(*open)[len(*open)-1]
	}
	switch {
	case current.text == "(":
		*open = append(*open, bracket{opening: current, before: previous, arguments: 1})
	case current.text == ",":
		return inner.addArgument(previous, current, next)
	case current.text == ")" && len(*open) == 0:
		return current.fault(`this ")" has no "(" before it`)
	case current.text == ")":
		*open = (*open)[:len(*open)-1]
		return inner.checkArguments()
	case current.kind == end && len(*open) > 0:
		return inner.opening.fault(`this "(" is never closed`)
	}
	return nil
}

func (b *bracket) addArgument(previous, comma, next token) error {
	decimal := previous.text + "." + next.text
	mayBeDecimal := previous.kind == number && next.kind == number &&
		previous.to == comma.from && comma.to == next.from && strings.Count(decimal, ".") == 1
	switch {
	case b.before.takesSeveral():
		b.arguments++
		if mayBeDecimal && b.doubtful == nil {
			b.doubtful = comma.fault("this comma is unclear; write %s for one number, or add a space after it for two", decimal)
		}
		return nil
	case mayBeDecimal:
		return comma.fault("decimals take a point; write %s", decimal)
	case b.before.isFunction():
		return comma.fault("%s takes only one value", b.before.text)
	}
	return comma.fault("a comma belongs only between the values of min or max")
}

func (b *bracket) checkArguments() error {
	switch {
	case b.before.takesSeveral() && b.arguments == 1:
		return b.before.fault("%[1]s needs two or more values, as in %[1]s(t, 0.5)", b.before.text)
	case b.arguments > 2:
		// max(0,2*t) can be read in only one way, but min(t,0,5) in two.
		return b.doubtful
	}
	return nil
}
