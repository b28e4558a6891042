package cli

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"ballast/app/project"
	"ballast/app/sheet"
)

// readingFlags are the choices of the import preview.
type readingFlags struct {
	Sheet       string   `group:"Reading a sheet:" placeholder:"NAME" help:"The workbook's sheet, or the list in a JSON object."`
	Range       string   `group:"Reading a sheet:" placeholder:"B2:H11" help:"The table's cells, headings included."`
	Orientation string   `group:"Reading a sheet:" placeholder:"rows|columns" help:"Whether each class is a row or a column."`
	Column      []string `group:"Reading a sheet:" sep:"none" placeholder:"hp=HEADING" help:"Give a column, by heading or letter, its meaning. own=HEADING keeps it as a stat of your own, and unused=HEADING leaves it out."`
	Fill        []string `group:"Reading a sheet:" sep:"none" placeholder:"hp=100" help:"Give every new row this value for a stat that the sheet has no column for."`
	Tile        string   `group:"Reading a sheet:" placeholder:"SIZE" help:"The width of a tile, where ranges and speeds are in pixels."`
	Decimal     string   `group:"Reading a sheet:" placeholder:"point|comma" help:"The decimal mark."`
	Scale       []string `group:"Reading a sheet:" sep:"none" placeholder:"SCALE[=HEADING]" help:"What stands for 100%, in one column or all: fraction, ten, percent or thousand."`
	Second      []string `group:"Reading a sheet:" sep:"none" placeholder:"HEADING|all" help:"Take 800 from 700/800 in this column."`
	Only        []string `group:"Reading a sheet:" sep:"none" placeholder:"NAME" help:"Take only the rows that are named so."`
	Skip        []string `group:"Reading a sheet:" sep:"none" placeholder:"NAME" help:"Leave a row out."`
	Encoding    string   `group:"Reading a sheet:" placeholder:"NAME" help:"The encoding of a text file that is not UTF-8, such as windows-1252."`
	Separator   string   `group:"Reading a sheet:" placeholder:"CHAR|tab" help:"What separates the cells of a text file."`
}

// refuseFor fails if any is given for a file that is no sheet.
func (f readingFlags) refuseFor(file string) error {
	if reflect.ValueOf(f).IsZero() {
		return nil
	}
	return fmt.Errorf("%s: the flags for reading a sheet do not apply to a project file", file)
}

// over returns o with whatever the flags choose.
func (f readingFlags) over(o sheet.Options) (sheet.Options, error) {
	o = o.Clone()
	o.Sheet, o.Range, o.Encoding = cmp.Or(f.Sheet, o.Sheet), cmp.Or(f.Range, o.Range), cmp.Or(f.Encoding, o.Encoding)
	o.Separator = cmp.Or(strings.NewReplacer("tab", "\t", `\t`, "\t").Replace(f.Separator), o.Separator)
	if len(f.Only)+len(f.Skip) > 0 {
		o.Only, o.Skip = f.Only, f.Skip
	}
	errs := []error{choose("--orientation", f.Orientation, project.Orientations, &o.Orientation), choose("--decimal", f.Decimal, project.DecimalMarks, &o.Decimal)}
	chosen := map[string]bool{}
	for _, flag := range f.Column {
		key, heading, _ := strings.Cut(flag, "=")
		if key = strings.ToLower(strings.TrimSpace(key)); key == "" || heading == "" {
			return o, fmt.Errorf("--column takes a meaning and a heading, as in hp=Health, not %q", flag)
		}
		if chosen[key+"="] && !project.MayRepeat(key) || chosen["="+heading] {
			return o, fmt.Errorf("--column %s repeats the meaning or the heading of an earlier one", flag)
		}
		c := o.Choice(heading)
		c.Key, chosen[key+"="], chosen["="+heading] = key, true, true
		o = o.Choosing(c)
	}
	for _, flag := range f.Scale {
		if scale, heading, one := strings.Cut(flag, "="); one {
			c := o.Choice(heading)
			errs = append(errs, choose("--scale", scale, project.Scales, &c.Scale))
			o = o.Choosing(c)
		} else {
			errs = append(errs, choose("--scale", scale, project.Scales, &o.Scale))
		}
	}
	for _, flag := range f.Fill {
		key, text, _ := strings.Cut(flag, "=")
		value, ok := project.ParseNumeral(text, project.DecimalPoint)
		if !ok {
			return o, fmt.Errorf("--fill takes a stat and a number, as in hp=100, not %q", flag)
		}
		o = o.With(sheet.Options{Fills: []project.Fill{{Key: strings.ToLower(strings.TrimSpace(key)), Value: value}}})
	}
	if f.Tile != "" {
		var err error
		if o.Tile, err = project.TileSize.Parse(f.Tile); err != nil {
			return o, fmt.Errorf("--tile %w", err)
		}
	}
	for _, heading := range f.Second {
		if c := o.Choice(heading); heading == "all" {
			o.Second = true
		} else {
			c.Second = true
			o = o.Choosing(c)
		}
	}
	return o, errors.Join(errs...)
}

