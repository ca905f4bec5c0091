package diff

// A Hint is a stable code for the likely cause of a difference. It never changes a verdict.
type Hint string

// The hints. Where several fit, the earliest is given.
const (
	Unseeded             Hint = "unseeded" // set by whoever runs the answer a second time
	CRLF                 Hint = "crlf"
	BOM                  Hint = "bom"
	Encoding             Hint = "encoding"
	FinalNewline         Hint = "final-newline"
	ExpectedFinalNewline Hint = "expected-final-newline"
	TrailingSpace        Hint = "trailing-space"
	BlankLines           Hint = "blank-lines"
	Spacing              Hint = "spacing"
	FullWidth            Hint = "full-width"
	UnicodeForm          Hint = "unicode-form"
	Invisible            Hint = "invisible"
	LetterCase           Hint = "letter-case"
	NumberFormat         Hint = "number-format"
	NoOutput             Hint = "no-output"
	CutShort             Hint = "cut-short"
	ExtraOutput          Hint = "extra-output"
)
