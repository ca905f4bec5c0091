package pipeline

import "example.com/paizajudge/judge/internal/sandbox"

// A Verdict is the result of a case or a problem.
type Verdict string

// The verdicts. Where several apply, the earliest is given.
const (
	JudgeError   Verdict = "JE" // the case or a tool is broken: not the answer's fault
	CompileError Verdict = "CE"
	TimeLimit    Verdict = "TLE"
	MemoryLimit  Verdict = "MLE"
	OutputLimit  Verdict = "OLE"
	RuntimeError Verdict = "RE"
	WrongAnswer  Verdict = "WA"
	Accepted     Verdict = "AC"
)

// VerdictOf is the verdict of one run, given that of its output alone: AC, WA, or JE if that could not be judged.
// A limit ranks above the crash that it causes: a program that is killed for its memory also dies of a signal.
func VerdictOf(run sandbox.Outcome, output Verdict) Verdict {
	switch {
	case output == JudgeError:
		return JudgeError
	case run.Exceeded == sandbox.Time:
		return TimeLimit
	case run.Exceeded == sandbox.Memory:
		return MemoryLimit
	case run.Exceeded == sandbox.Output:
		return OutputLimit
	case run.ExitCode != 0:
		return RuntimeError
	}
	return output
}
