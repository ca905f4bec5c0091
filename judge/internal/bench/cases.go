package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
)

// This file measures judging against the floor: the least that any judge must do for the same cases.

func floor(dir, program, cases string, count, workers int) contender {
	return contender{name: "floor", args: []string{filepath.Join(dir, "floor"), program, cases, strconv.Itoa(count), strconv.Itoa(workers)}}
}

func judgeTest(judge, program, cases string, flags ...string) []string {
	return append([]string{judge, "test", "-d", cases, "--solution", program + ".c"}, flags...)
}

func writeSums(dir string, count int) error {
	return writeCases(dir, count, func(i int) (_, _ []byte) { return fmt.Appendln(nil, i, 2*i), fmt.Appendln(nil, 3*i) })
}

func writeCases(dir string, count int, texts func(number int) (input, expected []byte)) error {
	err := os.Mkdir(dir, 0o755)
	for i := 1; i <= count && err == nil; i++ {
		name := filepath.Join(dir, strconv.Itoa(i))
		input, expected := texts(i)
		err = cmp.Or(os.WriteFile(name+".in", input, 0o644), os.WriteFile(name+".out", expected, 0o644))
	}
	return err
}

func manyCases(ctx context.Context, judge, dir string) error {
	if err := cmp.Or(compile(ctx, dir, "floor", "sum"), writeSums(dir+"/some", 1000), writeSums(dir+"/many", 10000)); err != nil {
		return err
	}
	// The loop's arguments are the command that runs one case.
	loop := []string{"-c", `for i in some/*.in; do "$@" <"$i" | cmp -s - "${i%.in}.out" || exit; done`, "bash"}
	bubblewrap := contender{name: "bubblewrap for each case", slow: true, args: []string{"bwrap"}}
	if bubblewrap.installed() {
		bubblewrap.args = slices.Concat([]string{"bash"}, loop, []string{
			"bwrap", "--unshare-all", "--ro-bind", "sum", "/sum", "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp", "/sum",
		})
	}
	oj := []string{"oj", "test", "-d", "some", "-c", "./sum", "--gnu-time"}
	gnuTime, _ := exec.LookPath("time")
	withTime := contender{name: "oj test, with GNU time", args: append(slices.Clip(oj), gnuTime), slow: true}
	if gnuTime == "" {
		withTime.args = []string{"time"}
	}
	err := race(ctx, "1,000 tiny cases, 1 worker", dir, *runs,
		floor(dir, "sum", "some", 1000, 1),
		contender{name: "judge", args: judgeTest(judge, "sum", "some", "-j1"), most: 1.3},
		contender{name: "judge, in the sandbox", args: judgeTest(judge, "sum", "some", "-j1", "--sandbox=on")},
		contender{name: "bash and cmp", args: slices.Concat([]string{"bash"}, loop, []string{"./sum"}), slow: true},
		bubblewrap,
		contender{name: "oj test", args: append(slices.Clip(oj), "false"), slow: true},
		withTime,
	)
	if err != nil {
		return err
	}
	err = race(ctx, "1,000 tiny cases, 2 workers", dir, *runs,
		floor(dir, "sum", "some", 1000, 2),
		contender{name: "judge", args: judgeTest(judge, "sum", "some", "-j2"), most: 1.5},
		contender{name: "judge, in the sandbox", args: judgeTest(judge, "sum", "some", "-j2", "--sandbox=on"), most: 1.7},
	)
	if err != nil {
		return err
	}
	return race(ctx, "Ten times the cases", dir, *runs,
		contender{name: "judge, 1,000 cases", args: judgeTest(judge, "sum", "some")},
		contender{name: "judge, 10,000 cases", args: judgeTest(judge, "sum", "many"), most: 11, weigh: true},
	)
}

// writeBig makes a case of megabytes of ten-byte records, as programs/print.c prints them when it is right.
func writeBig(dir string, megabytes int, record, fault string) error {
	if err := cmp.Or(os.Mkdir(dir, 0o755), os.WriteFile(dir+"/1.in", fmt.Appendln(nil, megabytes, int(record[9]), fault), 0o644)); err != nil {
		return err
	}
	file, err := os.Create(dir + "/1.out")
	if err != nil {
		return err
	}
	expected := bufio.NewWriter(file)
	for range megabytes * 100_000 {
		_, _ = expected.WriteString(record)
	}
	return cmp.Or(expected.Flush(), file.Close())
}

func bigOutput(ctx context.Context, judge, dir string) error {
	if err := compile(ctx, dir, "floor", "print"); err != nil {
		return err
	}
	const line, word = "123456789\n", "123456789 "
	var contenders []contender
	for i, row := range []struct {
		name          string
		megabytes     int
		record, fault string
		status        int
		most          float64
	}{
		{"equal", 50, line, "none", 0, 2},
		{"last line differs", 50, line, "last", 1, 4},
		{"all lines differ", 50, line, "all", 1, 4},
		{"one line, its end differs", 50, word, "last", 1, 4},
		{"500 MB, equal", 500, line, "none", 0, 0},
		{"500 MB, last line differs", 500, line, "last", 1, 0},
	} {
		cases := strconv.Itoa(i)
		if err := writeBig(filepath.Join(dir, cases), row.megabytes, row.record, row.fault); err != nil {
			return err
		}
		contenders = append(contenders, contender{
			name: "judge, " + row.name, status: row.status, most: row.most, weigh: true, slow: row.megabytes > 50,
			args: judgeTest(judge, "print", cases, "--output-limit=1000", "--time-limit=60"),
		})
	}
	return race(ctx, "50 MB of output", dir, 3**runs, append([]contender{floor(dir, "print", "0", 1, 1)}, contenders...)...)
}
