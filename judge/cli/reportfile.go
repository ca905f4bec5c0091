package cli

import (
	"os"
	"path/filepath"
	"strings"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
)

// checkReportFile refuses to let a report replace a source file or a zip of answers, which is easily named by mistake.
func checkReportFile(flag, name string) error {
	_, source := lang.ByFile(name)
	if _, err := os.Stat(name); err == nil && (source || strings.EqualFold(filepath.Ext(name), ".zip")) {
		return phrase.Error("cli:report-over-answer", flag, name)
	}
	return nil
}
