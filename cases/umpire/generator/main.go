// The generator of umpire prints one batter's turn, chosen by JUDGE_SEED.
package main

import (
	"fmt"
	"log"

	"example.com/paizajudge/solutions/pyrand"
)

func main() {
	random, err := pyrand.FromEnv()
	if err != nil {
		log.Fatal(err)
	}
	var strikes, balls int
	var pitches []byte
	for strikes < 3 && balls < 4 {
		if random.RandInt(0, 1) == 0 {
			strikes++
			pitches = append(pitches, "strike\n"...)
		} else {
			balls++
			pitches = append(pitches, "ball\n"...)
		}
	}
	fmt.Printf("%d\n%s", strikes+balls, pitches)
}
