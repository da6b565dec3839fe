package lemma

import (
	"fmt"
	"strings"
	"testing"
)

// The list, like most, has one lemma for a form and no tags. It gives the "-ing" forms
// as their own lemmas, where the treebank has the verb.
var englishWithList = data{
	gold: english + " calves/NOUN/NNS/calf loaves/NOUN/NNS/loaf hoof/NOUN/NN/hoof",
	silver: strings.Repeat("shouted/VERB/VBD/shoute shout/VERB/VB/shout ran/VERB/VBD/ran run/VERB/VB/run goose/NOUN/NN/goose ", 2) +
		each("*eth/VERB/VBZ/*eth", "walk jump look call pull mend"),
	listed: each("*///* *ed///* *eth///* *ing///*ing", "walk jump look call pull mend climb paint vex shout howl") +
		each("*///* *s///*", "goat boat field river pond hill duck barn") +
		"geese///goose ran///run swam///swim lens///lens Alps///Alps wound/VERB/VBD/wind wound/VERB/VB/wound wound/NOUN//wound",
}

const listedAnswers = "geese/NOUN/NNS/goose ^Geese/NOUN/NNS/goose geese///goose swam/VERB/VBD/swim lens/NOUN/NNS/lens " + // from the list alone
	"shouted/VERB/VBD/shout ran/VERB/VBD/run " + // the list corrects the silver lemmas
	"howling/VERB/VBG/howl " + // the treebank's convention beats the list's
	"stalketh/VERB/VBZ/stalk " + // an ending that the treebank lacks
	"wound/VERB/VBD/wind wound/VERB/VB/wound wound/NOUN/NN/wound " + // rows with tags
	"herons/NOUN/NNS/heron saw/VERB/VBD/see saw/VERB/VB/saw"

func TestList(t *testing.T) { expect(t, englishWithList.train(t, nil), listedAnswers) }

func TestAListAloneMakesAModel(t *testing.T) {
	expect(t, data{gold: "goat/NOUN//", listed: "geese///goose goats///goat"}.train(t, nil), "geese/NOUN//goose goats/NOUN//goat")
}

func TestTagsChooseAnotherWordThanTheListed(t *testing.T) {
	// Each imperative is also a noun, which is all that the list says.
	const seen, unseen = "stäng sätt lek dans hopp ring skratt vink spring tänk köp", "sök"
	m := data{
		gold:   each("^%/VERB/Mood=Imp/*a */NOUN/Number=Sing/* *er/VERB/Mood=Ind/*a", seen),
		silver: each("*/NOUN/Number=Sing/* *er/VERB/Mood=Ind/*a", unseen),
		listed: each("*///* *a///*a *er///*a", seen+" "+unseen),
	}.train(t, nil)
	expect(t, m, "sök/VERB/Mood=Imp/söka ^Sök/VERB/Mood=Imp/söka sök/NOUN/Number=Sing/sök")
}

func TestALexemeKeepsTheTreebanksLemma(t *testing.T) {
	// The list names a verb by its infinitive, and the treebank by another stem.
	var d data
	for _, stem := range strings.Fields("bak dal fen gom hul kir lot mup") {
		d.listed += each("*a///*en *u///*en *i///*en", stem)
		d.gold += fmt.Sprintf("%sa/VERB//%s%c %[1]su/VERB//%[2]s%c ", stem, stem[:2], stem[0])
	}
	expect(t, d.train(t, nil), "baki/VERB//bab mupi/VERB//mum")
}

func TestACompoundInflectsAsItsHead(t *testing.T) {
	const stems = "berg stad fiets molen toren kerk plein school"
	m := data{
		gold: each("*s/NOUN//* *lens/NOUN//*lens *news/NOUN//*news *mice/NOUN//*mouse *pens/NOUN//*pen", stems) +
			"lens/NOUN//lens news/NOUN//news mice/NOUN//mouse pens/NOUN//pen geese/NOUN//goose bellows/NOUN//bellows",
		listed: "bergs///berg",
	}.train(t, nil)
	expect(t, m, "snowgeese/NOUN//snowgoose handbellows/NOUN//handbellows")
}

