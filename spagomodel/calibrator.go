package spagomodel

import (
	"github.com/nlpodyssey/spago/nn"

	"github.com/conllu-parse/conllu-parse/internal/nn/ops"
)

// ConfidenceFeatures is the width of a Calibrator's input.
const ConfidenceFeatures = 32

// A Calibrator is a small network from the evidence on a word's arc to the two
// classes wrong and right.
type Calibrator struct {
	nn.Module
	Projection *ops.Projection
	Head       *ops.Head

	params []Param
}

// NewCalibrator makes a Calibrator.
func NewCalibrator(source ops.Source) *Calibrator {
	const hidden = 16
	c := &Calibrator{}
	source = recording(source, &c.params)
	c.Projection = ops.NewProjection(source.Within("hidden"), []int{ConfidenceFeatures}, []int{hidden}, 1)
	c.Head = &ops.Head{Output: ops.NewLinear(source.Within("output"), []int{hidden}, []int{2}), Slots: ops.Slots{Count: 1, Width: hidden}}
	return c
}

// Params lists the parameters.
func (c *Calibrator) Params() []Param { return c.params }
