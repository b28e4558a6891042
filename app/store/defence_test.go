package store_test

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"ballast/app/store"
)

const fullLevel = `
[[turret]]
name = "Basic"
price = 60
damage = 10
reload = 0.5
range = 1.84
upgrades_to = "frost"
[[turret]]
name = "Frost"
price = 80
damage = 1
reload = 1
range = 2
hits = ["air"]
targeting = "last"
splash = 0.9
slow = 0.3
slow_time = 2
[[creep]]
name = "Grunt"
hp = 75
speed = 0.8
flying = true
lives = 0
[[level]]
name = "Field"
walls = [[3, 3], [4, 4]]
towers = [{ turret = "Basic", at = [1, 0] }]
plan = { waves = 5, creep = "Grunt", keep_towers = true, order = ["Frost"], difficulty = [{ wave = 2, share = 0.8 }] }
sums = { shots = 8 }
[[level.wave]]
pinned = true
groups = [{ creep = "grunt", count = 7, hp = 45, bounty = 9, start = 1, gap = 0 }, { creep = "Grunt", count = 2 }]
[[level.wave]]
`

func TestALevelSurvivesSavingAndOneEditChangesOneLine(t *testing.T) {
	p, err := store.Decode("f", []byte(fullLevel))
	if err != nil {
		t.Fatal(err)
	}
	saved := store.Encode(p)
	if again, err := store.Decode("f", saved); err != nil || !reflect.DeepEqual(p, again) {
		t.Fatalf("%v; it came back as %+v", err, again.Defence)
	}
	p.Levels[0].Waves[0].Groups[1].Count = 3
	if want := bytes.Replace(saved, []byte("count = 2,"), []byte("count = 3,"), 1); !bytes.Equal(store.Encode(p), want) {
		t.Errorf("the file is now:\n%s", store.Encode(p))
	}
}

func TestABadLevelIsNamed(t *testing.T) {
	for _, tt := range [][3]string{
		{"reload = 0.5", "reload = 0", `line 6: turret "Basic": reload must be from`},
		{"speed = 0.8", "speed = 0", `line 23: creep "Grunt": speed must be from`},
		{"at = [1, 0]", "at = [1, 6]", `line 29: level "Field", towers "Basic": at [1, 6] is refused: the tile is off the map`},
		{"at = [1, 0]", "at = [3, 3]", "the tile is a wall"},
		{"at = [1, 0]", "at = [1.5, 0]", "two whole numbers"},
		{"[4, 4]", "[0, 1]", "no route is left"},
		{"[4, 4]", "[13, 5]", "walls [13, 5] is refused: the tile is the base"},
		{`"grunt"`, `"Grnut"`, `line 34: level "Field", wave 1, groups 1: creep "Grnut" is no creep of this project; the nearest is "Grunt"`},
		{"count = 7", "count = 1000000", "count must be from 1 to 10000, not 1000000"},
		{"count = 7", "count = 9999", "hold 10001 creeps"},
		{"hp = 45", "hp = 0", "hp must be at least 1"},
		{`["air"]`, "[]", "hits must hold"},
		{`"frost"`, `"Basic"`, "upgrades_to must be another turret"},
		{"share = 0.8", "share = 80", "share must be from 1% to 1000%"},
		{`name = "Field"`, "name = \"Field\"\nrows = 65", "rows must be from 1 to 64"},
	} {
		_, err := store.Decode("f", []byte(strings.Replace(fullLevel, tt[0], tt[1], 1)))
		if err == nil || !strings.Contains(err.Error(), tt[2]) {
			t.Errorf("%s gave %v, not %q", tt[1], err, tt[2])
		}
	}
}

func FuzzLevel(f *testing.F) {
	f.Add([]byte(fullLevel))
	f.Fuzz(func(t *testing.T, text []byte) {
		p, err := store.Decode("f", text)
		if err != nil {
			return
		}
		saved := store.Encode(p)
		if again, err := store.Decode("f", saved); err != nil || !bytes.Equal(store.Encode(again), saved) {
			t.Errorf("%v, on reading back:\n%s", err, saved)
		}
	})
}
