package quantise

import "github.com/conllu-parse/conllu-parse/internal/nn/kernel"

// kMeans returns a codebook for the rows of m, by Lloyd's algorithm. It starts
// from evenly spaced rows, so the same rows always give the same codebook.
func kMeans(m kernel.Matrix) kernel.Matrix {
	const iterations, largestSample = 16, 1 << 15
	step := (m.Rows + largestSample - 1) / largestSample
	sample := kernel.Matrix{Data: m.Data, Rows: m.Rows / step, Cols: m.Cols, Stride: m.Stride * step}
	var codebook, sums kernel.Matrix
	codebook.Resize(centroids, m.Cols)
	sums.Resize(centroids, m.Cols)
	for i := range centroids {
		copy(codebook.Row(i), sample.Row(i*sample.Rows/centroids))
	}
	for range iterations {
		var counts [centroids]int
		clear(sums.Data)
		eachNearest(sample, codebook, func(row, centroid int) {
			counts[centroid]++
			sum := sums.Row(centroid)
			for j, v := range sample.Row(row) {
				sum[j] += v
			}
		})
		for i, count := range counts {
			if count == 0 {
				continue
			}
			for j, sum := range sums.Row(i) {
				codebook.Row(i)[j] = sum / float32(count)
			}
		}
	}
	return codebook
}

// eachNearest visits each row of m with the nearest entry c of a codebook, which is
// the one with the highest row·c − c·c/2.
func eachNearest(m, codebook kernel.Matrix, visit func(row, centroid int)) {
	const rowsAtOnce = 24
	var transposed, scores kernel.Matrix
	var offsets [centroids]float32
	transposed.Resize(m.Cols, centroids)
	for i := range centroids {
		for j, v := range codebook.Row(i) {
			transposed.Row(j)[i] = v
			offsets[i] -= float32(v * v / 2)
		}
	}
	var packed kernel.Packed
	packed.Pack(transposed, kernel.Float32)
	for first := 0; first < m.Rows; first += rowsAtOnce {
		rows := m.RowRange(first, min(rowsAtOnce, m.Rows-first))
		scores.Resize(rows.Rows, centroids)
		kernel.Mul(scores, kernel.Repeated(offsets[:], rows.Rows), rows, &packed)
		for i := range rows.Rows {
			visit(first+i, kernel.Argmax(scores.Row(i)))
		}
	}
}
