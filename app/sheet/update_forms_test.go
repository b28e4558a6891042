package sheet

import (
	"math"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"ballast/app/project"
)

func TestEachFormIsWrittenBack(t *testing.T) {
	own := func(p *project.Project, key string) *project.OwnValue {
		return &p.Classes[0].Own[project.Index(p.Stats, key)]
	}
	for _, tt := range []struct {
		kind, before string
		change       func(*project.Project)
		after        string
	}{
		{ClassKind, "Name,HP,Damage,Range,Role,Flies\nA,9,1,12 m,Tank,No\n", func(p *project.Project) {
			own(p, "range").Number, own(p, "role").Text, own(p, "flies").Number = 15, "=Scout", 1
		}, "Name,HP,Damage,Range,Role,Flies\nA,9,1,15 m,'=Scout,Yes\n"},
		{ClassKind, "Name,HP,Damage,Armor %,To hit\nA,9,1,45,+7\n", func(p *project.Project) {
			own(p, "armour_share").Number, own(p, "to_hit").Number = 0.3, 8
		}, "Name,HP,Damage,Armor %,To hit\nA,9,1,30,+8\n"},
		{ClassKind, "Name,HP,Damage,RPM,Crit damage,Hit\nA,9,12x6,600,+50%,3+\n", func(p *project.Project) {
			c := &p.Classes[0]
			c.Damage, c.Shots, c.Interval, c.CritMultiplier, c.Accuracy = 100, 10, 0.08, 1.75, 0.5
		}, "Name,HP,Damage,RPM,Crit damage,Hit\nA,9,100x10,750,+75%,4+\n"},
		{ClassKind, "Name,HP,Damage,Shots\nA,9,1,1d3\n", func(p *project.Project) { p.Classes[0].Shots, own(p, "shot_sides").Number = 2, 4 }, "Name,HP,Damage,Shots\nA,9,1,1d4+1\n"},
		{ClassKind, "Name;LP;Schaden\nA;9;2W6+1\n", func(p *project.Project) { p.Classes[0].Damage = 3 }, "Name;LP;Schaden\nA;9;2W6+3\n"},
		{ClassKind, "Name,HP,Damage\n// A,9,1\nB,9,1\n", func(p *project.Project) { p.RenameClass(0, "C") }, "Name,HP,Damage\n// C,9,1\nB,9,1\n"},
		{TurretKind, "Tower,Damage,Fire rate\nA,5,2\n", func(p *project.Project) { p.Turrets[0].Reload = 0.2 }, "Tower,Damage,Fire rate\nA,5,5\n"},
		{ClassKind, "Name,HP,Damage,Cooldown\nA,1.2k,9 (2d6+2),0.5f\n", func(p *project.Project) {
			c := &p.Classes[0]
			c.HP, c.Damage, c.Interval = 1350, 4, 1.5
		}, "Name,HP,Damage,Cooldown\nA,1.35k,11 (2d6+4),1.5f\n"},
		{WaveKind, "Wave,Creeps\n1,8 Bat + Rat x2\n", func(p *project.Project) {
			groups := p.Levels[0].Waves[0].Groups
			groups[0].Count, groups[1].Count = 12, 3
		}, "Wave,Creeps\n1,12 Bat + Rat x3\n"},
		{WaveKind, "Wave,Creep,Count,HP\n1,Bat,2,+20%\n", func(p *project.Project) { p.Levels[0].Waves[0].Groups[0].HP = 150 }, "Wave,Creep,Count,HP\n1,Bat,2,+100%\n"},
		{WaveKind, "Wave,Bat,Rat\n1,0,2\n2,3,4\n", func(p *project.Project) { p.Levels[0].Waves[1].Groups[1].Count = 9 }, "Wave,Bat,Rat\n1,0,2\n2,3,9\n"},
		{WaveKind, "Wave,Creep,Count,HP\n1,Bat,2,x2\n", func(p *project.Project) { p.Levels[0].Waves[0].Groups[0].HP = 225 }, "Wave,Creep,Count,HP\n1,Bat,2,x3\n"},
	} {
		l := link(t, tt.kind, tt.before)
		tt.change(&l.Project)
		if u := l.update(Undecided, true); l.text != tt.after || len(u.Notes) > 0 {
			t.Errorf("got  %q, %v\nwant %q", l.text, u.Notes, tt.after)
		}
		if im := l.reimport(Undecided); len(im.Changes) > 0 {
			t.Errorf("%q reads back with %v", l.text, im.Changes)
		}
	}
}

func TestStepPricesAndPixelsAreWrittenBack(t *testing.T) {
	const text = "Tower,Cost,Damage,Range,Upgrades to\nA,100,1,64,B\nB,60,2,96,\n"
	m := project.Mapping{Kind: TurretKind, Reading: Options{Tile: 32, Columns: []project.ColumnChoice{{Heading: "Cost", Key: stepPriceKey}}}}
	d := Pasted(text).Import(Request{Mapping: m}, project.Design{}).Design
	d.Turrets[0].Price, d.Turrets[1].Range = 120, 4
	if u := overwritten(Pasted(text), d, false, m); string(u.Data) != "Tower,Cost,Damage,Range,Upgrades to\nA,120,1,64,B\nB,40,2,128,\n" {
		t.Errorf("got %q, %v", u.Data, u.Notes)
	}
}

