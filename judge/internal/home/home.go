// Package home says where the judge keeps its own files.
package home

import (
	"os"
	"path/filepath"

	"example.com/paizajudge/judge/internal/phrase"
)

// Dir is the folder of the history and the user's settings. It may not exist yet.
func Dir() (string, error) { return locate("JUDGE_HOME", os.UserConfigDir) }

// Cache is the folder of the build cache. It may not exist yet.
func Cache() (string, error) { return locate("JUDGE_CACHE", os.UserCacheDir) }

func locate(variable string, system func() (string, error)) (string, error) {
	if dir := os.Getenv(variable); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := system()
	if err != nil {
		return "", phrase.Error("file:no-home", variable, err)
	}
	return filepath.Abs(filepath.Join(dir, "judge"))
}
