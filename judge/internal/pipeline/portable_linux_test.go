package pipeline

import (
	"testing"

	"example.com/paizajudge/judge/internal/testkit"
)

// Every test of this package runs twice: with the spawner, and here with the portable runner.
func TestWithoutTheSpawner(t *testing.T) { testkit.RerunWithoutSpawner(t) }
