package kernel

// A spinner runs independent multiply-adds on registers alone.
type spinner struct {
	run          func(rounds int)
	multiplyAdds int // in a round
}

func (s spinner) operations(rounds int) int {
	if s.run == nil || rounds < 1 {
		return 0
	}
	s.run(rounds)
	return 2 * rounds * s.multiplyAdds
}

// Spin keeps the multiply-add units as busy as they can be, for measuring the
// machine's peak, and returns the floating-point operations done: none in
// plain Go.
func Spin(rounds int) int { return active.spin.operations(rounds) }

// SpinInt8 is Spin with the instructions of an Int8 product.
func SpinInt8(rounds int) int { return active.spinInt8.operations(rounds) }
