package train

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/nn/kernel"
	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
	"github.com/conllu-parse/conllu-parse/spagomodel/modelfile"
)

// A position is the update that comes next.
type position struct {
	Epoch  int `json:"epoch"`
	Update int `json:"update"`
}

// A checkpoint is a file of sections like a model's. This is its first.
type checkpoint struct {
	Job      []byte         `json:"job"` // a fingerprint
	Next     position       `json:"next"`
	Learners []learnerState `json:"learners"`
}

const checkpointSection = "checkpoint"

// errOtherJob means that a checkpoint is not of the job that is to be resumed.
var errOtherJob = errors.New("the checkpoint is from a run with other data or settings")

var errDamagedCheckpoint = errors.New("the checkpoint is damaged; move it away to start again")

// IsCheckpoint reports whether a file is one that training wrote.
func IsCheckpoint(file []byte) bool {
	s, err := modelfile.OpenSections(file)
	return err == nil && s.Has(checkpointSection)
}

// fingerprint covers everything that decides the networks' weights, except the CPU:
// another kind changes only the rounding, which is no reason to lose hours of work.
func (t *trainer) fingerprint(dev, silverDev *Data) []byte {
	hash, c := sha256.New(), t.schedule.corpus
	_ = json.NewEncoder(hash).Encode(&t.model.Card) // a hash does not fail
	_, _ = fmt.Fprintln(hash, c.forms.values, c.tagSets.values, c.relations.values, c.marks.values, dev.words, silverDev.words)
	var numbers []byte
	for _, part := range []*part{&c.treebank, &c.silver} {
		for _, s := range part.sentences {
			numbers = binary.AppendVarint(numbers[:0], int64(len(s.tokens)))
			for _, t := range s.tokens {
				for _, n := range [...]int32{t.form, t.tags, t.relation, t.head, t.lift, t.entity} {
					numbers = binary.AppendVarint(numbers, int64(n))
				}
			}
			for _, d := range s.softTargets {
				numbers = append(numbers, byte(d.word), byte(d.column), byte(d.alternative), byte(255*d.share))
			}
			hash.Write(numbers)
		}
	}
	if v := t.model.Lexicon.Vectors; v != nil {
		hash.Write(v.Words.Bytes())
		hash.Write(v.Rows.Data)
	}
	return hash.Sum(nil)
}

// tensors visits the learner's state, except an anchor that comes from a base model.
func (k *learner) tensors(tuning bool, visit func(name string, m kernel.Matrix)) {
	for i, p := range k.net.Params() {
		name := fmt.Sprint(k.index, ".", p.Name)
		mean, square := ops.Moments(p.Param)
		visit(name, ops.Values(p.Param))
		visit(name+".mean", mean)
		visit(name+".square", square)
		if k.kept != nil {
			visit(name+".kept", ops.Values(k.kept.Params()[i].Param))
		}
		if k.anchor != nil && !tuning {
			visit(name+".anchor", k.anchor[i])
		}
	}
}

func (t *trainer) saveCheckpoint(job []byte, next position) ([]byte, error) {
	state := checkpoint{Job: job, Next: next}
	for _, k := range t.learners {
		state.Learners = append(state.Learners, k.learnerState)
	}
	header, err := json.Marshal(state)
	if err != nil {
		return nil, err
	}
	var s modelfile.Sections
	s.Add(checkpointSection, header)
	for _, k := range t.learners {
		k.tensors(t.tuning, func(name string, m kernel.Matrix) { s.AddTensor(name, m, modelfile.Float32) })
	}
	return s.Encode()
}

func (t *trainer) restoreCheckpoint(job, file []byte) (position, error) {
	var state checkpoint
	s, err := modelfile.OpenSections(file)
	if err != nil || json.Unmarshal(s.Bytes(checkpointSection), &state) != nil {
		return position{}, errDamagedCheckpoint
	}
	if string(state.Job) != string(job) || len(state.Learners) != len(t.learners) {
		return position{}, errOtherJob
	}
	if !t.couldReach(&state) {
		return position{}, errDamagedCheckpoint
	}
	r := &t.model.Card.Recipe
	for i, k := range t.learners {
		k.learnerState = state.Learners[i]
		k.optimizer = ops.NewOptimizer(r.Beta2, r.WeightDecay, k.Steps)
		if k.BestEpoch > 0 {
			k.kept = k.snapshot()
		}
		if s.Has(fmt.Sprint(i, ".", k.net.Params()[0].Name, ".anchor")) {
			k.anchorHere()
		}
		k.tensors(t.tuning, func(name string, m kernel.Matrix) { copy(m.Data, s.Tensor(name, m.Rows, m.Cols).Data) })
	}
	return state.Next, s.Err()
}

// couldReach reports whether a checkpoint's counters are within those of this run.
func (t *trainer) couldReach(state *checkpoint) bool {
	next := state.Next
	if next.Epoch < 1 || next.Epoch > t.schedule.epochs() || next.Update < 0 || next.Update >= len(t.schedule.batches(next.Epoch)) {
		return false
	}
	mostSteps := t.schedule.words(next.Epoch) // each step takes a word or more
	return !slices.ContainsFunc(state.Learners, func(k learnerState) bool {
		return k.Steps < 0 || k.Steps > mostSteps || k.BestEpoch < 0 || k.BestEpoch >= next.Epoch
	})
}
