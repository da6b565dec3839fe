//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func simdSets() []set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	avx2 := set{
		name:     "avx2",
		rounding: "amd64",
		formats: [precisions]*format{
			Float32: float32Format(16, panelAVX2), Parsing: &int16Format, Training: &int16Format,
			Int8: int8Format(Align, panelInt8, narrowLeftInt8, narrowRightInt8),
		},
		roughCells:   roughCellsAVX2,
		addBytes:     addBytesAVX2,
		addNibbles:   addNibblesAVX2,
		argmax:       argmaxAVX2,
		transpose:    transposeAVX2,
		cell:         cellAVX2,
		cellGradient: cellGradientAVX2,
		add:          addAVX2,
		multiply:     multiplyAVX2,
		sumReLU:      sumReLUAVX2,
		maskInactive: maskInactiveAVX2,
		score3:       score3AVX2,
		adam:         adamAVX2,
		spin:         spinner{spinAVX2, 12 * 8},
	}
	if !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512DQ {
		return []set{avx2}
	}
	avx512 := avx2
	avx512.name = "avx512"
	avx512.formats[Float32] = float32Format(64, panelAVX512)
	avx512.formats[Training] = avx512.formats[Float32]
	avx512.cell, avx512.cellGradient = cellAVX512, cellGradientAVX512
	avx512.spin = spinner{spinAVX512, 12 * 16}
	if cpu.X86.HasAVX512BF16 {
		avx512.formats[Training] = &bfloat16Format
	}
	return []set{avx512, avx2}
}
