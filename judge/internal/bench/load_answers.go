package main

import (
	"fmt"
	"slices"
	"strings"

	"example.com/paizajudge/judge/internal/lang"
)

const loadProblem = "umpire"

// An answerKind is an umpire answer in one language. OUT is the strike that ends the turn, and STATUS the exit status.
type answerKind struct{ language, extension, comment, source string }

type classAnswer struct {
	answerKind
	verdict string
}

func installedKinds() []answerKind {
	return slices.DeleteFunc([]answerKind{
		{"c", ".c", "//", `#include <stdio.h>
int main(void) {
	char pitch[16];
	int strikes = 0, balls = 0;
	scanf("%*d");
	while (scanf("%15s", pitch) == 1)
		puts(pitch[0] == 's' ? (++strikes == OUT ? "out!" : "strike!") : (++balls == 4 ? "fourball!" : "ball!"));
	return STATUS;
}`},
		{"python3", ".py", "#", `seen = {"strike": 0, "ball": 0}
for _ in range(int(input())):
    pitch = input()
    seen[pitch] += 1
    print("out!" if seen["strike"] == OUT else "fourball!" if seen["ball"] == 4 else pitch + "!")
raise SystemExit(STATUS)`},
		{"perl", ".pl", "#", `<STDIN>;
while (<STDIN>) {
	print /strike/ ? (++$strikes == OUT ? "out" : "strike") : (++$balls == 4 ? "fourball" : "ball"), "!\n";
}
exit STATUS;`},
		{"bash", ".sh", "#", `read -r _
while read -r pitch; do
	case $pitch in
	strike) ((++strikes == OUT)) && pitch=out ;;
	ball) ((++balls == 4)) && pitch=fourball ;;
	esac
	echo "$pitch!"
done
exit STATUS`},
	}, func(kind answerKind) bool {
		language, err := lang.ByID(kind.language)
		return err != nil || language.Installed() != nil
	})
}

// answer signs the source with a name, so that no two answers share a build.
func (k answerKind) answer(verdict, name string) classAnswer {
	out, status := "3", "0"
	switch verdict {
	case "WA":
		out = "2"
	case "RE":
		status = "1"
	case "CE":
		out = "((("
	}
	k.source = strings.NewReplacer("OUT", out, "STATUS", status).Replace(k.source)
	k.source += "\n" + k.comment + " " + name + "\n"
	return classAnswer{k, verdict}
}

// classAnswers are half right, the first of each kind among them. None is a TLE, which would measure the time limit
// and not the judge.
func classAnswers(kinds []answerKind, count int, name string) []classAnswer {
	verdicts := []string{"AC", "WA", "AC", "RE", "AC", "WA", "AC", "CE", "AC", "WA"}
	answers := make([]classAnswer, count)
	for i := range answers {
		answers[i] = kinds[i%len(kinds)].answer(verdicts[i/len(kinds)%len(verdicts)], fmt.Sprint(name, " ", i))
	}
	return answers
}
