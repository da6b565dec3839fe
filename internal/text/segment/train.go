package segment

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/text/languages"
	"github.com/conllu-parse/conllu-parse/internal/text/linear"
	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// A trainer holds a model in the making.
type trainer struct {
	model    Model
	s        *Segmenter
	given    []passage  // the corpus as the treebank spaces it
	golds    []goldUnit // for the units of s
	lexicons [jackknifeFolds + 1]lexicon

	joins, expansions, endings linear.Examples
	rows                       linear.Rows
}

// Train learns a model. The same corpus and seed give the same bytes.
func Train(ctx context.Context, train *Corpus, seed uint64) (*Model, error) {
	if len(train.sentences) == 0 {
		return nil, errors.New("no sentences to learn tokens from")
	}
	random := rand.New(rand.NewPCG(seed, 1))
	t := &trainer{model: Model{version: latestVersion}, given: train.passages(asGiven, random)}
	// Where the lexicon finds the words, it must know them without their diacritics too.
	if train.Spelling.OftenUnaccented() && train.hasSpacedWords() {
		t.given = append(t.given, train.withoutDiacritics().passages(asGiven, random)...)
	}
	t.s = t.model.NewSegmenter()
	if err := t.survey(ctx, train); err != nil {
		return nil, err
	}
	for i, p := range slices.Concat(t.given, train.passages(asTyped, random)) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		t.model.lexicon = t.lexicons[p.fold]
		t.golds = t.s.readGold(&p, t.golds)
		t.collectJoins()
		t.collectEndings()
		isAsGiven := i < len(t.given)
		if isAsGiven {
			t.collectExpansions()
		}
		if isAsGiven || t.model.has(spacesInWords) {
			t.collectRows()
		}
	}
	t.model.lexicon = t.lexicons[noFold]
	if err := t.learn(ctx, seed); err != nil {
		return nil, err
	}
	m, err := Open(t.model.encode())
	if err != nil {
		return nil, err
	}
	return m.WithSpelling(train.Spelling), nil
}

// eachGiven calls visit with the gold units of each given passage in t.s.
func (t *trainer) eachGiven(ctx context.Context, visit func(fold int)) error {
	for i := range t.given {
		if err := ctx.Err(); err != nil {
			return err
		}
		t.golds = t.s.readGold(&t.given[i], t.golds)
		visit(t.given[i].fold)
	}
	return nil
}

// survey finds the conventions, the rules, the vocabulary and the lexicons.
func (t *trainer) survey(ctx context.Context, c *Corpus) error {
	s, counts, learner := t.s, corpusCounts{numbers: map[scan.Key]int{}}, newRuleLearner()
	var evidence conventionCounts
	err := t.eachGiven(ctx, func(fold int) {
		counts.countUnits(s, t.golds, fold)
		evidence.add(s, t.golds)
		for i := unitMargin; i < len(s.units)-unitMargin; i++ {
			first, end := s.cellsOf(&s.units[i])
			learner.add(s.text.Cells[first:end], &t.golds[i])
		}
	})
	if err != nil {
		return err
	}
	t.model.conventions = evidence.conventions()
	language := languages.Find(c.Spelling.Language)
	if language.Tag == "" {
		language = guessLanguage(&counts, evidence.units)
	}
	t.model.lists = listsOf(language)
	text, err := countText(ctx, c.paragraphs)
	if err != nil {
		return err
	}
	counts.addAbbreviations(text)
	counts.addListed(language)
	t.model.affixes, t.model.rules = ruleTables(learner.rules())
	if err := t.learnVocabulary(ctx, c, text); err != nil {
		return err
	}
	err = t.eachGiven(ctx, func(fold int) {
		counts.countOccurrences(s, fold)
		t.countAnalyses(&counts, fold)
	})
	t.lexicons = counts.lexicons()
	return err
}

// rightAnalysis returns the number of the analysis that gives a unit's words, or linear.None.
func (t *trainer) rightAnalysis(i int) int {
	gold := &t.golds[i]
	if gold.words == nil {
		return linear.None
	}
	first, end := t.s.cellsOf(&t.s.units[i])
	for j := range t.s.analyses {
		a := &t.s.analyses[j]
		same := slices.EqualFunc(t.s.appendWords(nil, a, first, end), gold.words, func(word string, right goldWord) bool {
			return keyOf(word) == keyOf(right.form)
		})
		if same && a.has(makesTokens) == gold.wordsAreTokens {
			return j
		}
	}
	return linear.None
}

