// Package linear is a log-linear choice among alternatives, over hashed features
// and with weights of one byte.
package linear

// Unit is the score of odds of e to 1.
const Unit = 24

const mostFeatures = 64

// Features lists the hashes of one alternative's features, at most 64. A feature's template
// is its place after the last Group, so the order of calls is in saved models.
type Features struct {
	all      [mostFeatures]uint32
	count    int
	template uint64
}

// Reset empties the list and starts a group.
func (f *Features) Reset(group uint64) {
	f.count = 0
	f.Group(group)
}

// Group starts a series of templates that no other group shares.
func (f *Features) Group(group uint64) { f.template = (group + 1) * 0xd6e8feb86659fd93 }

// Add adds the next template's feature, the conjunction of two values.
func (f *Features) Add(a, b uint64) {
	f.template += 0x9e3779b97f4a7c15
	h := (a^f.template)*0xbf58476d1ce4e5b9 + b
	f.all[f.count] = uint32((h ^ h>>32) * 0x94d049bb133111eb >> 32)
	f.count++
}

func (f *Features) hashes() []uint32 { return f.all[:f.count] }

// Pair makes one value of two.
func Pair(a, b uint64) uint64 { return (a^a>>31)*0xff51afd7ed558ccd + b }

// Weights are signed bytes, of any number.
type Weights []byte

func slot(hash uint32, size int) int { return int(uint64(hash) * uint64(size) >> 32) }

// Score sums the weights of the features.
func (w Weights) Score(f *Features) int {
	if len(w) == 0 {
		return 0
	}
	sum := 0
	for _, hash := range f.hashes() {
		sum += int(int8(w[slot(hash, len(w))]))
	}
	return sum
}
