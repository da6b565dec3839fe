//go:build !purego

package filter

const askedForPlainGo = false
