package langid

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

var modelled = strings.Fields("en af ar be cs cy da de el es fa fi fr ga gd gl he hi hr hy id is it ja ka ko lt lv nb nl nn pl pt ro ru sk sl sr sv th tr uk vi zh zh-hant")

const (
	english   = "The committee met on Tuesday and agreed that the old bridge should be repaired before winter. "
	german    = "Die Kinder spielen heute im Garten, weil das Wetter endlich wieder schön geworden ist. "
	french    = "Nous avons passé toute la journée au bord de la mer avec nos enfants et leurs amis. "
	hungarian = "A gyerekek ma a kertben játszanak, mert végre újra szép lett az idő, és nem kell iskolába menniük. "
)

func auto() *Chooser { return Builtin().NewChooser(modelled) }

func TestEverydaySentences(t *testing.T) {
	for _, line := range []string{
		"de " + german, "fr " + french, "hu " + hungarian,
		"de Die Kinder spielen heute im Garten.",
		"de DIE KINDER SPIELEN HEUTE IM GARTEN.",
		"de @anna schau mal, das ist echt gut https://example.org/the-best-of-all-the-things #love",
		"pl Dzieci bawią się dzisiaj w ogrodzie.",
		"pl Dzieci bawia sie dzisiaj w ogrodzie, bo pogoda jest ladna.",
		"vi Hôm nay trời đẹp nên các em nhỏ ra vườn chơi.",
		"vi Hom nay troi dep nen cac em nho ra vuon choi.",
		"hr Djeca se cijelo vrijeme igraju u vrtu, a sljedećeg tjedna putuju vlakom.",
		"sr Deca se sve vreme igraju u bašti, a sledeće nedelje putuju vozom.",
		"sr Деца се све време играју у башти, а следеће недеље путују возом.",
		"nb Jeg vet ikke hva de gjør hjemme i dag.",
		"nn Eg veit ikkje kva dei gjer heime i dag.",
		"zh 孩子们今天在花园里玩。", "zh-hant 孩子們今天在花園裡玩。", "ja 子供たちは今日庭で遊んでいます。",
		"zh 我们用 Python 和 TensorFlow 训练了一个新的模型。",
		"ko 아이들이 오늘 정원에서 놀고 있습니다.", "th วันนี้เด็กๆเล่นอยู่ในสวน", "ru Привет", "ru Супер, круто!", "ru Это президентские апартаменты «Гелиодор».", "zh 你好",
		"nl Minister van Bestuurszaken en Toerisme in de Vlaamse regering",
		"he הַיְלָדִים מְשַׂחֲקִים הַיּוֹם בַּגַּן",
		"bg Децата си играят в градината, защото времето най-после е хубаво и няма да ходят на училище.",
		"und La infanoj ludas hodiaŭ en la ĝardeno, ĉar la vetero fine fariĝis bela kaj ili ne devas iri al la lernejo. Morgaŭ ni ĉiuj vojaĝos al la maro.",
		"und ᏂᎦᏓ ᎠᏂᏴᏫ ᏂᎨᎫᏓᎸᎾ ᎠᎴ ᎤᏂᏠᏱ",
	} {
		want, text, _ := strings.Cut(line, " ")
		for _, spelled := range []string{text, norm.NFD.String(text)} {
			if got := auto().Identify(spelled).Language; got != want {
				t.Errorf("%q is %s, want %s", spelled, got, want)
			}
		}
	}
}

func TestOddEnglishStaysEnglish(t *testing.T) {
	for _, text := range []string{
		"", "12 345,6 % -- ?", "Ciao!", "Bon appétit!", "Rio de Janeiro", "\xff\xfe\xfd",
		"Nguyen Van Minh, Tran Thi Hoa, Le Van Nam, Pham Thi Lan",
		"Giuseppe Esposito, Francesca Romano, Alessandro Ricci, Chiara Colombo, Lorenzo de Luca, Giulia di Marco",
		"lol omg idk smh tbh ngl fr fr", "yaaas gurl slay, u r so fab xoxo",
		"atorvastatin lisinopril metformin amlodipine omeprazole simvastatin losartan albuterol gabapentin sertraline",
		"tikka masala, saag paneer, aloo gobi, naan, raita, mango lassi",
		"https://example.org/la-casa-de-los-abuelos-en-el-campo @por_que_no #nous #sommes #tous #ici",
		"func enableSignal(sig int) {\n\tsignal_enable(uint32(sig))\n\tvar ret, buf = nil, nil\n}",
		strings.Repeat("la la la ", 500), strings.Repeat("12\tsí\tnada\n", 300),
		`He said, "Ich bin ein Berliner und ich liebe diese Stadt."`,
		"She wrote: «Je ne sais pas pourquoi tu es parti si tôt hier soir.»",
		`It says “A falu neve "a három patak és a nagy erdő között" maradt”, I think.`,
		"The note read ‘" + hungarian + "’ in pencil.",
		"The sign said 请勿吸烟，违者罚款 in red.",
		english + german + english,
		`¯\_(ツ)_/¯ ಠ_ಠ`, "α β γ δ = 0.5", "𝐓𝐡𝐢𝐬 𝐢𝐬 𝐛𝐨𝐥𝐝 𝐭𝐞𝐱𝐭 𝐟𝐨𝐫 𝐲𝐨𝐮",
		"a" + strings.Repeat("\u0308\u0323", 5000),
	} {
		if got := auto().Identify(text).Language; got != English {
			t.Errorf("%.80q is %s", text, got)
		}
	}
}

