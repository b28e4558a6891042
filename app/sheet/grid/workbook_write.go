package grid

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
)

// obstacle says why a cell cannot be changed along with the others that are, or returns "".
func (s *worksheet) obstacle(at Ref, edits map[Ref]Edit) string {
	for _, f := range s.formulas {
		if f.cells.From != f.cells.To && f.cells.holds(at) {
			return fmt.Sprintf("one formula fills %s", f.cells)
		}
	}
	for _, t := range s.tables {
		if area, ok := parseRange(t.Range); ok && area.holds(at) && at.Row < area.From.Row+t.HeaderRows {
			return fmt.Sprintf("%s names a column of the table %q", at, t.Name)
		}
	}
	m := s.mergeAt(at)
	for _, other := range m.readers {
		if e, isEdited := edits[other]; !isEdited || e.Text != edits[at].Text {
			return fmt.Sprintf("%s is merged", m.Area)
		}
	}
	return ""
}

// rewrite is a copy of a workbook in the making.
type rewrite struct {
	*workbook
	replaced map[string][]byte // as archive.copyWith takes them
}

// rewritten returns a copy of the workbook with some cells changed, and with no stale result of a formula.
func (w *workbook) rewritten(sheet int, edits []Edit) ([]byte, error) {
	s := w.sheets[sheet]
	edited, overwritesFormula := map[address]value{}, false
	for _, e := range edits {
		edited[address{sheet, s.mergeAt(e.Ref).From}] = e.value()
		overwritesFormula = overwritesFormula || s.At(e.Ref).Formula
	}
	results, err := w.recalculate(edited)
	if err != nil {
		return nil, err
	}
	changed := slices.AppendSeq(slices.Collect(maps.Keys(edited)), maps.Keys(results))

	r := rewrite{w, map[string][]byte{}}
	for i, s := range w.sheets {
		writer := sheetWriter{worksheet: s, edited: onSheet(edited, i), results: onSheet(results, i)}
		if len(writer.edited)+len(writer.results) > 0 {
			err = errors.Join(err, r.edit(s.part, writer.write))
		}
	}
	if len(results) > 0 {
		err = errors.Join(err, r.edit(w.part, recalculateOnLoad))
	}
	if overwritesFormula {
		err = errors.Join(err, r.dropCalculationChain())
	}
	if err = errors.Join(err, r.refreshCaches(changed)); err != nil {
		return nil, err
	}
	return w.copyWith(r.replaced)
}

func (e Edit) value() value {
	number, err := strconv.ParseFloat(e.Text, 64)
	if e.Numeric && err == nil && !math.IsNaN(number) && !math.IsInf(number, 0) {
		return value{strconv.FormatFloat(number, 'f', -1, 64), asNumber}
	}
	return textValue(e.Text)
}

func onSheet(values map[address]value, sheet int) map[Ref]value {
	own := map[Ref]value{}
	for at, v := range values {
		if at.sheet == sheet {
			own[at.Ref] = v
		}
	}
	return own
}

// edit lets a function patch a part. Each part may be edited once.
func (r rewrite) edit(name string, change func(*xmlPart)) error {
	content, err := r.open(name)
	if err != nil {
		return err
	}
	data, err := io.ReadAll(content)
	if err = errors.Join(err, content.Close()); err != nil {
		return err
	}
	part, err := parsePart(data)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	change(part)
	if len(part.patches) > 0 {
		r.replaced[partKey(name)], err = part.text.splice(part.original, part.patches)
	}
	return err
}

// recalculateOnLoad has Excel work out every formula when it opens the workbook.
// LibreOffice ignores this, and works out only those that have no stored result.
func recalculateOnLoad(p *xmlPart) {
	if settings := p.root.child("calcPr"); settings != nil {
		p.setAttribute(settings, "fullCalcOnLoad", "1")
		return
	}
	// Excel refuses elements that are out of order.
	earlier := p.root.find("sheets", "functionGroups", "externalReferences", "definedNames")
	p.insert(earlier[len(earlier)-1].outer.end, p.root.tag("calcPr", "", withAttribute(nil, "fullCalcOnLoad", "1")...))
}

// dropCalculationChain takes out the list of all formula cells. Excel makes it
// anew, but calls the workbook damaged if it lists a cell that has no formula.
func (r rewrite) dropCalculationChain() error {
	chain := r.calculationChain
	if chain.part == "" {
		return nil
	}
	r.replaced[partKey(chain.part)] = nil
	remove := func(attribute, value string) func(*xmlPart) {
		return func(p *xmlPart) {
			for _, e := range p.root.children {
				if strings.EqualFold(e.attribute(attribute), value) {
					p.replace(e, "")
				}
			}
		}
	}
	return errors.Join(
		r.edit(linksPart(r.part), remove("Id", chain.id)),
		r.edit("[Content_Types].xml", remove("PartName", "/"+chain.part)),
	)
}

// refreshCaches sees to the copies that charts and pivot tables keep of the changed cells.
func (r rewrite) refreshCaches(changed []address) error {
	isStale := func(reference string, sheet int) bool {
		d := r.analyse(formula{text: reference}, sheet)
		for _, b := range d.inputs {
			if slices.ContainsFunc(changed, func(at address) bool { return at.sheet == b.sheet && b.holds(at.Ref) }) {
				return true
			}
		}
		return d.opaque
	}
	emptyChart := func(p *xmlPart) { // A chart with no copy reads the cells.
		for _, series := range p.root.find("numRef", "strRef") {
			if source := series.child("f"); source != nil && isStale(p.textOf(source), 0) {
				for _, cache := range series.find("numCache", "strCache") {
					p.replace(cache, "")
				}
			}
		}
	}
	refreshPivot := func(p *xmlPart) {
		sources := p.root.find("worksheetSource")
		if len(sources) == 0 {
			return
		}
		sheet := max(0, r.sheetNamed(sources[0].attribute("sheet")))
		if isStale(sources[0].attribute("ref")+sources[0].attribute("name"), sheet) {
			p.setAttribute(p.root, "refreshOnLoad", "1")
		}
	}

	var err error
	for name := range r.parts {
		switch base := path.Base(name); {
		case path.Ext(base) != ".xml":
		case strings.HasPrefix(base, "chart"):
			err = errors.Join(err, r.edit(name, emptyChart))
		case strings.HasPrefix(base, "pivotcachedefinition"):
			err = errors.Join(err, r.edit(name, refreshPivot))
		}
	}
	return err
}
