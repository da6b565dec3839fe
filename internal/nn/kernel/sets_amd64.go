//go:build !purego

package kernel

import (
	"slices"

	"golang.org/x/sys/cpu"
)

func simdSets() []set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	floats := float32Format(16, panelAVX2)
	avx2 := set{
		name:     "avx2",
		rounding: "amd64",
		formats: [precisions]*format{
			Float32: floats, Portable: floats, Parsing: &int16Format, Training: &int16Format,
			Int8: x86Int8Format(16, panelInt8, narrowLeftInt8),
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
		spinInt8:     spinner{spinInt8, 12 * 32},
	}
	sets := []set{avx2}
	if cpu.X86.HasAVXVNNI {
		vnni := avx2
		vnni.name = "avx-vnni"
		vnni.formats[Int8], vnni.spinInt8 = x86Int8Format(16, panelAVXVNNI, narrowLeftInt8), spinner{spinAVXVNNI, 12 * 32}
		sets = append(sets, vnni)
	}
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ {
		avx512 := withAVX512(avx2)
		sets = append(sets, avx512)
		if cpu.X86.HasAVX512VNNI && cpu.X86.HasAVX512BW {
			vnni := avx512
			vnni.name = "avx512-vnni"
			vnni.formats[Int8], vnni.spinInt8 = x86Int8Format(64, panelAVX512VNNI, narrowLeftInt8AVX512), spinner{spinAVX512VNNI, 24 * 64}
			sets = append(sets, vnni)
		}
	}
	slices.Reverse(sets)
	return sets
}

func withAVX512(s set) set {
	s.name = "avx512"
	s.formats[Float32] = float32Format(64, panelAVX512)
	s.formats[Training] = s.formats[Float32]
	if cpu.X86.HasAVX512BF16 {
		s.formats[Training] = &bfloat16Format
	}
	s.cell, s.cellGradient, s.roughCells = cellAVX512, cellGradientAVX512, roughCellsAVX512
	s.spin = spinner{spinAVX512, 12 * 16}
	return s
}
