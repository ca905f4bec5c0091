package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/paizajudge/judge/internal/testkit"
)

// makeJudge runs make judge in a workspace, and reports whether it passed.
func makeJudge(t *testing.T, dir string) (output string, passed bool) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testkit.Tool(t, "make"), "judge", "JUDGE="+testkit.Judge(t), "P=")
	cmd.Dir = dir
	printed, err := cmd.CombinedOutput()
	return string(printed), err == nil
}

func TestAPastedProblemCatchesASubtlyWrongAnswer(t *testing.T) {
	testkit.Tool(t, "python3")
	const (
		pasted = "合計 (paizaランク D 相当)\r\n\r\nN 個の整数の合計を出力してください。\r\n\r\n入力例１\r\n3\r\n1 2 3\r\n\r\n出力例１\r\n6\r\n"
		right  = "input()\nprint(sum(map(int, input().split())))\n"
		subtle = "input()\nprint(sum(min(int(x), 89) for x in input().split()))\n"
	)
	dir := t.TempDir()
	step := func(stdin string, want int, args ...string) string {
		t.Helper()
		stdout, stderr, status := judgeIn(t, dir, stdin, args...)
		if status != want {
			t.Fatalf("judge %v exits %d, want %d\n%s%s", args, status, want, stdout, stderr)
		}
		return stdout
	}
	step("", 0, "init")
	step(pasted, 0, "import", "-", "--id", "sum")
	settings, err := os.ReadFile(filepath.Join(dir, "cases", "sum", "problem.toml"))
	if err != nil {
		t.Fatal(err)
	}
	testkit.Write(t, dir, map[string]string{
		"cases/sum/problem.toml": string(settings) + "generator = \"generator.py\"\n",
		"cases/sum/generator.py": "import random\nprint(40)\nprint(*(random.randint(1, 100) for _ in range(40)))\n",
		"solutions/sum/main.py":  right,
		"answer.py":              subtle,
	})
	step("", 0, "test", "sum", "--solution", "answer.py")

	var found struct {
		Input string
		Seed  *int64
	}
	document := step("", 1, "stress", "sum", "--solution", "answer.py", "--save", "found", "--json", "--shrink-time", "10m")
	if err := json.Unmarshal([]byte(document), &found); err != nil || found.Input != "1\n90\n" || found.Seed == nil {
		t.Fatalf("stress reports %s (%v)", document, err)
	}

	testkit.Write(t, dir, map[string]string{"solutions/sum/main.py": subtle})
	if output, passed := makeJudge(t, dir); passed || !strings.Contains(output, "WA  sum/found") {
		t.Errorf("make judge does not fail on the saved case:\n%s", output)
	}
	testkit.Write(t, dir, map[string]string{"solutions/sum/main.py": right})
	if output, passed := makeJudge(t, dir); !passed {
		t.Errorf("make judge fails the mended answer:\n%s", output)
	}
}

func TestTheExamplesAreJudgedWithOnlyTheJudgeAndGo(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "練習 (1)")
	if _, stderr, status := judgeIn(t, t.TempDir(), "", "init", dir, "--examples"); status != 0 {
		t.Fatal(stderr)
	}
	// The judge is not on PATH, so the Makefile has to find it by itself.
	cmd := exec.CommandContext(t.Context(), testkit.Tool(t, "make"), "judge", "P=")
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil || strings.Count(string(output), "AC ") != 3 || strings.Contains(string(output), "built in") {
		t.Errorf("%v\n%s", err, output)
	}
}
