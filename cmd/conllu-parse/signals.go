package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/conllu-parse/conllu-parse/internal/cli/files"
)

// An interruption is the signal that ended a run.
type interruption syscall.Signal

func (i interruption) Error() string { return "stopped by a signal: " + syscall.Signal(i).String() }

func notified() chan os.Signal {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
	return signals
}

// interruptible returns a context that the first SIGINT or SIGTERM ends. A
// second one kills the process.
//
// Ctrl-C also kills the producer in a pipeline, and the end of its output can
// outrun the signal. Call settle after the end of a pipe: it returns the
// interruption, if one was on its way.
func interruptible() (ctx context.Context, cancel context.CancelCauseFunc, settle func() error) {
	ctx, cancel = context.WithCancelCause(context.Background())
	signals, witness := notified(), notified()
	go func() {
		received := <-signals
		cancel(interruption(received.(syscall.Signal)))
		signal.Stop(signals)
		signal.Stop(witness)
	}()
	return ctx, cancel, func() error {
		const delivery = 10 * time.Millisecond // for the kernel to reach every process of a group
		time.Sleep(delivery)
		signal.Stop(witness) // which waits for signals in flight
		if len(witness) == 0 {
			return nil
		}
		<-ctx.Done()
		return context.Cause(ctx)
	}
}

// exitIfStuck ends the process if, after a signal, it neither stops nor gets any
// output written. No context can end the opening of a named pipe, or a write to
// a reader that has stalled.
func exitIfStuck(ctx context.Context) {
	const patience = 2 * time.Second
	<-ctx.Done()
	stop, ok := errors.AsType[interruption](context.Cause(ctx))
	if !ok {
		return
	}
	for seen := int64(-1); seen != files.Steps(); time.Sleep(patience) {
		seen = files.Steps()
	}
	// Standard error may be the stream that has stalled.
	go fmt.Fprintln(os.Stderr, message(stop.Error()+"; a read or write was stuck, so the output may end inside a sentence"))
	time.Sleep(patience / 20)
	os.Exit(exitSignalBase + int(stop))
}
