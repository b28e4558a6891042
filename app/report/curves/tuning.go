package curves

import (
	"errors"
	"fmt"
	"math"

	"ballast/app/project"
	"ballast/solver/curve"
)

// SafeK is the least k, in hundredths, at which no curve falls.
const SafeK = 0.37

// Mean describes the average damage that a designer wants the typical player to take.
var Mean = project.Quantity{
	Key: "mean", Label: "Average damage", Min: 0.01, Max: 1e6,
	Help: "What a typical player really takes on average. Type the average that you want, and the expected damage is set to give it.",
}

// ExpectedDamageFor returns the expected damage, to six digits, that gives the
// curve the wanted mean. An error reads on from the name of the mean.
func ExpectedDamageFor(c project.Curve, mean float64) (float64, error) {
	built, err := c.Solver()
	if err != nil {
		return 0, fmt.Errorf("cannot be set while %w", err)
	}
	damage, err := built.ExpectedDamageFor(mean)
	if errors.Is(err, curve.ErrMeanNotPositive) {
		return 0, errors.New("cannot be reached while every likely number of hits deals nothing; make it less flat")
	}
	q := project.ExpectedDamageField
	if err != nil || q.Check(damage) != nil {
		return 0, fmt.Errorf("would need an expected damage outside %s to %s", q.Format(q.Min), q.Format(q.Max))
	}
	unit := math.Pow10(int(math.Floor(math.Log10(damage))) - 5)
	return project.Tidy(math.Round(damage/unit) * unit), nil
}

// Summary gives a curve's numbers in a few words.
func Summary(c *project.Curve) string {
	return fmt.Sprintf("%s of %s · %s dmg", figure(c.ExpectedHits), figure(c.Particles), figure(c.ExpectedDamage))
}
