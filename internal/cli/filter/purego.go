//go:build purego

package filter

const askedForPlainGo = true
