package sheet

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ballast/app/project"
	"ballast/app/store"
)

// linked is a project and the sheet that it was imported from. The project goes through its file after each step.
type linked struct {
	t fataler
	project.Project
	kind, file, text string
}

func link(t fataler, kind, text string) *linked {
	l := &linked{t: t, kind: kind, file: "sheet.csv", text: text}
	must(t, l.reimport(Undecided).Err())
	return l
}

func (l *linked) edit(oldAndNew ...string) {
	l.text = strings.NewReplacer(oldAndNew...).Replace(l.text)
}

func (l *linked) source() (*Source, project.Mapping) {
	s := NewSource(l.file, []byte(l.text))
	m, _ := s.Recall(l.Sheets, l.kind, Options{})
	return s, m
}

func (l *linked) reopen() {
	p, err := store.Decode("p.ballast", store.Encode(l.Project))
	must(l.t, err)
	if !reflect.DeepEqual(p.Sheets.Baselines, l.Sheets.Baselines) {
		l.t.Fatal("the file gives", p.Sheets.Baselines, "for", l.Sheets.Baselines)
	}
	l.Project = p
}

func (l *linked) reimport(keep Side) *Import {
	s, m := l.source()
	im := s.Import(Request{Mapping: m, Remembered: l.Sheets, Choices: Choices{Others: keep}}, l.Design)
	if im.Err() == nil {
		l.Design = im.Design
		im.Remember(&l.Sheets, l.file)
		l.reopen()
	}
	return im
}

func (l *linked) update(keep Side, inPlace bool) *Updated {
	s, m := l.source()
	u := s.Update(l.Project, UpdateOptions{Choices: Choices{Others: keep}}, m)
	if u.Err() == nil {
		u.Remember(&l.Sheets, inPlace)
		l.reopen()
		if inPlace {
			l.text = string(u.Data)
		}
	}
	return u
}

func (l *linked) wantCopy(want string) {
	l.t.Helper()
	if u := l.update(Undecided, false); string(u.Data) != want {
		l.t.Fatal("got ", string(u.Data), u.Notes, "\nwant ", want)
	}
}

func conflictPlaces(conflicts []Conflict) string {
	var places []string
	for _, c := range conflicts {
		places = append(places, c.Place)
	}
	return strings.Join(places, " ")
}

const twoClasses = "Name,HP,Damage,Accuracy\nKnight,100,10,80%\nArcher,60,15,70%\n"

// In each table, the sheet changes one value to 7 and Ballast another to 8. Then both change that one.
func TestEachSideKeepsItsOwnChanges(t *testing.T) {
	for _, tt := range []struct {
		kind, text, cell string
		values           func(*project.Project) (theirs, ours *float64)
	}{
		{ClassKind, "Name,HP,Damage\nA,3,1\nB,4,1\n", "B3", func(p *project.Project) (_, _ *float64) { return &p.Classes[0].HP, &p.Classes[1].HP }},
		{BonusKind, ",Light,Heavy\nPierce,3,4\nCrush,1,1\n", "C2", func(p *project.Project) (_, _ *float64) {
			return &p.Bonuses[0].Multiplier, &p.Bonuses[1].Multiplier
		}},
		{TurretKind, "Name,Price,Damage,Reload,Range\nA,3,4,1,2\n", "C2", func(p *project.Project) (_, _ *float64) {
			return &p.Turrets[0].Price, &p.Turrets[0].Damage
		}},
		{CreepKind, "Name,HP,Speed\nA,3,1\nB,4,1\n", "B3", func(p *project.Project) (_, _ *float64) { return &p.Creeps[0].HP, &p.Creeps[1].HP }},
		{WaveKind, "Wave,Creep,Count\n1,A,3\n2,A,4\n", "C3", func(p *project.Project) (_, _ *float64) {
			return &p.Levels[0].Waves[0].Groups[0].Count, &p.Levels[0].Waves[1].Groups[0].Count
		}},
	} {
		t.Run(tt.kind, func(t *testing.T) {
			l := link(t, tt.kind, tt.text)
			wantValues := func(want string) {
				t.Helper()
				if theirs, ours := tt.values(&l.Project); fmt.Sprint(*theirs, *ours) != want {
					t.Fatalf("the project has %v and %v, not %s", *theirs, *ours, want)
				}
			}
			l.edit("3", "7")
			_, ours := tt.values(&l.Project)
			*ours = 8
			l.wantCopy(strings.Replace(l.text, "4", "8", 1))
			wantNote(t, l.reimport(Undecided).Notes, KeptEdit, tt.cell)
			wantValues("7 8")

			l.edit("4", "9")
			if u := l.update(Undecided, true); u.Data != nil || conflictPlaces(u.Conflicts) != tt.cell {
				t.Fatalf("the update gives %s and %+v", u.Data, u.Conflicts)
			}
			if im := l.reimport(Undecided); im.Err() == nil || conflictPlaces(im.Conflicts) != tt.cell {
				t.Fatalf("the import gives %+v", im.Conflicts)
			}
			if u := l.update(BallastSide, false); string(u.Data) != strings.Replace(l.text, "9", "8", 1) {
				t.Fatalf("Ballast's side gives %s", u.Data)
			}
			must(t, l.update(SheetSide, true).Err())
			l.wantCopy(l.text)
			must(t, l.reimport(Undecided).Err())
			wantValues("7 9")
		})
	}
}

