package bidirectional

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Method is a way to get one tree from the two parsers.
type Method uint8

// Best, and the six methods of Yuan, Jiang and Tu.
const (
	Best    Method = iota // stands for the method that a model did best with; Settings need one of the others
	DO                    // each parser is rewarded for following the other's last tree
	L2R                   // the left-to-right parser alone
	R2L                   // the right-to-left parser alone
	Vanilla               // the better of their two trees by joint score
	DD                    // dual decomposition
	DDDO                  // DD and DO together
)

var methodNames = []string{"best", "do", "l2r", "r2l", "vanilla", "dd", "dd+do"}

func (m Method) String() string { return methodNames[m] }

// MarshalText returns the method's name.
func (m Method) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText accepts the names that String returns.
func (m *Method) UnmarshalText(name []byte) error {
	i := slices.Index(methodNames, string(name))
	if i < 0 {
		return fmt.Errorf("unknown decoder %q: choose one of %s", name, strings.Join(methodNames, ", "))
	}
	*m = Method(i)
	return nil
}

// Penalises reports whether the method uses Settings.Step.
func (m Method) Penalises() bool { return m == DD || m == DDDO }

// Rewards reports whether the method uses Settings.Reward.
func (m Method) Rewards() bool { return m == DO || m == DDDO }

// Settings choose a method and its constants. Step and Reward are divided by
// one more than the number of rounds in which the dual value has risen.
type Settings struct {
	Method Method  `json:"method"`
	Step   float32 `json:"step,omitempty"`   // the update of DD's multipliers
	Reward float32 `json:"reward,omitempty"` // DO's bonus for a move that the oracle allows
	Rounds int     `json:"rounds,omitempty"` // the most rounds, the unguided first one included
	// Persist makes DO go on when a pair of trees comes round again, while its
	// reward falls.
	Persist bool `json:"persist,omitempty"`
}

// Validate reports settings that are out of range.
func (s Settings) Validate() error {
	const most = 1000
	switch {
	case s.Method == Best || int(s.Method) >= len(methodNames):
		return errors.New("unknown decoder")
	case !(s.Step >= 0 && s.Step <= most && s.Reward >= 0 && s.Reward <= most):
		return fmt.Errorf("the step and the reward must be between 0 and %d", most)
	case s.Rounds > most || s.Rounds < 1 && (s.Method.Penalises() || s.Method.Rewards()):
		return fmt.Errorf("the number of rounds must be between 1 and %d", most)
	}
	return nil
}
