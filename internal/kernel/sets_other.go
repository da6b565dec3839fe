//go:build purego || !amd64

package kernel

func simdSets() []set { return nil }
