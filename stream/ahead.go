package stream

import "io"

// Decompressing takes longer than cutting, so for a large input and manyWorkers it
// gets a goroutine of its own.
const (
	manyWorkers    = 8
	readAheadAfter = 1 << 20
)

// A readAhead reads text, and owns the source that it comes from.
type readAhead struct {
	text   io.Reader
	source io.Closer
	wanted bool
	read   int

	filled  chan piece // nil until the goroutine runs
	stop    chan struct{}
	current piece
}

type piece struct {
	data []byte
	err  error
}

func (r *readAhead) Read(p []byte) (n int, err error) {
	if r.filled == nil {
		n, err = r.text.Read(p)
		r.read += n
		if r.wanted && r.read >= readAheadAfter && err == nil {
			r.filled, r.stop = make(chan piece, 2), make(chan struct{})
			go r.run()
		}
		return n, err
	}
	if len(r.current.data) == 0 && r.current.err == nil {
		r.current = <-r.filled
	}
	n = copy(p, r.current.data)
	r.current.data = r.current.data[n:]
	if len(r.current.data) > 0 {
		return n, nil
	}
	return n, r.current.err
}

func (r *readAhead) run() {
	// One is being filled and one emptied, and the others wait in the channel.
	buffers := make([][128 << 10]byte, cap(r.filled)+2)
	for i := 0; ; i = (i + 1) % len(buffers) {
		n, err := r.text.Read(buffers[i][:])
		if err != nil {
			_ = r.source.Close() // it was only read
		}
		select {
		case r.filled <- piece{buffers[i][:n], err}:
			if err != nil {
				return
			}
		case <-r.stop:
			if err == nil {
				_ = r.source.Close()
			}
			return
		}
	}
}

// close does not wait for a Read that is blocked; the source is closed after it.
func (r *readAhead) close() {
	if r.filled == nil {
		_ = r.source.Close() // it was only read
	} else {
		close(r.stop)
	}
}
