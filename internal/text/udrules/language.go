package udrules

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// A Language is what UD's validator permits in one language, at its levels 4 and 5.
type Language struct {
	// Auxiliaries and Copulas are the lemmas that an AUX and a cop may have, sorted.
	Auxiliaries, Copulas []string

	deprels  map[string]bool
	features map[taggedFeature]bool
	// markers has, for each case marker of enhanced labels, the relations that it extends.
	markers map[string][]string
}

type taggedFeature struct{ upos, name, value string }

// validatorData has the needed parts of the validator's four files. Each map is by language.
type validatorData struct {
	Deprels  map[string]map[string]struct{ Permitted int }
	Edeprels map[string]map[string]struct{ Extends []string }
	Features map[string]map[string]struct {
		Permitted int
		ByUPOS    map[string]map[string]float64 // how often each value has been seen
	}
	Auxiliaries map[string]map[string]struct {
		Functions []struct{ Function string }
	}
}

// ReadLanguage reads the validator's folder named "data". The code is that of its flag --lang.
func ReadLanguage(folder fs.FS, code string) (*Language, error) {
	var data validatorData
	for _, name := range []string{"deprels.json", "edeprels.json", "feats.json", "data.json"} {
		text, err := fs.ReadFile(folder, name)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("no %s: this is not the validator's data folder", name)
		}
		if err != nil {
			return nil, err
		}
		if err := json.Unmarshal(text, &data); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	if len(data.Deprels[code]) == 0 {
		return nil, fmt.Errorf("the validator knows no language %q", code)
	}
	l := &Language{deprels: map[string]bool{}, features: map[taggedFeature]bool{}, markers: map[string][]string{}}
	for name, deprel := range data.Deprels[code] {
		l.deprels[name] = deprel.Permitted > 0
	}
	for name, marker := range data.Edeprels[code] {
		l.markers[name] = marker.Extends
	}
	for name, feature := range data.Features[code] {
		for upos, values := range feature.ByUPOS {
			for value, count := range values {
				l.features[taggedFeature{upos, name, value}] = feature.Permitted > 0 && count > 0
			}
		}
	}
	for _, lemma := range slices.Sorted(maps.Keys(data.Auxiliaries[code])) {
		var isAuxiliary, isCopula bool
		for _, f := range data.Auxiliaries[code][lemma].Functions {
			isAuxiliary = isAuxiliary || f.Function != "cop.PRON" // a pronoun that serves as a copula is no AUX
			isCopula = isCopula || strings.HasPrefix(f.Function, "cop.")
		}
		if isAuxiliary {
			l.Auxiliaries = append(l.Auxiliaries, lemma)
		}
		if isCopula {
			l.Copulas = append(l.Copulas, lemma)
		}
	}
	return l, nil
}

// PermitsEnhanced reports whether a label of DEPS is a permitted DEPREL, alone or
// followed by a case marker that is registered for its relation.
func (l *Language) PermitsEnhanced(label string) bool {
	name, _, _ := strings.Cut(label, ":")
	for i, c := range label {
		if c == ':' && l.deprels[label[:i]] {
			extends := l.markers[label[i+1:]]
			if slices.Contains(extends, name) || slices.Contains(extends, label[:i]) {
				return true
			}
		}
	}
	return l.deprels[label]
}

// permitsFeature takes one item of a FEATS, such as "Gender=Fem,Masc".
func (l *Language) permitsFeature(upos, item string) bool {
	name, values, _ := strings.Cut(item, "=")
	for value := range strings.SplitSeq(values, ",") {
		if !l.features[taggedFeature{upos, name, value}] {
			return false
		}
	}
	return true
}
