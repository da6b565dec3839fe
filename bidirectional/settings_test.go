package bidirectional

import (
	"math"
	"testing"
)

func TestMethodsByName(t *testing.T) {
	for name, want := range map[string][2]bool{"l2r": {}, "r2l": {}, "vanilla": {}, "dd": {true, false}, "do": {false, true}, "dd+do": {true, true}} {
		var m Method
		if err := m.UnmarshalText([]byte(name)); err != nil || m.String() != name || [2]bool{m.Penalises(), m.Rewards()} != want {
			t.Errorf("%s: %v, penalises %t, rewards %t, error %v", name, m, m.Penalises(), m.Rewards(), err)
		}
	}
	if new(Method).UnmarshalText([]byte("beam")) == nil {
		t.Error("an unknown name was accepted")
	}
}

func TestTheRangeOfEachSetting(t *testing.T) {
	for s, valid := range map[Settings]bool{
		{Method: Vanilla}:       true,
		{Method: DO, Rounds: 1}: true,
		{Method: DDDO, Step: 1000, Reward: 1000, Rounds: 1000}: true,
		{Method: DO}:                                         false,
		{Method: DD, Rounds: 1001}:                           false,
		{Method: DD, Step: -1, Rounds: 1}:                    false,
		{Method: DO, Reward: 1001, Rounds: 1}:                false,
		{Method: DO, Reward: float32(math.NaN()), Rounds: 1}: false,
		{Method: Method(len(methodNames)), Rounds: 1}:        false,
	} {
		if err := s.Validate(); (err == nil) != valid {
			t.Errorf("%+v: %v", s, err)
		}
	}
}
