package sheet

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ballast/app/project"
)

// importOf reads a sheet as the kind that it is guessed to be. The first question gets the answer with that number, from 1.
func importOf(t *testing.T, s *Source, answer int, into project.Design) *Import {
	t.Helper()
	m, _ := s.Recall(project.Sheets{}, "", Options{})
	im := s.Import(Request{Mapping: m}, into)
	questions := im.Notes.Questions()
	if (answer > 0) != (len(questions) > 0) {
		t.Fatalf("got the questions %v", questions)
	}
	if answer > 0 {
		o := m.With(questions[0].Question.Answers[answer-1].Choice)
		m, _ = s.Recall(project.Sheets{}, "", o)
		m.Reading = o
		im = s.Import(Request{Mapping: m}, into)
	}
	must(t, im.Err())
	must(t, im.Design.Validate())
	return im
}

// digest gives all that a design has from a sheet, in short.
func digest(d project.Design) string {
	var parts []string
	for _, c := range d.Classes {
		text := brief([]project.Class{c})
		for _, own := range c.Own {
			text += fmt.Sprintf(" .%s=%s", own.Key, strings.TrimPrefix(project.Decimal(own.Number)+own.Text, strings.Repeat("0", oneIf(own.Text != ""))))
		}
		for _, tag := range c.Tags {
			text += " #" + tag
		}
		parts = append(parts, text+strings.Repeat(" benched", oneIf(c.Benched)))
	}
	for _, b := range d.Bonuses {
		parts = append(parts, fmt.Sprint(b.AttackType, ">", b.ArmourType, " ", b.Multiplier))
	}
	for _, turret := range d.Turrets {
		parts = append(parts, fmt.Sprintf("%s $%v reload=%v range=%v", turret.Name, turret.Price, turret.Reload, turret.Range))
	}
	for i := 0; len(d.Levels) == 0 && i < len(d.Creeps); i++ {
		parts = append(parts, fmt.Sprintf("%s hp=%v speed=%v", d.Creeps[i].Name, d.Creeps[i].HP, d.Creeps[i].Speed))
	}
	for _, level := range d.Levels {
		for w, wave := range level.Waves {
			for _, g := range wave.Groups {
				parts = append(parts, fmt.Sprintf("%d: %v %s hp=%v at %v+%v", w+1, g.Count, g.Creep, d.HPOf(g), g.Start, g.Gap))
			}
		}
	}
	return strings.Join(parts, "; ")
}

func withMite() project.Design {
	mite := project.NewCreep("Mite")
	mite.HP = 40
	return project.Design{Defence: project.Defence{Creeps: []project.Creep{mite}}}
}

