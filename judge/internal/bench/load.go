package main

import (
	"context"
	"encoding/csv"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

var loadAnswers = flag.Int("answers", 1000, "answers in the load section: ten for each client, and a fifth of them for the workers' race")

// load measures a class at its deadline. It fails on a lost submission or a wrong verdict, and prints the rest.
func load(ctx context.Context, judge, dir string) error {
	languages, students := installedKinds(), *loadAnswers/10
	if len(languages) == 0 || students < 1 {
		return errors.New("-answers is at least 10, and one of C, Python, Perl and Bash must be installed")
	}
	answers := classAnswers(languages, *loadAnswers)
	// Every contender gets its own cache, warmed by the same few answers: toolchains are warm, and no answer is built.
	contender := func(name string) (*loadBench, error) {
		b := &loadBench{judge: judge, dir: filepath.Join(dir, "load-"+name)}
		_, err := b.grade(ctx, "warm", warmUpAnswers(languages))
		return b, err
	}

	grader, err := contender("grade")
	if err != nil {
		return err
	}
	graded, err := grader.grade(ctx, "class", answers)
	if err != nil {
		return err
	}
	server, err := contender("serve")
	if err != nil {
		return err
	}
	served, err := server.deadline(ctx, students, answers, "", 0)
	if err != nil {
		return err
	}
	fmt.Printf("\n%d clients, %d answers in %d languages: none lost, no wrong verdict\n", students, len(answers), len(languages))
	fmt.Printf("  judge grade        %s\n", rate(len(answers), graded))
	fmt.Printf("  judge serve        %s  %.2f of grade's throughput (at least 0.8)\n", rate(len(answers), served.took), graded.Seconds()/served.took.Seconds())
	fmt.Printf("  server's memory    %v MB resident after each fifth of the results\n", served.residentMB)

	answers = answers[:len(answers)/5]
	var took [2]time.Duration
	for i := range took {
		cluster, err := contender("workers-" + strconv.Itoa(i+1))
		if err != nil {
			return err
		}
		if err := withPostgres(func(database string) error {
			run, err := cluster.deadline(ctx, students, answers, database, i+1)
			took[i] = run.took
			return err
		}); err != nil {
			return err
		}
	}
	fmt.Printf("\n%d answers, --workers 0 on PostgreSQL\n", len(answers))
	fmt.Printf("  one-slot worker    %s\n", rate(len(answers), took[0]))
	fmt.Printf("  two of them        %s  %.2f times one (at least 1.7)\n", rate(len(answers), took[1]), took[0].Seconds()/took[1].Seconds())
	return nil
}

func rate(answers int, took time.Duration) string {
	return fmt.Sprintf("%6.1f s  %5.1f answers/s", took.Seconds(), float64(answers)/took.Seconds())
}

// grade times `judge grade` on a folder of the answers, and checks its verdicts.
func (b *loadBench) grade(ctx context.Context, folder string, answers []classAnswer) (time.Duration, error) {
	if err := os.MkdirAll(filepath.Join(b.dir, folder), 0o755); err != nil {
		return 0, err
	}
	want := map[string]string{}
	for i, a := range answers {
		student := strconv.Itoa(i)
		want[student] = a.verdict
		if err := os.WriteFile(filepath.Join(b.dir, folder, student+a.extension), []byte(a.source), 0o644); err != nil {
			return 0, err
		}
	}
	began := time.Now()
	if _, err := b.output(ctx, "grade", loadProblem, folder, "--csv", folder+".csv"); err != nil {
		return 0, err
	}
	took := time.Since(began)
	file, err := os.Open(filepath.Join(b.dir, folder+".csv"))
	if err != nil {
		return 0, err
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		return 0, err
	}
	if len(rows) != len(answers)+1 {
		return 0, fmt.Errorf("grade wrote %d rows for %d answers", len(rows)-1, len(answers))
	}
	column := slices.Index(rows[0], "verdict")
	for _, row := range rows[1:] {
		if row[column] != want[row[0]] {
			return 0, fmt.Errorf("grade gave answer %s %s, not %s", row[0], row[column], want[row[0]])
		}
	}
	return took, nil
}
