package compression

import (
	"bytes"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func TestAZstdFrameDoesNotPassForTheWholeFile(t *testing.T) {
	for _, size := range []int{1, 1000, 300_000} {
		frame, err := newZstd()(nil, bytes.Repeat([]byte("a"), size))
		if err != nil {
			t.Fatal(err)
		}
		var header zstd.Header
		if err := header.Decode(frame); err != nil || header.HasFCS {
			t.Errorf("the frame of %d bytes states its size: %v, %v", size, header.HasFCS, err)
		}
	}
}
