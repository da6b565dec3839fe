package all_test

import (
	"slices"
	"strings"
	"testing"

	conlluparse "github.com/conllu-parse/conllu-parse"
	"github.com/conllu-parse/conllu-parse/internal/builtin"
	_ "github.com/conllu-parse/conllu-parse/models/all"
)

// samples has three sentences for each language, and the root word of each.
var samples = map[string]struct{ text, roots string }{
	"af":      {"Die kinders lees 'n boek. Sy het die huis gekoop. Ons woon in Kaapstad.", "lees gekoop woon"},
	"ar":      {"قرأ الأطفال كتابا. اشترت المرأة البيت. نعيش في القاهرة.", "قرأ اشترت نعيش"},
	"be":      {"Дзеці чытаюць кнігу. Яна купіла гэты дом. Мы жывём у Мінску.", "чытаюць купіла жывём"},
	"cs":      {"Děti mají knihu. Ona koupila ten dům. Bydlíme v Praze.", "mají koupila Bydlíme"},
	"cy":      {"Darllenodd y plant lyfr. Prynodd hi gar newydd. Aeth y dyn i Gaerdydd.", "Darllenodd Prynodd Aeth"},
	"da":      {"Børnene læser en bog. Hun har købt huset. Vi bor i København.", "læser købt bor"},
	"de":      {"Die Kinder lesen ein Buch. Sie hat das Haus gekauft. Wir wohnen im Norden.", "lesen gekauft wohnen"},
	"el":      {"Τα παιδιά διαβάζουν ένα βιβλίο. Η Μαρία αγόρασε το σπίτι. Εμείς μένουμε στην Αθήνα.", "διαβάζουν αγόρασε μένουμε"},
	"en":      {"The children read a book. She didn't buy the house. We live in London.", "read buy live"},
	"es":      {"Los niños leen un libro. Ella ha comprado la casa. Vivimos al norte del río.", "leen comprado Vivimos"},
	"fa":      {"کودکان کتاب را خواندند. او خانه را خرید. ما به تهران رفتیم.", "خواندند خرید رفتیم"},
	"fi":      {"Lapset lukevat kirjaa. Hän on ostanut talon. Me asumme Helsingissä.", "lukevat ostanut asumme"},
	"fr":      {"Les enfants lisent un livre. Elle a acheté l'usine. Nous habitons au nord.", "lisent acheté habitons"},
	"ga":      {"Léann na páistí leabhar. Cheannaigh sí an teach. Tá siad sa chathair.", "Léann Cheannaigh Tá"},
	"gd":      {"Leugh a' chlann leabhar. Cheannaich i an taigh. Tha sinn anns a' bhaile.", "Leugh Cheannaich Tha"},
	"gl":      {"Os nenos len un libro. Ela comprou a casa. Nós vivimos no norte.", "len comprou vivimos"},
	"he":      {"הילדים קוראים ספר. היא קנתה את הבית. אנחנו עובדים בירושלים.", "קוראים קנתה עובדים"},
	"hi":      {"बच्चे किताब पढ़ते हैं। उसने घर खरीदा। हम दिल्ली में रहते हैं।", "पढ़ते खरीदा रहते"},
	"hr":      {"Djeca čitaju knjigu. Ona je kupila kuću. Mi živimo u Zagrebu.", "čitaju kupila živimo"},
	"hy":      {"Երեխաները գիրք են կարդում։ Նա գնեց տունը։ Մենք ապրում ենք Երևանում։", "կարդում գնեց ապրում"},
	"id":      {"Mereka membaca sebuah buku. Dia sudah membeli rumah itu. Kami tinggal di Jakarta.", "membaca membeli tinggal"},
	"is":      {"Börnin lesa bók. Hún hefur keypt húsið. Við búum í Reykjavík.", "lesa keypt búum"},
	"it":      {"I bambini leggono un libro. Lei ha comprato la casa. Noi viviamo nel centro.", "leggono comprato viviamo"},
	"ja":      {"子供たちは本を読む。彼女は家を買った。私たちは東京に住んでいる。", "読む 買っ 住ん"},
	"ka":      {"ბავშვები წიგნს კითხულობენ. მან სახლი იყიდა. ჩვენ თბილისში ვცხოვრობთ.", "კითხულობენ იყიდა ვცხოვრობთ"},
	"ko":      {"아이들이 책을 읽는다. 그녀는 집을 샀다. 우리는 서울에서 일한다.", "읽는다 샀다 일한다"},
	"lt":      {"Vaikai skaito knygą. Ji nusipirko namą. Mes gyvename Vilniuje.", "skaito nusipirko gyvename"},
	"lv":      {"Bērni lasa grāmatu. Viņa ir nopirkusi māju. Mēs dzīvojam Rīgā.", "lasa nopirkusi dzīvojam"},
	"nb":      {"Barna leser en bok. Hun har kjøpt huset. Vi bor i Oslo.", "leser kjøpt bor"},
	"nl":      {"De kinderen lezen een boek. Zij heeft het huis gekocht. Wij wonen in Utrecht.", "lezen gekocht wonen"},
	"nn":      {"Borna les ei bok. Ho har kjøpt huset. Vi bur i Bergen.", "les kjøpt bur"},
	"pl":      {"Dzieci czytają książkę. Ona kupiła ten dom. Mieszkamy w Krakowie.", "czytają kupiła Mieszkamy"},
	"pt":      {"As crianças leram um livro. Ela comprou a casa. Nós vivemos no centro.", "leram comprou vivemos"},
	"ro":      {"Copiii citesc o carte. Ea a cumpărat casa. Noi locuim în București.", "citesc cumpărat locuim"},
	"ru":      {"Дети читают книгу. Она купила этот дом. Мы живём в Москве.", "читают купила живём"},
	"sk":      {"Deti čítajú knihu. Ona kúpila ten dom. Bývame v Bratislave.", "čítajú kúpila Bývame"},
	"sl":      {"Otroci berejo knjigo. Ona je kupila hišo. Mi živimo v Ljubljani.", "berejo kupila živimo"},
	"sr":      {"Deca čitaju knjigu. Ona je kupila kuću. Mi živimo u Beogradu.", "čitaju kupila živimo"},
	"sv":      {"Barnen läser en bok. Hon har köpt huset. Vi bor i Stockholm.", "läser köpt bor"},
	"th":      {"เด็กอ่านหนังสือ\n\nเขาซื้อบ้าน\n\nเราไปโรงเรียน", "อ่าน ซื้อ ไป"},
	"tr":      {"Çocuklar kitap okuyor. Ayşe evi sattı. Biz Ankara'da yaşıyoruz.", "okuyor sattı yaşıyoruz"},
	"uk":      {"Діти читають книгу. Вона купила цей будинок. Ми живемо в Києві.", "читають купила живемо"},
	"vi":      {"Học sinh đọc sách. Chị đã mua nhà. Chúng tôi sống ở Hà Nội.", "đọc mua sống"},
	"zh":      {"学生们在图书馆读书。她买了一辆汽车。我们住在北京。", "读书 买 住"},
	"zh-hant": {"學生們在圖書館讀書。她買了一輛汽車。我們住在台北。", "讀書 買 住"},
}

