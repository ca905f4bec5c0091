package report

import (
	"os"

	"golang.org/x/sys/windows"
)

// obeysEscapes asks the console to obey escape sequences, which an old one would print.
func obeysEscapes(file *os.File) bool {
	console := windows.Handle(file.Fd())
	var mode uint32
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
