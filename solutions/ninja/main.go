// Ninja (ニンジャゲーム) is a game of guessing four hidden numbers. The statement is in cases/ninja.
package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"example.com/paizajudge/solutions/pyrand"
)

func main() {
	random, err := pyrand.FromEnv()
	if err == nil {
		err = play(random, os.Stdin, os.Stdout, os.Stderr)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "ninja:", err)
		os.Exit(1)
	}
}

// play runs one game. The screen has no buffer, so a prompt is seen before its answer is read.
func play(random *pyrand.Rand, keyboard io.Reader, screen, advice io.Writer) error {
	var secret [4]int
	for i := range secret {
		secret[i] = random.RandInt(1, 4)
	}
	player := &player{keyboard: bufio.NewScanner(keyboard), screen: screen, advice: advice}

	fmt.Fprintln(screen, "ニンジャがあらわれた。ニンジャは分身した")
	for {
		choice, err := player.ask("どうする? 1:戦う 2:終了 >>", 2)
		if err != nil {
			return err
		}
		if choice == 2 {
			_, err := fmt.Fprintf(screen, "実体は [%d, %d, %d, %d] だった。戦士達は力尽きた\n",
				secret[0], secret[1], secret[2], secret[3])
			return err
		}

		var guess [4]int
		for i := range guess {
			if guess[i], err = player.ask(fmt.Sprintf("戦士%dの攻撃は?:ニンジャ(1~4)>>", i+1), 4); err != nil {
				return err
			}
		}
		damage, presence := score(secret, guess)
		fmt.Fprintf(screen, "%d体にダメージを与えた!%d体の気配を感じる\n", damage, presence)
		if damage == len(secret) {
			_, err := fmt.Fprintln(screen, "ニンジャの討伐に成功した!!")
			return err
		}
	}
}

// score looks at each guess alone. Unlike in Mastermind, a number in the secret is never used up.
func score(secret, guess [4]int) (damage, presence int) {
	for i, number := range guess {
		switch {
		case number == secret[i]:
			damage++
		case slices.Contains(secret[:], number):
			presence++
		}
	}
	return damage, presence
}

type player struct {
	keyboard       *bufio.Scanner
	line           int // the last that was read
	screen, advice io.Writer
}

// ask repeats the prompt until the player answers with a number from 1 to most.
func (p *player) ask(prompt string, most int) (int, error) {
	for {
		fmt.Fprint(p.screen, prompt)
		answer, err := p.answer()
		if err != nil {
			return 0, err
		}
		for n := 1; n <= most; n++ {
			// A Japanese keyboard types full-width digits unless it is switched.
			if answer == string('0'+rune(n)) || answer == string('０'+rune(n)) {
				return n, nil
			}
		}
		fmt.Fprintf(p.advice, "1~%dの数字を入力してください\n", most)
	}
}

// answer returns the next line that isn't blank.
func (p *player) answer() (string, error) {
	for p.keyboard.Scan() {
		p.line++
		if text := strings.TrimSpace(strings.TrimPrefix(p.keyboard.Text(), "\uFEFF")); text != "" {
			return text, nil
		}
	}
	if err := p.keyboard.Err(); err != nil {
		return "", fmt.Errorf("line %d: cannot be read: %w", p.line+1, err)
	}
	return "", fmt.Errorf("line %d: the input ended before the game did", p.line+1)
}
