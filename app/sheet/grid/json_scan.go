package grid

import (
	"encoding/json"
	"iter"
	"regexp"
	"strings"
)

// encoding/json has checked the text before these functions walk it. Its decoder can say where a
// value is too, but is many times slower on a long list of small objects.

const jsonSpaces = " \t\r\n"

// member is a value in a list, or in an object under a key.
type member struct {
	key string
	span
	// indent is the white space before it, or before its key.
	indent string
}

// members yields the values in a valid JSON object or list.
func members(text string, of span) iter.Seq[member] {
	return func(yield func(member) bool) {
		for at := of.start; text[at] != ']' && text[at] != '}'; { // It is at the opening bracket or a comma.
			start := pastJSONSpaces(text, at+1)
			if text[start] == ']' || text[start] == '}' {
				return
			}
			m := member{indent: text[at+1 : start]}
			if text[of.start] == '{' {
				end := valueEnd(text, start)
				m.key, start = jsonString(text[start:end]), pastJSONSpaces(text, pastJSONSpaces(text, end)+len(":"))
			}
			if m.span = (span{start, valueEnd(text, start)}); !yield(m) {
				return
			}
			at = pastJSONSpaces(text, m.end)
		}
	}
}

func pastJSONSpaces(text string, at int) int {
	for text[at] <= ' ' {
		at++
	}
	return at
}

// valueEnd returns the offset after the value at start, which lies within a list or an object.
func valueEnd(text string, start int) int {
	if first := text[start]; first != '"' && first != '[' && first != '{' {
		return start + strings.IndexAny(text[start:], ",]}"+jsonSpaces)
	}
	depth := 0
	for at := start; ; at++ {
		switch text[at] {
		case '"':
			for at++; text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
		if depth == 0 {
			return at + 1
		}
	}
}

// jsonString reads a valid string with its quotes.
func jsonString(quoted string) (text string) {
	if !strings.Contains(quoted, `\`) {
		return quoted[1 : len(quoted)-1]
	}
	_ = json.Unmarshal([]byte(quoted), &text) // It is valid.
	return text
}

var (
	stringOrComment       = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|//.*|/\*(?s:.*?)\*/`)
	stringOrTrailingComma = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|,\s*[\]}]`)
)

// withoutComments blanks the comments and trailing commas that games' own readers allow. All else keeps its offset and its line.
func withoutComments(text string) string {
	plain := []byte(text)
	for _, at := range stringOrComment.FindAllStringIndex(text, -1) {
		for i := at[0]; i < at[1] && text[at[0]] == '/'; i++ {
			if plain[i] != '\n' && plain[i] != '\r' {
				plain[i] = ' '
			}
		}
	}
	for _, at := range stringOrTrailingComma.FindAllIndex(plain, -1) {
		if plain[at[0]] == ',' {
			plain[at[0]] = ' '
		}
	}
	return string(plain)
}