// The words that are sampled must not fall in step with a text that repeats itself.
func TestARepeatedTextKeepsItsLanguage(t *testing.T) {
	forms := strings.Fields(german + "Morgen fahren wir alle zusammen mit dem Zug ans Meer, falls es nicht regnet.")
	for n := 6; n <= len(forms); n++ {
		if got := auto().Identify(strings.Repeat(strings.Join(forms[:n], " ")+" ", 3000)).Language; got != "de" {
			t.Errorf("%d words over and over are %s", n, got)
		}
	}
}

func TestCandidates(t *testing.T) {
	for _, c := range []struct{ candidates, text, language, candidate string }{
		{"de fr it", french, "fr", "fr"},
		{"de fr it", "OK", "de", "de"},
		{"de fr it", english, "en", "de"},
		{"de", german, "de", "de"},
		{"zh", "孩子們今天在花園裡玩，因為天氣終於變好了，他們不用去學校。", "zh-hant", "zh"},
		{"en es", "Os nenos xogan no parque porque esta tarde non teñen clase, e despois van para a casa de seus pais.", "gl", "en"},
	} {
		got := Builtin().NewChooser(strings.Fields(c.candidates)).Identify(c.text)
		if got.Language != c.language || got.Candidate != c.candidate {
			t.Errorf("among %s, %q: %+v, want %s and %s", c.candidates, c.text, got, c.language, c.candidate)
		}
	}
	if got := auto().Without("hu").Identify(hungarian + "Holnap mindannyian elutazunk a tengerhez, ha nem esik az eső.").Language; got != Unknown {
		t.Errorf("Hungarian that was never learned is %s", got)
	}
}

// follow returns the language after each passage.
func follow(passages []string) (languages []string) {
	d, language := auto().NewDocument(), ""
	for _, text := range passages {
		if !d.Skip() {
			language = d.Read(text).Language
		}
		languages = append(languages, language)
	}
	return languages
}

func TestADocumentChangesOnlyOnStrongEvidence(t *testing.T) {
	for _, c := range []struct {
		passages []string
		want     string
	}{
		{[]string{"Faust", german, "OK", english, german}, "en de de de de"},
		{[]string{english, german + "Morgen fahren wir alle zusammen mit dem Zug ans Meer, falls es nicht regnet.", hungarian, english}, "en en en en"},
		{[]string{"It was late.", "“" + german + "”"}, "en en"},
		{[]string{french, english + "Nobody knew who would pay for all of that work, or when it could begin."}, "fr en"},
	} {
		if got := strings.Join(follow(c.passages), " "); got != c.want {
			t.Errorf("%.30q: %s, want %s", c.passages, got, c.want)
		}
	}
}

func TestJoinedTextsGetTheirOwnLanguages(t *testing.T) {
	const each = 2000
	languages := follow(slices.Concat(slices.Repeat([]string{english}, each), slices.Repeat([]string{german}, each)))
	if first := slices.Index(languages, "de"); first < each+15 || first > each+100 || languages[2*each-1] != "de" {
		t.Errorf("German starts at passage %d, and the last is %s", first, languages[2*each-1])
	}
}

func TestAStrayPassageIsNamed(t *testing.T) {
	d := auto().NewDocument()
	d.Read(english + english)
	if got := d.Read(german); got != (Verdict{Language: "en", Candidate: "en", Stray: "de"}) {
		t.Errorf("got %+v", got)
	}
}

func BenchmarkIdentify(b *testing.B) {
	const more = "Several residents, among them Maria Kowalski, objected to the estimated cost. Work starts in May."
	for name, text := range map[string]string{
		"English sentence": english, "English document": english + more, "English page": strings.Repeat(english+more, 20),
		"German sentence": german, "German page": strings.Repeat(german, 40), "Hungarian sentence": hungarian,
	} {
		b.Run(name, func(b *testing.B) {
			d := auto().NewDocument()
			for b.Loop() {
				d.Reset()
				d.Read(text)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(strings.Fields(text))), "ns/word")
		})
	}
}

func TestWordsLeaveOutCodeAndKnowTheirQuotes(t *testing.T) {
	var got []string
	for w := range words("so.Then example.org print(x) l’eau ‘né’ コーヒー e\u0301té") {
		if w.quoted {
			w.text = "<" + w.text + ">"
		}
		got = append(got, w.text)
	}
	if want := "so Then l eau <né> コー ヒー e\u0301té"; strings.Join(got, " ") != want {
		t.Errorf("got %q", got)
	}
	if got := string(appendFolded(nil, "מֶלֶךְ")) + string(appendFolded(nil, "ที่")); got != "מלךที่" {
		t.Errorf("folded to %+q", got)
	}
}

func TestALongPassageIsSampledFromEndToEnd(t *testing.T) {
	const count = 26 * 26 * 26
	var text strings.Builder
	for i := range count {
		text.Write([]byte{'a' + byte(i/26/26), 'a' + byte(i/26%26), 'a' + byte(i%26), ' '})
	}
	var p passage
	p.read(text.String(), Builtin())
	if stoodFor := len(p.words) * p.stride; len(p.words) > 1024 || stoodFor < count*9/10 || stoodFor > count {
		t.Fatalf("%d words stand for %d each", len(p.words), p.stride)
	}
	if middle := p.words[len(p.words)/2].text; middle < "m" || middle > "o" {
		t.Errorf("the middle of the sample is %q", middle)
	}
}
