package segment

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/conllu-parse/conllu-parse/internal/text/linear"
	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// A trainer holds a model in the making.
type trainer struct {
	model    Model
	s        *Segmenter
	given    []passage
	golds    []goldUnit
	lexicons [folds + 1]lexicon

	joins, expansions, endings linear.Examples
	words                      linear.Rows
}

// Train learns a model. The same corpus and seed give the same bytes.
func Train(ctx context.Context, train *Corpus, seed uint64) (*Model, error) {
	if len(train.samples) == 0 {
		return nil, errors.New("no sentences to learn tokens from")
	}
	random := rand.New(rand.NewPCG(seed, 1))
	t := &trainer{given: train.passages(asGiven, random)}
	t.s = t.model.NewSegmenter()
	if err := t.survey(ctx); err != nil {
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
		if i < len(t.given) {
			t.collectExpansions()
		}
		if i < len(t.given) || t.model.habits&spacesInWords != 0 {
			t.collectWords()
		}
	}
	t.model.lexicon = t.lexicons[folds]
	if err := t.learn(ctx, seed); err != nil {
		return nil, err
	}
	return Open(t.model.encode())
}

// each calls visit with the right units of each given passage in t.s.
func (t *trainer) each(ctx context.Context, visit func(fold int)) error {
	for i := range t.given {
		if err := ctx.Err(); err != nil {
			return err
		}
		t.golds = t.s.readGold(&t.given[i], t.golds)
		visit(t.given[i].fold)
	}
	return nil
}

// survey finds the habits, the rules and the lexicons.
func (t *trainer) survey(ctx context.Context) error {
	s, counts, book := t.s, census{numbers: map[scan.Key]int{}}, newRulebook()
	var usage usage
	err := t.each(ctx, func(fold int) {
		counts.countUnits(s, t.golds, fold)
		usage.count(s)
		for i := unitMargin; i < len(s.units)-unitMargin; i++ {
			first, end := s.cellsOf(&s.units[i])
			book.add(s.text.Cells[first:end], t.golds[i].words, byte(flag(t.golds[i].apart)*makesTokens))
		}
	})
	if err != nil {
		return err
	}
	t.model.habits = usage.habits()
	var drafts []draft
	for _, l := range languagesOf(&counts, usage.units) {
		l.addWords(&counts)
		drafts = append(drafts, l.addRules(book, &counts)...)
	}
	t.model.affixes, t.model.rules = tables(append(drafts, book.drafts()...))
	err = t.each(ctx, func(fold int) {
		counts.countMeetings(s, fold)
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
			return scan.Key(0).ExtendString(word) == scan.Key(0).ExtendString(right.form)
		})
		if same && a.has(makesTokens) == gold.apart {
			return j
		}
	}
	return linear.None
}

// countAnalyses counts how often each analysis of a multiword token is right.
func (t *trainer) countAnalyses(counts *census, fold int) {
	s := t.s
	for i := unitMargin; i < len(s.units)-unitMargin; i++ {
		u := &s.units[i]
		if !counts.isExpandable(u.key) {
			continue
		}
		u.entry |= expandable
		s.findAnalyses(u)
		right := t.rightAnalysis(i)
		for j := range s.analyses {
			tally := counts.tally(analysisKey(u.key, &s.analyses[j]), fold)
			tally.met++
			tally.token += int32(flag(j == right))
		}
	}
}

func (t *trainer) collectJoins() {
	s := t.s
	s.matchLexicon()
	for i := scan.Margin + 1; i < len(s.places)-scan.Margin; i++ {
		if !s.mayJoin(i) {
			continue
		}
		if prior := s.guessJoin(i); !isCertain(prior) {
			s.describeJoin(i, prior)
			t.joins.Answer(&s.features, prior, s.places[i].joined)
		}
	}
}

func (t *trainer) collectWords() {
	s := t.s
	for first, end := range s.rows() {
		s.describeRow(first, end, func(from, to int) {
			if from == to {
				t.words.AddCut(&s.features, from)
			} else {
				t.words.AddPiece(&s.features, from, to)
			}
		})
		for i, length := first, 0; i < end; i++ {
			if length++; !s.places[i].joined || length > linear.LongestPiece {
				length = 1
			}
			t.words.AddItem(length > 1)
		}
		t.words.Close()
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
			continue // no rule gives the words, or the treebank slipped
		}
		// "dont" is worth learning, but "its" for "it's" would spoil edited text.
		if right != linear.None && t.golds[i].misspelt && t.model.lexicon.find(analysisKey(s.units[i].key, &s.analyses[right])).cohesion() < 2 {
			continue
		}
		for j := range s.analyses {
			t.expansions.Offer(&s.features, s.describeAnalysis(i, &s.analyses[j]))
		}
		t.expansions.Choose(right)
	}
}

func (t *trainer) collectEndings() {
	s, sent := t.s, sentence{first: unitMargin}
	for i := unitMargin; i < len(s.units)-unitMargin; i++ {
		s.advance(&sent, i)
		if kind := s.endingKind(i); kind != noEnding {
			if prior := s.guessEnding(i, kind, &sent); !isCertain(prior) {
				s.describeEnding(i, kind, &sent, prior)
				t.endings.Answer(&s.features, prior, s.units[i].ends)
			}
		}
		if s.units[i].ends {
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
	const modelBytes, leastBytes = 390 << 10, 1 << 10
	room := max(modelBytes-len(t.model.encode()), modelBytes/4)
	tasks := [...]struct {
		examples examples
		weights  *linear.Weights
		settings linear.Settings
	}{
		{&t.joins, &t.model.joins, linear.Settings{Epochs: 5, Rate: 0.3, Dropout: 0.15}},
		{&t.words, &t.model.words, linear.Settings{Epochs: 12, Rate: 0.1, Dropout: 0.25}},
		{&t.expansions, &t.model.expansions, linear.Settings{Epochs: 10, Rate: 0.2, Dropout: 0.25}},
		{&t.endings, &t.model.endings, linear.Settings{Epochs: 5, Rate: 0.15, Dropout: 0.15}},
	}
	total := t.joins.Size() + t.words.Size() + t.expansions.Size() + t.endings.Size() + 1
	for _, task := range tasks {
		size := task.examples.Size()
		task.settings.Size = leastBytes + min(size/4, int(int64(room)*int64(size)/int64(total)))
		if *task.weights, err = task.examples.Learn(ctx, task.settings, seed); err != nil {
			return err
		}
	}
	return nil
}