func TestWithoutABaselineEveryDifferenceIsChosen(t *testing.T) {
	l := link(t, ClassKind, twoClasses)
	l.Sheets.Baselines = nil
	l.Classes[0].HP = 120
	l.edit("60,15", "60,18")
	for range 2 { // A copy settles nothing about the sheet itself.
		if got := conflictPlaces(l.update(Undecided, true).Conflicts) + ", " + conflictPlaces(l.reimport(Undecided).Conflicts); got != "B2 C3, B2 C3" {
			t.Fatal(got)
		}
		must(t, l.update(BallastSide, false).Err())
	}
	s, m := l.source()
	u := s.Update(l.Project, UpdateOptions{Choices: Choices{Cells: map[string]Side{"b2": BallastSide}, Others: SheetSide}}, m)
	u.Remember(&l.Sheets, true)
	l.text = string(u.Data)
	l.wantCopy(strings.NewReplacer("100", "120", "15", "18").Replace(twoClasses))
}

func TestACopyMayTakeTheSheetsPlace(t *testing.T) {
	l := link(t, ClassKind, twoClasses)
	l.Classes[0].HP, l.Classes[1].HP = 120, 65
	l.text = string(l.update(Undecided, false).Data)
	l.Classes[0].HP, l.Classes[1].HP = 100, 66
	l.wantCopy(strings.Replace(twoClasses, "60", "66", 1))
}

func TestARenamedRowKeepsItsPlace(t *testing.T) {
	for _, tt := range []struct {
		kind, text string
		rename     func(*project.Project, int, string)
	}{
		{ClassKind, "Name,HP,Damage\nOld,3,1\n", (*project.Project).RenameClass},
		{TurretKind, "Name,Price,Damage,Reload,Range\nOld,3,4,1,2\n", (*project.Project).RenameTurret},
		{CreepKind, "Name,HP,Speed\nOld,3,1\n", (*project.Project).RenameCreep},
	} {
		l := link(t, tt.kind, tt.text)
		for _, name := range []string{"New", "Newer", "Old"} {
			tt.rename(&l.Project, 0, name)
			if im := l.reimport(Undecided); len(im.Changes) > 0 || im.Err() != nil {
				t.Fatalf("%s, as %s: the import gives %+v, %v", tt.kind, name, im.Changes, im.Err())
			}
			l.update(Undecided, true)
			if want := strings.Replace(tt.text, "Old", name, 1); l.text != want {
				t.Fatalf("got %s, want %s", l.text, want)
			}
		}
	}
}

func TestAChartFollowsARenamedClass(t *testing.T) {
	l := link(t, ClassKind, twoClasses)
	l.kind, l.file, l.text = BonusKind, "chart.csv", ",Knight,Archer\nKnight,1,2\nArcher,0.5,1\n"
	must(t, l.reimport(Undecided).Err())
	l.RenameClass(0, "Paladin")
	l.wantCopy(l.text)
}

func TestWavesStayWithTheirLevel(t *testing.T) {
	l := link(t, WaveKind, "Wave,Creep,Count\n1,A,3\n")
	l.Levels = slices.Insert(l.Levels, 0, project.NewLevel("Tutorial"))
	l.RenameLevel(1, "Harbour")
	wave := &l.Levels[1].Waves[0]
	wave.Groups = append(wave.Groups, project.NewGroup("A"))
	wave.Groups[0].Count = 5
	if im := l.reimport(Undecided); len(im.Changes) > 0 || len(l.Levels[1].Waves[0].Groups) != 2 {
		t.Errorf("got %+v", im.Changes)
	}
	l.wantCopy("Wave,Creep,Count\n1,A,5\n")
}

