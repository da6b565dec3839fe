package segment

import (
	"strings"

	"github.com/conllu-parse/conllu-parse/internal/text/segment/scan"
)

// A language lists what a small treebank has too few examples of. Training copies
// it into the model, so a change here alters no saved model.
type language struct {
	markers string // words that are all frequent in it, and together in no other
	// Abbreviations, without their last full stop. A leading one, such as a title,
	// never ends a sentence, and a closing one does before any capital.
	leading, trailing, closing string
	ending                     string // a trailing one of three letters that also ends compounds
	detached                   string // tokens that start with a hyphen or an apostrophe
	undivided                  string // tokens with one hyphen, which end like a detached one
	// Contractions, as form=word+word. They hold only if the treebank has the first.
	contractions string
	clitics      []clitics
}

// clitics are pronouns that are written onto verbs with certain endings.
type clitics struct {
	endings  string // as written, or as written=restored
	pronouns string // as word or word+word
	flags    byte
}

// anyLanguage is added to every treebank.
var anyLanguage = language{leading: "dr prof mr mrs st vs", trailing: "inc ltd jr", closing: "etc"}

const (
	spanishPairs = "se+lo se+la se+los se+las se+le se+les se+me se+nos me+lo me+la me+los me+las te+lo te+la te+los te+las nos+lo nos+la nos+los nos+las"
	italianPairs = "se+ne se+lo se+la se+li se+le me+ne me+lo me+la te+ne te+lo te+la ce+ne ce+lo ce+la ve+ne ve+lo glie+lo glie+la glie+li glie+le glie+ne"
)