func TestPruningKeepsWhatTheRulesGetWrong(t *testing.T) {
	trainer := &trainer{}
	if err := trainer.learn(t.Context(), englishWithList.counts()); err != nil {
		t.Fatal(err)
	}
	all := len(trainer.listings)
	if err := trainer.prune(t.Context(), 0); err != nil {
		t.Fatal(err)
	}
	m, err := trainer.model()
	if err != nil || len(trainer.listings) > all/2 {
		t.Fatalf("%d of %d listings are left (%v)", len(trainer.listings), all, err)
	}
	expect(t, m, listedAnswers+" was/AUX/VBD/be howled/VERB/VBD/howl")
}

func TestAListedNounDoesNotHideAVerb(t *testing.T) {
	m := data{
		gold:   "habe/VERB//haben ^Habe/VERB//haben Haus/NOUN//Haus geht/VERB//gehen",
		silver: "hast/VERB//hast ^Hast/VERB//Hast",
		listed: "Hast///Hast hast///haben",
	}.train(t, nil)
	expect(t, m, "hast/VERB//haben ^Hast/VERB//haben")
}

func TestTheListRepairsOnlySlips(t *testing.T) {
	m := data{
		gold:   "vienes/VERB//vién viene/VERB//venir vino/VERB//vin vin/VERB//vin venido/ADJ//venid vengo/VERB//vengar",
		listed: each("*///venir", "vienes viene vino venido vengo") + "vengar///vengar",
	}.train(t, nil)
	expect(t, m, "vienes/VERB//venir vino/VERB//vin venido/ADJ//venid vengo/VERB//vengar")
}

func TestTheListTeachesAnEndingThatNoTextHas(t *testing.T) {
	m := data{
		gold:   each("*ar/VERB//*ar *a/VERB//*ar", "cant bail salt mir") + each("*s/NOUN//*", "cantar gato mesa"),
		listed: each("*aste///*ar", "cant bail salt"),
	}.train(t, nil)
	expect(t, m, "miraste/VERB//mirar")
}

func TestAnIrregularListedLemmaBeatsARegularSilverOne(t *testing.T) {
	// The list is wrong about so many gold forms that the weights have little faith in it.
	const stems = "com beb corr met tem vend deb le cre tos bar ced"
	m := data{
		gold:   each("*é/VERB//*er", stems) + "ser/VERB//ser es/VERB//ser saber/VERB//saber sabe/VERB//saber",
		silver: "sé/VERB//ser",
		listed: each("*é///*abar", stems) + "sé///saber",
	}.train(t, nil)
	expect(t, m, "sé/VERB//saber")
}

func TestHeadwordsAreThoseWorthKeeping(t *testing.T) {
	m := data{
		gold:   english,
		silver: strings.Repeat("goose/NOUN/NN/goose ", 20) + "goose/VERB/VB/goose",
		listed: "goose///goose geese///goose swam///swim",
	}.train(t, nil)
	for lemma, want := range map[string]pos{"goose": commonNoun, "swim": noPOS} {
		rows := m.headwords.find(fingerprint(lemma))
		if len(rows) != headwordSize || readHeadword(rows).pos() != want {
			t.Errorf("%s has the headwords %x", lemma, rows)
		}
	}
}

func TestTheListDoesNotBearOutACopiedInflectedForm(t *testing.T) {
	// The list knows "pago" only as a noun.
	m := data{
		gold:   each("*o/VERB/Person=1/*ar *ar/VERB/VerbForm=Inf/*ar", "cant bail salt mir") + "pagar/VERB/VerbForm=Inf/pagar pago/NOUN/Number=Sing/pago",
		silver: "pago/VERB/Person=1/pago",
		listed: "pago///pago pagar///pagar",
	}.train(t, nil)
	expect(t, m, "pago/VERB/Person=1/pagar pago/NOUN/Number=Sing/pago")
}

