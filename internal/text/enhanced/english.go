package enhanced

import (
	_ "embed"
	"sync"
)

// englishLabels is what a Trainer makes of the training set of UD English EWT 2.16
// (CC BY-SA 4.0; models/LICENSE has the credit), less the weights.
//
//go:embed english.json
var englishLabels []byte

// English returns the case markers of English, for models that were saved without any.
var English = sync.OnceValue(func() *Model {
	m, _ := Decode(englishLabels) // a test checks it
	return m
})
