//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// Every arm64 CPU that Go supports has NEON.
func simdSets() []set {
	floats := float32Format(Align, panelNEON)
	neon := set{
		name:     "neon",
		rounding: "arm64",
		formats: [precisions]*format{
			Float32: floats, Parsing: floats, Training: floats, Portable: floats,
			Int8: int8Format(Align, Align, panelWidening, narrowInt8, narrowInt8),
		},
		transpose:    transposeGo,
		cell:         cellNEON,
		roughCells:   roughCellsNEON,
		addBytes:     addBytesNEON,
		addNibbles:   addNibblesNEON,
		argmax:       argmaxNEON,
		cellGradient: cellGradientNEON,
		add:          addNEON,
		multiply:     multiplyNEON,
		sumReLU:      sumReLUNEON,
		maskInactive: maskInactiveNEON,
		score3:       score3NEON,
		adam:         adamNEON,
		spin:         spinner{spinNEON, 24 * 4},
		spinInt8:     spinner{spinWidening, 24 * 8},
	}
	if !cpu.ARM64.HasASIMDDP {
		return []set{neon}
	}
	dot := neon
	dot.name = "neon-dotprod"
	dot.formats[Int8] = int8Format(Align, Align, panelDot, narrowInt8, narrowInt8)
	dot.spinInt8 = spinner{spinDot, 24 * 16}
	return []set{dot, neon}
}