var languages = [...]language{
	{
		markers: "the and of with",
		leading: "ms messrs mme mlle rev hon gen col capt lt sgt cpl pvt maj adm cmdr gov sen rep pres supt mt " +
			"e.g i.e cf viz approx figs eq eqs vol vols pp ch v",
		trailing: "ca corp co bros sr esq ph.d dept univ ave blvd rd ft oz lb lbs ed eds ibid jan feb apr aug sep sept oct nov dec calif fla",
		detached: "'em 'tis 'twas",
	},
	{
		markers: "und der nicht ist",
		leading: "hr fr dipl ing med bzw ca vgl ggf evtl inkl exkl zzgl bzgl sog geb gest nr abs bd tel z d u v s z.b d.h u.a z.t v.a i.d.r " +
			"engl lat franz griech ehem allg insb bspw gem lt abb abl kap hl",
		trailing:     "str mio mrd jh chr std min sek ff co hrsg aufl e.v tsd jan feb aug sept okt nov dez",
		closing:      "usw",
		ending:       "str",
		detached:     "'s",
		contractions: "im=in+dem am=an+dem ans=an+das aufs=auf+das beim=bei+dem durchs=durch+das fürs=für+das hinterm=hinter+dem ins=in+das übers=über+das überm=über+dem ums=um+das unterm=unter+dem unters=unter+das vom=von+dem vorm=vor+dem vors=vor+das zum=zu+dem zur=zu+der",
	},
	{
		markers:      "el los que y",
		leading:      "sr sra srta sres dra lic ing dña av avda pág págs núm tel aprox ej p.ej vol cap gral sto sta excmo",
		trailing:     "ud uds vd vds ee uu ee.uu cía s.a a.c d.c dcha izq",
		contractions: "del=de+el al=a+el hazlo=haz+lo hazme=haz+me hazte=haz+te dime=di+me dile=di+le dame=da+me déjame=deja+me dámelo=da+me+lo dímelo=di+me+lo",
		clitics: []clitics{
			{"ándo=ando éndo=endo", "se me te nos os lo la los las le les " + spanishPairs, presumed},
			{"ár=ar ér=er ír=ir", spanishPairs, presumed},
			{"ar er ir ír", "se nos lo la los las le les", presumed},
			{"ar ir", "me", presumed},
			{"r", "me te", 0},
		},
	},
	{
		markers:      "les des et est",
		leading:      "m mm mgr av bd boul cf ex p.ex env tél vol chap éd pp apr",
		trailing:     "j.-c janv févr juil oct nov déc hab cie",
		detached:     "-je -tu -il -elle -on -nous -vous -ils -elles -ce -moi -toi -lui -le -la -les -leur -y -en -t-il -t-elle -t-on -ci -là",
		undivided:    "rendez-vous celui-ci celle-ci ceux-ci celles-ci celui-là celle-là ceux-là celles-là jusque-là",
		contractions: "au=à+le aux=à+les auquel=à+lequel auxquels=à+lesquels auxquelles=à+lesquelles duquel=de+lequel desquels=de+lesquels desquelles=de+lesquelles",
	},
	{
		markers:  "il che di non",
		leading:  "sig sigg dott avv ing arch geom rag on sen mons pag pagg tel cfr es n artt vol cap gen",
		trailing: "s.p.a s.r.l a.c d.c",
		closing:  "ecc",
		contractions: "del=di+il dello=di+lo degli=di+gli dell'=di+l' allo=a+lo agli=a+gli all'=a+l' dallo=da+lo dagli=da+gli dalle=da+le dall'=da+l' " +
			"nello=in+lo negli=in+gli nell'=in+l' sullo=su+lo sugli=su+gli sulle=su+le sui=su+i sull'=su+l' col=con+il coi=con+i " +
			"glielo=glie+lo gliela=glie+la glieli=glie+li gliele=glie+le gliene=glie+ne dimmi=di+mi dammi=da+mi fammi=fa+mi eccolo=ecco+lo",
		clitics: []clitics{
			{"ando endo", "si mi ti ci vi lo la li le ne gli " + italianPairs, presumed},
			{"ar er ir", "lo la li le gli ci vi " + italianPairs, presumed},
			{"ar ir", "si mi ne", presumed},
			{"r", "si mi ti ne", 0},
		},
	},
	{markers: "não que uma do", leading: "sr sra srs dra profa eng exmo exma av pág págs tel aprox ex vol cap sto sta", trailing: "ltda lda cia s.a a.c d.c"},
	{markers: "și în să cu", leading: "dl dna d-na ing str bd nr tel pag aprox ex vol alin lit jud sf bl ap", trailing: "ș.a mil mld"},
	{markers: "het een van niet", leading: "dhr mevr mw drs ir ing bijv bv o.a ca nr tel blz d.w.z m.b.t i.p.v t.o.v o.m zgn incl excl resp", trailing: "e.d e.a jl b.v n.v", closing: "enz"},
	{markers: "die nie van vir", leading: "mnr mev mej ds adv bv nr tel bl o.a d.w.s m.a.w", trailing: "e.a bpk edms", closing: "ens"},
	{markers: "och att är inte", leading: "t.ex bl.a dvs d.v.s s.k kl nr tel tfn ca fr.o.m t.o.m p.g.a pga resp jfr inkl exkl", trailing: "m.m m.fl f.kr e.kr", closing: "osv o.s.v"},
	{markers: "og af ikke at", leading: "hr f.eks bl.a dvs kl nr tlf ca pga jf evt inkl ekskl iflg vedr skt", trailing: "m.m m.fl kr mio mia", closing: "osv"},
	{markers: "og av til på", leading: "f.eks t.d bl.a m.a dvs kl nr tlf ca pga jf evt inkl ekskl iflg", trailing: "m.m m.fl mill mrd", closing: "osv"},
	{markers: "og að er ekki", leading: "t.d m.a þ.e u.þ.b kl nr sbr skv bls hr sr", trailing: "o.s.frv o.fl kr ehf hf millj"},
	{markers: "un ir ka par", leading: "piem plkst nr tālr t.i t.sk sk apm", trailing: "utt u.c u.tml lpp milj tūkst gs"},
	{markers: "je da u se", leading: "npr tj tzv br ul tel str sv gđa inž dipl mr", trailing: "sl god din", closing: "itd"},
	{markers: "bir ve bu için", leading: "doç av sn yrd op örn bkz tel no mah cad sok", trailing: "vb vd apt a.ş şti yy"},
	{markers: "và của không có", leading: "tp ts gs pgs ths bs tt", closing: "v.v"},
	{markers: "agus an ar go", leading: "uimh lch m.sh", trailing: "srl teo r.n i.n"},
	{
		markers:  "и что не на",
		leading:  "ул пр просп пер пл д кв корп им св проф акад доц тов тел см ср напр рис табл стр ст т.е т.к т.н т англ лат нем фр греч ок",
		trailing: "г гг в вв руб коп тыс млн млрд н.э обл чел шт мин сек",
		closing:  "др т.д т.п",
	},
	{
		markers:  "і що не на",
		leading:  "вул просп пров пл буд кв м с ім св проф акад доц тел див напр рис табл стор ст т англ лат",
		trailing: "р рр грн коп тис млн млрд н.е обл",
		closing:  "ін т.д т.п",
	},
}

