// The generator of damage prints one battle, chosen by JUDGE_SEED: some of the keys, in any order.
package main

import (
	"fmt"
	"log"
	"slices"
	"strconv"
	"strings"

	"example.com/paizajudge/solutions/pyrand"
)

func main() {
	random, err := pyrand.FromEnv()
	if err != nil {
		log.Fatal(err)
	}
	d := draws{random}
	lines := []string{
		"attacker " + d.ship(),
		"defender " + d.ship(),
		fmt.Sprint("attacks ", d.integer(1, 200)),
		"formation " + d.nameOrIndex("単縦 複縦 輪形 梯形 単横 警戒"),
		"engagement " + d.nameOrIndex("同航戦 反航戦 T字有利 T字不利"),
		"state " + d.nameOrIndex("全快 小破 中破 大破 攻撃不能"),
		"improvement " + hundredths(d.integer(0, 999900)),
		"cap " + hundredths(d.integer(100, 999900)),
		"hit " + hundredths(10000-d.integer(0, 10000)),
		"evade " + hundredths(d.integer(0, 10000)),
		"ammo " + hundredths(100-d.integer(0, 100)),
		"dice " + hundredths(d.integer(0, 99)),
	}
	for range random.RandInt(0, len(lines)) {
		i := random.RandInt(0, len(lines)-1)
		fmt.Println(lines[i])
		lines = slices.Delete(lines, i, i+1)
	}
}

type draws struct{ *pyrand.Rand }

// integer favours the ends of the range, and then small values: with even draws, nearly every attack would be far
// stronger or far weaker than the armour, and the rules between would go untried.
func (d draws) integer(least, most int) int {
	switch d.RandInt(0, 9) {
	case 0:
		return least
	case 1:
		return most
	}
	return least + d.RandInt(0, max((most-least)>>d.RandInt(0, 10), min(most-least, 30)))
}

func (d draws) ship() string {
	names := []string{"吹雪", "大和", "駆逐イ級", "戦艦棲姫", "Iowa", "U-511"}
	name := names[d.RandInt(0, len(names)-1)]
	return fmt.Sprint(name, " ", d.integer(1, 9999), d.integer(0, 9999), d.integer(1, 9999))
}

func (d draws) nameOrIndex(list string) string {
	names := strings.Fields(list)
	i := d.RandInt(0, len(names)-1)
	if d.RandInt(0, 1) == 0 {
		return names[i]
	}
	return strconv.Itoa(i)
}

func hundredths(n int) string { return strconv.FormatFloat(float64(n)/100, 'f', -1, 64) }