func TestImportingAgainKeepsDeletionsAndTargets(t *testing.T) {
	l := link(t, ClassKind, twoClasses+"Imp,5,5,50%\n")
	l.DeleteClass(2)
	wantNote(t, l.reimport(Undecided).Notes, KeptEdit, `not added again: "Imp"`)
	s, m := l.source()
	if im := s.Import(Request{Mapping: m, Remembered: l.Sheets, DiscardEdits: true}, l.Design); len(l.Classes) != 2 || len(im.Design.Classes) != 3 {
		t.Errorf("got %s, and with the edits discarded %s", brief(l.Classes), brief(im.Design.Classes))
	}

	l.kind, l.file, l.text = MatchupKind, "wanted.csv", ",Knight,Archer\nKnight,50%,60%\nArcher,40%,50%\n"
	must(t, l.reimport(Undecided).Err())
	l.Targets[0].Value = 0.7
	if must(t, l.reimport(Undecided).Err()); l.Targets[0].Value != 0.7 {
		t.Errorf("got %+v", l.Targets)
	}
}

func TestAnotherFileGoesByTheLastOnlyIfItHoldsTheSameTable(t *testing.T) {
	for text, want := range map[string]float64{twoClasses: 120, "Name,HP\nKnight,100\n": 100} {
		l := link(t, ClassKind, twoClasses)
		l.Classes[0].HP, l.file, l.text = 120, "sheet (2).csv", text
		if must(t, l.reimport(Undecided).Err()); l.Classes[0].HP != want {
			t.Errorf("%q gives %v", text, l.Classes[0].HP)
		}
	}
}

func TestACellThatWasEmptiedStaysEmpty(t *testing.T) {
	l := link(t, ClassKind, twoClasses)
	l.edit("80%", "")
	l.wantCopy(l.text)
	if must(t, l.reimport(Undecided).Err()); l.Classes[0].Accuracy != 1 {
		t.Errorf("got %s", brief(l.Classes))
	}
	l.wantCopy(l.text)
}

func TestARollIsOneValue(t *testing.T) {
	l := link(t, ClassKind, "Name,HP,Damage\nA,5,2d6+1\n")
	l.Classes[0].Damage = 3
	l.edit("2d6", "3d6")
	if got := l.update(Undecided, true).Conflicts; len(got) != 1 || got[0].InSheet != "3d6+1" || got[0].InBallast != "2d6+3" {
		t.Errorf("got %+v", got)
	}
}

func TestAnUpdateDoesNotChangeHowTheSheetIsRead(t *testing.T) {
	l := link(t, ClassKind, "Name,HP,Dmg,Crit\nA,9,9,5\n")
	l.Classes[0].CritChance = 0.01
	l.update(Undecided, true)
	l.wantCopy("Name,HP,Dmg,Crit\nA,9,9,1\n")
	if im := l.reimport(Undecided); len(im.Changes) > 0 || l.Classes[0].CritChance != 0.01 {
		t.Errorf("got %+v", im.Changes)
	}
}

// Every edit is to a value never used before, and marks its side as having news for the other.
func TestNoEditIsLostUnasked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		type cell struct {
			sheet, ballast           float64
			newInSheet, newInBallast bool
		}
		cells, fresh := []cell{{sheet: 1, ballast: 1}, {sheet: 2, ballast: 2}}, 2.0
		text := func() string { return fmt.Sprintf("Name,HP,Damage\nA,%v,1\nB,%v,1\n", cells[0].sheet, cells[1].sheet) }
		l := link(t, ClassKind, text())
		for range 12 {
			i := rapid.IntRange(0, 1).Draw(t, "row")
			keep := rapid.SampledFrom([]Side{BallastSide, SheetSide}).Draw(t, "keep")
			action := rapid.SampledFrom([]string{"sheet", "ballast", "update", "import", "copy"}).Draw(t, "action")
			var conflicts []Conflict
			switch fresh++; action {
			case "sheet":
				cells[i].sheet, cells[i].newInSheet = fresh, true
				l.text = text()
				continue
			case "ballast":
				cells[i].ballast, cells[i].newInBallast, l.Classes[i].HP = fresh, true, fresh
				continue
			case "import":
				conflicts = l.reimport(keep).Conflicts
			default:
				conflicts = l.update(keep, action == "update").Conflicts
			}
			for i := range cells {
				c := &cells[i]
				asked := slices.ContainsFunc(conflicts, func(c Conflict) bool { return c.Row == l.Classes[i].Name })
				if asked != (c.newInSheet && c.newInBallast) {
					t.Fatalf("%+v: asked is %v", *c, asked)
				}
				if asked && action != "copy" {
					c.newInSheet, c.newInBallast = keep == SheetSide, keep == BallastSide
				}
				if action == "update" && c.newInBallast {
					c.sheet, c.newInBallast = c.ballast, false
				}
				if action == "import" && c.newInSheet {
					c.ballast, c.newInSheet = c.sheet, false
				}
				if l.Classes[i].HP != c.ballast {
					t.Fatalf("%+v: the project has %v", *c, l.Classes[i].HP)
				}
			}
			if l.text != text() {
				t.Fatalf("got %s, want %s", l.text, text())
			}
		}
	})
}
