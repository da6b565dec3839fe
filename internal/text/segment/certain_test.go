package segment

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/conllu-parse/conllu-parse/conllu"
)

// In these cases "¶" marks a place where a sentence must end, "~" one where it must go on,
// and "^" one that is left to the model.
func TestCertainEnds(t *testing.T) {
	verdicts := map[rune]verdict{'¶': mustEnd, '~': mustGoOn, '^': undecided}
	english := trained(t, "english")
	for language, cases := range map[string][]string{
		"en": {
			"What a day!¶ Lind rows.", "Is it late?¶ “Yes.”", "what a day!^ we row", "@ann what a day!^ Lind rows.",
			"(What a day!^ Lind rows.)", "“What a day!^ Lind rows.”", "“What a day!”¶ The boat left.", "“What a day!”^ Lind rows home again.",
			"“Are you late?”~ she asked.", "— Are you late?~ — she asked.", "He said “no.”~ and left.", "he said “no.”^ we left",
			"It takes max.~ three days.", "it takes forever.^ we left", "It takes her.^ we left", "it takes approx.~ three days",
			"It cost 5 lbs.¶ The boat left.", "It cost 5 lbs.^ Lind left.", "We met Dr.^ Her.",
			"I was .~ . . late.", "I was . . .~ well, late.", "I was...~ well, late.", "i was...^ well, late",
			"The war [...]~ Lind lost.", "The war was lost (…)^ The boat left.",
			"We saw “Help!~ Boats” last night.", "We saw (Help!~ Boats), and left.", "He said “Help!^ Boats” The boat left.",
			"1.~ Open the box", "2.1.~ Open the box", "- 1.~ Open the box", "##~ Open the box", "•~ Open the box¶ • Close it",
			"1) Open the box¶ 2) Close it", "(a) Open the box¶ (b) Close it", "1) Open the box^ 3) Close it", "1) Open the box and^ 2) Close it",
			"We use POSIX.~1 and ASP.~NET", "We left.^Nobody came",
			"We left.^ . Lind stayed", "We met 9 (!)~ Danes", "we met (?)^ then we left", "Go!^ \" The boat left", "We said “no “.^ Lind said”, and left",
			"It takes mind.~ three", "It takes prés.~ three", "It takes ages.^ we left", "We met Libye.^ we left", "‘Go!’¶ The boat left",
			"* *~ *", "***^ Lind rows", "[Picture:~ The boat]", "(Picture:^ The boat",
			"We need:~ 1) rope", "We need 1) rope,~ 2) Oars", "We need:^ 1) Rope",
			"We left on 15.~ 3. 2024", "We left on 2024. 3. 15.~ 서울", "We left on 2024. 3. 15.^ Lind stayed.", "We left in 2007.^ 11.3. Boats",
			"We left in 2007.^ 11.3. 2024 came", "9) Open the box¶ 10) Close it", "1 Open the box^ 2 Close it",
			"“Help!^ Boats” came next.", "We saw “Help!^ Boats.” and left.", "‘Are you late?’~ she asked.",
			"We met Henry VIII.^ Lind left.", "בואו!¶ נלך", "We left;^ Lind stayed.",
		},
		"de": {
			"We met Wilhelm II.~ Norwegen", "We met Wilhelm II.¶ The boat left.", "We left on the 3.~ Mai", "We left on 3.~ maj",
			"We left from Gleis 2.¶ Her boat stayed.", "We left from Gleis 2.^ Lind stayed.", "We left in 1990.^ Lind stayed.",
			"We left in 1990.~ leta", "We left from Gleis 1990.^ Her boat stayed.",
		},
		"es": {"We met the Cnel.~ Vega", "We met the Captain.^ Vega", "We met Cnel.^ Vega", "We left!¶ ¿Vega?"},
		"pt": {"We met Min.~ Vega", "We met Min.^ The boat left", "We ran a min.^ Vega"},
		"el": {"Πού είσαι;¶ Σε περιμένω."},
		"ko": {"\"갈래?\"~ 하고 물었다.", "\"갈래?\"^ 나는 웃었다."},
		"zh": {
			"读《你好！~春天》了。", "读《谁？》~这本书。", "“去吗？”~他问。", "“去吗？”^他问：“谁？”", "“去吗？”^他笑了。",
			"“去吗？”~他问，就走了。", "“去吗？”^他问，“谁？”", "读《谁？》^ 这本书。",
			"首先,~ 我们走。", "首先,~ Ann 走。", "时间:~ 明天。", "组织 (WHO)~ 发布了。", "时间:^  明天。", "(去吧。)^ 他笑了。",
		},
	} {
		s := speaking(english, language).NewSegmenter()
		for _, c := range cases {
			text := strings.NewReplacer("¶", "", "~", "", "^", "").Replace(c)
			got := map[int]verdict{}
			s.segment(text, Line, 0)
			s.endSentences(0, func(i int, _ endingKind, sent *sentence) int {
				_, end := s.cellsOf(&s.units[i])
				got[s.sourceAt(end)] = s.certainEnding(i, sent)
				return 0
			})
			markers := 0 // in bytes, so far
			for at, r := range c {
				if want, isMarker := verdicts[r]; isMarker {
					if v, asked := got[at-markers]; !asked || v != want {
						t.Errorf("%s: %q: the verdict at byte %d is %d", language, c, at, v)
					}
					markers += len(string(r))
				}
			}
		}
	}
}

