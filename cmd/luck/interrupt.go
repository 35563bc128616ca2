package main

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"time"
)

// windingDown is read-locked by work that Ctrl-C must not cut short.
var windingDown sync.RWMutex

// delayInterrupt keeps the process alive after Ctrl-C, until done is called.
// A second Ctrl-C ends it all the same.
func delayInterrupt() (done func()) {
	if !windingDown.TryRLock() {
		return func() {} // an outer call is delaying it, or it is too late
	}
	return windingDown.RUnlock
}

// interruptible returns a context that Ctrl-C ends. A command that is blocked
// on a pipe or a lock cannot see that, so the process is then ended for it.
func interruptible() context.Context {
	const grace = 300 * time.Millisecond
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, func() {
		stop()
		time.Sleep(grace)
		windingDown.Lock()
		time.Sleep(grace) // for the work that has just wound down to report
		os.Exit(exitCode(ctx.Err()))
	})
	return ctx
}