func TestTheTextShowsASlipInTheTreebank(t *testing.T) {
	// "bue" is no word of the text, and "profesora" is one.
	m := data{
		gold:   each("*/ADJ/Gender=Masc/*", "alto bajo rojo") + "bueno/ADJ/Gender=Masc/bue mesa/NOUN/Gender=Fem/mesa profesora/NOUN/Gender=Fem/profesora",
		silver: strings.Repeat("bueno/ADJ/Gender=Masc/bueno profesora/NOUN/Gender=Fem/profesora profesor/NOUN/Gender=Fem/profesor ", 2),
		listed: "bueno///bueno profesora///profesor",
	}.train(t, nil)
	expect(t, m, "bueno/ADJ/Gender=Masc/bueno profesora/NOUN/Gender=Fem/profesora")
}

func TestTagsAloneOverruleTheListOnlyForAMuchCommonerWord(t *testing.T) {
	// The list is wrong about so many gold forms that the weights have little faith in it.
	stems := each("*al *em *ip *od *ut", "b c d f g l m") // enough to make a rule common
	d := data{
		gold:   each("*o/VERB/Person=1/*ar *er/VERB/VerbForm=Inf/*er", stems) + "creer/VERB/VerbForm=Inf/creer crear/VERB/VerbForm=Inf/crear",
		silver: "creo/VERB/Person=1/creor",
		listed: each("*o///*er *ar///*ar", stems) + "creo///creer",
	}
	expect(t, d.train(t, nil), "creo/VERB/Person=1/creer")
	d.gold += strings.Repeat(" crear/VERB/VerbForm=Inf/crear", 2)
	expect(t, d.train(t, nil), "creo/VERB/Person=1/crear")
}

func TestTheUPOSChoosesAmongListedLemmas(t *testing.T) {
	// The list is wrong about the gold plurals, so the weights would strip "en".
	const stems = "Bahn Frau Uhr Tür Zahl Burg Form Fahrt"
	m := data{
		gold:   each("*en/NOUN//*", stems) + "Reise/NOUN//Reise Reis/NOUN//Reis reisen/VERB//reisen",
		listed: each("*en///*e", stems) + "Reisen///Reise reisen///reisen",
	}.train(t, nil)
	expect(t, m, "Reisen/NOUN//Reise")
}

func TestTheListDoesNotBearOutALemmaOfAnotherPOS(t *testing.T) {
	// The list knows "falas" only as the plural of a noun.
	const stems = "cant pul salt mir"
	m := data{
		gold:   each("*as/VERB/Person=2/*ar *ar/VERB/VerbForm=Inf/*ar", stems) + "falar/VERB/VerbForm=Inf/falar fala/NOUN/Number=Sing/fala",
		silver: "falas/VERB/Person=2/fala",
		listed: each("*as///*ar", stems) + "falas///fala",
	}.train(t, nil)
	expect(t, m, "falas/VERB/Person=2/falar falas/NOUN/Number=Plur/fala")
}

func TestARareGoldWordDoesNotHideASecondOne(t *testing.T) {
	// The treebank has "voer" only as the past of "varen", and the list only as the present of "voeren".
	d := data{
		gold:   each("*/VERB/Tense=Pres/*en *en/VERB/VerbForm=Inf/*en", "werk roer hoest") + "voeren/VERB/VerbForm=Inf/voeren voer/VERB/Tense=Past/varen",
		silver: strings.Repeat("voer/VERB/Tense=Pres/voeren voer/VERB/Tense=Past/voeren ", 3),
		listed: "voer///voeren varen///varen",
	}
	expect(t, d.train(t, nil), "voer/VERB/Tense=Pres/voeren voer/VERB/Tense=Past/varen")
	d.gold += strings.Repeat(" voer/VERB/Tense=Past/varen", 2)
	expect(t, d.train(t, nil), "voer/VERB/Tense=Pres/varen")
}
