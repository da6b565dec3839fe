package lexicon

import "github.com/conllu-parse/conllu-parse/internal/text/spelling"

// manyWords is a Reader's memory for FindAll.
type manyWords struct {
	text []byte
	keys [][]byte
	rows []int32
}

// FindAll returns what Word would for each spelling, valid until the next call. It is
// several times quicker, since the look-ups wait for memory together and not in turn.
func (r *Reader) FindAll(spelled []string) []int32 {
	m := &r.many
	m.text, m.keys = m.text[:0], m.keys[:0]
	for _, word := range spelled {
		start := len(m.text)
		m.text = spelling.AppendKey(m.text, word)
		m.keys = append(m.keys, m.text[start:])
	}
	m.rows = r.Words.AppendNumbers(m.rows[:0], m.keys)
	for i, row := range m.rows {
		if row < 0 {
			m.rows[i] = r.Unknown()
		}
	}
	return m.rows
}

// UseFound makes word i of the last FindAll, which was spelled so, the current word.
func (r *Reader) UseFound(i int, spelled string) {
	r.spelled, r.key = spelled, append(r.key[:0], r.many.keys[i]...)
}
