package cli

import (
	"os"
	"strings"
	"testing"

	"example.com/paizajudge/judge/internal/testkit"
)

func TestAMissingToolchainCostsOnlyItsStudentsTheirScores(t *testing.T) {
	testkit.Tool(t, "bash")
	dir := testkit.Tree(t, map[string]string{
		"cases/one/1.in": "", "cases/one/1.out": "1\n", "class/aya.rare": "", "class/山田.sh": "echo 1",
		"home/languages.toml": "[[language]]\nid = 'rare'\nextensions = ['.rare']\nrun = ['no-such-interpreter', '{source}']\n",
	})
	t.Setenv("JUDGE_HOME", dir+"/home")
	stdout, stderr, status := judgeIn(t, dir, "", "grade", "one", "class", "--sandbox", "auto", "--csv", "marks.csv")
	if status != 2 || !strings.Contains(stdout, "no score for aya") || !strings.Contains(stdout, "no-such-interpreter") {
		t.Errorf("status %d:\n%s%s", status, stdout, stderr)
	}
	sheet, err := os.ReadFile(dir + "/marks.csv")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"\uFEFFstudent,language,verdict,passed,total,score,hint,", "\r\naya,rare,JE,0,1,,,", "\r\n山田,bash,AC,1,1,100,,"} {
		if !strings.Contains(string(sheet), want) {
			t.Errorf("%q lacks %q", sheet, want)
		}
	}
}