func TestAbbreviationsThatAreCommonWordsInTheTreebank(t *testing.T) {
	norwegian := trainFor(t, "nb", strings.Repeat("Se jf loven i dag|.\n", 40), nil, "")
	expect(t, stubborn(norwegian, 100), Running, "Se jf. loven", "Se jf. loven", "A. i. loven", "A. i. loven")
}

// stubborn returns a model whose learned weights all have one value.
func stubborn(m *Model, weight int8) *Model {
	changed, weights := *m, bytes.Repeat([]byte{byte(weight)}, 8)
	changed.joinWeights, changed.sentenceWeights, changed.multiwordWeights = weights, weights, weights
	return &changed
}

func TestCertaintiesOverruleTheWeights(t *testing.T) {
	english := trained(t, "english")
	expect(t, stubborn(english, -100), Running,
		"Go! Lind rows", "Go ! ¶ Lind rows",
		"a) Row home b) Rest", "a ) Row home ¶ b ) Rest")
	expect(t, stubborn(english, 100), Running, "we met the Times", "we met the Times", "we met Lind", "we met ¶ Lind")
	expect(t, stubborn(english, 100), Running, "Rest max. three days", "Rest max. three days",
		"Part 2. Ferries: Winter\nThe boat: she rows it to the far pier and back just as she always has and as she always will",
		"Part 2. Ferries: Winter ¶ The boat: ¶ she rows it to the far pier and back just as she always has and as she always will")
}

func TestAnEndBeforeANameNeedsAMargin(t *testing.T) {
	english := trained(t, "english")
	ends := func(t Token) bool { return t.EndsSentence }
	// leastWeight is the lowest value of all weights that parts a text.
	leastWeight := func(m *Model, text string) int8 {
		weight := int8(0)
		for weight < 100 && !slices.ContainsFunc(stubborn(m, weight).NewSegmenter().Append(nil, text, Running, 0)[:2], ends) {
			weight++
		}
		return weight
	}
	if word, name := leastWeight(english, "we met The boat"), leastWeight(english, "we met Lind rows"); word >= name {
		t.Errorf("a sentence ends before a common word from weight %d, and before a name from %d", word, name)
	}
	if exempt := speaking(english, "pt"); leastWeight(exempt, "we met Lind rows") >= leastWeight(english, "we met Lind rows") {
		t.Error("a language with run-in headings needs the margin too")
	}
}

