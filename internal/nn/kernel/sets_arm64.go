//go:build !purego

package kernel

// Every arm64 CPU that Go supports has NEON.
func simdSets() []set {
	return []set{{
		name:         "neon",
		formats:      onlyFloat32(16, panelNEON),
		transpose:    transposeGo,
		cell:         cellNEON,
		roughCells:   roughCellsGo,
		addBytes:     addBytesGo,
		addNibbles:   addNibblesGo,
		argmax:       argmaxGo,
		cellGradient: cellGradientNEON,
		add:          addNEON,
		multiply:     multiplyNEON,
		sumReLU:      sumReLUNEON,
		maskInactive: maskInactiveNEON,
		score3:       score3NEON,
		adam:         adamNEON,
		spin:         spinNEON,
		spinFLOPs:    24 * 4 * 2,
	}}
}
