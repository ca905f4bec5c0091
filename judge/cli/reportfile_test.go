package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/paizajudge/judge/internal/testkit"
)

func TestAReportNeverReplacesAnAnswer(t *testing.T) {
	const answer = "echo 42"
	for _, line := range []string{
		"grade double class --sandbox off --csv class/aya.sh",
		"grade double class --sandbox off --csv week1.ZIP",
		"test double --solution class/aya.sh --junit class/aya.sh",
	} {
		dir := testkit.Tree(t, map[string]string{"cases/double/1.out": "42\n", "class/aya.sh": answer, "class/ben.sh": answer, "week1.ZIP": answer})
		args := strings.Fields(line)
		_, stderr, status := judgeIn(t, dir, "", args...)
		if kept, _ := os.ReadFile(filepath.Join(dir, args[len(args)-1])); status != 2 || string(kept) != answer || !strings.Contains(stderr, "would replace") {
			t.Errorf("%s: status %d, the file holds %q; %s", line, status, kept, stderr)
		}
	}
}
