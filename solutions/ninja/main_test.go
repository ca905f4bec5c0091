package main

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/paizajudge/solutions/pyrand"
)

const (
	opening = "ニンジャがあらわれた。ニンジャは分身した\n"
	menu    = "どうする? 1:戦う 2:終了 >>"
	first   = "戦士1の攻撃は?:ニンジャ(1~4)>>"
	others  = "戦士2の攻撃は?:ニンジャ(1~4)>>戦士3の攻撃は?:ニンジャ(1~4)>>戦士4の攻撃は?:ニンジャ(1~4)>>"
	victory = "4体にダメージを与えた!0体の気配を感じる\nニンジャの討伐に成功した!!\n"
	defeat  = "実体は [2, 3, 3, 1] だった。戦士達は力尽きた\n"
	won     = opening + menu + first + others + victory
)

func TestPlay(t *testing.T) {
	for name, row := range map[string]struct{ input, screen, advice, err string }{
		"the right guesses win":          {input: "1\n2\n3\n3\n1\n", screen: won},
		"giving up shows the secret":     {input: "2\n", screen: opening + menu + defeat},
		"nothing is read after the end":  {input: "1\n2\n3\n3\n1\n2\n", screen: won},
		"full-width digits are digits":   {input: "１\n２\n３\n３\n１\n", screen: won},
		"a blank line is skipped":        {input: "\n1\n \n2\n3\n　\n3\n1\n", screen: won},
		"spaces are ignored":             {input: " 1\n2 \n　3　\n\t3\n1", screen: won},
		"a file from Windows is read":    {input: "\uFEFF1\r\n2\r\n3\r\n3\r\n1\r\n", screen: won},
		"a bad choice is asked again":    {input: "3\nやめる\n2\n", screen: opening + menu + menu + menu + defeat, advice: strings.Repeat("1~2の数字を入力してください\n", 2)},
		"a bad guess is asked again":     {input: "1\n0\n5\n2 3\n2\n3\n3\n1\n", screen: opening + menu + strings.Repeat(first, 4) + others + victory, advice: strings.Repeat("1~4の数字を入力してください\n", 3)},
		"no input is an error":           {screen: opening + menu, err: "line 1: the input ended before the game did"},
		"an end in mid-round is too":     {input: "1\n\n", screen: opening + menu + first, err: "line 3: the input ended before the game did"},
		"an endless line is not awaited": {input: strings.Repeat("1", 1<<20), screen: opening + menu, err: "line 1: cannot be read: bufio.Scanner: token too long"},
	} {
		t.Run(name, func(t *testing.T) {
			var screen, advice strings.Builder
			failure := ""
			if err := play(pyrand.New(426), strings.NewReader(row.input), &screen, &advice); err != nil {
				failure = err.Error()
			}
			if screen.String() != row.screen || advice.String() != row.advice || failure != row.err {
				t.Errorf("got  %q, %q, %q\nwant %q, %q, %q", &screen, &advice, failure, row.screen, row.advice, row.err)
			}
		})
	}
}

func TestScore(t *testing.T) {
	for name, row := range map[string]struct {
		secret, guess    [4]int
		damage, presence int
	}{
		"a number that is nowhere is nothing":      {[4]int{4, 4, 3, 3}, [4]int{1, 1, 2, 2}, 0, 0},
		"every number can be out of place":         {[4]int{1, 2, 3, 4}, [4]int{4, 3, 2, 1}, 0, 4},
		"this is not Mastermind":                   {[4]int{1, 3, 2, 3}, [4]int{2, 3, 4, 2}, 1, 2},
		"a position that was hit is still sensed":  {[4]int{1, 2, 3, 3}, [4]int{1, 1, 4, 4}, 1, 1},
		"each guess of one number senses it":       {[4]int{1, 2, 3, 4}, [4]int{2, 2, 2, 2}, 1, 3},
		"one guess senses a repeated number once":  {[4]int{3, 1, 1, 1}, [4]int{1, 4, 4, 4}, 0, 1},
		"a hit is not counted again as a presence": {[4]int{2, 2, 2, 2}, [4]int{2, 2, 2, 2}, 4, 0},
	} {
		if damage, presence := score(row.secret, row.guess); damage != row.damage || presence != row.presence {
			t.Errorf("%s: got %d and %d, want %d and %d", name, damage, presence, row.damage, row.presence)
		}
	}
}

func TestAGuessNeverChangesWhatAnotherScores(t *testing.T) {
	four := rapid.SliceOfN(rapid.IntRange(1, 4), 4, 4)
	rapid.Check(t, func(t *rapid.T) {
		secret, guess := [4]int(four.Draw(t, "secret")), [4]int(four.Draw(t, "guess"))
		damage, presence := score(secret, guess)
		if (damage == 4) != (guess == secret) {
			t.Fatalf("%d damage", damage)
		}
		for i := range guess {
			var alone [4]int
			alone[i] = guess[i]
			d, p := score(secret, alone)
			damage, presence = damage-d, presence-p
		}
		if damage != 0 || presence != 0 {
			t.Fatalf("together the guesses score %d damage and %d presence more than alone", damage, presence)
		}
	})
}
