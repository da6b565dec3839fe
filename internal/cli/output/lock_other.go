//go:build !unix

package output

import "os"

func isLocked(*os.File) bool { return false }