// languagesOf returns what is listed for a corpus of so many tokens.
func languagesOf(counts *corpusCounts, tokens int) []language {
	const rarestMarker = 1000 // one token in so many
	found := []language{anyLanguage}
	for _, l := range languages {
		matches := true
		for marker := range strings.FieldsSeq(l.markers) {
			matches = matches && rarestMarker*int(counts.total(keyOf(marker)).token) > tokens
		}
		if matches {
			found = append(found, l)
		}
	}
	return found
}

// addWords lists the language's tokens, and the abbreviations that the corpus does
// not use as plain words. Those of anyLanguage hold even so: "Dr" has two spellings.
func (l *language) addWords(counts *corpusCounts) {
	for word := range strings.FieldsSeq(l.detached) {
		counts.record(keyOf(word)).listed = detachedRole
	}
	for word := range strings.FieldsSeq(l.undivided) {
		head, _, _ := strings.Cut(word, "-")
		counts.record(keyOf(head)).listed |= startsLongerToken
		counts.record(keyOf(head + "-")).listed |= startsLongerToken
		counts.record(keyOf(word)).listed |= often << tokenShareShift
	}
	if l.ending != "" {
		counts.record(compoundEndKey.ExtendString(l.ending)).listed = compoundEndRole
	}
	for tag, list := range [...]string{closingRole: l.closing, trailingRole: l.trailing, leadingRole: l.leading} {
		for word := range strings.FieldsSeq(list) {
			if seen := counts.total(keyOf(word)); tag == closingRole || l.markers == "" || seen.token <= 2*seen.dotted+2 || 2*seen.capitalInside > seen.inside && len(word) > 1 {
				counts.record(keyOf(word)).listed = abbreviation | entry(tag)
			}
		}
	}
}

// addRules returns the rules of the contractions and clitics, if the treebank
// splits such things.
func (l *language) addRules(b *ruleLearner, counts *corpusCounts) (rules []affixRule) {
	var text scan.Text
	cellsOf := func(form string) []scan.Cell {
		text.ReadCells(form)
		return text.Cells[:len(text.Cells)-1]
	}
	if first, _, _ := strings.Cut(l.contractions, "="); first == "" || counts.total(keyOf(first)).multiword == 0 {
		return nil
	}
	for contraction := range strings.FieldsSeq(l.contractions) {
		if form, words, _ := strings.Cut(contraction, "="); counts.total(keyOf(form)).token == 0 {
			counts.record(keyOf(form)).listed = multiword
			rules = append(rules, b.newRule(wholeSide, cellsOf(form), strings.Split(words, "+"), presumed))
		}
	}
	for _, c := range l.clitics {
		for ending := range strings.FieldsSeq(c.endings) {
			written, restored, changes := strings.Cut(ending, "=")
			for pronouns := range strings.FieldsSeq(c.pronouns) {
				verb := piece{literal: restored}
				if !changes {
					verb.end = len(cellsOf(written))
				}
				suffix := cellsOf(written + strings.ReplaceAll(pronouns, "+", ""))
				rules = append(rules, b.suffixRule(suffix, verb, strings.Split(pronouns, "+"), c.flags))
			}
		}
	}
	return rules
}
