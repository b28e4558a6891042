package report

import "slices"

// WithOwnedTables puts the report's title before that of each of its tables, so
// that a workbook's sheets tell one curve or duel from another.
func (r Report) WithOwnedTables() Report {
	r.Blocks = slices.Clone(r.Blocks)
	for i, block := range r.Blocks {
		if block.Table != nil {
			r.Blocks[i].Title = r.Title + " – " + block.Title
		}
	}
	return r
}