// countAnalyses counts how often each analysis of a multiword token is right.
func (t *trainer) countAnalyses(counts *corpusCounts, fold int) {
	s := t.s
	for i := unitMargin; i < len(s.units)-unitMargin; i++ {
		u := &s.units[i]
		if counts.total(u.key).multiword == 0 {
			continue
		}
		u.entry |= multiword
		s.findAnalyses(u)
		right := t.rightAnalysis(i)
		for j := range s.analyses {
			seen := counts.inFold(analysisKey(u.key, &s.analyses[j]), fold)
			seen.occurrences++
			seen.token += int32(bit(j == right))
		}
	}
}

func (t *trainer) collectJoins() {
	s := t.s
	s.matchLexicon()
	for i := scan.Margin + 1; i < len(s.states)-scan.Margin; i++ {
		if !s.mayJoin(i) {
			continue
		}
		if prior := s.joinPrior(i); !isCertain(prior) {
			s.setJoinFeatures(i, prior)
			t.joins.Answer(&s.features, prior, s.states[i].joined)
		}
	}
}

func (t *trainer) collectRows() {
	s := t.s
	for first, end := range s.rows() {
		s.visitRow(first, end, func(from, to int) {
			if from == to {
				t.rows.AddCut(&s.features, from)
			} else {
				t.rows.AddPiece(&s.features, from, to)
			}
		})
		for i, length := first, 0; i < end; i++ {
			length++
			if !s.states[i].joined || length > linear.LongestPiece {
				length = 1
			}
			t.rows.AddItem(length > 1)
		}
		t.rows.Close()
	}
}

func (t *trainer) collectExpansions() {
	s := t.s
	for i := unitMargin; i < len(s.units)-unitMargin; i++ {
		if !s.mayExpand(i) {
			continue
		}
		right := t.rightAnalysis(i)
		if right == linear.None && (t.golds[i].words != nil || slices.ContainsFunc(s.analyses, func(a analysis) bool { return a.has(reliable) })) {
			continue // no rule gives the words, or the treebank failed to split what a reliable rule does
		}
		// "dont" is worth learning, but "its" for "it's" would spoil edited text.
		if right != linear.None && t.golds[i].misspelt && t.model.lexicon.find(analysisKey(s.units[i].key, &s.analyses[right])).tokenShare() < sometimes {
			continue
		}
		for j := range s.analyses {
			t.expansions.Offer(&s.features, s.setAnalysisFeatures(i, &s.analyses[j]))
		}
		t.expansions.Choose(right)
	}
}

func (t *trainer) collectEndings() {
	s, sent := t.s, sentence{first: unitMargin}
	for i := unitMargin; i < len(s.units)-unitMargin; i++ {
		s.advance(&sent, i)
		if kind := s.endingKind(i); kind != noEnding {
			if prior := s.endingPrior(i, kind, &sent); !isCertain(prior) {
				s.setEndingFeatures(i, kind, &sent, prior)
				t.endings.Answer(&s.features, prior, s.units[i].endsSentence)
			}
		}
		if s.units[i].endsSentence {
			sent = sentence{first: i + 1}
		}
	}
}

type examples interface {
	Size() int
	Learn(context.Context, linear.Settings, uint64) (linear.Weights, error)
}

// learn shares what room the lexicon and rules leave among the sets of weights.
func (t *trainer) learn(ctx context.Context, seed uint64) (err error) {
	const kib = 1 << 10
	const leastBytes = 1 * kib // for each set
	modelBytes := 390 * kib
	if t.model.has(manyClitics) {
		modelBytes = 600 * kib
	}
	// The vocabulary has limits of its own, and takes none of this room.
	room := max(modelBytes-len(t.model.encode())+len(t.model.vocabulary.table), modelBytes/4)
	tasks := [...]struct {
		examples examples
		weights  *linear.Weights
		settings linear.Settings
	}{
		{&t.joins, &t.model.joinWeights, linear.Settings{Epochs: 5, Rate: 0.3, Dropout: 0.15}},
		{&t.rows, &t.model.rowWeights, linear.Settings{Epochs: 12, Rate: 0.1, Dropout: 0.3}},
		{&t.expansions, &t.model.multiwordWeights, linear.Settings{Epochs: 10, Rate: 0.2, Dropout: 0.25}},
		{&t.endings, &t.model.sentenceWeights, linear.Settings{Epochs: 5, Rate: 0.15, Dropout: 0.15}},
	}
	total := t.joins.Size() + t.rows.Size() + t.expansions.Size() + t.endings.Size() + 1
	for _, task := range tasks {
		size := task.examples.Size()
		// A set's share is in proportion to the size of its examples, and at most a quarter of that size.
		share := int(int64(room) * int64(size) / int64(total))
		task.settings.Size = leastBytes + min(size/4, share)
		*task.weights, err = task.examples.Learn(ctx, task.settings, seed)
		if err != nil {
			return err
		}
	}
	return nil
}