func TestCertainJoins(t *testing.T) {
	cutting := stubborn(trained(t, "english"), -100)
	for language, cases := range map[string][]string{
		"tr": {"3,4 1.5 1,2,3 12/03/2021 1.3.2021 1/2/3 12/03-2021", "3,4 1.5 1 , 2 , 3 12/03/2021 1.3.2021 1 / 2 / 3 12 / 03 - 2021",
			"a,4 3,b 12/03 /2021 12/03/ 2021", "a , 4 3 , b 12 / 03 / 2021 12 / 03 / 2021"},
		"de": {"Lehrer:innen Kolleg*in Antwort:nein l·l 2·x", "Lehrer:innen Kolleg*in Antwort : nein l·l 2 · x"},
		"sv": {"14:e EU:s svar:absolutely", "14:e EU:s svar : absolutely"},
		"da": {"Mads' cykel 'Mads' cykel Ann' cykel", "Mads' cykel ' Mads ' cykel Ann ' cykel", "Mads', hus' dør", "Mads ' , hus ' dør"},
		"fr": {"presqu’île Quelqu'un ami.e.s", "presqu’île Quelqu'un ami.e.s", "Donne-le-moi donne-m'en", "Donne -le -moi donne -m' en"},
		"pt": {"enviar-lhe-ei bem-te-vi", "enviarei+lhe bem - te - vi"},
		"hy": {"ինչո՞ւ թե՛ ոչ", "ինչու+՞ թե+՛ ոչ"},
		"en": {"She'd shouldn’t’ve JOHN'LL O'Hara", "She+'d should+n’t+’ve JOHN+'LL O ' Hara",
			"Yahoo! ma'am no-ma'am - ma'am", "Yahoo! ma'am no - ma ' am - ma'am"},
	} {
		expect(t, speaking(cutting, language), Line, cases...)
	}
	german := trainFor(t, "de", "Wir essen Obst|.\n", nil, "")
	expect(t, stubborn(german, -100), Line, "z.B. Obst i.d.R. so.Nein", "z.B. Obst i.d.R. so . Nein")
}

func TestAWordList(t *testing.T) {
	s := stubborn(trained(t, "english"), 100).NewSegmenter()
	s.Words = NewWordList([]conllu.Word{
		{Form: "New York", UPOS: "PROPN"}, {Form: "New York City"}, {Form: "C++"}, {Form: "don't", Lemma: "do not"},
		{Form: "dist."}, {Form: "US", Lemma: "USA"}, {Form: "us", Lemma: "we"}, {Form: "cat"}, {Form: "B-1"},
	})
	expectOf(t, s, Line,
		"in New York City's C++, NEW YORK and new york", "in New_York_City 's C++ , NEW_YORK and new york",
		"Don’t see New Yorkers or B-12 x", "Don’t see New Yorkers or B-12 x",
		"the cat's", "the cat+'s")
	cutting := stubborn(trained(t, "english"), -100).NewSegmenter()
	cutting.Words = s.Words
	expectOf(t, cutting, Line, "B-1, (B-1) B-1x 2B-1", "B-1 , ( B-1 ) B - 1 x 2 B - 1")
	expectOf(t, s, Running,
		"the New\nYork", "the New_York",
		"the dist. Lind rows", "the dist. Lind rows",
		"the dist. The boat", "the dist. ¶ The boat")
	tokens := s.Append(nil, "New  York new York New York", Line, 0)
	if len(tokens) != 5 || tokens[0].Listed != nil || tokens[4].Listed == nil || tokens[4].Listed.UPOS != "PROPN" {
		t.Errorf("got %+v", tokens)
	}
	for form, want := range map[string]string{"US": "USA", "Us": "we", "us": "we", "DON’T": "do not"} {
		if got := s.Words.Find(form); got == nil || got.Lemma != want {
			t.Errorf("%s has %+v", form, got)
		}
	}
	if s.Words.Find("New") != nil || (*WordList)(nil).Find("us") != nil {
		t.Error("found a form that is not listed")
	}
}
