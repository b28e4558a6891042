package report

import (
	"bytes"
	"encoding/json"
	"math"
)

// Object is a JSON object whose keys come from a field table and keep its order.
type Object []Member

// Member is one key of an [Object], with anything that JSON can encode.
type Member struct {
	Key   string
	Value any
}

// MarshalJSON implements json.Marshaler.
func (o Object) MarshalJSON() ([]byte, error) {
	out := bytes.NewBufferString("{")
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for i, member := range o {
		if i > 0 {
			out.WriteByte(',')
		}
		if err := encoder.Encode(member.Key); err != nil {
			return nil, err
		}
		out.WriteByte(':')
		if err := encoder.Encode(member.Value); err != nil {
			return nil, err
		}
	}
	return append(out.Bytes(), '}'), nil
}

// OrNull returns v for a JSON field, or nil if v is not finite, which JSON cannot say.
func OrNull(v float64) *float64 {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return nil
	}
	return &v
}
