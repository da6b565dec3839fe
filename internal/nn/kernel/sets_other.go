//go:build purego || !(amd64 || arm64)

package kernel

func simdSets() []set { return nil }
