package cli

import (
	"bufio"
	"fmt"
	"strings"
	"testing"

	"example.com/paizajudge/judge/internal/testkit"
)

func TestACommandThatWaitsOnATerminalSaysSoAndHearsCtrlC(t *testing.T) {
	dir := testkit.Tree(t, doubling)
	testkit.Write(t, dir, map[string]string{"solutions/double/main.sh": "echo 42"})
	for _, line := range []string{"add double 2", "add double 2 --input cases/double/1.in --expected -", "import -", "submit double - -l bash"} {
		t.Run(line, func(t *testing.T) {
			cmd, terminal := onTerminal(t, dir, strings.Fields(line)...)
			readUntil(t, bufio.NewReader(terminal), "Ctrl-D")
			fmt.Fprint(terminal, "\x03")
			_ = cmd.Wait()
			if cmd.ProcessState.ExitCode() != 130 {
				t.Errorf("Ctrl-C gave %v", cmd.ProcessState)
			}
		})
	}
}
