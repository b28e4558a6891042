package formula

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// TokenKind says what sort of word a [Token] is.
type TokenKind int

// The kinds of token.
const (
	NumberToken TokenKind = iota // 12, 0.5 or 1e3
	DiceToken                    // 2d6 or d20
	NameToken                    // level, a.damage or MAX
	TextToken                    // "Sword", with its quotes
	SymbolToken                  // an operator, a bracket, or any other one character
	endToken
)

// Token is one word of a formula.
type Token struct {
	Kind TokenKind
	// Text is the word as typed, but with the signs and quotes of pasted text made plain.
	Text string
	// From is the position of its first character, counted from 1, and To that of the one after its last.
	From, To int
}

const (
	wordPattern   = `\pL[\pL\pM\p{Nd}_]*`
	numberPattern = `(?:[0-9]*\.[0-9][0-9.]*|[0-9][0-9.]*)(?:[eE][+-]?[0-9]+)?`
)

var (
	// Each group matches the kind of token that groupKinds gives it. The longest match wins, so that d6x is a name.
	tokenPattern = longest(`(` + numberPattern + `)|([0-9]*[dD][0-9]+)|(` + wordPattern + `(?:\.(?:` + wordPattern + `)?)?)` +
		`|("(?:[^"]|"")*"?)|(\*\*|<=|>=|<>|!=|==|[^ ])`)
	groupKinds = []TokenKind{NumberToken, DiceToken, NameToken, TextToken, SymbolToken}
	keyPattern = regexp.MustCompile(`^` + wordPattern + `$`)
	diePattern = regexp.MustCompile(`^[dD][0-9]+$`)
)

func longest(pattern string) *regexp.Regexp {
	re := regexp.MustCompile(pattern)
	re.Longest()
	return re
}

// symbolSpellings are other ways to write an operator.
var symbolSpellings = map[string]string{
	"**": "^", "×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "==": "=", "!=": "<>", "≠": "<>", "≤": "<=", "≥": ">=",
	"（": "(", "）": ")", "，": ",",
}

// plainRune undoes the quotes and spaces that a word processor puts in.
func plainRune(r rune) rune {
	switch {
	case r == '“' || r == '”' || r == '„':
		return '"'
	case unicode.IsSpace(r):
		return ' '
	}
	return r
}

// Tokens splits any text into words. It never fails, so an editor can use it on a formula that is half typed.
func Tokens(text string) []Token {
	text = strings.Map(plainRune, text)
	var tokens []Token
	offset, position := 0, 1
	for _, match := range tokenPattern.FindAllStringSubmatchIndex(text, -1) {
		token := Token{Text: text[match[0]:match[1]]}
		for group, kind := range groupKinds {
			if match[2+2*group] >= 0 {
				token.Kind = kind
			}
		}
		token.From = position + utf8.RuneCountInString(text[offset:match[0]])
		token.To = token.From + utf8.RuneCountInString(token.Text)
		offset, position = match[1], token.To
		if spelling, ok := symbolSpellings[token.Text]; ok {
			token.Text = spelling
		}
		tokens = append(tokens, token)
	}
	return tokens
}

func (t Token) is(symbol string) bool { return t.Kind == SymbolToken && t.Text == symbol }

func (t Token) isSeparator() bool { return t.is(",") || t.is(";") }

func (t Token) startsValue() bool { return t.Kind != SymbolToken && t.Kind != endToken || t.is("(") }

// Fold returns the form in which names and texts are compared, so that letter case plays no part.
func Fold(text string) string { return strings.ToLower(strings.ToUpper(text)) }

// IsKey reports whether a formula can use key as a name: it is a letter and then
// letters, digits or underscores, and not a die such as d6.
func IsKey(key string) bool { return keyPattern.MatchString(key) && !diePattern.MatchString(key) }

// mayBeDecimal reports whether tokens[i] is a comma that stands tight between two whole numbers, as in 0,5.
func mayBeDecimal(tokens []Token, i int) bool {
	if i == 0 || i+1 >= len(tokens) || !tokens[i].is(",") {
		return false
	}
	before, comma, after := tokens[i-1], tokens[i], tokens[i+1]
	return before.Kind == NumberToken && after.Kind == NumberToken &&
		before.To == comma.From && comma.To == after.From && !strings.Contains(before.Text+after.Text, ".")
}

// withDecimalCommas reads the tokens as a spreadsheet does where 0,5 is a half and
// semicolons part the values of a function. It reports false for a formula that is not written so.
func withDecimalCommas(tokens []Token) ([]Token, bool) {
	var joined []Token
	hasSemicolon := false
	for i := 0; i < len(tokens); i++ {
		switch {
		case mayBeDecimal(tokens, i):
			i++
			number := &joined[len(joined)-1]
			number.Text += "." + tokens[i].Text
			number.To = tokens[i].To
		case tokens[i].is(","):
			return nil, false
		default:
			hasSemicolon = hasSemicolon || tokens[i].is(";")
			joined = append(joined, tokens[i])
		}
	}
	return joined, hasSemicolon
}
