package store

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"ballast/app/project"
)

const goals = `format = 1
rules.change = "relative"
limits = { hp = "near", damage = { min = 1, max = 30, step = 1 } }
steer = { round = true, within = 0.25, direction = "nerfs", only = ["ogre"], only_tag = "Monsters", keep_order = true }
variable = [{ key = "level", value = 5 }]
class = [{ name = "Hero", hp = 90, damage = 9, tags = ["Heroes"] }, { name = "Ogre", hp = 99, damage = 9, tags = ["Monsters"] }]

[[target]]
group = "Heroes"
against_group = "Monsters"
each = true
attacks = { min = 4 }
at = { Level = [1, 10.5] }
if_possible = true
`

func TestGoalsAreReadAndWrittenBack(t *testing.T) {
	p, err := Decode("goals.ballast", []byte(goals))
	if err != nil {
		t.Fatal(err)
	}
	want := project.Target{
		Group: "Heroes", AgainstGroup: "Monsters", Each: true, IfPossible: true,
		Measure: project.AttacksToKill, HasBand: true, Band: project.Band{Min: 4, Max: math.Inf(1)},
		At: project.NewSettings(project.Setting{Variable: "level", Values: []float64{1, 10.5}}),
	}
	steering := project.Steering{Round: true, Within: 0.25, Direction: project.NerfsOnly, Only: []string{"Ogre"}, OnlyTag: "Monsters", KeepOrder: true}
	if p.Targets[0] != want || !reflect.DeepEqual(p.Steering, steering) || !p.Near.Of(project.HP) || p.Rules.Change != project.Relative {
		t.Errorf("the roster is %+v", p.Roster)
	}
	if again, err := Decode("goals.ballast", Encode(p)); err != nil || !reflect.DeepEqual(again.Roster, p.Roster) {
		t.Errorf("%v, after writing\n%s", err, Encode(p))
	}
}

func TestABadGoalIsRefusedByItsCause(t *testing.T) {
	for _, tt := range []struct{ right, wrong, want string }{
		{`group = "Heroes"`, `group = "Heros"`, `the nearest tag is "Heroes"`},
		{`group = "Heroes"`, "group = \"Heroes\"\nclass = \"Hero\"", "not both"},
		{`each = true`, `against = "Ogre"`, "cannot stand beside against_group"},
		{`each = true`, `tolerance = 1`, "cannot stand beside a band"},
		{`{ min = 4 }`, `{ min = 4, max = 3 }`, "must not be above max"},
		{`{ min = 4 }`, `{}`, "needs a min, a max or both"},
		{`{ min = 4 }`, `{ min = nan }`, "min must be from"},
		{`attacks = { min = 4 }`, `edge = 0`, "no class has a cost"},
		{`Level = [1, 10.5]`, `levl = [1]`, "the nearest known key is level"},
		{`Level = [1, 10.5]`, `level = []`, "at least one value"},
		{`"near"`, `"close"`, `must be "near"`},
		{`["ogre"]`, `["Troll"]`, "Troll"},
	} {
		_, err := Decode("goals.ballast", []byte(strings.Replace(goals, tt.right, tt.wrong, 1)))
		if err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s gives %v, want %q", tt.wrong, err, tt.want)
		}
	}
}
