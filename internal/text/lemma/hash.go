package lemma

// These functions are part of the file format: saved tables and weights depend on them.

// hash is FNV-1a.
func hash(text string) uint64 {
	const basis, prime = 14695981039346656037, 1099511628211
	h := uint64(basis)
	for i := range len(text) {
		h = (h ^ uint64(text[i])) * prime
	}
	return h
}

// combine hashes a pair. The leading bits of the result are the well mixed ones.
func combine(a, b uint64) uint64 { return (a ^ a>>29 + b) * 0x9e3779b97f4a7c15 }

// fingerprint stands for a form or a lemma in the tables, which hold no words as text.
func fingerprint(text string) uint32 { return uint32(combine(hash(text), 0) >> 32) }

// bit is 1 for true and 0 for false.
func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