// Each file stands for a way in which sheets are kept. want is the start of its digest, and note a phrase of one of its notes.
func TestKindsOfSheet(t *testing.T) {
	for _, tt := range []struct {
		file       string
		answer     int
		want, note string
	}{
		{"armour-percent.csv", 0, "Moth hp=100 damage=40 .armour_share=0.1; Newt hp=100 damage=20 .armour_share=0.45", "rule is set up"},
		{"attack-rate.csv", 1, "Well hp=100 damage=20 interval=1.7;", ""},
		{"attack-speed.json", 2, "Moth hp=500 damage=50 interval=1.428571428571", ""},
		{"base-and-cap.csv", 0, "Fencer hp=15 damage=6 armour=2 .max_hp_own=44", `read from "BaseHP"`},
		{"chinese.csv", 0, "狼 hp=100 damage=12 armour=2; 狐 hp=80 damage=15", ""},
		{"commented-rows.csv", 0, "Moth hp=100 damage=20; Old Moth hp=90 damage=25 benched; Slug hp=95 damage=22 benched; Toad", `"Old Moth", "Slug"`},
		{"crit-bonus.csv", 0, "Ash hp=500 damage=40 crit_chance=0.25 crit_multiplier=1.5; Elm", ""},
		{"crit-multiplier.csv", 2, "Moth hp=100 damage=10 crit_multiplier=1.5;", ""},
		{"decisive-unread.csv", 0, "Moth hp=80 damage=20 .hit_speed=850 .attacks=2 .shield=40;", "likely to matter"},
		{"dice-shots.csv", 0, "Torcher hp=3 damage=1 .shot_dice=1 .shot_sides=3; Sentry hp=3 damage=3 .shot_dice=0", "rolled for each attack"},
		{"escaped-emoji.xlsx", 0, "Knight 🐉 hp=100 damage=10; Knight 🔥", ""},
		{"evasion-score.csv", 2, "Heron hp=12 1d6 .evasion_own=7;", ""},
		{"float-noise.csv", 0, "Elk hp=120 damage=10 interval=0.1; Owl hp=100 damage=30 interval=0.3", ""},
		{"from-unreal.csv", 0, "Knight hp=100 damage=10 accuracy=0.85 .display_name=NSLOCTEXT", ""},
		{"heroes-and-monsters.csv", 0, "Warden hp=420 damage=52 #Heroes; Wisp hp=140 damage=39 #Monsters", `"Might" is read as damage: `},
		{"hidden-row.xlsx", 0, "Moth hp=100 damage=10; Cut Slug hp=80 damage=15 benched; Toad", "hidden"},
		{"names-from-colour.csv", 0, "moth hp=18 speed=1.5; newt hp=32 speed=3; toad hp=65 speed=0.8", ""},
		{"pellets.csv", 0, "Scatter hp=100 damage=12 shots=6; Slug hp=100 damage=55", ""},
		{"portuguese.csv", 0, "Lontra hp=100 damage=12 armour=2; Garça hp=80 damage=15", ""},
		{"rate-tie.csv", 0, fmt.Sprint("Wasp hp=200 damage=11 interval=", 1.0/18, "; Mule hp=200 damage=19 interval=0.1"), ""},
		{"reload-beside-rpm.csv", 0, "Heron hp=100 damage=40 .reload=1.5 .magazine=5; Wren hp=100 damage=22 interval=0.1 .reload=2.1", "magazine is empty"},
		{"repeated-names.csv", 0, "Moth hp=100 damage=10; Moth 2 hp=110 damage=11; Moth 3 hp=120 damage=12; Moth 4", ""},
		{"seconds-as-time.xlsx", 0, "Knight hp=100 damage=10 delay=30; Archer hp=60 damage=15 delay=90", ""},
		{"short-type-names.csv", 0, "A0>D1 1.5; A1>D0 0.5", ""},
		{"side-armour.csv", 0, "Badger hp=420 damage=52 .side=40;", ""},
		{"side-by-side.csv", 2, "1: 12 Beetle hp=75 at 0+0.5; 2: 14 Beetle hp=75 at 0+0.5; 2: 3 Hornet", ""},
		{"spawn-delay.csv", 0, "1: 8 moth hp=75 at 0+1.5; 2: 10 newt hp=75 at 0+2", ""},
		{"tabletop.csv", 0, fmt.Sprint("Warden hp=3 accuracy=", 4.0/6, " shots=2 1d3; Brute hp=4 accuracy=0.5 shots=3 1d6"), ""},
		{"three-heading-rows.csv", 0, "Moss hp=100 damage=10; Fern hp=120 damage=8", "A2, A3: skipped"},
		{"to-hit-bonus.csv", 0, "Warden hp=44 damage=4 1d8 .to_hit=7;", "the tabletop template"},
		{"turret-attack-speed.csv", 2, "Pin $30 reload=0.5 range=3; Maul $70 reload=2 range=2", ""},
		{"turret-fire-rate.csv", 0, "Pea $100 reload=0.5 range=3; Plum $250 reload=2 range=5", ""},
		{"turret-no-range.csv", 0, "Pea $100 reload=1 range=1.84;", "no range column"},
		{"turret-pixels.csv", 2, "Pea $100 reload=0.5 range=3.75;", ""},
		{"types-row.csv", 0, "Moth hp=82 damage=12; Newt hp=110 damage=30", "A2: skipped"},
		{"unfinished-rows.xlsx", 0, "Moth hp=40 damage=3 cost=5; Newt hp=90 damage=5 cost=10; Toad hp=200 damage=7 cost=20", `"Otter" is left out`},
		{"units-in-formats.xlsx", 0, "Knight hp=100 damage=10 crit_chance=0.005 interval=0.5; Archer hp=60 damage=15 crit_chance=0.01 interval=0.8", ""},
		{"upgrade-step-prices.csv", 1, "Pin I $100 reload=1 range=3; Pin II $160 reload=1 range=3; Pin III $240", ""},
		{"wave-hp-fraction.csv", 0, "1: 5 Mite hp=40 at 0+0.5; 2: 5 Mite hp=46 at 0+0.5; 3: 5 Mite hp=53", "rounded"},
		{"wave-hp-multiplier.csv", 0, "1: 5 Mite hp=40 at 0+0.5; 2: 5 Mite hp=80 at 0+0.5; 3: 5 Mite hp=120", ""},
		{"wave-number.csv", 0, "1: 12 Beetle hp=75 at 0+0.5; 2: 14 Beetle hp=75 at 0+0.5; 2: 3 Hornet hp=75 at 0+0.5; 3: 20", ""},
		{"waves-in-ms.csv", 0, "1: 8 moth hp=75 at 2+0.5; 2: 5 newt hp=75 at 4+0.5", "milliseconds"},
		{"weapons-no-hp.csv", 1, "Heron hp=100 damage=55 interval=0.25 cost=800;", ""},
		{"wide-waves.csv", 0, "1: 5 Beetle hp=75 at 0+0.5; 2: 8 Beetle hp=75 at 0+0.5; 2: 3 Hornet", ""},
	} {
		t.Run(tt.file, func(t *testing.T) {
			s, into := fixture(t, filepath.Join("kinds", tt.file)), project.Design{}
			if strings.HasPrefix(tt.file, "wave-hp") {
				into = withMite()
			}
			im := importOf(t, s, tt.answer, into)
			if got := digest(im.Design); !strings.HasPrefix(got, tt.want) {
				t.Errorf("got  %s\nwant %s", got, tt.want)
			}
			if tt.note != "" && !slices.ContainsFunc(im.Notes, func(n Note) bool { return strings.Contains(n.String(), tt.note) }) {
				t.Errorf("no note has %q: %v", tt.note, im.Notes)
			}
			p := project.Project{Design: im.Design}
			im.Remember(&p.Sheets, s.Name)
			m, _ := p.Sheets.Mapping(im.Kind.Key)
			if again := s.Import(Request{Mapping: m, Remembered: p.Sheets}, p.Design); again.Err() != nil || len(again.Changes) > 0 || digest(again.Design) != digest(p.Design) {
				t.Errorf("a second import changes %v: %v", again.Changes, again.Err())
			}
			if u := s.Update(p, UpdateOptions{Add: true}, m); !slices.Equal(u.Data, s.data) {
				t.Errorf("an update changes %v: %v", u.Written, u.Err())
			}
		})
	}
}

