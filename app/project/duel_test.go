package project_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ballast/app/project"
	"ballast/solver/duel"
)

func TestReshapingKeepsTheEndsAndStaysValid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := project.NewDuel("D")
		side := &d.Sides[duel.A]
		start, end := float64(rapid.IntRange(0, 100).Draw(t, "start"))/100, float64(rapid.IntRange(0, 100).Draw(t, "end"))/100
		side.Start, side.End = start, end
		for _, shape := range rapid.SliceOfN(rapid.IntRange(0, len(project.Shapes)-1), 1, 4).Draw(t, "shapes") {
			side.Reshape(project.Shape(shape))
			if err := (project.Design{Duels: []project.Duel{d}}).Validate(); err != nil {
				t.Fatal(err)
			}
			if at := side.Accuracy(); math.Abs(at(0)-start) > 1e-9 || math.Abs(at(1)-end) > 1e-9 {
				t.Fatalf("%+v runs from %v to %v", *side, at(0), at(1))
			}
		}
	})
}

func TestPointsStayInOrder(t *testing.T) {
	side := project.Duellist{Shape: project.PointsShape, Points: []duel.Point{{}, {Time: 0.2, Accuracy: 0.2}, {Time: 0.6, Accuracy: 0.8}}}
	side.DragPoint(1, duel.Point{Time: 0.9, Accuracy: 0.59})
	side.AddPoint(duel.Point{Time: 0.6, Accuracy: 1})
	side.SplitWidestGap()
	want := []duel.Point{{}, {Time: 0.295, Accuracy: 0.3}, {Time: 0.59, Accuracy: 0.59}, {Time: 0.6, Accuracy: 1}}
	side.Points[1].Accuracy = math.Round(side.Points[1].Accuracy*10) / 10 // 29.5% may snap either way.
	if !slices.Equal(side.Points, want) {
		t.Errorf("the points are %v, not %v", side.Points, want)
	}
}

func TestACloneHasPointsOfItsOwn(t *testing.T) {
	design := project.Design{Duels: []project.Duel{project.NewDuel("D")}}
	design.Duels[0].Sides[duel.B].Reshape(project.PointsShape)
	clone := design.Clone()
	clone.Duels[0].Sides[duel.B].DragPoint(0, duel.Point{Accuracy: 1})
	if reflect.DeepEqual(clone, design) {
		t.Error("moving the clone's point moved the original's")
	}
}
