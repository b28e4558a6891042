package classes

import (
	"ballast/app/game"
	"ballast/app/jsondata"
	"ballast/app/project"
	"ballast/app/report"
)

// The records of this file are what --json prints of a roster. They have the keys of the project file.

// ClassRecord is a class with every default and limit filled in.
type ClassRecord struct {
	Name string
	// BuiltIn has the rows of [project.ClassFields], each of which is a key of the record itself.
	BuiltIn jsondata.Object[float64]
	ClassDetails
}

// ClassDetails is what follows the built-in stats in a [ClassRecord].
type ClassDetails struct {
	Dice       string                           `json:"dice"`
	Curve      string                           `json:"curve"`
	AttackType string                           `json:"attack_type"`
	ArmourType string                           `json:"armour_type"`
	ID         string                           `json:"id"`
	Notes      string                           `json:"notes"`
	OwnStats   jsondata.Object[jsondata.Scalar] `json:"stats"`
	Tags       []string                         `json:"tags"`
	InPlay     bool                             `json:"in_play"`
	Locked     []string                         `json:"locked"`
	Limits     jsondata.Object[LimitsRecord]    `json:"limits"`
}

// LimitsRecord is the values that Balance may give a stat.
type LimitsRecord struct {
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
	Step float64 `json:"step"`
}

// MarshalJSON implements json.Marshaler.
func (c ClassRecord) MarshalJSON() ([]byte, error) {
	return jsondata.Merge(jsondata.Object[string]{{Key: "name", Value: c.Name}}, c.BuiltIn, c.ClassDetails)
}

func classRecords(r *project.Roster) []ClassRecord {
	records, fields := make([]ClassRecord, len(r.Classes)), r.Fields()
	for i := range r.Classes {
		c, record := &r.Classes[i], &records[i]
		record.Name = c.Name
		record.ClassDetails = ClassDetails{
			Dice: c.Dice, Curve: c.Curve, AttackType: c.AttackType, ArmourType: c.ArmourType, ID: c.ID, Notes: c.Notes,
			Tags: append([]string{}, c.Tags...), InPlay: !c.Benched, Locked: r.LockedKeys(c),
		}
		for _, f := range fields {
			if project.Stat(f.Key).IsBuiltIn() {
				record.BuiltIn.Add(f.Key, *f.Ref(c))
			}
			if limits := r.StatedLimits(c, project.Stat(f.Key)); limits.IsSet() {
				record.Limits.Add(f.Key, LimitsRecord(limits))
			}
		}
		for k, stat := range r.Stats {
			if stat.Kind == project.TextStat {
				record.OwnStats.Add(stat.Key, jsondata.Text(c.Own[k].Text))
			} else {
				record.OwnStats.Add(stat.Key, jsondata.Number(c.Own[k].Number))
			}
		}
	}
	return records
}

// BonusRecord is a bonus, with only the names and types that it has.
type BonusRecord struct {
	Attacker   string  `json:"attacker,omitempty"`
	AttackType string  `json:"attack_type,omitempty"`
	Defender   string  `json:"defender,omitempty"`
	ArmourType string  `json:"armour_type,omitempty"`
	Multiplier float64 `json:"multiplier"`
}

func bonusRecords(bonuses []project.Bonus) []BonusRecord {
	records := make([]BonusRecord, len(bonuses))
	for i, b := range bonuses {
		records[i] = BonusRecord{b.Attacker, b.AttackType, b.Defender, b.ArmourType, b.Multiplier}
	}
	return records
}

// TargetRecord is a target and how the roster does at it. A target that asks for several
// things has the figures of its worst, and a record for each in Parts.
type TargetRecord struct {
	Class        *string `json:"class"`
	Against      *string `json:"against"`
	Encounter    string  `json:"encounter,omitempty"`
	Group        string  `json:"group,omitempty"`
	AgainstGroup string  `json:"against_group,omitempty"`
	Each         bool    `json:"each,omitempty"`

	// One of these five is set. The key win is always there, if only as null.
	Win     *Wanted `json:"win"`
	HPLeft  *Wanted `json:"hp_left,omitempty"`
	Seconds *Wanted `json:"seconds,omitempty"`
	Attacks *Wanted `json:"attacks,omitempty"`
	Edge    *Wanted `json:"edge,omitempty"`

	Tolerance  float64                    `json:"tolerance"`
	At         jsondata.Object[[]float64] `json:"at,omitempty"`
	IfPossible bool                       `json:"if_possible,omitempty"`

	Actual          *float64       `json:"actual"`
	Error           float64        `json:"error"`
	Met             bool           `json:"met"`
	WinFiringSecond *float64       `json:"win_firing_second"`
	FirstShotOnly   bool           `json:"first_shot_only"`
	Parts           []TargetRecord `json:"parts,omitempty"`
}

// Wanted is what a target asks for: a band if it has one, and otherwise a number.
type Wanted struct {
	Number float64
	Band   *BandRecord
}

// BandRecord is a band, of which an open end is null.
type BandRecord struct {
	Min *float64 `json:"min"`
	Max *float64 `json:"max"`
}

// MarshalJSON implements json.Marshaler.
func (w Wanted) MarshalJSON() ([]byte, error) {
	if w.Band != nil {
		return jsondata.Marshal(w.Band)
	}
	return jsondata.Marshal(w.Number)
}

func targetRecords(checks []game.Check) []TargetRecord {
	records := make([]TargetRecord, len(checks))
	for i, c := range checks {
		records[i] = targetRecord(c)
	}
	return records
}

func targetRecord(c game.Check) TargetRecord {
	t := c.Target
	record := TargetRecord{
		Encounter: t.Encounter, Group: t.Group, AgainstGroup: t.AgainstGroup, Each: t.Each,
		Tolerance: t.Tolerance, IfPossible: t.IfPossible,
		Actual: report.OrNull(c.Actual), Error: c.Error, Met: c.Met, FirstShotOnly: c.FirstShotOnly,
	}
	if t.Class != "" {
		record.Class = &t.Class
	}
	if t.Against != "" {
		record.Against = &t.Against
	}
	record.setWanted(t)
	for _, setting := range t.At.All() {
		record.At.Add(setting.Variable, setting.Values)
	}
	if t.Measure == project.Win && t.Encounter == "" {
		record.WinFiringSecond = report.OrNull(c.WinFiringSecond)
	}
	if len(c.Parts) > 1 {
		record.Parts = targetRecords(c.Split())
	}
	return record
}

func (r *TargetRecord) setWanted(t project.Target) {
	wanted := &Wanted{Number: t.Value}
	if t.HasBand {
		wanted.Band = &BandRecord{report.OrNull(t.Band.Min), report.OrNull(t.Band.Max)}
	}
	switch t.Measure {
	case project.Win:
		r.Win = wanted
	case project.HPLeft:
		r.HPLeft = wanted
	case project.TimeToKill:
		r.Seconds = wanted
	case project.AttacksToKill:
		r.Attacks = wanted
	case project.Edge:
		r.Edge = wanted
	}
}