// The same kinds under other headings, in other languages and layouts.
func TestEvidence(t *testing.T) {
	for _, tt := range []struct {
		text   string
		answer int
		want   string
	}{
		{"Name,HP,Damage,Cooldown\nA,40f,10,2.0999999f\nB,40f,20,3f", 0, "A hp=40 damage=10 interval=2.1; B hp=40 damage=20 interval=3"},
		{"Name,HP,Damage,Shield\nA,1.2k,3万,0.5M\nB,900,8,700", 0, "A hp=1200 damage=30000 .shield=500000; B hp=900 damage=8 .shield=700"},
		{"Name\tHP\tDamage\nA\t1,200\t5\nB\t850\t7", 0, "A hp=1200 damage=5; B hp=850 damage=7"},
		{"Name,HP,Damage\nA,7 (2d6),5 (1d6+2)\nB,9,1d8 slashing", 0, "A hp=7 damage=2 1d6; B hp=9 1d8"},
		{"Unit,BS,W,A,D\nA,4+,2,3,1\nB,4+,1,1,2", 0, "A hp=2 damage=1 accuracy=0.5 shots=3; B hp=1 damage=2 accuracy=0.5"},
		{"Name,HP,Damage,Attacks\nA,9,1,D6", 0, "A hp=9 damage=1 .shot_dice=1 .shot_sides=6"},
		{"Name,HP,Damage,Fire\nA,9,1,600 rpm", 0, "A hp=9 damage=1 interval=0.1"},
		{"Gun,HP,Damage,Rate of fire,Mag\nA,9,2,300,8\nB,9,3,120,8\nC,9,1,600,8", 0, "A hp=9 damage=2 interval=0.2 .mag=8; B hp=9 damage=3 interval=0.5 .mag=8; C hp=9 damage=1 interval=0.1 .mag=8"},
		{"name,hp,attack\nc,s,s\nA,9,1", 0, "A hp=9 damage=1"},
		{`[{"name":"A","hp":9,"damage":[3,6]}]`, 0, "A hp=9 damage=2 1d4"},
		{"Key,Life,Velocity,Gold,Damage\nA,18,2,4,1\nB,32,1,6,2", 0, "A hp=18 speed=2; B hp=32 speed=1"},
		{"Tower,Damage,Range,,Enemy,HP,Speed\nA,5,3,,B,20,1", 1, "A $60 reload=0.5 range=3"},
		{"Wave,Enemies\n1,1 Bat\n2,8 Bats + 2x Rat", 0, "1: 1 Bat hp=75 at 0+0.5; 2: 8 Bat hp=75 at 0+0.5; 2: 2 Rat hp=75 at 0+0.5"},
		{"Welle;Gegner;Abstand\n1;Ork 2 x5;1,5", 0, "1: 5 Ork 2 hp=75 at 0+1.5"},
		{"Creep,Wave 1,Wave 2\nRat,10,0\nBat,0,2", 0, "1: 10 Rat hp=75 at 0+0.5; 2: 2 Bat hp=75 at 0+0.5"},
		{"Wave,Creep,Count,HP\n1,Bat,2,+20%", 0, "1: 2 Bat hp=90 at 0+0.5"},
		{"Tower,Damage,Cooldown,Range\nA,5,2,3\nB,0,0,2", 0, "A $60 reload=2 range=3; B $60 reload=0.5 range=2"},
		{"Weapon,HP,Damage,Attack speed\nA,9,1,136\nB,9,1,-30", 0, "A hp=9 damage=1 .attack_speed=136; B hp=9 damage=1 .attack_speed=-30"},
		{"Wave,Bat,Reward\n1,5,100", 2, "1: 5 Bat hp=75 at 0+0.5"},
		{"Name,HP,Attack,Skill name,Cooldown\nA,9,1,Bash,6", 2, "A hp=9 damage=1 .skill_name=Bash .cooldown=6"},
		{"Name,HP,Damage,Crit damage\nA,9,60,120\nB,9,90,180", 0, "A hp=9 damage=60 .crit_damage=120; B hp=9 damage=90 .crit_damage=180"},
		{"Name,HP,Damage,Crit rate ‰\nA,9,1,50", 0, "A hp=9 damage=1 crit_chance=0.05"},
		{"Name,HP,Damage,Crit chance\nA,9,1,19-20", 0, "A hp=9 damage=1 .crit_chance_own=19-20"},
		{"Name,HP,Damage,Pellets,Damage per pellet\nA,9,96,8,12", 0, "A hp=9 damage=12 shots=8 .damage_own=96"},
		{"Tower,DPS,Range,Cooldown\nA,5,3,2", 1, "A $60 reload=1 range=3"},
		{"Wave,Creep,Count,Spawn delay\n1,Bat,5,45", 2, "1: 5 Bat hp=75 at 0+0.75"},
		{"Wave,Enemy 1,Count 1,Enemy 2,Count 2\n1,Rat,6,Bat,2", 0, "1: 6 Rat hp=75 at 0+0.5; 1: 2 Bat hp=75 at 0+0.5"},
		{`[{"wave":1,"enemies":{"rat":5}}]`, 0, "1: 5 rat hp=75 at 0+0.5"},
		{"Enemy,HP,Speed,Damage,Gold\nA,20,1.2,5,3", 0, "A hp=20 speed=1.2"},
		{"Monster,HP,Damage,Defence,Speed,Reward\nA,20,5,1,12,3", 0, "A hp=20 damage=5 armour=1 .speed=12 .reward=3"},
		{"Имя;Здоровье;Урон;Броня\nВолк;100;12;45%", 0, "Волк hp=100 damage=12 .armour_share=0.45"},
		{"名前,最大HP,攻撃力,守備力,命中率\n狼,100,12,2,90", 0, "狼 hp=100 damage=12 accuracy=0.9 armour=2"},
		{"이름,체력,공격력,방어력,공격 속도\n늑대,100,12,2,1.5초", 0, "늑대 hp=100 damage=12 armour=2 interval=1.5"},
		{"Einheit;Lebenspunkte;Schaden;Rüstung;Angriffe pro Sekunde\nWolf;100;12;2;2,5", 0, "Wolf hp=100 damage=12 armour=2 interval=0.4"},
		{"Nom;PV;Degats;Précision;Esquive (%)\nLoup;100;12;90;5", 0, "Loup hp=100 damage=12 accuracy=0.9 evasion=0.05"},
		{"Nombre,Vida,Daño,Defensa\nLobo,100,12,2", 0, "Lobo hp=100 damage=12 armour=2"},
		{"Name,HP,Damage,Accuracy\nA,9,1,8\nB,9,1,14", 0, "A hp=9 damage=1 .accuracy_own=8; B hp=9 damage=1 .accuracy_own=14"},
		{"Name,HP,Damage,Hit\nA,9,1,110\nB,9,1,85", 0, "A hp=9 damage=1 .hit_own=110; B hp=9 damage=1 .hit_own=85"},
		{"Name,HP,Damage,Armor\nA,9,1,0.2\nB,9,1,0.45", 2, "A hp=9 damage=1 .armour_share=0.2; B hp=9 damage=1 .armour_share=0.45"},
		{"Name,HP,Damage,Attack speed,DPS\nA,9,10,2,20", 0, "A hp=9 damage=10 interval=0.5 .dps=20"},
		{"Name,HP,Damage,Attack speed,DPS\nA,9,10,2,5", 0, "A hp=9 damage=10 interval=2 .dps=5"},
		{"Name,HP,Damage,Attack speed\nA,9,10,240\nB,9,10,300", 1, "A hp=9 damage=10 interval=0.24; B hp=9 damage=10 interval=0.3"},
		{"Name,HP,Damage,Armor\nA,9,1d6,13\nB,9,1d8,15", 2, "A hp=9 1d6 .armor=13; B hp=9 1d8 .armor=15"},
		{"Name,HP,Damage,Attack speed\nA,9,10,1", 0, "A hp=9 damage=10"},
		{"Name,HP,Damage,attackSpeed\nA,9,10,1500", 0, "A hp=9 damage=10 interval=1.5"},
		{"Name,HP,Damage,Fire rate\nA,9,10,0.5\nB,9,90,2", 2, "A hp=9 damage=10 interval=0.5; B hp=9 damage=90 interval=2"},
		{"Name,HP,Damage,Rate of fire\nA,9,10,120", 0, "A hp=9 damage=10 interval=0.5"},
		{"Name,HP,Damage,RPM,Reload\nA,9,10,120,3", 0, "A hp=9 damage=10 interval=0.5 .reload=3"},
		{"Name,HP,Damage,Crit damage\nA,9,10,50%\nB,9,10,120%", 0, "A hp=9 damage=10 crit_multiplier=1.5; B hp=9 damage=10 crit_multiplier=2.2"},
		{"Name,HP,Damage,Damage %,Damage/s\nA,9,10,5,20", 0, "A hp=9 damage=10 .damage_pct=0.05 .damage_s=20"},
		{"Name,HP,Damage\nA,9,2x12\nB,9,3 × 1d6", 2, "A hp=9 damage=12 shots=2; B hp=9 shots=3 1d6"},
		{"Name,HP,Damage,Delay\nA,9,8 (x2),1:30", 0, "A hp=9 damage=8 delay=90 shots=2"},
		{"Name,HP,Damage,,Cooldown\n,,Min,Max,ms\nA,9,2,5,50", 0, "A hp=9 damage=1 interval=0.05 1d4"},
		{",,Damage,\nName,HP,Min,Max\nA,9,2,5", 0, "A hp=9 damage=1 1d4"},
		{"Name,HP,,Damage,Weapon\nA,9,,1,Axe\nB,8,,2,Bow", 0, "A hp=9 damage=1 .weapon=Axe; B hp=8 damage=2 .weapon=Bow"},
		{"Name,HP,Damage\n#A,9,1\nA,8,1\n#1 Fan,7,1", 0, "A 2 hp=9 damage=1 benched; A hp=8 damage=1; #1 Fan hp=7 damage=1"},
		{"Name,HP,Damage\nA,9,1\nB,TBD,1\nC,9,1,5\nD,7,1", 0, "A hp=9 damage=1; D hp=7 damage=1"},
		{`[null,{"name":"A","combat":{"base":{"hp":9,"attack":2}},"drops":[3,4]}]`, 0, "A hp=9 damage=2 .drops0=3 .drops1=4"},
		{`{"version":1,"data":{"A":{"hp":9,"damage":2,"moves":[{"pp":1}]},"B":{"hp":8,"damage":1}}}`, 0, "A hp=9 damage=2 .moves0_pp=1; B hp=8 damage=1 .moves0_pp=0"},
		{`{"waves":[{"groups":[{"type":"Bat","count":2},{"type":"Rat","count":3}]},{"groups":[{"type":"Bat","count":4}]}]}`, 0,
			"1: 2 Bat hp=75 at 0+0.5; 1: 3 Rat hp=75 at 0+0.5; 2: 4 Bat hp=75 at 0+0.5"},
		{"Welle;Ratte;Troll;Anzahl\n0;5;;5\n1;6;1;7", 0, "1: 5 Ratte hp=75 at 0+0.5; 2: 6 Ratte hp=75 at 0+0.5; 2: 1 Troll hp=75 at 0+0.5"},
		{"Wave;Bat\n1.0;1.200\n２;5", 0, "1: 1200 Bat hp=75 at 0+0.5; 2: 5 Bat hp=75 at 0+0.5"},
		{"wave,enemy,level,count\n1,Bat,2,9\n2,Bat,1,5", 0, "1: 9 Bat hp=75 at 0+0.5; 2: 5 Bat hp=75 at 0+0.5"},
		{"Name,Min HP,Max HP,Damage\nA,5,8,1", 0, "A hp=6.5 damage=1"},
		{"Name,HP,Damage,Gold,XP\nA,9,1,5,2", 0, "A hp=9 damage=1 .gold=5 .xp=2"},
		{"Name,Shell HP,Laser damage,Damage radius,Skill damage\nA,9,4,2,7", 0, "A hp=9 damage=4 .damage_radius=2 .skill_damage=7"},
		{"Name,HP,Damage,Miss chance\nA,9,1,15%", 0, "A hp=9 damage=1 accuracy=0.85"},
		{"Name,HP,Damage,Cooldown\nA,9,1,30\nB,9,1,90", 2, "A hp=9 damage=1 interval=0.5; B hp=9 damage=1 interval=1.5"},
		{"Name,HP,Damage,Cooldown (frames)\nA,9,1,120", 0, "A hp=9 damage=1 interval=2"},
		{"Tower,Cost,Damage,Range,Rate\nA,50,5,2,4\nB,50,40,2,0.5\nC,100,20,2,2\nD,100,80,2,0.5", 0,
			"A $50 reload=0.25 range=2; B $50 reload=2 range=2; C $100 reload=0.5 range=2; D $100 reload=2 range=2"},
		{"Tower,Cost,Damage,Range,Rate\nA,50,5,2,0.25\nB,50,40,2,2\nC,100,20,2,0.5\nD,100,80,2,2", 0,
			"A $50 reload=0.25 range=2; B $50 reload=2 range=2; C $100 reload=0.5 range=2; D $100 reload=2 range=2"},
		{"Tower,Level,Cost,Damage,Range,Reload\nPin,1,50,5,2,1\nPin,2,70,9,2,1", 1, "Pin $50 reload=1 range=2; Pin 2 $120 reload=1 range=2"},
		{`{"Pin tower":[{"cost":10,"upgrade_cost":5,"damage":1,"range":2},{"damage":2,"range":3}],"Maul":[{"cost":30,"damage":7,"range":1}]}`, 0,
			"Pin tower $10 reload=0.5 range=2; Pin tower 2 $15 reload=0.5 range=3; Maul $30 reload=0.5 range=1"},
		{`{"towers":[{"name":"Pin","cost":9,"damage":1,"range":2,"cooldown":1,"upgrades":[{"range":1,"splash":1}]}]}`, 0, "Pin $9 reload=1 range=2"},
		{`{"wave1":[{"type":"Bat","count":2},{"type":"Rat","count":3}],"wave2":[{"type":"Bat","count":4}]}`, 0,
			"1: 2 Bat hp=75 at 0+0.5; 1: 3 Rat hp=75 at 0+0.5; 2: 4 Bat hp=75 at 0+0.5"},
		{"nombre,maxhp,basedmg,defensaFisica\nA,9,1,2", 0, "A hp=9 damage=1 armour=2"},
		{`{"A":{"hp":9,"damage":2,"range":1,"drops":[{"item":"gem","count":2}]}}`, 0, "A hp=9 damage=2 .range=1 .drops0_item=gem .drops0_count=2"},
		{"Arme;PV;Dégâts;Coups par minute;Rechargement;Taille du chargeur\nA;9;4;600;1,5;5", 0, "A hp=9 damage=4 interval=0.1 .reload=1.5 .magazine=5"},
		{"Оружие;Жизни;Урон;Выстрелов в минуту;Перезарядка;Патронов в магазине\nA;9;4;600;1,5;5", 0, "A hp=9 damage=4 interval=0.1 .reload=1.5 .magazine=5"},
		{"몬스터명,최대체력,물리공격력,물리방어력,초당 발사 수\nA,9,4,2,5", 0, "A hp=9 damage=4 armour=2 interval=0.2"},
		{"名稱,生命力,攻擊,爆擊率,爆伤\nA,9,4,3%,+50%", 0, "A hp=9 damage=4 crit_chance=0.03 crit_multiplier=1.5"},
		{"Name;Lebensenergie;Angriffsstärke;Verteidigungswert\nA;9;2W6+1;2\nB;9;W3;0", 0, "A hp=9 damage=1 armour=2 2d6; B hp=9 1d3"},
		{"Torre;Custo;Dano;Alcance;Tiros por segundo\nA;100;10;3;4", 0, "A $100 reload=0.25 range=3"},
		{"波次,怪物ID,怪物数量,刷怪间隔\n1,Bat,8,1500", 0, "1: 8 Bat hp=75 at 0+1.5"},
		{"Wave,Creep,Creep count,Delay\n1,Bat,8,1.5", 1, "1: 8 Bat hp=75 at 0+1.5"},
		{"Wave,Creep,Count,Delay,Interval\n1,Bat,8,4,1.5", 0, "1: 8 Bat hp=75 at 4+1.5"},
		{"ID,名字,血量,攻击\nint,string,int,int\n1,狼,100,10", 0, "狼 hp=100 damage=10"},
		{"Gun,HP,Damage,Reload,Rounds in the mag\nA,9,4,1.5,5", 2, "A hp=9 damage=4 .reload=1.5 .rounds_in_the_mag=5"},
		{"Name,HP,Damage,Attack delay\nA,9,4,1.5", 1, "A hp=9 damage=4 interval=1.5"},
		{"Name,HP,Damage,Attack delay,Cooldown\nA,9,4,0.3,2", 0, "A hp=9 damage=4 interval=2 delay=0.3"},
		{"Name,HP,Damage,Hit speed\nA,9,4,1.2 sec", 0, "A hp=9 damage=4 interval=1.2"},
		{"Weapon,Class,HP,Damage\nA,Rifle,9,1\nB,Rifle,9,2\nC,Bow,9,3", 0, "A hp=9 damage=1 .class=Rifle; B hp=9 damage=2 .class=Rifle; C hp=9 damage=3 .class=Bow"},
		{"Tower,Damage,Range,Attack speed\nA,1,2,1\nA,2,2,2\nA,3,2,4\nA,4,2,5", 0,
			"A $60 reload=1 range=2; A 2 $60 reload=0.5 range=2; A 3 $60 reload=0.25 range=2; A 4 $60 reload=0.2 range=2"},
		{`{"towers":[{"name":"Keep","floors":[{"name":"A","health":9,"attack":1},{"name":"B","health":8,"attack":2}]}]}`, 0,
			"A hp=9 damage=1 .no=1 .outer_name=Keep; B hp=8 damage=2 .no=1 .outer_name=Keep"},
		{"Name,HP,Damage,Dice\nA,9,1,red", 0, "A hp=9 damage=1 .dice_own=red"},
		{"Weapon,Damage,Durability\nA,10,200", 1, "A hp=100 damage=10 .durability=200"},
		{"Wave,Creep,Count,Delay,Spawn rate\n1,Bat,8,4,0.25", 1, "1: 8 Bat hp=75 at 4+0.25"},
		{"Type,Name,MaxHealth,Caps\nRaider,A,100,10\nMutant,B,200,20", 1, "A hp=100 damage=10 .type=Raider; B hp=200 damage=20 .type=Mutant"},
	} {
		t.Run(tt.text, func(t *testing.T) {
			if got := digest(importOf(t, Pasted(tt.text), tt.answer, project.Design{}).Design); got != tt.want {
				t.Errorf("got  %s\nwant %s", got, tt.want)
			}
		})
	}
}

