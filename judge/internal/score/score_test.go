package score

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/paizajudge/judge/internal/pipeline"
)

func resultOf(passed, total int) pipeline.Result {
	r := pipeline.Result{Verdict: pipeline.WrongAnswer, Passed: passed, Total: total}
	if passed == total {
		r.Verdict = pipeline.Accepted
	}
	return r
}

func TestScore(t *testing.T) {
	const target = 20 * time.Minute
	for name, test := range map[string]struct {
		passed, total int
		took          time.Duration
		want          int
	}{
		"all pass":                                {35, 35, 0, 100},
		"none pass":                               {0, 35, 0, 0},
		"two thirds round up":                     {2, 3, 0, 67},
		"a half rounds up":                        {1, 8, 0, 13},
		"one failure in a thousand is not 100":    {999, 1000, 0, 99},
		"the target itself costs nothing":         {5, 5, target, 100},
		"twice the target costs half the points":  {5, 5, 2 * target, 75},
		"three times the target costs them all":   {5, 5, 3 * target, 50},
		"a week costs no more":                    {5, 5, 7 * 24 * time.Hour, 50},
		"the rate applies to the time points too": {2, 5, 2 * target, 30},
	} {
		if got := *Timed(resultOf(test.passed, test.total), test.took, target); got != test.want {
			t.Errorf("%s: got %d, want %d", name, got, test.want)
		}
	}
	if score := Of(pipeline.Result{Verdict: pipeline.JudgeError, Passed: 3, Total: 4}); score != nil {
		t.Errorf("a JE scored %d", *score)
	}
}

func TestDoingBetterNeverScoresLess(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		total := rapid.IntRange(1, 10_000).Draw(t, "total")
		passed := rapid.IntRange(0, total-1).Draw(t, "passed")
		took := time.Duration(rapid.IntRange(1, 4*3600).Draw(t, "seconds")) * time.Second
		score := *Timed(resultOf(passed, total), took, time.Hour)
		if score < 0 || score > 99 || score > *Timed(resultOf(passed+1, total), took, time.Hour) ||
			score > *Timed(resultOf(passed, total), took-time.Second, time.Hour) {
			t.Fatalf("score %d", score)
		}
	})
}
