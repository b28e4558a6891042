// Package jsondata writes JSON, and has types for the parts of it that a struct cannot describe:
// objects whose keys come from a table, and values whose type does.
package jsondata

import (
	"bytes"
	"encoding/json"
	"io"
)

// Write writes data as indented JSON, and leaves <, > and & in texts as they are.
func Write(w io.Writer, data any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(data)
}

// Marshal is json.Marshal, but leaves <, > and & as they are. MarshalJSON methods use it.
func Marshal(data any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(data)
	return bytes.TrimSpace(out.Bytes()), err
}

// Object is a JSON object that keeps the order of its keys, which a map would not.
type Object[V any] []Member[V]

// Member is one key of an [Object], with its value.
type Member[V any] struct {
	Key   string
	Value V
}

// Add appends a member.
func (o *Object[V]) Add(key string, value V) { *o = append(*o, Member[V]{key, value}) }

// MarshalJSON implements json.Marshaler. A nil object is {}, not null.
func (o Object[V]) MarshalJSON() ([]byte, error) {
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

// Merge encodes several structs or objects as one object, with the members of each in turn.
func Merge(objects ...any) ([]byte, error) {
	var parts [][]byte
	for _, object := range objects {
		encoded, err := Marshal(object)
		if err != nil {
			return nil, err
		}
		if members := encoded[1 : len(encoded)-1]; len(members) > 0 {
			parts = append(parts, members)
		}
	}
	return []byte("{" + string(bytes.Join(parts, []byte(","))) + "}"), nil
}