func TestEnemiesAreCreepsInAGameOfTurrets(t *testing.T) {
	towerGame := project.Sheets{Mappings: []project.Mapping{{Kind: TurretKind, File: "towers.csv"}}}
	s := Pasted("Name,HP,Speed,Damage\nA,9,2,1")
	if alone, afterTurrets := s.guess(Options{}, project.Sheets{}), s.guess(Options{}, towerGame); alone != ClassKind || afterTurrets != CreepKind {
		t.Errorf("got %s, and %s after turrets", alone, afterTurrets)
	}
}

func TestSpeedIsThatOfAttacksOnlyInAListOfWeapons(t *testing.T) {
	for name, want := range map[string]int{"enemies.csv": 0, "weapons.csv": 1, "Waffen.csv": 1} {
		s := NewSource(name, []byte("Name,HP,Attack,Speed\nA,9,1,1.5"))
		if got := s.Classes(Options{}, project.Design{}).Notes.Questions(); len(got) != want {
			t.Errorf("%s: got the questions %v", name, got)
		}
	}
}

func TestWhatIsPastALimitIsNamed(t *testing.T) {
	turrets := Pasted("Tower,Damage,Range"+strings.Repeat("\nPin,1,2", 1001)).Import(Request{Mapping: project.Mapping{Kind: TurretKind}}, project.Design{})
	wantNote(t, turrets.Notes.Errors(), NoTable, "1001 rows, and a project takes at most")
	wide := Pasted("Name,HP,Damage" + strings.Repeat(",Trait", 600) + "\nA,9,1" + strings.Repeat(",2", 600))
	wantNote(t, wide.Classes(Options{}, project.Design{}).Notes, UnusedColumn, "at most 500 stats of your own")
}