func TestARollToHitHoldsOnlySixths(t *testing.T) {
	l := link(t, ClassKind, "Name,HP,Damage,Hit\nA,9,1,3+\n")
	l.Classes[0].Accuracy = 0.7
	wantNote(t, l.update(Undecided, false).Notes, NoCell, "70%")
}

func TestCommentingARowOutAndInAgain(t *testing.T) {
	l := link(t, ClassKind, twoClasses)
	for _, step := range []struct {
		from, to string
		benched  bool
	}{{"Archer", "#Archer", true}, {"#Archer", "Archer", false}} {
		l.edit(step.from, step.to)
		if must(t, l.reimport(Undecided).Err()); len(l.Classes) != 2 || l.Classes[1].Benched != step.benched {
			t.Errorf("%q gives %s", l.text, digest(l.Design))
		}
	}
}

func TestADeletedStatStaysDeleted(t *testing.T) {
	l := link(t, ClassKind, "Name,HP,Damage,Icon\nA,9,1,a.png\n")
	l.DeleteStat(0)
	for range 2 {
		if must(t, l.reimport(Undecided).Err()); len(l.Stats) > 0 {
			t.Fatalf("got %v", l.Stats)
		}
	}
}

func grown(d project.Design) project.Design {
	d.AddStat(project.OwnStat{Key: "luck", Label: "Luck", Default: 1.5})
	added := project.NewClass("Mage, old", 40, 10, 0.95)
	added.Evasion = 0.1
	d.AddClass(len(d.Classes), added)
	return d
}

func TestRowsAndColumnsAreAdded(t *testing.T) {
	for before, after := range map[string]string{
		"Name,HP,Dmg,Acc\r\nA,90/110,10,80%\r\n": "Name,HP,Dmg,Acc,Evasion,Luck\r\nA,90/110,10,80%,0%,1.5\r\n\"Mage, old\",40,10,95%,10%,1.5\r\n",
		"Name;HP;Dmg;Acc\nA;90;7,5;80":           "Name;HP;Dmg;Acc;Evasion;Luck\nA;90;7,5;80;0%;1,5\nMage, old;40;10;95;10%;1,5",
	} {
		l := link(t, ClassKind, before)
		l.Design = grown(l.Design)
		s, m := l.source()
		if u := s.Update(l.Project, UpdateOptions{}, m); !u.CanAdd || string(u.Data) != before {
			t.Errorf("unasked, it gives %q", u.Data)
		}
		u := s.Update(l.Project, UpdateOptions{Add: true}, m)
		if string(u.Data) != after || len(u.Notes) > 0 {
			t.Errorf("got  %q, %v\nwant %q", u.Data, u.Notes, after)
		}
		u.Remember(&l.Sheets, true)
		l.text = string(u.Data)
		if im := l.reimport(Undecided); len(im.Changes) > 0 || im.Err() != nil {
			t.Errorf("it reads back with %v, %v", im.Changes, im.Err())
		}
	}
}

func TestAWorkbookGrowsEitherWay(t *testing.T) {
	for _, rows := range [][][]any{
		{{"Name", "HP", "Damage", "Accuracy"}, {"A", 90, 10, 0.8}},
		{{"Name", "A"}, {"HP", 90}, {"Damage", 10}, {"Accuracy", 0.8}},
	} {
		s := workbook(t, func(f *excelize.File) {
			putRows(t, f, "Sheet1", 2, 2, rows...)
			putFormat(t, f, "Sheet1", "E3", "E3", 9)
		})
		d := grown(imported(t, s, Options{}))
		u := s.Update(project.Project{Design: d}, UpdateOptions{Add: true}, classTable)
		must(t, u.Err())
		if got := digest(imported(t, NewSource(s.Name, u.Data), Options{})); got != digest(d) {
			t.Errorf("got  %s\nwant %s", got, digest(d))
		}
	}
}

func TestANewRowDoesNotTakeTheFormatOfADate(t *testing.T) {
	s := offsetWorkbook(t)
	d := grown(imported(t, s, Options{}))
	u := s.Update(project.Project{Design: d}, UpdateOptions{Add: true}, classTable)
	must(t, u.Err())
	if got := digest(imported(t, NewSource(s.Name, u.Data), Options{})); got != digest(d) {
		t.Errorf("got  %s\nwant %s", got, digest(d))
	}
}

func TestNoiseOfAnEngineIsDropped(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		meant := project.ShiftDecimal(float64(rapid.IntRange(1, 99999).Draw(t, "digits")), -rapid.IntRange(1, 4).Draw(t, "decimals"))
		for _, noisy := range []float64{float64(float32(meant)), math.Nextafter(meant, 0)} {
			if isLong := project.Tidy(noisy) != noisy; isLong && withoutNoise(noisy) != meant {
				t.Fatalf("%v gives %v", noisy, withoutNoise(noisy))
			}
		}
		if exact := 1 / float64(3*rapid.IntRange(1, 30).Draw(t, "rate")); withoutNoise(exact) != exact {
			t.Fatalf("%v gives %v", exact, withoutNoise(exact))
		}
	})
}
