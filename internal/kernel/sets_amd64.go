//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func simdSets() []set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	avx2 := set{
		name:         "avx2",
		panelWidth:   16,
		panel:        panelAVX2,
		transpose:    transposeAVX2,
		cell:         cellAVX2,
		cellGradient: cellGradientAVX2,
		add:          addAVX2,
		multiply:     multiplyAVX2,
		sumReLU:      sumReLUAVX2,
		maskInactive: maskInactiveAVX2,
		score3:       score3AVX2,
		adam:         adamAVX2,
		spin:         spinAVX2,
		spinFLOPs:    12 * 8 * 2,
	}
	if !cpu.X86.HasAVX512F || !cpu.X86.HasAVX512DQ {
		return []set{avx2}
	}
	avx512 := avx2
	avx512.name = "avx512"
	avx512.panelWidth, avx512.panel = 64, panelAVX512
	avx512.cell, avx512.cellGradient = cellAVX512, cellGradientAVX512
	avx512.spin, avx512.spinFLOPs = spinAVX512, 12*16*2
	if cpu.X86.HasAVX512BF16 {
		avx512.panelBF16, avx512.narrow, avx512.pair = panelBF16, narrowAVX512, pairAVX512
	}
	return []set{avx512, avx2}
}
