package main

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/paizajudge/solutions/pyrand"
)

func TestSpanOfDamage(t *testing.T) {
	t.Setenv("JUDGE_SEED", "1")
	for name, row := range map[string]struct{ input, want string }{
		"the default battle":                  {"", "最小：1、最大：18"},
		"plain hits":                          {"dice 0.4", "最小：9、最大：11"},
		"critical hits":                       {"dice 0", "最小：16、最大：18"},
		"a dice equal to the chance misses":   {"dice 0.5", "最小：1、最大：2"},
		"more evasion than aim misses":        {"hit 10\nevade 90", "最小：1、最大：2"},
		"the last HP is never scratched":      {"hit 0\ndefender イ級 1 5 5", "最小：0、最大：0"},
		"no ammo is no damage and no scratch": {"ammo 0", "最小：0、最大：0"},
		"between -1 and 0 is no scratch":      {"hit 0\ndefender イ級 9999 5 1", "最小：0、最大：0"},
		"power over the cap grows as a root":  {"attacker 大和 1 275 1\ndefender 的 1 0 1\ndice 0.4", "最小：189、最大：189"},
	} {
		var output strings.Builder
		if err := run(strings.NewReader(row.input), &output); err != nil || !strings.HasSuffix(output.String(), "\n"+row.want+"\n") {
			t.Errorf("%s: got %q, %v; want the last line %s", name, &output, err, row.want)
		}
	}
}

