package store

import (
	"regexp"
	"slices"
	"strings"
)

// textOrComment matches TOML's four kinds of string, so that a # within one is passed over, and a comment.
var textOrComment = regexp.MustCompile(`(?s)"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\r\n]*`)

// commentSpans returns the start and end of each comment in valid TOML.
func commentSpans(text string) [][]int {
	if !strings.Contains(text, "#") {
		return nil
	}
	spans := textOrComment.FindAllStringIndex(text, -1)
	return slices.DeleteFunc(spans, func(span []int) bool { return text[span[0]] != '#' })
}

// position is where a comment stands in relation to what it is about.
type position int

const (
	above  position = iota // on lines of its own before it
	beside                 // at the end of its line
	below                  // on lines of its own after it, with a blank line to follow
	atTop                  // at the start of the file, about no one element
	atEnd                  // at the end of the file, likewise
)

// comment is one comment, or several on consecutive lines.
type comment struct {
	// lines end in an empty one if a blank line is to follow.
	lines    []string
	position position
	about    *element
}

// commentsIn finds the comments of a file, and what each is about.
func commentsIn(text string, o outline) []comment {
	lines := strings.Split(text, "\n")
	isBlank := func(line int) bool { return line < 0 || line >= len(lines) || strings.TrimSpace(lines[line]) == "" }
	spans := commentSpans(text)
	standsAlone := func(span []int) bool {
		return strings.TrimSpace(text[o.lineStarts[o.lineAt(span[0])]:span[0]]) == ""
	}

	var comments []comment
	for i := 0; i < len(spans); i++ {
		first := o.lineAt(spans[i][0])
		c := comment{lines: []string{text[spans[i][0]:spans[i][1]]}}
		if !standsAlone(spans[i]) {
			c.position, c.about = beside, o.nearest(first, -1)
			comments = append(comments, c)
			continue
		}
		last := first
		for i+1 < len(spans) && o.lineAt(spans[i+1][0]) == last+1 && standsAlone(spans[i+1]) {
			i, last = i+1, last+1
			c.lines = append(c.lines, text[spans[i][0]:spans[i][1]])
		}
		previous, next := o.nearest(first, -1), o.nearest(last, +1)
		leadsOn := last+1 < len(o.starts) && o.starts[last+1] != nil
		switch {
		case previous == nil && (!leadsOn || next.parent == o.root && len(next.children) == 0):
			c.position = atTop
		case previous != nil && !leadsOn && !isBlank(first-1):
			c.position, c.about = below, previous
		case next == nil:
			c.position = atEnd
		default:
			c.position, c.about = above, next
		}
		if c.position != below && next != nil && isBlank(last+1) {
			c.lines = append(c.lines, "")
		}
		comments = append(comments, c)
	}
	return comments
}

// nearest returns the first element that starts on that line or beyond it, going by step, or nil.
func (o outline) nearest(line, step int) *element {
	for ; line >= 0 && line < len(o.starts); line += step {
		if o.starts[line] != nil {
			return o.starts[line]
		}
	}
	return nil
}

// withComments returns a file that [Encode] has made, with the comments of an earlier version of it.
// Each follows its key or table. None is dropped: if its key is gone, it stays in the table under the
// key's name, and if its row or table is gone, it goes to the end of the file.
func withComments(encoded []byte, earlier string) []byte {
	if earlier == "" {
		return encoded
	}
	old, next := outlineOf(earlier), outlineOf(string(encoded))
	matched := matching{}
	matched.add(old.root, next.root)

	file := commentedFile{outline: next, notes: map[linePosition][]string{}}
	for _, c := range commentsIn(earlier, old) {
		file.place(c, matched)
	}
	return file.render(string(encoded))
}

type linePosition struct {
	line     int
	position position
}

// commentedFile gathers the comments for the lines of a new file.
type commentedFile struct {
	outline outline
	notes   map[linePosition][]string
	// removed is the last row or table whose comments went to the end.
	removed *element
}

func (f *commentedFile) add(line int, p position, lines ...string) {
	f.notes[linePosition{line, p}] = append(f.notes[linePosition{line, p}], lines...)
}

func (f *commentedFile) place(c comment, matched matching) {
	if c.about == nil {
		if c.position == atEnd {
			f.add(0, atEnd, "")
		}
		f.add(0, c.position, c.lines...)
		return
	}
	if now := matched[c.about]; now != nil {
		f.add(now.line, c.position, c.lines...)
		return
	}

	gone, keys := c.about, []string{c.about.key}
	for matched[gone.parent] == nil {
		gone = gone.parent
		keys = slices.Insert(keys, 0, gone.key)
	}
	if row := outermostRow(c.about, gone); row != nil {
		if f.removed != row {
			f.removed = row
			f.add(0, atEnd, "", strings.TrimSpace("# From a removed "+row.parent.key+" "+quotedName(row))+":")
		}
		f.add(0, atEnd, labelled(c, c.about.key)...)
		return
	}
	f.add(f.endOfOwnKeys(matched[gone.parent]), below, labelled(c, strings.Trim(strings.Join(keys, "."), "."))...)
}

// outermostRow returns the outermost table that is an item of a list, from e up to top, or nil.
func outermostRow(e, top *element) (row *element) {
	for ; e != top.parent; e = e.parent {
		if e.parent.isList && !e.isList && len(e.children) > 0 {
			row = e
		}
	}
	return row
}

func quotedName(row *element) string {
	if row.name() == "" {
		return ""
	}
	return quoted(row.name())
}

// labelled returns the lines of a comment whose key is gone, under that key's name.
func labelled(c comment, key string) []string {
	lines := slices.DeleteFunc(slices.Clone(c.lines), func(line string) bool { return line == "" })
	if key != "" && c.position != below {
		lines[0] = "# " + key + ": " + strings.TrimSpace(lines[0][1:])
	}
	return lines
}

// endOfOwnKeys returns the last line of a table before any table within it, which starts after a blank line.
func (f *commentedFile) endOfOwnKeys(table *element) int {
	line := table.line
	for last := table.lastLine(); line < last && f.outline.starts[line+1] != nil; {
		line++
	}
	return line
}

func (f *commentedFile) render(encoded string) []byte {
	out := f.notes[linePosition{0, atTop}]
	for i, line := range strings.Split(strings.TrimSuffix(encoded, "\n"), "\n") {
		indent := line[:len(line)-len(strings.TrimLeft(line, " "))]
		addOwnLines := func(p position) {
			for _, text := range f.notes[linePosition{i, p}] {
				out = append(out, strings.TrimRight(indent+text, " "))
			}
		}
		addOwnLines(above)
		out = append(out, strings.Join(append([]string{line}, f.notes[linePosition{i, beside}]...), " "))
		addOwnLines(below)
	}
	out = append(out, f.notes[linePosition{0, atEnd}]...)
	return []byte(strings.Join(out, "\n") + "\n")
}
