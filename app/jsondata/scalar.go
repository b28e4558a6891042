package jsondata

import (
	"encoding/json"
	"strconv"
)

// Scalar is a text, a number, true or false. The zero value is null.
type Scalar struct {
	kind   kind
	text   string
	number float64
	yes    bool
}

type kind uint8

const (
	null kind = iota
	text
	number
	boolean
)

// Text returns a JSON string.
func Text(s string) Scalar { return Scalar{kind: text, text: s} }

// Number returns a JSON number. It can be encoded only if it is finite.
func Number(v float64) Scalar { return Scalar{kind: number, number: v} }

// Bool returns true or false.
func Bool(yes bool) Scalar { return Scalar{kind: boolean, yes: yes} }

// IsText reports whether the value came from [Text].
func (s Scalar) IsText() bool { return s.kind == text }

// String spells the value as a CSV file would: no quotes, no exponent, and nothing for null.
func (s Scalar) String() string {
	switch s.kind {
	case number:
		return strconv.FormatFloat(s.number, 'f', -1, 64)
	case boolean:
		return strconv.FormatBool(s.yes)
	}
	return s.text
}

// MarshalJSON implements json.Marshaler.
func (s Scalar) MarshalJSON() ([]byte, error) {
	switch s.kind {
	case text:
		return Marshal(s.text)
	case number:
		return json.Marshal(s.number)
	case boolean:
		return json.Marshal(s.yes)
	}
	return []byte("null"), nil
}