func TestInputAsPeopleSaveIt(t *testing.T) {
	want := defaultBattle()
	want.attacker, want.engagement, want.hit = ship{"大和", 96, 190, 110}, 1.2, 87.5
	for name, input := range map[string]string{
		"clean":             "attacker 大和 96 190 110\nengagement T字有利\nhit 87.5\n",
		"in another order":  "hit 87.5\nengagement 2\nattacker 大和 96 190 110\n",
		"CRLF":              "attacker 大和 96 190 110\r\nengagement T字有利\r\nhit 87.5\r\n",
		"a byte-order mark": "\uFEFFattacker 大和 96 190 110\nengagement T字有利\nhit 87.5\n",
		"blank lines":       "\nattacker 大和 96 190 110\n \nengagement T字有利\n\nhit 87.5",
		"extra spaces":      " attacker　大和  96\t190 110 \nengagement　　T字有利　\nhit 87.5\n",
	} {
		if got, err := readBattle(strings.NewReader(input)); err != nil || *got != *want {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

var badInputs = map[string]struct{ input, want string }{
	"an unknown key":       {"\narmor 5", `line 2: "armor" is not a key; the keys are attacker, defender, attacks,`},
	"a key twice":          {"hit 1\ncap 2\nhit 1", "line 3: hit was already given on line 1"},
	"no value":             {"cap", "line 1: cap needs a number from 1 to 9999, but the line ends"},
	"a value too few":      {"attacker 吹雪 15 10", "line 1: attacker needs a whole armour from 1 to 9999, but the line ends"},
	"a value too many":     {"hit 50 %", `line 1: hit has a value too many: "%"`},
	"no HP":                {"defender イ級 0 5 5", `line 1: defender needs a whole HP from 1 to 9999, not "0"`},
	"a negative firepower": {"attacker 吹雪 15 -1 5", `line 1: attacker needs a whole firepower from 0 to 9999, not "-1"`},
	"no armour":            {"defender イ級 20 5 0", `line 1: defender needs a whole armour from 1 to 9999, not "0"`},
	"no attacks":           {"attacks 0", `line 1: attacks needs an integer from 1 to 10000000, not "0"`},
	"too many attacks":     {"attacks 10000001", "line 1: attacks needs an integer"},
	"half an attack":       {"attacks 1.5", "line 1: attacks needs an integer"},
	"an unknown name":      {"state 轟沈", `line 1: state needs one of 全快, 小破, 中破, 大破, 攻撃不能, or its index from 0 to 4, not "轟沈"`},
	"an index too large":   {"formation 6", "line 1: formation needs one of 単縦,"},
	"a negative index":     {"engagement -1", "line 1: engagement needs one of 同航戦,"},
	"a dice of 1":          {"dice 1", `line 1: dice needs a number from 0 up to but not including 1, not "1"`},
	"a negative dice":      {"dice -1", "line 1: dice needs a number"},
	"too much ammo":        {"ammo 1.01", "line 1: ammo needs a number from 0 to 1,"},
	"a cap under 1":        {"cap 0.9", "line 1: cap needs a number"},
	"over 100 percent":     {"evade 100.1", "line 1: evade needs a number from 0 to 100,"},
	"NaN":                  {"hit NaN", "line 1: hit needs a number"},
	"infinity":             {"improvement inf", "line 1: improvement needs a number"},
	"hexadecimal":          {"ammo 0x1p-1", "line 1: ammo needs a number"},
	"a decimal comma":      {"ammo 0,8", "line 1: ammo needs a number"},
	"Shift_JIS":            {"attacker \x90\x81\x90\xe1 15 10 5", "line 1: this is not UTF-8"},
	"an endless line":      {"hit 1\n" + strings.Repeat("a", 1<<16), "line 2: cannot be read"},
}

func TestBadInputNamesTheLineAndTheCause(t *testing.T) {
	t.Setenv("JUDGE_SEED", "1")
	for name, row := range badInputs {
		var output strings.Builder
		if err := run(strings.NewReader(row.input), &output); err == nil || !strings.HasPrefix(err.Error(), row.want) || output.Len() > 0 {
			t.Errorf("%s: got %q, %v; want only the error %s", name, &output, err, row.want)
		}
	}
}

func FuzzReadBattle(f *testing.F) {
	f.Add("attacker 大和 96 190 110\ndefender イ級 1 0 1\nattacks 3\nformation 5\nengagement T字有利\nstate 大破\n")
	f.Add("\uFEFFimprovement 4.5\r\ncap 1\r\nhit 100\r\nevade 1e-3\r\nammo .8\r\ndice 0.999\r\n")
	for _, row := range badInputs {
		f.Add(row.input[:min(len(row.input), 100)])
	}
	oneLine := regexp.MustCompile(`^line [1-9]\d*: .{1,600}$`)
	report := regexp.MustCompile(`^\S+の攻撃！\n(\d{1,5}のダメージ！\n)+最小：\d+、最大：\d+\n$`)
	f.Fuzz(func(t *testing.T, input string) {
		b, err := readBattle(strings.NewReader(input))
		if err != nil {
			if !oneLine.MatchString(err.Error()) {
				t.Fatalf("the error is not one short line that names a line: %q", err)
			}
			return
		}
		b.attacks = min(b.attacks, 10)
		var output strings.Builder
		if err := b.fight(pyrand.New(0), &output); err != nil || !report.MatchString(output.String()) {
			t.Fatalf("got %q, %v", &output, err)
		}
	})
}

func TestTheLastLineSpansTheAttacks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := defaultBattle()
		b.attacks = rapid.IntRange(1, 50).Draw(t, "attacks")
		b.attacker.firepower = rapid.IntRange(0, 9999).Draw(t, "firepower")
		b.defender.hp = rapid.IntRange(1, 9999).Draw(t, "HP")
		b.defender.armour = rapid.IntRange(1, 9999).Draw(t, "armour")
		b.hit, b.ammo = rapid.Float64Range(0, 100).Draw(t, "hit"), rapid.Float64Range(0, 1).Draw(t, "ammo")
		var output strings.Builder
		if err := b.fight(pyrand.New(rapid.Int64().Draw(t, "seed")), &output); err != nil {
			t.Fatal(err)
		}

		lines := strings.Fields(output.String())
		var damages []int
		for _, line := range lines[1 : len(lines)-1] {
			damage, err := strconv.Atoi(strings.TrimSuffix(line, "のダメージ！"))
			if err != nil || damage < 0 {
				t.Fatalf("the line %q", line)
			}
			damages = append(damages, damage)
		}
		want := fmt.Sprintf("最小：%d、最大：%d", slices.Min(damages), slices.Max(damages))
		if len(damages) != b.attacks || lines[len(lines)-1] != want {
			t.Fatalf("got %q", &output)
		}
	})
}

func TestMemoryDoesNotGrowWithTheAttacks(t *testing.T) {
	allocations := func(attacks int) float64 {
		b := defaultBattle()
		b.attacks = attacks
		return testing.AllocsPerRun(3, func() {
			if err := b.fight(pyrand.New(1), io.Discard); err != nil {
				t.Fatal(err)
			}
		})
	}
	if few, many := allocations(100), allocations(200_000); many > few+5 {
		t.Errorf("%v allocations for 200,000 attacks, against %v for 100", many, few)
	}
}

func TestOutputThatCannotBeWrittenIsAnError(t *testing.T) {
	reader, writer := io.Pipe()
	reader.Close()
	if err := defaultBattle().fight(pyrand.New(1), writer); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}
