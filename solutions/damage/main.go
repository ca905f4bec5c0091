// Damage (艦これのダメージ計算) prints the damage of each shell that one ship fires at another. The statement is in
// cases/damage.
package main

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/paizajudge/solutions/pyrand"
)

func main() {
	var input io.Reader = os.Stdin
	if info, err := os.Stdin.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
		input = strings.NewReader("") // At a terminal, play the default battle rather than wait for settings.
	}
	if err := run(input, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "damage:", err)
		os.Exit(1)
	}
}

func run(input io.Reader, output io.Writer) error {
	random, err := pyrand.FromEnv()
	if err != nil {
		return err
	}
	b, err := readBattle(input)
	if err != nil {
		return err
	}
	return b.fight(random, output)
}

type ship struct {
	name                  string
	hp, firepower, armour int
}

type battle struct {
	attacker, defender           ship
	attacks                      int
	formation, engagement, state float64
	improvement, cap             float64
	hit, evade, ammo             float64
	dice                         float64 // or drawn
}

const drawn = -1

func defaultBattle() *battle {
	return &battle{
		attacker: ship{"吹雪", 15, 10, 5}, defender: ship{"駆逐イ級", 20, 5, 5}, attacks: 100,
		formation: 1, engagement: 1, state: 1, cap: 180, hit: 50, ammo: 1, dice: drawn,
	}
}

func (b *battle) fight(random *pyrand.Rand, output io.Writer) error {
	text := fmt.Appendf(make([]byte, 0, 64<<10), "%sの攻撃！\n", b.attacker.name)
	least, most := math.MaxInt, 0
	gun := b.gun()
	for range b.attacks {
		damage := b.attack(gun, random)
		least, most = min(least, damage), max(most, damage)
		// Fprintf would take most of the time of a long battle.
		text = append(strconv.AppendInt(text, int64(damage), 10), "のダメージ！\n"...)
		if len(text) > 60<<10 {
			if _, err := output.Write(text); err != nil {
				return err
			}
			text = text[:0]
		}
	}
	_, err := output.Write(fmt.Appendf(text, "最小：%d、最大：%d\n", least, most))
	return err
}

// attack returns the damage of one attack. Here and in gun, float64(…) around a product rounds it before it is
// added: without that, Go may fuse the two steps (it does on arm64), and the result would differ from Python's.
func (b *battle) attack(gun *gun, random *pyrand.Rand) int {
	dice := b.dice
	if dice == drawn {
		dice = random.Random()
	}
	armour, hp := b.defender.armour, b.defender.hp
	defence := float64(float64(armour)*0.7) + float64(float64(random.RandInt(0, armour-1))*0.6)
	if damage := int((gun.offence(dice) - defence) * b.ammo); damage >= 0 {
		return damage
	}
	if hp == 1 {
		return 0
	}
	return int(float64(float64(hp)*0.06) + float64(float64(random.RandInt(0, hp-1))*0.08))
}

// A gun is the part of the formula that is the same for every attack.
type gun struct {
	chance, criticalChance float64
	plain, critical        float64
}

func (b *battle) gun() *gun {
	chance := max(0, (b.hit-b.evade)/100)
	power := float64((float64(b.attacker.firepower) + b.improvement + 5) * b.state * (b.engagement * b.formation))
	if power > b.cap {
		power = b.cap + math.Sqrt(power-b.cap)
	}
	return &gun{
		chance: chance, criticalChance: float64(0.125*math.Sqrt(chance)) + 0.01,
		plain: math.Trunc(power), critical: math.Trunc(math.Trunc(power) * 1.5),
	}
}

func (g *gun) offence(dice float64) float64 {
	switch {
	case dice >= g.chance:
		return 0
	case dice < g.criticalChance:
		return g.critical
	}
	return g.plain
}

