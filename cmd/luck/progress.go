package main

import (
	"os"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// showsProgress is asked first, because a bar draws in pipes too.
func showsProgress() bool { return term.IsTerminal(int(os.Stderr.Fd())) }

// newBar returns a bar on standard error that is gone when it is full.
func newBar(total int64, doing string, opts ...progressbar.Option) *progressbar.ProgressBar {
	return progressbar.NewOptions64(total, append(opts,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(doing), progressbar.OptionClearOnFinish())...)
}
