package segment

import (
	"sync"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/languages"
	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// lists are a language's lists, indexed for use on atoms. They are applied around the
// learned scores, so a change to them needs no retraining.
type lists struct {
	*languages.Language
	roles        map[scan.Key]listedRoles
	whole        *WordList
	contractions map[scan.Key]languages.Contraction
	clitics      cliticPatterns
}

// listedRoles say which lists have a string.
type listedRoles uint16

const (
	inEndings listedRoles = 1 << iota
	inLeading
	inGenitives
	inDetached
	inInfixes
	inTerminals
	inQuotatives
	inSpeechVerbs
	inParticles
	inClitics // as a word, and not as it is written
)

// indexedLists caches the result of newLists for each language.
var indexedLists sync.Map

func listsOf(l *languages.Language) *lists {
	indexed, found := indexedLists.Load(l)
	if !found {
		indexed, _ = indexedLists.LoadOrStore(l, newLists(l))
	}
	return indexed.(*lists)
}

func newLists(l *languages.Language) *lists {
	indexed := &lists{Language: l, roles: map[scan.Key]listedRoles{}, contractions: map[scan.Key]languages.Contraction{}, clitics: newCliticPatterns(l.Clitics)}
	add := func(role listedRoles, words []string) {
		for _, word := range words {
			indexed.roles[keyOf(word)] |= role
		}
	}
	add(inEndings, l.Endings)
	add(inLeading, l.Leading)
	add(inGenitives, l.Genitives)
	add(inDetached, l.Detached)
	add(inInfixes, l.Infixes)
	add(inTerminals, l.Terminals)
	add(inQuotatives, l.Quotatives)
	add(inSpeechVerbs, l.SpeechVerbs)
	add(inParticles, l.Particles)
	for _, c := range l.Clitics {
		for _, sequence := range c.Sequences {
			add(inClitics, sequence.Words)
		}
	}
	for _, c := range l.Contractions {
		indexed.contractions[keyOf(c.Form)] = c
	}
	if len(l.Whole) > 0 {
		words := make([]conllu.Word, len(l.Whole))
		for i, form := range l.Whole {
			words[i].Form = form
		}
		indexed.whole = NewWordList(words)
	}
	return indexed
}

func (l *lists) has(role listedRoles, key scan.Key) bool { return l.roles[key]&role != 0 }
