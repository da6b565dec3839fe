package builtin

import (
	"github.com/conllu-parse/conllu-parse/spagomodel/lexicon"
	"github.com/conllu-parse/conllu-parse/spagomodel/modelfile"
)

// Fitting returns the built-in model whose commonest words are about as frequent
// among some forms as they are in its own language, and more so than any other's.
func Fitting(forms []string) (best Entry, found bool) {
	highest := 0.6
	for _, entry := range Catalogue {
		m, err := modelfile.Peek(files[entry.Name])
		if err != nil || m.Card.CommonShare == 0 || found && entry.Language == best.Language {
			continue
		}
		reader, common := lexicon.Reader{Lexicon: m.Lexicon}, 0
		for _, form := range forms {
			if reader.Common(reader.Word(reader.Rules.Read(form))) {
				common++
			}
		}
		if fit := 100 * float64(common) / float64(len(forms)) / m.Card.CommonShare; fit > highest {
			best, found, highest = entry, true, fit
		}
	}
	return best, found
}
