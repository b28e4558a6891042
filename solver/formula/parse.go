package formula

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Parse reads a formula. Names are not looked up yet. The error is always an *[Error].
func Parse(text string) (*Node, error) {
	length := utf8.RuneCountInString(text)
	if length > MaxLength {
		return nil, tooLong(MaxLength)
	}
	tokens := Tokens(text)
	if len(tokens) > 0 && tokens[0].is("=") {
		tokens = tokens[1:]
	}
	if len(tokens) == 0 {
		return nil, Token{From: 1, To: 1}.fault("the formula is empty")
	}
	tokens = append(tokens, Token{Kind: endToken, From: length + 1, To: length + 1})

	if joined, ok := withDecimalCommas(tokens); ok {
		if node, err := parseTokens(joined); err == nil {
			return node, nil
		}
	}
	return parseTokens(tokens)
}

// parser descends through the levels of operators, from the loosest to the tightest.
type parser struct {
	tokens []Token // the last is the endToken
	at     int
	depth  int
}

func parseTokens(tokens []Token) (*Node, error) {
	p := &parser{tokens: tokens}
	node, err := p.comparison()
	if err != nil {
		return nil, err
	}
	if p.peek().Kind != endToken {
		return nil, p.unexpected()
	}
	return node, nil
}

func (p *parser) peek() Token { return p.tokens[p.at] }

func (p *parser) next() Token {
	p.at++
	return p.tokens[p.at-1]
}

// take passes over a symbol if it comes next.
func (p *parser) take(symbol string) bool {
	found := p.peek().is(symbol)
	if found {
		p.at++
	}
	return found
}

var (
	comparisons = map[string]operation{"=": opEqual, "<>": opUnequal, "<": opLess, "<=": opAtMost, ">": opGreater, ">=": opAtLeast}
	sums        = map[string]operation{"+": opAdd, "-": opSubtract}
	products    = map[string]operation{"*": opMultiply, "/": opDivide}
)

func (p *parser) comparison() (*Node, error) {
	left, err := p.sum()
	if err != nil {
		return nil, err
	}
	op, ok := comparisons[p.peek().Text]
	if !ok {
		return left, nil
	}
	operator := p.next()
	right, err := p.sum()
	if err != nil {
		return nil, err
	}
	if _, chained := comparisons[p.peek().Text]; chained {
		return nil, p.peek().fault("comparisons cannot be chained; write AND(x < y, y < z)")
	}
	return newNode(op, operator, left, right), nil
}

func (p *parser) sum() (*Node, error) { return p.chain(sums, p.product) }

func (p *parser) product() (*Node, error) { return p.chain(products, p.signed) }

// chain reads operands joined by operators of one level, which group from the left.
func (p *parser) chain(operators map[string]operation, operand func() (*Node, error)) (*Node, error) {
	left, err := operand()
	for err == nil {
		op, ok := operators[p.peek().Text]
		if !ok {
			return left, nil
		}
		operator := p.next()
		var right *Node
		right, err = operand()
		left = newNode(op, operator, left, right)
	}
	return nil, err
}

// signed is on every path by which a formula nests, so it keeps the count of the depth.
func (p *parser) signed() (*Node, error) {
	sign := p.peek()
	p.depth++
	defer func() { p.depth-- }()
	switch {
	case p.depth > MaxNesting:
		return nil, sign.fault("a formula may be nested at most %d deep", MaxNesting)
	case p.take("+"):
		return p.signed()
	case p.take("-"):
		operand, err := p.signed()
		return newNode(opNegate, sign, operand), err
	}
	return p.power()
}

func (p *parser) power() (*Node, error) {
	base, err := p.value()
	if err != nil {
		return nil, err
	}
	if percent := p.peek(); p.take("%") {
		base = newNode(opDivide, percent, base, numberNode(100, percent))
	}
	operator := p.peek()
	if !p.take("^") {
		return base, nil
	}
	exponent, err := p.signed()
	return newNode(opPower, operator, base, exponent), err
}

func (p *parser) value() (*Node, error) {
	if !p.peek().startsValue() {
		return nil, p.missingValue()
	}
	switch token := p.next(); token.Kind {
	case NumberToken:
		return parseNumber(token.Text, token)
	case DiceToken:
		return parseDice(token)
	case TextToken:
		return parseText(token)
	case NameToken:
		return p.name(token)
	default:
		inner, err := p.comparison()
		if err != nil {
			return nil, err
		}
		return inner, p.close(token)
	}
}

func parseNumber(digits string, at Token) (*Node, error) {
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		return nil, at.fault("%q is not a number that can be used", digits)
	}
	return numberNode(value, at), nil
}

func parseDice(token Token) (*Node, error) {
	countText, sidesText, _ := strings.Cut(Fold(token.Text), "d")
	count, countErr := parseNumber(cmp.Or(countText, "1"), token)
	sides, sidesErr := parseNumber(sidesText, token)
	return newNode(opDice, token, count, sides), cmp.Or(countErr, sidesErr)
}

