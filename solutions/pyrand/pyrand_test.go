package pyrand_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/paizajudge/solutions/pyrand"
)

func Example() {
	random := pyrand.New(426)
	fmt.Println(random.RandInt(1, 4), random.RandInt(1, 4), random.RandInt(1, 4), random.RandInt(1, 4))
	// Output: 2 3 3 1
}

// The vectors come from CPython 3.11. Each series starts from a newly seeded generator.
func TestVectors(t *testing.T) {
	data, err := os.ReadFile("testdata/vectors.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.SplitSeq(strings.TrimSpace(string(data)), "\n") {
		var want struct {
			Seed       int64     `json:"seed,string"`
			Random     []float64 `json:"random"`
			Late       float64   `json:"random_1001st"`
			Small      []float64 `json:"randint_1_4"`
			Large      []float64 `json:"randint_0_1000000"`
			AfterEmpty []float64 `json:"randint_0_0_then_random"`
		}
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		check := func(name string, skip int, values []float64, draw func(*pyrand.Rand) float64) {
			random := pyrand.New(want.Seed)
			got := make([]float64, skip+len(values))
			for i := range got {
				got[i] = draw(random)
			}
			if len(values) == 0 || !slices.Equal(got[skip:], values) {
				t.Errorf("seed %d, %s: got %v, want %v", want.Seed, name, got[skip:], values)
			}
		}
		check("random()", 0, want.Random, (*pyrand.Rand).Random)
		check("the 1001st random()", 1000, []float64{want.Late}, (*pyrand.Rand).Random)
		check("randint(1, 4)", 0, want.Small, func(r *pyrand.Rand) float64 { return float64(r.RandInt(1, 4)) })
		check("randint(0, 1000000)", 0, want.Large, func(r *pyrand.Rand) float64 { return float64(r.RandInt(0, 1000000)) })
		check("randint(0, 0), then random()", 0, want.AfterEmpty, func(r *pyrand.Rand) float64 { return float64(r.RandInt(0, 0)) + r.Random() })
	}
}

const python = `
import random, sys
for line in sys.stdin:
    seed, a, b = map(int, line.split())
    random.seed(seed)
    print(*(f"{random.randint(a, b)} {int(random.random() * 2**53)}" for _ in range(250)))
`

func TestDrawsAreThoseOfTheRealPython(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("skipped, as this machine lacks python3")
	}
	type draws struct {
		seed int64
		a, b int
	}
	series := []draws{{math.MinInt64, math.MinInt, math.MaxInt}, {math.MaxInt64, math.MinInt, math.MaxInt - 1}, {-1, 0, math.MaxInt}}
	for width := range strconv.IntSize - 1 { // The number of bits drawn changes at each power of two.
		series = append(series, draws{1 << width, 1, 1 << width}, draws{1<<width - 1, 0, 1 << width}, draws{-1 << width, -1 << width, -1 << (width / 2)})
	}
	for i := range 200 {
		a, b := rapid.Int().Example(2*i), rapid.Int().Example(2*i+1)
		series = append(series, draws{rapid.Int64().Example(1000 + i), min(a, b), max(a, b)})
	}

	var input strings.Builder
	for _, s := range series {
		fmt.Fprintln(&input, s.seed, s.a, s.b)
	}
	cmd := exec.Command("python3", "-c", python)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input.String()), t.Output()
	output, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(output), "\n")
	for i, s := range series {
		random, want := pyrand.New(s.seed), strings.Fields(lines[i])
		for n := range 250 {
			got := fmt.Sprint(random.RandInt(s.a, s.b), int64(random.Random()*(1<<53)))
			if got != want[2*n]+" "+want[2*n+1] {
				t.Fatalf("%+v, draw %d: got %s, want %s", s, n, got, want[2*n:2*n+2])
			}
		}
	}
}

func TestRandIntStaysInItsRange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := rapid.Int().Draw(t, "a")
		b := rapid.IntMin(a).Draw(t, "b")
		if n := pyrand.New(rapid.Int64().Draw(t, "seed")).RandInt(a, b); n < a || n > b {
			t.Fatalf("got %d", n)
		}
	})
}

func TestRandIntPanicsOnAnEmptyRange(t *testing.T) {
	defer func() {
		if got := fmt.Sprint(recover()); !strings.Contains(got, "RandInt(2, 1)") {
			t.Errorf("recovered %s, want a panic that names the range", got)
		}
	}()
	pyrand.New(0).RandInt(2, 1)
}

func TestFromEnvTakesASeed(t *testing.T) {
	for text, seed := range map[string]int64{"0": 0, "426": 426, "010": 10, "9223372036854775807": math.MaxInt64} {
		t.Setenv("JUDGE_SEED", text)
		if random, err := pyrand.FromEnv(); err != nil || *random != *pyrand.New(seed) {
			t.Errorf("JUDGE_SEED=%s is not the seed %d (error %v)", text, seed, err)
		}
	}
}

func TestFromEnvRefusesAnythingElse(t *testing.T) {
	for _, text := range []string{"-1", "+1", " 1", "1\n", "1.0", "1e3", "0x10", "1_000", "１", "seed", "9223372036854775808"} {
		t.Setenv("JUDGE_SEED", text)
		if _, err := pyrand.FromEnv(); err == nil || !strings.Contains(err.Error(), "JUDGE_SEED is "+strconv.Quote(text)) {
			t.Errorf("JUDGE_SEED=%q: got %v, want an error that names it", text, err)
		}
	}
}

func TestFromEnvSeedsItselfWithoutASeed(t *testing.T) {
	t.Setenv("JUDGE_SEED", "")
	first, err1 := pyrand.FromEnv()
	second, err2 := pyrand.FromEnv()
	if err1 != nil || err2 != nil || *first == *second {
		t.Errorf("want two different generators (errors %v, %v)", err1, err2)
	}
}
