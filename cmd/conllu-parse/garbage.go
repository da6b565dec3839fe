package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// leastGarbage may always build up, so that a small heap is not collected again and again
// while it first grows.
const leastGarbage = 12 << 20

// limitGarbage holds garbage to a percentage of the live heap, or to leastGarbage if that
// is more. It does nothing if GOGC is set.
func limitGarbage(percent int) {
	if os.Getenv("GOGC") != "" {
		return
	}
	const smallestHeap = 4 << 20 // that Go reckons with
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(percent, int(100*leastGarbage/max(live[0].Value.Uint64(), smallestHeap))))
	// Nothing keeps this object, so the next collection calls us again.
	runtime.AddCleanup(new(*int), limitGarbage, percent)
}