// parseText takes the quotes off. Within them, a doubled quote stands for one.
func parseText(token Token) (*Node, error) {
	if strings.Count(token.Text, `"`)%2 == 1 {
		return nil, token.fault("this text has no closing quote")
	}
	inner := token.Text[1 : len(token.Text)-1]
	return &Node{op: opText, text: strings.ReplaceAll(inner, `""`, `"`), token: token}, nil
}

var truthValues = map[string]float64{"true": 1, "false": 0}

func (p *parser) name(token Token) (*Node, error) {
	if p.peek().is("(") {
		return p.call(token)
	}
	if value, ok := truthValues[Fold(token.Text)]; ok {
		return numberNode(value, token), nil
	}
	if strings.HasSuffix(token.Text, ".") {
		return nil, token.fault("a name is missing after %q", token.Text)
	}
	if findFunction(token.Text) != nil && p.peek().startsValue() {
		return nil, p.peek().fault(`%s must be followed by "("`, token.Text)
	}
	return newNode(opName, token), nil
}

// call reads the bracket that follows a function's name.
func (p *parser) call(name Token) (*Node, error) {
	function := findFunction(name.Text)
	if function == nil {
		return nil, unknownFunction(name)
	}
	opening := p.next()
	var args []*Node
	var decimals []int // the separators that may be meant as decimal commas
	for {
		arg, err := p.comparison()
		if err != nil {
			return nil, err
		}
		args = append(args, arg)
		if !p.peek().isSeparator() {
			break
		}
		// Nobody writes 2,0 for two, but ROUND(x/2,0) is common.
		if mayBeDecimal(p.tokens, p.at) && p.tokens[p.at+1].Text != "0" {
			decimals = append(decimals, p.at)
		}
		p.next()
	}
	if err := p.close(opening); err != nil {
		return nil, err
	}
	// MAX(0,2*t) can be read in only one way, but MIN(t,0,5) in two.
	if len(decimals) > 0 && function.takes(len(args)-1) {
		return nil, p.decimalComma(decimals[0], function.takes(len(args)))
	}
	if !function.takes(len(args)) {
		return nil, name.fault("%s takes %s, as in %s", function.Name, function.valuesTaken(), function.Example)
	}
	return function.build(name, args), nil
}

func (p *parser) close(opening Token) error {
	switch {
	case p.take(")"):
		return nil
	case p.peek().Kind == endToken:
		return opening.fault(`this "(" is never closed`)
	}
	return p.unexpected()
}

// The rest of this file words the mistakes.

func (p *parser) decimalComma(at int, maySeparate bool) error {
	comma, decimal := p.tokens[at], p.tokens[at-1].Text+"."+p.tokens[at+1].Text
	if maySeparate {
		return comma.fault("this comma is unclear; write %s for one number, or add a space after it for two", decimal)
	}
	return comma.fault("decimals take a point; write %s", decimal)
}

var knownSymbols = strings.Fields("+ - * / ^ % ( ) , ; = <> < <= > >=")

func (p *parser) missingValue() error {
	token := p.peek()
	switch {
	case token.Kind == endToken:
		return token.fault("a value is missing after %q", p.tokens[p.at-1].Text)
	case !slices.Contains(knownSymbols, token.Text):
		return unknownSymbol(token)
	}
	return token.fault("a value is missing before %q", token.Text)
}

// unexpected explains a token that stands after a whole value, where an operator should.
func (p *parser) unexpected() error {
	previous, token := p.tokens[p.at-1], p.peek()
	switch {
	case previous.is("%") && token.startsValue():
		return previous.fault(`"%%" means per cent; for a remainder, write MOD(x, y)`)
	case previous.Kind == NumberToken && token.Kind == NumberToken:
		return token.fault("an operator is missing between %s and %s", previous.Text, token.Text)
	case token.Kind == DiceToken:
		return token.fault("an operator is missing; for a count of dice that is worked out, write DICE(count, sides)")
	case token.startsValue():
		return token.fault("an operator is missing; to multiply, write %s*%s", previous.Text, token.Text)
	case token.is(")"):
		return token.fault(`this ")" has no "(" before it`)
	case mayBeDecimal(p.tokens, p.at):
		return p.decimalComma(p.at, false)
	case token.isSeparator():
		return token.fault("%q belongs only between the values of a function", token.Text)
	}
	return unknownSymbol(token)
}

var symbolAdvice = map[string]string{
	"&": "write AND(x, y)", "|": "write OR(x, y)", "!": "write NOT(x)", "?": "write IF(condition, x, y)",
	"'": `put a text in double quotes, as in "Sword"`, "$": "name a stat, as in a.damage, and not a cell",
}

func unknownSymbol(token Token) error {
	advice := cmp.Or(symbolAdvice[token.Text], "a formula has numbers, names, + - * / ^, comparisons and round brackets")
	return token.fault("%q cannot be used; %s", token.Text, advice)
}
