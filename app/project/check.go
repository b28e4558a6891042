package project

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Limits on what the designer types, in characters.
const (
	MaxName  = 120
	MaxNotes = 10_000
)

func checkFields[T any](at place, fields []Field[T], value *T) error {
	for i := range fields {
		if err := fields[i].Check(*fields[i].Ref(value)); err != nil {
			return at.fault(fields[i].Key, err)
		}
	}
	return nil
}

// checkIfSet is checkFields for fields that are 0 until they are set.
func checkIfSet[T any](at place, fields []Field[T], value *T) error {
	for _, f := range fields {
		if v := *f.Ref(value); v != 0 && f.Check(v) != nil {
			return at.fault(f.Key, f.Check(v))
		}
	}
	return nil
}

// checkRows refuses too many rows, and a name that is bad or repeated.
func checkRows[T any](kind string, rows []T, most int, name func(T) string) error {
	if err := checkCount(kind, len(rows), most); err != nil {
		return err
	}
	seen := make(map[string]bool, len(rows))
	for i, r := range rows {
		text := name(r)
		err := checkLine(text)
		switch {
		case strings.TrimSpace(text) == "":
			err = errors.New("must not be empty")
		case seen[text]:
			err = fmt.Errorf("%q is used twice", text)
		}
		if err != nil {
			return row(kind, i, "").fault("name", err)
		}
		seen[text] = true
	}
	return nil
}

func checkCount(kind string, count, most int) error {
	if count > most {
		return row(kind, most, "").fault("", fmt.Errorf("is past the limit of %d", most))
	}
	return nil
}

// checkLine accepts one short line of text, or none.
func checkLine(text string) error {
	if strings.ContainsFunc(text, unicode.IsControl) {
		return errors.New("must be one line of text")
	}
	return checkLength(text, MaxName)
}

func checkLength(text string, most int) error {
	if !utf8.ValidString(text) {
		return errors.New("is not valid text")
	}
	if utf8.RuneCountInString(text) > most {
		return fmt.Errorf("must not be longer than %d characters", most)
	}
	return nil
}