func TestTheValueOfferedForAMissingColumnSuitsTheSheet(t *testing.T) {
	weapons := importOf(t, Pasted("Weapon,Damage,Spread\nKestrel,2100,12\nWarden,2900,7"), 1, project.Design{})
	if hp := weapons.Design.Classes[0].HP; hp != 10000 {
		t.Errorf("shots of 2,100 are aimed at %v hit points", hp)
	}
	monsters := importOf(t, Pasted("Name,HP\nMoth,6100\nNewt,7500"), 1, project.Design{})
	if damage := monsters.Design.Classes[0].Damage; damage != 1000 {
		t.Errorf("6,100 hit points are worn down by %v a hit", damage)
	}
}

func TestCellsInCodeAreNamed(t *testing.T) {
	im := fixture(t, "kinds/waves-in-code.csv").Import(Request{Mapping: project.Mapping{Kind: WaveKind}}, project.Design{})
	wantNote(t, im.Notes.Errors(), NoTable, `B2, C2, B3 and 1 more (4 cells): these cells cannot be read as numbers: "m4", "s2"`)
}

func TestATableWithoutHeadingsIsToldSo(t *testing.T) {
	wantNote(t, Pasted("boss,Moth,30,7\nplain,Newt,45,10").Classes(Options{}, project.Design{}).Notes.Errors(), NoTable, "the first row has values")
}

