// Package nocopy reads bytes as text without copying them.
package nocopy

import "unsafe"

// String returns b as a string, which is valid only while b does not change.
func String(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
