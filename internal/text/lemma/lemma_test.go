package lemma

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/conllu-parse/conllu-parse/conllu"
	"github.com/conllu-parse/conllu-parse/internal/text/spelling"
)

// words reads "form/UPOS/XPOS/lemma", with "^" before a sentence's first word. What
// has "=" in the place of XPOS is FEATS.
func words(list string, visit func(w conllu.Word, first bool)) {
	for item := range strings.FieldsSeq(list) {
		item, first := strings.CutPrefix(item, "^")
		f := strings.Split(item, "/")
		w := conllu.Word{Form: f[0], UPOS: f[1], XPOS: f[2], Lemma: f[3]}
		if strings.Contains(w.XPOS, "=") {
			w.XPOS, w.Feats = "", w.XPOS
		}
		visit(w, first)
	}
}

// each fills a pattern's * with every stem.
func each(pattern, stems string) string {
	var list strings.Builder
	for stem := range strings.FieldsSeq(stems) {
		title := strings.ToUpper(head(stem, 1)) + stem[len(head(stem, 1)):]
		list.WriteString(strings.NewReplacer("*", stem, "%", title).Replace(pattern) + " ")
	}
	return list.String()
}

var english = each("*/NOUN/NN/* *s/NOUN/NNS/* ^%s/NOUN/NNS/*", "goat boat field river pond hill duck barn meadow wall owl law claw bird jar quilt fox zebra") +
	each("*/VERB/VB/* *ed/VERB/VBD/* *ing/VERB/VBG/*", "walk jump look call pull mend climb paint vex") +
	each("*e/VERB/VB/*e *ed/VERB/VBD/*e", "bak rak lov mov wav shar graz") +
	each("%/PROPN/NNP/% ^%/PROPN/NNP/%", "oslo paris lucas texas maria wales") +
	"was/AUX/VBD/be were/AUX/VBD/be saw/VERB/VBD/see saw/VERB/VB/saw saw/NOUN/NN/saw meeting/NOUN/NN/meeting meet/VERB/VB/meet " +
	"stalk/VERB/VB/stalk stake/VERB/VB/stake n't/PART/RB/not “/PUNCT/Q/\" \"/PUNCT/Q/\" &/CCONJ/CC/& iphones/NOUN/NNS/iPhone café/NOUN/NN/café cafés/NOUN/NNS/café"

// data is what to train on, each part as words reads it.
type data struct{ gold, silver, listed, language string }

func (d data) counts() *Counts {
	var counts Counts
	words(d.silver, func(w conllu.Word, first bool) { counts.Add(w, first, false) })
	words(d.gold, func(w conllu.Word, first bool) { counts.Add(w, first, true) })
	words(d.listed, func(w conllu.Word, _ bool) { counts.AddListed(w) })
	return &counts
}