func TestListsInJSONAreColumns(t *testing.T) {
	o := choosing(project.ColumnChoice{Heading: "params[0]", Key: hpKey}, project.ColumnChoice{Heading: "params[2]", Key: damageKey})
	if got := brief(imported(t, fixture(t, "kinds/params-array.json"), o).Classes); got != "Moth hp=100 damage=30; Newt hp=150 damage=28" {
		t.Error(got)
	}
}

func TestEveryHeadingOfTheVocabularyIsKnown(t *testing.T) {
	for _, entry := range known().headings {
		for meaning := range strings.FieldsSeq(entry.Sure + " " + entry.Maybe + " " + entry.Hint) {
			kind, key, _ := strings.Cut(meaning, ".")
			schema := KindOf(kind).Schema
			if schema.Index(key) < 0 {
				t.Fatalf("%s is no meaning", meaning)
			}
			for _, headings := range entry.In {
				for _, heading := range headings.items() {
					_, unit := cutUnit(heading)
					suggests := slices.ContainsFunc(schema.vocabulary().lookup(heading), func(s suggestion) bool { return s.column == schema.Index(key) })
					if !suggests || !schema.column(key).suitsHeadingUnit(unit) {
						t.Errorf("%q, with the unit %q, cannot be %s", heading, unit, meaning)
					}
				}
			}
		}
	}
}

