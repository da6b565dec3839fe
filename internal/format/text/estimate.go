package text

// The kinds of byte, for estimate. A letter starts a token unless one came before
// it, and a mark always does: punctuation, and any character of three bytes or more.
const (
	letter = 1 << iota
	mark
)

var byteKinds = func() (kinds [256]uint8) {
	for b := range kinds {
		switch {
		case b >= 0xe0:
			kinds[b] = mark
		case b >= 0x80 || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z':
			kinds[b] = letter
		case b > ' ':
			kinds[b] = mark
		}
	}
	return kinds
}()

// estimate counts tokens roughly, seldom too few, until there are about most of
// them. It also says how far it got.
func estimate(text string, most int) (tokens, reach int) {
	const stride = 256
	var before uint8
	for ; reach < len(text) && tokens < most; reach = min(reach+stride, len(text)) {
		for _, b := range []byte(text[reach:min(reach+stride, len(text))]) {
			kind := byteKinds[b]
			tokens += int(kind>>1 | kind&^before&letter)
			before = kind
		}
	}
	return tokens, reach
}