func (d data) train(t testing.TB, base *Model) *Model {
	t.Helper()
	m, err := Train(t.Context(), d.counts(), base, spelling.ForLanguage(d.language))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func train(t testing.TB, base *Model, gold, silver string) *Model {
	t.Helper()
	return data{gold: gold, silver: silver}.train(t, base)
}

func expect(t *testing.T, m *Model, list string) {
	t.Helper()
	expectIn(t, "en", m, list)
}

func expectIn(t *testing.T, language string, m *Model, list string) {
	t.Helper()
	l := m.NewLemmatiser(spelling.ForLanguage(language))
	words(list, func(w conllu.Word, first bool) {
		t.Helper()
		if got := l.Lemma(&w, first); got != w.Lemma {
			t.Errorf("%s as %s %s%s: got %+q, want %+q", w.Form, w.UPOS, w.XPOS, w.Feats, got, w.Lemma)
		}
	})
}

func saved(t *testing.T, name string) *Model {
	t.Helper()
	file, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	m, err := Open(file)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(m.Bytes(), file) {
		t.Errorf("%s would be saved with other bytes", name)
	}
	return m
}

const englishAnswers = "saw/VERB/VBD/see saw/VERB/VB/saw saw/NOUN/NN/saw ^Was/AUX/VBD/be WERE/AUX/VBD/be iphones/NOUN/NNS/iPhone " +
	"herons/NOUN/NNS/heron ^Herons/NOUN/NNS/heron ^Athens/PROPN/NNP/Athens stalked/VERB/VBD/stalk staked/VERB/VBD/stake " +
	"meeting/VERB/VBG/meet was///be were/VERB/VBD/be goats/ADJ/JJ/goat jackdaw/NOUN/NN/jackdaw s/NOUN/NNS/s " +
	"n’t/PART/RB/not “/PUNCT/Q/\" &quot;/PUNCT/Q/&quot; &amp;/CCONJ/CC/&amp; cafe\u0301s/NOUN/NNS/café cafe\u0301/NOUN/NN/café " +
	"^Me@goats/NOUN/NNS/Me@goats ^Goats.us/NOUN/NNS/Goats.us 2,047/NOUN/NNS/2,047 東京/VERB/VBD/東京 ^Αθήνα/NOUN/NN/Αθήνα ❤️/SYM/NFP/❤️"

func TestEnglish(t *testing.T) { expect(t, train(t, nil, english, ""), englishAnswers) }

// The files were trained on english, and on englishWithList, by the first release of
// each version. Never replace them.
func TestSavedModels(t *testing.T) {
	for _, c := range []struct {
		file, answers string
		scores        uint64
	}{{"v1.lemmas", englishAnswers, 0xb2e0c9b6557a07ae}, {"v2.lemmas", listedAnswers, 0x9a41249261f86ec2}} {
		m := saved(t, c.file)
		expect(t, m, c.answers)
		// The scores pin the features, which the answers alone might outlive.
		l, sum := m.NewLemmatiser(spelling.Current()), uint64(0)
		queries := "Stalked/VERB/VV+EP/- goats/NOUN/NNS/-"
		if m.hasList() {
			queries += " geese/NOUN/NNS/- Snowgeese/NOUN/NNS/- snowgoats/NOUN/NNS/- hooves/NOUN/NNS/-"
		}
		words(queries, func(w conllu.Word, first bool) {
			w.Feats = "A=B|C=D"
			l.setQuery(w.Form, &w, first)
			l.findListings()
			l.gatherEdits()
			for _, score := range []func(){l.scoreEdits, func() { l.scoreCasings(edit{}) }} {
				score()
				for _, s := range l.scores {
					sum = combine(sum, uint64(s))
				}
			}
		})
		if sum != c.scores {
			t.Errorf("%s: the features have changed (%#x), which needs a new version", c.file, sum)
		}
	}
}

// One Lemmatiser answers all of these, so each must have a key of its own in the cache.
func TestAllOfAWordDecidesItsLemma(t *testing.T) {
	const readings = "saw/VERB/Tense=Past/see saw/VERB/Tense=Pres/saw found/VERB/VBD/find found/VERB/VB/found " +
		"rose/VERB//rise rose/NOUN//rose ^Mail/NOUN//mail Mail/NOUN//Mail "
	expect(t, train(t, nil, readings, ""), readings+readings)
}

func TestModelsThatShareACacheKeepTheirOwnLemmas(t *testing.T) {
	var shared Cache
	for _, want := range []string{"see", "saw"} {
		l := train(t, nil, "saw/VERB//"+want+" goats/NOUN//goat", "").NewLemmatiser(spelling.Current())
		l.UseCache(&shared)
		if got := l.Lemma(&conllu.Word{Form: "saw", UPOS: "VERB"}, false); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSetLemmasAgreesWithLemma(t *testing.T) {
	m := train(t, nil, "found/VERB/VBD/find found/VERB/VB/found goats/NOUN/NNS/goat Rose/PROPN/NNP/Rose", "")
	var requests []Request
	for i := range 2000 { // enough to make the cache grow
		form := []string{"found", "goats", "Rose", "Boats", "b" + strconv.Itoa(i) + "oats"}[i%5]
		w := &conllu.Word{Form: form, UPOS: []string{"VERB", "NOUN", "PROPN"}[i%3], XPOS: "ignored"}
		requests = append(requests, Request{Word: w, XPOS: []string{"VBD", "VB"}[i%2], FirstInSentence: i%7 == 0})
	}
	m.NewLemmatiser(spelling.Current()).SetLemmas(requests)
	plain := m.NewLemmatiser(spelling.Current())
	for _, r := range requests {
		tagged := conllu.Word{Form: r.Word.Form, UPOS: r.Word.UPOS, XPOS: r.XPOS}
		if want := plain.lemmatise(&tagged, r.FirstInSentence); r.Word.Lemma != want {
			t.Fatalf("%+v has the lemma %q, want %q", tagged, r.Word.Lemma, want)
		}
	}
}

// Every lemma here is known from one form alone. Unless that is held out in training,
// the weights learn that a right lemma is always a headword.
func TestTrainingHoldsOutAWordsOwnLemma(t *testing.T) {
	const stems = "goat boat field river pond hill duck barn meadow wall owl law claw bird jar quilt fox zebra"
	m := train(t, nil, each("*s/NOUN/NNS/*", stems)+"newt/NOUN/NNS/newt", "")
	weight := func(known attestation) int {
		r := ranking{table: m.weights}
		r.add(attested.with(uint64(known)), 1)
		return r.score
	}
	if weight(withQueryPOS) != 0 || weight(unattested) <= 0 {
		t.Errorf("a known lemma weighs %d, and a new one %d", weight(withQueryPOS), weight(unattested))
	}
}

func TestARuleOfOneFormIsHeldOutToo(t *testing.T) {
	l := train(t, nil, "mice/NOUN/NNS/mouse", "").NewLemmatiser(spelling.Current())
	l.setQuery("mice", &conllu.Word{UPOS: "NOUN"}, false)
	maker := exampleMaker{trainer: &trainer{}, l: l}
	s := &sample{entry: l.entries[0]}
	l.entries = nil
	for _, want := range []bool{true, false} {
		l.gatherEdits()
		if slices.Contains(l.edits, s.edit) != want {
			t.Errorf("the candidates are %v", l.edits)
		}
		maker.holdOut(s)
	}
}

func TestOtherLanguages(t *testing.T) {
	const dutch = "berg stad fiets molen toren kerk plein school huis boom weg brug markt feest raad winkel tuin muur poort put vogel plant lelie pomp kraan bak fles rat slang val druk damp"
	for name, c := range map[string]struct{ train, want string }{
		"mutations": {
			each("b*/NOUN/N/b* bh*/NOUN/Len/b* mb*/NOUN/Ecl/b* mB*/PROPN/Ecl/B*", "ád ean ord róg aile óthar") + each("c*/NOUN/N/c* c*anna/NOUN/Pl/c*", "arr eist ás lub"),
			"bhus/NOUN/Len/bus mbusanna/NOUN/Pl/bus mBéal/PROPN/Ecl/Béal",
		},
		"participles and capitals": {
			each("ge*t/VERB/PP/*en *t/VERB/FIN/*en", "mach sag kauf lern spiel such") + each("%/NOUN/NN/% ^%/NOUN/NN/% ^%/ADV/ADV/*", "bald gut heim morgen recht"),
			"gelacht/VERB/PP/lachen ^Tisch/NOUN/NN/Tisch ^Oft/ADV/ADV/oft",
		},
		"dotless i": {
			"^Işık/NOUN/N/ışık ^İnsan/NOUN/N/insan " + each("*lar/NOUN/Pl/* ^%lar/NOUN/Pl/*", "kapı masa oda kitap dal yol"),
			"^Irmaklar/NOUN/Pl/ırmak ^İlanlar/NOUN/Pl/ilan",
		},
		"dotted i, though one name has none": {
			"^Işık/NOUN/N/ışık ^Inks/NOUN/Pl/ink ^Isles/NOUN/Pl/isle " + each("*s/NOUN/Pl/* ^%s/NOUN/Pl/*", "goat boat pond hill duck barn"),
			"^Idols/NOUN/Pl/idol",
		},
		"compounds": {
			each("*/NOUN/N/*", dutch) + each("*veld/NOUN/N/*_veld", "zee land berg stad") + each("water*/NOUN/N/water_* dorps*/NOUN/N/dorp_*", dutch),
			"bergfiets/NOUN/N/berg_fiets stadsmolen/NOUN/N/stad_molen vlinder/NOUN/N/vlinder",
		},
		"morphemes": {
			each("*에서/ADV/NNG+JKB/*+에서 */NOUN/NNG/*", "학교 병원 공원 시장 회사 교실 식당 은행 서점 공항 극장 호텔 바다 마을 도시 나라 거리 광장 농장 공장 교회 대학 부엌 거실 정원 창고 상점 항구 지역 세계 가게"),
			"박물관에서/ADV/NNG+JKB/박물관+에서 대학병원에서/ADV/NNG+NNG+JKB/대학+병원+에서 3교실/NOUN/SN+NNG/3+교실",
		},
	} {
		t.Run(name, func(t *testing.T) { expect(t, train(t, nil, c.train, ""), c.want) })
	}
}

func TestModelLabelsOnlyExtend(t *testing.T) {
	labelled := strings.Repeat("saw/NOUN/NN/sawe goats/NOUN/NNS/goats geese/NOUN/NN/gxx ", 50) + "news/NOUN/NNS/news"
	expect(t, train(t, nil, english, labelled), "saw/NOUN/NN/saw goats/NOUN/NNS/goat geese/NOUN/NN/geese news/NOUN/NNS/new")
	expect(t, train(t, nil, english, ""), "tasked/VERB/VBD/task")
	expect(t, train(t, nil, english, strings.Repeat("tasked/VERB/VBD/taske taske/VERB/VB/taske ", 2)), "tasked/VERB/VBD/taske")
}

func TestAModelsLemmaMustBeAttested(t *testing.T) {
	const believed = "hunt/VERB/VB/hunt hunted/VERB/VBD/hunt minde/NOUN/NN/minde stalking/VERB/VBG/stalk "
	const doubted = "shouted/VERB/VBD/shoute minded/VERB/VBD/minde purred/VERB/VBD/purred purreds/VERB/VBG/purred "
	counts := data{gold: english, silver: believed + believed + doubted + doubted + "bakes/VERB/VBZ/bake"}.counts()
	gold, silver := samples(counts.gold, fromTreebank), samples(counts.silver, fromModel)
	var trainer trainer
	for _, s := range slices.Concat(gold, silver) {
		trainer.describe(s)
	}
	kept, _ := trainer.checkSilver(gold, silver, trainer.findCitations(gold, silver))
	got := ""
	for _, s := range kept {
		got += strings.Join([]string{s.form, s.upos, s.xpos, s.lemma}, "/") + " "
	}
	if got != believed {
		t.Errorf("believed %s", got)
	}
	expect(t, train(t, nil, english, strings.Repeat(doubted, 9)), "shouted/VERB/VBD/shout")
}

func TestModelLabelsTakeBoundedMemory(t *testing.T) {
	var counts Counts
	common := conllu.Word{Form: "lens", Lemma: "lens"}
	for i := range mostSilverTypes + 10 {
		counts.Add(conllu.Word{Form: fmt.Sprint(i), Lemma: "x"}, false, false)
		if i < 3 {
			counts.Add(common, false, false)
		}
	}
	if kept := slices.DeleteFunc(samples(counts.silver, fromModel), func(s *sample) bool { return s.count < 3 }); len(counts.silver) >= mostSilverTypes || len(kept) != 1 {
		t.Errorf("%d words are counted, and %d common ones", len(counts.silver), len(kept))
	}
}

func TestFineTuning(t *testing.T) {
	for _, file := range []string{"v1.lemmas", "v2.lemmas"} {
		base := saved(t, file)
		// The correction of "goats" has no XPOS, and must hold whichever the tagger gives.
		tuned := train(t, base, "mice/NOUN/NNS/mouse were/AUX/VBD/were goats/NOUN//goats geese/NOUN/NNS/geese "+each("*s/NOUN/NNS/*", "cow pig hen"), "")
		expect(t, tuned, "mice/NOUN/NNS/mouse were/AUX/VBD/were goats/NOUN/NNS/goats ^Goats/NOUN/NNS/goats geese/NOUN/NNS/geese "+
			"was/AUX/VBD/be herons/NOUN/NNS/heron staked/VERB/VBD/stake")
		tuned = data{gold: "owl/NOUN/NN/owl", listed: "oxen///ox boats/NOUN//boats"}.train(t, base)
		expect(t, tuned, "oxen/NOUN/NNS/ox boats/NOUN/NNS/boats herons/NOUN/NNS/heron")
		if train(t, base, "goat/NOUN/NN/", "") != base {
			t.Error("words without lemmas changed the model")
		}
	}
	expect(t, train(t, saved(t, "v2.lemmas"), "mice/NOUN/NNS/mouse", ""), listedAnswers)
}

func TestACorrectionHoldsForAllFeatsButSparesOtherWords(t *testing.T) {
	const ambiguous = "saw/VERB/Tense=Past/see saw/VERB/Tense=Pres/saw "
	base := train(t, nil, ambiguous+"häuser/NOUN/Case=Nom/häuser found/VERB/VBD/find", "")
	tuned := train(t, base, "häuser/NOUN/Case=Acc/haus saw/VERB/Tense=Pres/saw found/VERB/VB/found", "")
	expect(t, tuned, ambiguous+"häuser/NOUN/Case=Nom/haus found/VERB/VBD/find found/VERB/VB/found")
}

func TestOnlyAnIsolatingLanguageNeedsNoLemmas(t *testing.T) {
	expectIn(t, "th", train(t, nil, "น้ำ/NOUN// กิน/VERB// DNA/NOUN//", ""), "ทำ/VERB//ทำ ท\u0e4d\u0e32/VERB//ทำ ^Goats/NOUN//Goats")
	if train(t, nil, "goats/NOUN// eat/VERB// น้ำ/X//", "") != nil {
		t.Error("words without lemmas made a model")
	}
}

func TestTrainingRepeatsAndStops(t *testing.T) {
	items := strings.Fields(englishWithList.gold)
	slices.Reverse(items)
	reversed := englishWithList
	reversed.gold = strings.Join(items, " ")
	if !bytes.Equal(englishWithList.train(t, nil).Bytes(), reversed.train(t, nil).Bytes()) {
		t.Error("the same counts gave different models")
	}
	var counts Counts
	counts.Add(conllu.Word{Form: "a", Lemma: "a"}, false, true)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Train(ctx, &counts, nil, spelling.Current()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func randomWord(random *rand.Rand) conllu.Word {
	pieces := []string{"goat", "s", "ed", "Was", "İ", " ", "\t", "\u200b", "é", "\xff", "’", "+", "&amp;", "ß", "Ⱥ", "."}
	var w conllu.Word
	for range random.IntN(5) {
		w.Form += pieces[random.IntN(len(pieces))]
	}
	w.UPOS, w.XPOS = []string{"", "NOUN", "VERB", "odd"}[random.IntN(4)], []string{"", "NNS", "VBD", "A+B"}[random.IntN(4)]
	return w
}

func TestLemmasAreTidyAndLast(t *testing.T) {
	m, random := saved(t, "v2.lemmas"), rand.New(rand.NewPCG(1, 2))
	l, plain := m.NewLemmatiser(spelling.Current()), m.NewLemmatiser(spelling.Current())
	var got, want []string
	for range 5000 {
		w, first := randomWord(random), random.IntN(2) == 0
		got, want = append(got, l.Lemma(&w, first)), append(want, strings.Clone(plain.lemmatise(&w, first)))
	}
	for i, lemma := range got {
		if lemma != want[i] || lemma == "" || lemma != strings.TrimSpace(lemma) || strings.Contains(lemma, "\t") || !norm.NFC.IsNormalString(lemma) {
			t.Fatalf("got %q, and %q without the memory", lemma, want[i])
		}
	}
}

func TestOddTrainingWords(t *testing.T) {
	var counts Counts
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		w := randomWord(random)
		w.Lemma = randomWord(random).Form
		counts.Add(w, false, random.IntN(2) == 0)
		w.Lemma = randomWord(random).Form
		counts.AddListed(w)
	}
	if m, err := Train(t.Context(), &counts, nil, spelling.Current()); m == nil {
		t.Fatal(err)
	}
}

func TestDamage(t *testing.T) {
	data, random := saved(t, "v2.lemmas").Bytes(), rand.New(rand.NewPCG(5, 6))
	if _, err := Open(append([]byte{currentVersion + 1}, data[1:]...)); err == nil || !strings.Contains(err.Error(), "later release") {
		t.Errorf("a later version: %v", err)
	}
	for range 300 {
		if _, err := Open(data[:random.IntN(len(data))]); err == nil {
			t.Fatal("a truncated model opened")
		}
		damaged := bytes.Clone(data)
		damaged[random.IntN(len(data))] = byte(random.Uint32())
		if m, err := Open(damaged); err == nil {
			l := m.NewLemmatiser(spelling.Current())
			words(englishAnswers, func(w conllu.Word, first bool) {
				if l.Lemma(&w, first) == "" {
					t.Fatalf("%s has no lemma", w.Form)
				}
			})
		}
	}
}

func TestAParticleJoinsItsVerbWhereTheTreebankDoesSo(t *testing.T) {
	sentence := func(lemma, particle string) []conllu.Word {
		return []conllu.Word{
			{Form: "liep", Lemma: lemma, UPOS: "VERB", Deprel: "root"},
			{Form: particle, Lemma: particle, UPOS: "ADP", Head: 1, Deprel: "compound:prt"},
		}
	}
	for taught, want := range map[string]string{"op_lopen": "af_lopen", "lopen": "lopen"} {
		var counts Counts
		counts.AddSentence(sentence(taught, "op"), true)
		m, err := Train(t.Context(), &counts, nil, spelling.Current())
		if err != nil {
			t.Fatal(err)
		}
		// Fine-tuning on words without particles keeps the convention.
		l, words := train(t, m, "huis/NOUN//huis", "").NewLemmatiser(spelling.Current()), sentence("", "Af")
		alone := l.Lemma(&words[0], false)
		if got := l.WithParticle(alone, words, 0); alone != "lopen" || got != want || l.WithParticle("af", words, 1) != "af" {
			t.Errorf("after %s: %q alone, and %q with its particle", taught, alone, got)
		}
	}
}

func TestTheCommonestReadingWinsAndShapeBreaksATie(t *testing.T) {
	m := train(t, nil, "axes/NOUN/NNS/axe axes/NOUN/NNS/axis axes/NOUN/NNS/axis bases/NOUN/NNS/base bases/NOUN/NNS/base bases/NOUN/NNS/basis "+
		"aids/NOUN/NNS/aid AIDS/NOUN/NNS/AIDS Aids/NOUN/NNS/Aid rose/VERB/VBD/rise rose/NOUN/NN/rose", "")
	expect(t, m, "axes/NOUN/NNS/axis bases/NOUN/NNS/base aids/NOUN/NNS/aid AIDS/NOUN/NNS/AIDS Aids/NOUN/NNS/Aid rose//VBD/rise rose//NN/rose")
}

func TestHalfOfAWordThatWasWrittenApartTeachesNothing(t *testing.T) {
	m := train(t, nil, english+" some/PRON/Typo=Yes/something wit/ADP/Typo=Yes/with", "")
	expect(t, m, "some/PRON/Typo=Yes/some wit/ADP/Typo=Yes/with")
}

func TestAListsTagsAndCapitalsChooseAmongItsRows(t *testing.T) {
	m := data{gold: english, listed: "lay/VERB/Tense=Past/lie lay/VERB/Tense=Pres/lay hast///haben Hast///Hast HAST///HAST"}.train(t, nil)
	expect(t, m, "lay/VERB/Tense=Past/lie lay/VERB/Tense=Pres/lay hast/VERB//haben ^Hast/VERB//haben")
	for _, c := range []struct {
		listed, written shape
		pos             pos
		want            bool
	}{
		{capitalised, capitalised, properNoun, true}, {capitalised, capitalised, noPOS, true}, {capitalised, capitalised, mainVerb, false},
		{capitalised, noCapitals, commonNoun, false}, {allCapitals, allCapitals, mainVerb, true}, {allCapitals, capitalised, commonNoun, false},
	} {
		if couldBe(c.listed, c.written, c.pos) != c.want {
			t.Errorf("%+v", c)
		}
	}
}
