package curve_test

import (
	"fmt"
	"log"

	"ballast/solver/curve"
)

func Example() {
	volley := curve.Curve{Particles: 20, ExpectedHits: 10, ExpectedDamage: 50, K: 0.5}
	table, err := volley.WholeTable()
	if err != nil {
		log.Fatal(err)
	}
	curved, _ := volley.Spread(volley.HitChance())
	linear, _ := volley.LinearSpread(volley.HitChance())
	fmt.Println(table[:4])
	fmt.Printf("%.0f ± %.2f, not ± %.2f\n", curved.Mean, curved.SD, linear.SD)
	// Output:
	// [0 26 34 39]
	// 50 ± 2.17, not ± 11.18
}
