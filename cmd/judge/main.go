// Command judge builds stdin/stdout programs and judges them against cases.
package main

import (
	"os"

	"example.com/paizajudge/judge/cli"
)

func main() {
	os.Exit(cli.Main())
}
