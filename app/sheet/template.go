package sheet

import (
	"slices"
	"strings"

	"ballast/app/project"
	"ballast/app/store"
	"ballast/assets"
	"ballast/solver/rules"
)

// adoptTemplate gives a roster those of a template's rules that use the columns of a table, and reports whether
// there are any. A line that reads none of them is left out, so that the sheet's damage and dice still count.
func (t *Table) adoptTemplate(roster *project.Roster, name string) bool {
	p, _, err := store.OpenExample(name)
	if err != nil || !slices.Contains(assets.TemplateNames, name) {
		return false
	}
	template := p.Roster
	template.Classes, template.Limits = nil, project.ByStat[project.Limits]{}
	t.renameAsHeaded(&template)
	supplied := t.suppliedStats(&template)
	// Lines that share a stat go together, as hit points and damage that both grow with the level do.
	var needed []string
	for _, key := range project.Names(template.Stats) {
		if slices.ContainsFunc(rules.DrivingLines, func(line rules.DrivingLine) bool {
			return lineReads(&template, line.Name, supplied) && lineReads(&template, line.Name, []string{key})
		}) {
			needed = append(needed, key)
		}
	}
	for _, line := range rules.DrivingLines {
		if i := template.FormulaIndex(line.Name); i >= 0 && !lineReads(&template, line.Name, needed) {
			template.DeleteFormula(i)
		}
	}
	dropUnusedRules(&template)
	if len(template.Formulas) == 0 {
		return false
	}
	kept := slices.DeleteFunc(slices.Clone(roster.Formulas), func(f project.Formula) bool { return template.HasFormula(f.Name) })
	template.Formulas = append(template.Formulas, kept...)
	if t.Has(intervalKey) {
		template.Rules.Clock = roster.Rules.Clock // The sheet's times are in seconds.
	}
	roster.AdoptRules(template)
	return true
}

// suppliedStats lists the keys of a template's stats that the table has a column for.
func (t *Table) suppliedStats(template *project.Roster) (keys []string) {
	for _, stat := range template.Stats {
		if slices.ContainsFunc(t.Headings, func(h Heading) bool { return t.heads(&h, stat) }) {
			keys = append(keys, stat.Key)
		}
	}
	return keys
}

// heads reports whether a column stands for a template's stat.
func (t *Table) heads(h *Heading, stat project.OwnStat) bool {
	isText := h.Column != nil && h.Column.Type.isText()
	name := compact(labelFor(h))
	return h.Column != nil && h.Key != NameKey && isText == (stat.Kind == project.TextStat) &&
		(h.Key == stat.Key || name == compact(stat.Key) || name == compact(stat.Title()) || t.isAlias(h, stat))
}

// isAlias reports whether a column of the designer's own has another heading for a template's stat, and numbers of about its size.
func (t *Table) isAlias(h *Heading, stat project.OwnStat) bool {
	const mostFactor = 10
	bare, _ := cutUnit(strings.TrimSuffix(labelFor(h), "(m)"))
	aliases := known().aliases[stat.Key].whole
	if h.Column == nil || !h.Column.Own || !aliases[strings.Join(bare, "")] && !aliases[strings.Join(known().glossary.english(bare), "")] {
		return false
	}
	s := t.sampleAs(&Column{Quantity: stat.Quantity(), Type: Number, symbols: h.Column.symbols}, h, t.sampleFigures(h))
	return len(s.sizes) > 0 && s.median() < mostFactor*stat.Default && stat.Default < mostFactor*s.median()
}

// renameAsHeaded gives each of a template's stats that the table has under another heading the designer's name for it.
func (t *Table) renameAsHeaded(template *project.Roster) {
	for i, stat := range template.Stats {
		at := slices.IndexFunc(t.Headings, func(h Heading) bool { return t.isAlias(&h, stat) })
		if at < 0 {
			continue
		}
		h := &t.Headings[at]
		if template.Stats[i].Label = labelFor(h); template.FreeKey(h.Key, rules.StatKey) == h.Key {
			template.RenameStat(i, h.Key)
		}
	}
}

// lineReads reports whether a line names one of some stats, itself or through other lines.
func lineReads(roster *project.Roster, line string, stats []string) bool {
	var readers []string
	for _, stat := range stats {
		readers = append(readers, roster.FormulasReading(stat, rules.StatKey)...)
	}
	for i := 0; i < len(readers); i++ {
		for _, next := range roster.FormulasReading(readers[i], rules.LineKey) {
			if !slices.Contains(readers, next) {
				readers = append(readers, next)
			}
		}
	}
	return slices.Contains(readers, line)
}

// dropUnusedRules removes the lines, variables and stats that no driving line needs.
func dropUnusedRules(roster *project.Roster) {
	isUnused := func(f project.Formula) bool {
		isDriving := slices.ContainsFunc(rules.DrivingLines, func(line rules.DrivingLine) bool { return line.Name == f.Name })
		return !isDriving && len(roster.FormulasReading(f.Name, rules.LineKey)) == 0
	}
	for i := slices.IndexFunc(roster.Formulas, isUnused); i >= 0; i = slices.IndexFunc(roster.Formulas, isUnused) {
		roster.DeleteFormula(i)
	}
	roster.Variables = slices.DeleteFunc(roster.Variables, func(v project.Variable) bool { return len(roster.FormulasReading(v.Key, rules.VariableKey)) == 0 })
	dropUnreadStats(roster)
}

// useTemplate takes a template's rules into a design that the sheet is about to be merged into.
func (s *Source) useTemplate(r Request, d *project.Design) (notes Notes) {
	t := s.table(ClassSchema, r.Reading, &d.Roster)
	before := project.Names(d.Stats)
	if !t.adoptTemplate(&d.Roster, strings.ToLower(r.Template)) {
		return Notes{failure(BadOption, "", NoRemedy, "%s is no template that uses one of the sheet's columns; the templates are %s",
			quote(r.Template), strings.Join(assets.TemplateNames, ", "))}
	}
	for _, f := range d.Formulas {
		notes = append(notes, warning(RuleSetUp, "", NoRemedy, "this rule is set up, for you to check against your game: %s = %s", f.Name, f.Text))
	}
	for _, stat := range d.Stats {
		if !slices.Contains(before, stat.Key) && !slices.ContainsFunc(t.Headings, func(h Heading) bool { return t.heads(&h, stat) }) {
			notes = append(notes, warning(NoColumn, "", NoRemedy, "the template reads %s, which the sheet lacks, so every class has its default", quote(stat.Title())))
		}
	}
	return notes
}

// offerTemplate names the template that uses most of the columns which no formula reads, unless the sheet has next to none of its stats.
func (r classReader) offerTemplate(unread []*Heading) {
	if len(unread) == 0 || r.roster.HasOwnRules() {
		return
	}
	const mostStatsPerColumn = 5
	var best []string
	bestName, bestScore := "", 0
	for i, template := range store.Templates() {
		var used []string
		for _, h := range unread {
			if slices.ContainsFunc(template.Stats, func(stat project.OwnStat) bool { return r.heads(h, stat) }) {
				used = append(used, h.Title)
			}
		}
		supplied := len(r.suppliedStats(&template.Roster))
		if score := supplied + len(used); len(used) > 0 && len(template.Stats) <= mostStatsPerColumn*supplied && score > bestScore {
			best, bestName, bestScore = used, assets.TemplateNames[i], score
		}
	}
	if bestName != "" {
		r.add(warning(Kept, bestName, UseTemplate, "the %s template has rules that use %s", bestName, quoteAll(best)))
	}
}
