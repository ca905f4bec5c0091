// The generator of ninja prints the answers of one game, chosen by JUDGE_SEED. It makes the game's own first draws, so
// it knows the secret of a game with that seed, and can win or just miss.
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
	var secret [4]int
	for i := range secret {
		secret[i] = random.RandInt(1, 4)
	}
	for range random.RandInt(0, 12) {
		guess := secret
		for range random.RandInt(0, 8) {
			guess[random.RandInt(0, 3)] = random.RandInt(1, 4)
		}
		fmt.Printf("1\n%d\n%d\n%d\n%d\n", guess[0], guess[1], guess[2], guess[3])
		if guess == secret {
			return
		}
	}
	fmt.Println(2)
}
