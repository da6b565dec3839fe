package segment

import (
	"slices"
	"strings"
	"testing"
)

// conjugated returns rows of forms for verbs, each given as its lemma and some forms.
func conjugated(verbs ...string) string {
	var rows []string
	for _, verb := range verbs {
		forms := strings.Fields(verb)
		for _, filler := range "bcdfghjkpqvwxyz" {
			forms = append(forms, forms[0]+string(filler))
		}
		for _, form := range forms {
			rows = append(rows, form+"="+forms[0])
		}
	}
	return strings.Join(rows, " ") + " "
}

func TestCliticsNeedARealHost(t *testing.T) {
	forms := conjugated("traer trayendo", "ayudar ayudan", "enviar envía envia", "tomar toma tomase", "sentar sentad", "sentir sienta", "ir vamos", "confirmar confirme", "caber") +
		"ayuda=ayuda tomate=tomate mar=mar mares=mar siéntate=sentarse cabela=cabela"
	text := slices.Repeat([]string{"Vino con Tomale hoy."}, 3)
	spanish := trainFor(t, "es", read(t, "spanish.txt")+"Quiere darme=dar+me y verme=ver+me y oirme=oir+me|.\n", text, forms)
	for _, m := range []*Model{spanish, stubborn(spanish, 100)} {
		expect(t, m, Line,
			"traerte traérselo trayéndome ayúdame envíalo tómalo", "traer+te traer+se+lo trayendo+me ayuda+me envía+lo toma+lo",
			"Siéntate sentaos vámonos AYÚDAME hazlo", "Sienta+te sentad+os vamos+nos AYUDA+ME haz+lo",
			"confirme informe tomate tomase marte cabela", "confirme informe tomate tomase marte cabela",
			"tómase", "toma+se",
			"Tomale vio a Traerte", "Tomale vio a Traerte",
			"ayu\u0301dame", "ayuda+me")
	}
	italian := trainFor(t, "it", "Vado al=a+il mare|.\n", nil, conjugated("chiamare chiama", "alzare alza")+"alzati=alzato")
	expect(t, italian, Line, "chiamarlo chiamami", "chiamar+lo chiama+mi", "Alzati e sono alzati", "Alza+ti e sono alzati")
	galician := trainFor(t, "gl", "Vou ao=a+o mar|.\n", nil, conjugated("tomar toma tomou tomará tomara tomaron"))
	expect(t, galician, Line, "tomalo tomouna tomarase tomárase tomárono tomao", "tomar+o tomou+a tomará+se tomara+se tomaron+o tomao")
}

func TestListedWordsNeedATreebankWithMultiwordTokens(t *testing.T) {
	expect(t, trainFor(t, "cs", "Vím aby=aby+by šel|.\n", nil, ""), Line, "Kdybych šel", "Když+bych šel")
	expect(t, trainFor(t, "cs", "Vím aby šel|.\n", nil, ""), Line, "Kdybych šel", "Kdybych šel")
}

func TestRawTextTeachesAbbreviations(t *testing.T) {
	text := slices.Repeat([]string{
		"We met Cmdt. Lind and Cmdt. Moss, and then they ran. Then we slept.",
		"It is 4 furl. long, or 5 furl. wide, or 6 furl. Then it ends with Lind and Moss.",
		"We said Thanks. Then they ran.",
	}, 4)
	m := trainFor(t, "en", read(t, "english.txt"), text, "")
	for word, want := range map[string]uint64{"cmdt": leadingRole, "furl": trailingRole, "ran": noTag, "slept": noTag, "thanks": noTag} {
		if got := m.lexicon.find(keyOf(word)).tag(); got != want {
			t.Errorf("%s has the role %d, not %d", word, got, want)
		}
	}
	expect(t, m, Running, "Ask Cmdt. Berg.", "Ask Cmdt. Berg .")
}

func TestRawTextAndFormsTeachWordsAndTheirCase(t *testing.T) {
	text := slices.Repeat([]string{"We saw a seaboat with Anna, and rowing is dog-sea."}, 2)
	s := trainFor(t, "de", read(t, "english.txt"), text, "dogsea=dogsea").NewSegmenter()
	for word, want := range map[string]bool{"seaboat": true, "dog-sea": true, "dogsea": true, "boatsea": false} {
		if s.isKnown(word) != want {
			t.Errorf("%s is known: %v", word, !want)
		}
	}
	if !s.isMostlyLowerCase(keyOf("rowing"), 0) || s.isMostlyLowerCase(keyOf("anna"), 0) {
		t.Error("the usual case was not learned")
	}
}

func TestVarieties(t *testing.T) {
	japanese := trainFor(t, "ja", read(t, "japanese.txt"), []string{"赤電車青", "白電車黒", "緑電車青", "電車青"}, "")
	// 電車 has three atoms and an edge to its left, and two atoms to its right.
	if u := japanese.vocabulary.find(keyOf("電車")); u.leftVariety() != 3 || u.rightVariety() != 2 {
		t.Errorf("the varieties are %d and %d", u.leftVariety(), u.rightVariety())
	}
	if japanese.vocabulary.find(keyOf("赤電")) != 0 {
		t.Error("a string with one neighbour was kept")
	}
	const notation = "ax=a+x ay=a+y az=a+z bx=b+x by=b+y bz=b+z\naxx=a+xx bxx=b+xx ayy=a+yy byy=b+yy azz=a+zz bzz=b+zz aw=a+w bw=b+w\n"
	prefixing := trainFor(t, "he", notation, []string{"astem bstem cstem aother"}, "")
	if stem, other := prefixing.vocabulary.find(keyOf("stem")), prefixing.vocabulary.find(keyOf("other")); stem.leftVariety() != 2 || other != 0 {
		t.Errorf("the stems' usages are %b and %b", stem, other)
	}
}