func TestEveryModelParsesItsLanguage(t *testing.T) {
	for _, entry := range builtin.Catalogue {
		t.Run(entry.Name, func(t *testing.T) {
			parser, err := conlluparse.Load(entry.Name, conlluparse.Options{})
			if err != nil {
				t.Fatal(err)
			}
			sample := samples[strings.TrimSuffix(entry.Name, "-large")]
			sentences, err := parser.ParseText(sample.text)
			if err != nil {
				t.Fatal(err)
			}
			var roots []string
			for _, s := range sentences {
				for _, w := range s.Words {
					if w.UPOS == "" || w.Lemma == "" {
						t.Errorf("%q has the UPOS %q and the lemma %q", w.Form, w.UPOS, w.Lemma)
					}
					if w.Head == 0 {
						roots = append(roots, w.Form)
					}
				}
			}
			if len(roots) != 3 || !slices.Equal(roots, strings.Fields(sample.roots)) {
				t.Errorf("the roots are %q, want %s", roots, sample.roots)
			}
		})
	}
}

func TestEveryModelHasItsCardAndItsScores(t *testing.T) {
	scores, err := builtin.TestScores()
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range builtin.Catalogue {
		name := entry.Language
		if entry.Name == "en-large" { // "English" is en
			name = entry.Name
		}
		m, err := builtin.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		if c := m.Card; !strings.HasPrefix(c.Licence, "CC BY") || !strings.Contains(c.Credit, "annotated by") || c.Silver != nil && !strings.Contains(c.Note, "labelled by a model") {
			t.Errorf("%s: licence %q, credit %q, note %q", entry.Name, c.Licence, c.Credit, c.Note)
		}
		if len(scores[m.Checksum()]) == 0 {
			t.Errorf("%s has no test scores; run make model-table", entry.Name)
		}
	}
}
