package spelling

import (
	"encoding/json"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/conllu-parse/conllu-parse/internal/text/keys"
	"github.com/conllu-parse/conllu-parse/internal/text/languages"
)

// foldCases give, for each language, a text and then how it is read.
var foldCases = map[string][]string{
	"en": {"the dоg ofﬁce ｻｯｶｰﾊﾟﾝ", "the dog office サッカーパン", "Straße ёж şi o μg Яndex", "Straße ёж şi o μg Яndex"},
	"sr": {"Људи ЉУДИ њива Џак Ђ NATO-а ре́ка", "Ljudi LJUDI njiva Džak Đ NATO-a reka"},
	"ro": {"Şi ţară", "Și țară"},
	"tr": {"Șu iș ţ", "Şu iş ţ"},
	"ru": {
		"Вчера́ Ё́лка сѐла Москвá ѓ й", "Вчера Елка села Москва ѓ й",
		"ё Ё ѐ Ѐ ѝ Ѝ", "е Е е Е и И",
		"Oн o зимe (o) I Wіndows PR-агент", "Он о зиме (o) I Windows PR-агент",
	},
	"uk": {"вiн i ёж", "він і ёж"},
	"el": {"O άνθρωπoς", "Ο άνθρωπος"},
	"de": {"Straße STRAẞE", "Strasse STRASSE"},
	"he": {"הַמֶּמְשָׁלָה בֵּית־סֵפֶר שׁ", "הממשלה בית־ספר ש"},
	"ar": {"كَتَبَ جميـــل ـ البیت کم ﻻ ٣٠", "كتب جميل ـ البيت كم لا 30"},
	"fa": {"خيلي كم على ۱۲", "خیلی کم علی 12"},
	"hi": {"हूँ ज़रा \u095b १२", "हूं जरा ज 12"},
	"th": {"กําหนด นํ้า น้ํา เเม่", "กำหนด น้ำ น้ำ แม่"},
	"vi": {"Toà khoẻ THUỶ quý hoàn oà", "Tòa khỏe THỦY quý hoàn òa"},
}

func TestFolds(t *testing.T) {
	for language, cases := range foldCases {
		folds := ForLanguage(language).Folds
		for i := 0; i < len(cases); i += 2 {
			for _, text := range []string{cases[i], norm.NFD.String(cases[i])} {
				if got := norm.NFC.String(folds.Apply(text)); got != cases[i+1] {
					t.Errorf("%s: %+q is read as %q, not %q", language, text, got, cases[i+1])
				}
			}
		}
	}
}

// AppendEdits passes over most words. Folding every one must give the same.
func TestTheQuickTestMissesNoWord(t *testing.T) {
	for language := range foldCases {
		folds := ForLanguage(language).Folds
		for _, cases := range foldCases {
			for word := range strings.FieldsFuncSeq(strings.Join(cases, " "), func(r rune) bool { return !isWordPart(r) }) {
				word = norm.NFC.String(word)
				if quick, slow := folds.AppendEdits(nil, word), folds.appendWordEdits(nil, word, 0, len(word)); len(quick) != len(slow) {
					t.Errorf("%s: %q gets %v, not %v", language, word, quick, slow)
				}
			}
		}
	}
}

func TestALongRunIsFoldedInPieces(t *testing.T) {
	for padding := range 4 {
		start := strings.Repeat("ก", longestWord-padding)
		if got := ForLanguage("th").Folds.Apply(start + "กําเเม่"); got != start+"กำแม่" {
			t.Errorf("got %s", got)
		}
	}
}

func TestLemmasKeepTheirScriptAndTheirLetters(t *testing.T) {
	serbian, russian := ForLanguage("sr").Folds, ForLanguage("ru").Folds
	for _, c := range []struct {
		folds             Folds
		lemma, form, want string
	}{
		{serbian, "čovek", "Људи", "човек"}, {serbian, "Ljubljana", "ЉУБЉАНУ", "Љубљана"}, {serbian, "injekcija", "инјекције", "инјекција"},
		{serbian, "NATO", "NATO-а", "NATO"}, {serbian, "džep-2", "у", "џеп-2"}, {serbian, "čovek", "ljudi", "čovek"},
		{russian, "В", "B", "B"}, {russian, "в", "B", "в"}, {russian, "о", "o", "о"},
	} {
		if got := c.folds.Restore(c.lemma, c.form); got != c.want {
			t.Errorf("the lemma %s of %s becomes %s, not %s", c.lemma, c.form, got, c.want)
		}
	}
	if got := (russian | sharpS).ForLemmas().Apply("ё́ж Straße"); got != "ёж Straße" {
		t.Errorf("got %s", got)
	}
}

func TestWithoutDiacritics(t *testing.T) {
	if got := WithoutDiacritics("până Łódź được ışık καί أحمد й が"); got != "pana Lodz duoc isik και احمد й が" {
		t.Errorf("got %s", got)
	}
}

func TestAModelWithNoLanguageGetsTheFoldsThatCannotHurtIt(t *testing.T) {
	for words, want := range map[string][2]string{
		"și în să cu":       {"ro", "și o ёж בית"},
		"și în să cu şi":    {"ro", "şi o ёж בית"},
		"и что не на o":     {"ru", "şi о еж בית"},
		"и что не на ещё":   {"ru", "şi о ёж בית"},
		"in principio בֵּן": {"", "şi o ёж בֵּית"},
	} {
		table := keys.New(strings.Fields(Plain(words)))
		r := Current().Adapted(&table)
		if got := r.Read("şi o ёж בֵּית"); r.Language != want[0] || got != Plain(want[1]) {
			t.Errorf("with %s the language is %q, and the reading %s", words, r.Language, got)
		}
		if trained := ForLanguage("de"); trained.Adapted(&table) != trained {
			t.Error("a model's own folds were changed")
		}
	}
}

func TestFoldsAreSavedByName(t *testing.T) {
	for _, tag := range languages.Tags() {
		for _, name := range languages.Find(tag).Folds {
			if foldNamed(name) == 0 {
				t.Errorf("%s lists the unknown fold %s", tag, name)
			}
		}
	}
	saved, err := json.Marshal(stressMarks | yo | digits)
	var read Folds
	if err != nil || string(saved) != `"stress-marks yo digits"` || json.Unmarshal(saved, &read) != nil || read != stressMarks|yo|digits {
		t.Errorf("saved as %s and read as %b: %v", saved, read, err)
	}
	if err := read.UnmarshalText([]byte("runes")); err == nil || !strings.Contains(err.Error(), "later release") {
		t.Errorf("got %v", err)
	}
}
