package spagomodel

import "github.com/conllu-parse/conllu-parse/internal/nn/ops"

// ConfidenceFeatures is the width of a Calibrator's input.
const ConfidenceFeatures = 32

// A Calibrator is a small network from the evidence on a word's arc to the two
// classes wrong and right.
type Calibrator struct {
	*Classifier
	params []Param
}

// NewCalibrator makes a Calibrator.
func NewCalibrator(source ops.Source) *Calibrator {
	const hidden, classes = 16, 2
	c := &Calibrator{}
	c.Classifier = newClassifier(recording(source, &c.params), []int{ConfidenceFeatures}, hidden, classes)
	return c
}

// Params lists the parameters.
func (c *Calibrator) Params() []Param { return c.params }