// readBattle returns the default battle as changed by the "key value…" lines of input.
func readBattle(input io.Reader) (*battle, error) {
	b := defaultBattle()
	settings := b.settings()
	seen := map[string]int{}
	lines := bufio.NewScanner(input)
	number := 1
	for ; lines.Scan(); number++ {
		words := strings.Fields(strings.TrimPrefix(lines.Text(), "\uFEFF"))
		if len(words) == 0 {
			continue
		}
		if !utf8.Valid(lines.Bytes()) {
			return nil, fmt.Errorf("line %d: this is not UTF-8; save the input as UTF-8", number)
		}
		key := words[0]
		if first, again := seen[key]; again {
			return nil, fmt.Errorf("line %d: %s was already given on line %d", number, key, first)
		}
		seen[key] = number
		if err := apply(settings, key, words[1:]); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("line %d: cannot be read: %w", number, err)
	}
	return b, nil
}

// A setting is a key of the input, and the values that follow it.
type setting struct {
	key    string
	values []value
}

// A value stores a word in its place in a battle, if the word is what it wants.
type value struct {
	wants string
	store func(word string) bool
}

func (b *battle) settings() []setting {
	return []setting{
		{"attacker", b.attacker.values()},
		{"defender", b.defender.values()},
		{"attacks", []value{integer(&b.attacks, "an integer", 1, 10_000_000)}},
		{"formation", choice(&b.formation, []string{"単縦", "複縦", "輪形", "梯形", "単横", "警戒"}, 1, 0.8, 0.7, 0.75, 0.6, 0.5)},
		{"engagement", choice(&b.engagement, []string{"同航戦", "反航戦", "T字有利", "T字不利"}, 1, 0.8, 1.2, 0.6)},
		{"state", choice(&b.state, []string{"全快", "小破", "中破", "大破", "攻撃不能"}, 1, 1, 0.7, 0.4, 0)},
		{"improvement", number(&b.improvement, "0 to 9999", 0, 9999)},
		{"cap", number(&b.cap, "1 to 9999", 1, 9999)},
		{"hit", number(&b.hit, "0 to 100", 0, 100)},
		{"evade", number(&b.evade, "0 to 100", 0, 100)},
		{"ammo", number(&b.ammo, "0 to 1", 0, 1)},
		{"dice", number(&b.dice, "0 up to but not including 1", 0, math.Nextafter(1, 0))},
	}
}

func (s *ship) values() []value {
	return []value{
		{"a name", func(word string) bool { s.name = word; return true }},
		integer(&s.hp, "a whole HP", 1, 9999),
		integer(&s.firepower, "a whole firepower", 0, 9999),
		integer(&s.armour, "a whole armour", 1, 9999),
	}
}

func apply(settings []setting, key string, words []string) error {
	at := slices.IndexFunc(settings, func(s setting) bool { return s.key == key })
	if at < 0 {
		var keys []string
		for _, s := range settings {
			keys = append(keys, s.key)
		}
		return fmt.Errorf("%.40q is not a key; the keys are %s", key, strings.Join(keys, ", "))
	}
	values := settings[at].values
	for i, value := range values {
		if i == len(words) {
			return fmt.Errorf("%s needs %s, but the line ends", key, value.wants)
		}
		if !value.store(words[i]) {
			return fmt.Errorf("%s needs %s, not %.40q", key, value.wants, words[i])
		}
	}
	if len(words) > len(values) {
		return fmt.Errorf("%s has a value too many: %.40q", key, words[len(values)])
	}
	return nil
}

func integer(place *int, what string, least, most int) value {
	return value{fmt.Sprintf("%s from %d to %d", what, least, most), func(word string) bool {
		n, err := strconv.Atoi(word)
		*place = n
		return err == nil && least <= n && n <= most
	}}
}

func number(place *float64, span string, least, most float64) []value {
	return []value{{"a number from " + span, func(word string) bool {
		x, err := strconv.ParseFloat(word, 64)
		*place = x
		decimal := !strings.ContainsAny(word, "xX_") // ParseFloat also takes Go's own ways to write a number.
		return err == nil && decimal && least <= x && x <= most
	}}}
}

// choice takes one of names, or its index, and stores the factor at that index.
func choice(place *float64, names []string, factors ...float64) []value {
	wants := fmt.Sprintf("one of %s, or its index from 0 to %d", strings.Join(names, ", "), len(names)-1)
	return []value{{wants, func(word string) bool {
		for i, name := range names {
			if word == name || word == strconv.Itoa(i) {
				*place = factors[i]
				return true
			}
		}
		return false
	}}}
}
