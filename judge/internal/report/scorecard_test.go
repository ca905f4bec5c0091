package report

import (
	"strings"
	"testing"
	"time"

	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/store"
)

func TestAScorecardIsAlignedInJapaneseAndKeepsNamesAsText(t *testing.T) {
	var out strings.Builder
	(&Terminal{Out: &out, Locale: Japanese}).Scorecard(Scorecard{Submission: store.Submission{
		Entry: store.Entry{
			ID: 12, Score: new(38), Bytes: 235, AnswerTime: 40*time.Minute + 4500*time.Millisecond, TargetTime: 20 * time.Minute,
		},
		Result: &pipeline.Result{Problem: "umpire", Language: "ruby", Verdict: pipeline.TimeLimit, Passed: 1, Total: 2, Cases: []pipeline.CaseResult{
			{Name: "テスト１", Verdict: pipeline.Accepted, Time: 12 * time.Millisecond, Memory: 3 << 20},
			{Name: "\x1b[2J", Verdict: pipeline.TimeLimit, Time: 2001 * time.Millisecond, Memory: 12 << 20, Hidden: true},
		}},
	}})
	const (
		tests = `#  テストケース  結果                実行時間  メモリ
1  テスト１      通過                   12 ms    3 MB
2  \x1b[2J       失敗  TLE 時間切れ   2.001 s   12 MB
`
		facts = `
提出番号      12
問題          umpire
言語          Ruby
解答時間      40 分 5 秒（目標 20 分）
バイト数      235
テストケース  1/2 通過
スコア        38 点
`
	)
	if got := out.String(); !strings.HasPrefix(got, tests) || !strings.HasSuffix(got, facts) || strings.Contains(got, "\x1b") {
		t.Errorf("got:\n%s", got)
	}
}

func TestElapsed(t *testing.T) {
	for elapsed, want := range map[time.Duration]string{
		time.Millisecond: "1 s", 59500 * time.Millisecond: "1 min", 61 * time.Second: "1 min 1 s", 2 * time.Hour: "2 h 0 min", 50 * time.Hour: "50 h 0 min",
	} {
		if got := English.Elapsed(elapsed); got != want {
			t.Errorf("%v: got %q, want %q", elapsed, got, want)
		}
	}
}