// choose sets a choice by its key, unless that is empty.
func choose[T ~int](flag, key string, choices []project.Choice, chosen *T) error {
	keys := project.Keys(choices)
	if i := slices.Index(keys, strings.ToLower(key)); i >= 0 {
		*chosen = T(i)
	} else if key != "" {
		return fmt.Errorf("%s must be one of %s, not %q", flag, strings.Join(keys, ", "), key)
	}
	return nil
}

// advise words a note with the flag that settles it.
func advise(n sheet.Note) string {
	if n.Question != nil {
		return ask(n)
	}
	flag := map[sheet.Remedy]string{
		sheet.EditSheet: "--skip NAME", sheet.SetEncoding: "--encoding NAME", sheet.SetSheet: "--sheet NAME", sheet.SetRange: "--range B2:H11",
		sheet.SetColumn: "--column " + cmp.Or(n.Key, "MEANING") + "=HEADING", sheet.SetDecimal: "--decimal point or --decimal comma",
		sheet.SetScale: "--scale SCALE=HEADING", sheet.SetSecond: "--second HEADING", sheet.SetFill: "--fill " + cmp.Or(n.Key, "STAT") + "=NUMBER",
		sheet.SetRows: "--only NAME or --skip NAME", sheet.AddMissing: "--add",
		sheet.OverwriteFormulas: "--overwrite-formulas", sheet.DiscardEdits: "--discard-edits", sheet.UseTemplate: "import --template " + n.Key,
	}[n.Remedy]
	if flag == "" {
		return n.String()
	}
	return n.Advised() + " with " + flag
}

// ask words a question, with a line for each answer and the flag that gives it.
func ask(n sheet.Note) string {
	lines := []string{n.String() + " Answer with one of:"}
	if n.Remedy == sheet.SetColumn {
		lines[0] = n.String() + " Answer with --column " + n.Key + "=HEADING, or one of:"
	}
	for _, answer := range n.Question.Answers {
		lines = append(lines, "  "+flagsFor(answer.Choice), "      "+answer.Text+". "+answer.Example)
	}
	return strings.Join(lines, "\n")
}

// flagsFor writes an answer's choices as they are typed in a shell.
func flagsFor(choice sheet.Options) string {
	var flags []string
	for _, c := range choice.Columns {
		flags = append(flags, typedFlag("--column", c.Key+"="+c.Heading))
	}
	for _, fill := range choice.Fills {
		flags = append(flags, typedFlag("--fill", fill.Key+"="+project.Decimal(fill.Value)))
	}
	if choice.Tile > 0 {
		flags = append(flags, typedFlag("--tile", project.Decimal(choice.Tile)))
	}
	if choice.Range != "" {
		flags = append(flags, typedFlag("--range", choice.Range))
	}
	return strings.Join(flags, " ")
}

// typedFlag writes a flag with its value, in quotation marks if a shell needs them.
func typedFlag(flag, value string) string {
	if strings.ContainsFunc(value, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("=_.:-", r)
	}) {
		value = strconv.Quote(value)
	}
	return flag + " " + value
}

// sortNotes returns a reading's warnings, and its errors as one.
func sortNotes(file string, notes sheet.Notes) ([]string, error) {
	warnings := []string{}
	var errs []error
	for _, n := range notes {
		if n.IsError {
			errs = append(errs, errors.New(file+": "+advise(n)))
		} else {
			warnings = append(warnings, advise(n))
		}
	}
	return warnings, errors.Join(errs...)
}

// load opens a sheet, and returns the flags' choices for it.
func (f readingFlags) load(file string) (*sheet.Source, sheet.Options, error) {
	o, err := f.over(sheet.Options{})
	if err != nil {
		return nil, o, err
	}
	source, err := sheet.Load(file)
	return source, o, err
}