func TestDefenceThatStopsEveryHitIsPointedOut(t *testing.T) {
	notes := Pasted("Name,HP,Attack,Defense\nA,45,49,49\nB,39,52,63").Classes(Options{}, project.Design{}).Notes
	wantNote(t, notes, GuessedColumn, "leaves many hits with no damage")
	wantNote(t, notes, Kept, "the role-playing template")
}

func TestATemplateDoesNotMissAColumnThatIsThere(t *testing.T) {
	guns := Pasted("Name,HP,Damage,RPM,Mag size,Reload (s)\nA,99,9,600,30,2.1")
	for _, n := range guns.Import(Request{Mapping: classTable, Template: "shooter"}, project.Design{}).Notes {
		if strings.Contains(n.Text, "which the sheet lacks") {
			t.Error(n.Text)
		}
	}
}

func TestATemplateTakesOnlyTheRulesThatUseTheSheet(t *testing.T) {
	im := Pasted("Name,HP,To Hit,AC,Damage\nA,44,+7,18,1d8+4\nB,20,+3,12,1d6").Import(Request{Mapping: classTable, Template: "tabletop"}, project.Design{})
	must(t, im.Err())
	d := im.Design
	if got := digest(d); got != "A hp=44 damage=4 1d8 .to_hit=7 .ac=18; B hp=20 1d6 .to_hit=3 .ac=12" || !d.Reads("ac") || d.HasFormula(project.DamageLine) {
		t.Errorf("got %s with %v", got, d.Formulas)
	}
	wantNote(t, Pasted(twoClasses).Import(Request{Mapping: classTable, Template: "shooter"}, project.Design{}).Notes.Errors(), BadOption, "no template that uses")
}

func TestTheShooterTemplateReadsHerOwnFalloff(t *testing.T) {
	s := Pasted("Gun,HP,Damage,Falloff start,Falloff end,Falloff multiplier\nWren,100,20,12,30,50%")
	wantNote(t, s.Classes(Options{}, project.Design{}).Notes, Kept, "the shooter template")
	im := s.Import(Request{Mapping: classTable, Template: "shooter"}, project.Design{})
	must(t, im.Err())
	for key, want := range map[string]float64{"falloff_start": 12, "falloff_end": 30, "falloff_multiplier": 0.5} {
		if got := im.Design.Field(project.Stat(key)).Of(im.Design.Classes[0]); got != want || !im.Design.Reads(key) {
			t.Errorf("%s is %v, with %v", key, got, im.Design.Formulas)
		}
	}
}
