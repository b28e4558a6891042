package formula

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type kind int

const (
	number kind = iota
	name
	symbol
	end
)

type token struct {
	kind     kind
	text     string // in lower case
	from, to int    // the positions of its first character and of the one after its last
}

func (t token) fault(format string, args ...any) error {
	return &Error{t.from, fmt.Sprintf(format, args...)}
}

var tokenPattern = regexp.MustCompile(`([0-9]*\.[0-9][0-9.]*|[0-9][0-9.]*)(?:e[+-]?[0-9]+)?|(\pL+)|\*\*|[^ ]`)

// plain undoes letter case, and the signs and spaces that come with pasted text.
func plain(r rune) rune {
	switch {
	case r == '−' || r == '–':
		return '-'
	case r == '×' || r == '·':
		return '*'
	case r == '÷':
		return '/'
	case unicode.IsSpace(r):
		return ' '
	}
	return unicode.ToLower(r)
}

// split returns the formula's tokens, the last of which is its end.
func split(text string) []token {
	text = strings.Map(plain, text)
	position := func(offset int) int { return utf8.RuneCountInString(text[:offset]) + 1 }
	var tokens []token
	for _, match := range tokenPattern.FindAllStringSubmatchIndex(text, -1) {
		t := token{symbol, text[match[0]:match[1]], position(match[0]), position(match[1])}
		switch {
		case match[2] >= 0:
			t.kind = number
		case match[4] >= 0:
			t.kind = name
		case t.text == "**":
			t.text = "^"
		}
		tokens = append(tokens, t)
	}
	return append(tokens, token{kind: end, from: position(len(text))})
}

// spelling returns the token as the parser is to see it, with every number a
// float. It refuses whatever is not a word of the formula language.
func (t token) spelling() (string, error) {
	switch {
	case t.kind == number:
		value, err := strconv.ParseFloat(t.text, 64)
		if err != nil {
			return "", t.fault("%q is not a number that can be used", t.text)
		}
		return strconv.FormatFloat(value, 'e', -1, 64), nil
	case t.kind == end, t.text == "t", t.isFunction(), t.isOneOf("+-*/^(),"):
		return t.text, nil
	case t.text == "e":
		return "", t.fault(`"e" is not known; write exp(x) for e^x`)
	case t.kind == name:
		return "", t.fault("%q is not known; use t for the time, or exp, sqrt, min, max or step", t.text)
	case t.text == "%":
		return "", t.fault(`"%%" cannot be used; write 0.5 for 50%%, and only + - * / ^ between values`)
	case t.text == ";":
		return "", t.fault(`";" cannot be used; separate values with a comma, as in min(t, 0.5)`)
	case t.text == "=":
		return "", t.fault(`"=" cannot be used; type only what comes after it`)
	}
	return "", t.fault("%q cannot be used; a formula has numbers, t, + - * / ^ and round brackets", t.text)
}

func (t token) isOneOf(symbols string) bool {
	return t.kind == symbol && strings.Contains(symbols, t.text)
}

func (t token) isFunction() bool { return functions[t.text] != nil || t.takesSeveral() }

func (t token) takesSeveral() bool { return t.text == "min" || t.text == "max" }

func (t token) startsValue() bool { return t.kind == number || t.kind == name || t.text == "(" }

func (t token) endsValue() bool { return t.kind == number || t.text == "t" || t.text == ")" }
