package lemma

import "testing"

func TestSpellings(t *testing.T) {
	for _, c := range []struct{ language, gold, want string }{
		{
			"en", english,
			"ofﬁce/NOUN/NN/office ﬁelds/NOUN/NNS/field ta\u00adble/NOUN/NN/table ta\u00adbles/NOUN/NNS/table o’clock/NOUN/NN/o’clock 👩\u200d🔬/SYM//👩\u200d🔬",
		},
		{
			"ru", "реках/NOUN//река мо\u0301ре/NOUN//мо\u0301ре идёт/VERB//идти поет/VERB//петь ^Поет/VERB//петь",
			"ре\u0301ках/NOUN//река мо\u0301ре/NOUN//море море/NOUN//море идет/VERB//идти ^Поёт/VERB//петь",
		},
		{"sr", "ljudi/NOUN//čovek reke/NOUN//reka ljiljan/NOUN//ljiljan", "људи/NOUN//човек реке/NOUN//река љиљан/NOUN//љиљан reke/NOUN//reka"},
		{"de", "weiß/VERB//wissen Straßen/NOUN//Straße Maße/NOUN//Maß Masse/NOUN//Masse Bären/NOUN//Bär", "weiss/VERB//wissen Strassen/NOUN//Straße Masse/NOUN//Masse"},
		{
			"ro", "țările/NOUN//țară ^Țările/NOUN//țară până/ADP//până pana/NOUN//pană Mărie/PROPN//Mărie",
			"ţările/NOUN//țară tarile/NOUN//țară ^Tările/NOUN//țară pana/ADP//până pana/NOUN//pană Marie/PROPN//Marie",
		},
		{"sv", "får/NOUN//får hus/NOUN//hus bil/NOUN//bil", "far/NOUN//far"},
		{"fa", each("*\u200cها/NOUN//*", "کتاب خانه میز درخت ریزی برنامه"), "برنامه\u200cریزی\u200cها/NOUN//برنامه\u200cریزی"},
		{"ar", "كتب/VERB//كَتَب درس/VERB//دَرَس", "كَتَبَ/VERB//كَتَب كـتب/VERB//كَتَب"},
	} {
		t.Run(c.language, func(t *testing.T) {
			expectIn(t, c.language, data{gold: c.gold, language: c.language}.train(t, nil), c.want)
		})
	}
}

func TestAMarkThatAnEditAddsIsComposed(t *testing.T) {
	// No letter is composed of x or z and a grave accent, but one is of a.
	m := train(t, nil, each("*s/NOUN//*\u0300", "bax dax faz gaz"), "")
	expect(t, m, "baas/NOUN//baà")
}

func TestAnIrregularPluralIsANounsOnly(t *testing.T) {
	m := data{gold: english + " halves/VERB/VBZ/halve leaves/NOUN/NNS/leave", language: "en"}.train(t, nil)
	expectIn(t, "en", m, "halves/NOUN/NNS/half ^Leaves/NOUN/NNS/leaf halves/VERB/VBZ/halve")
	expectIn(t, "sv", m, "leaves/NOUN/NNS/leave")
}
