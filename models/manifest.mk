# Generated from models/manifest.toml by `make generate`. DO NOT EDIT.

MODELS += en
en.language = en
en.ud = en
en.treebanks = en_ewt-2.16
en.text = en-academic en-encyclopedia en-fiction en-government en-informal en-news
text.en-academic.model = en
text.en-academic.words = 3000000
text.en-encyclopedia.model = en
text.en-encyclopedia.words = 3000000
text.en-fiction.model = en
text.en-fiction.words = 3000000
text.en-government.model = en
text.en-government.words = 3000000
text.en-informal.model = en
text.en-informal.words = 3000000
text.en-news.model = en
text.en-news.words = 3000000
en.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD English EWT 2.16 (CC BY-SA 4.0), annotated by Silveira, Dozat, Manning, Schuster, Chi, Bauer, Connor, de Marneffe, Schneider, Bowman, Zhu and Galbraith. It holds values derived from GloVe vectors (PDDL 1.0) by Pennington, Socher and Manning. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += en-large
en-large.language = en
en-large.ud = en
en-large.treebanks = en_ewt-2.16
en-large.text = en-academic en-encyclopedia en-fiction en-government en-informal en-news
en-large.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD English EWT 2.16 (CC BY-SA 4.0), annotated by Silveira, Dozat, Manning, Schuster, Chi, Bauer, Connor, de Marneffe, Schneider, Bowman, Zhu and Galbraith. It holds values derived from GloVe vectors (PDDL 1.0) by Pennington, Socher and Manning. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += af
af.language = af
af.ud = af
af.treebanks = af_afribooms-2.18
af.text = af
text.af.model = af
text.af.words = 500000
af.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Afrikaans AfriBooms 2.18 (CC BY-SA 4.0), annotated by Dirix, Augustinus and van Niekerk. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += ar
ar.language = ar
ar.ud = ar
ar.treebanks = ar_pud-2.16
ar.text = ar
text.ar.model = ar
text.ar.words = 500000
ar.card = --licence 'CC BY-SA 3.0' --credit 'Trained on UD Arabic PUD 2.16 (CC BY-SA 3.0), annotated by Uszkoreit, Macketanz, Burchardt, Harris, Marheinecke, Petrov, Kayadelen, Attia, Elkahky, Yu, Pitler, Lertpradit, Ateyah, Popel, Zeman, Habash and Taji. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The treebank has only a test set, which was split 80/10/10 by document. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += be
be.language = be
be.ud = be
be.treebanks = be_hse-2.17-part
be.text = be
text.be.model = be
text.be.words = 500000
be.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Belarusian HSE 2.17 (CC BY-SA 4.0), annotated by Lyashevskaya, Peljak-Łapińska, Petrova and Shishkina. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The official training set was not used, but nine tenths of the official dev set. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += cs
cs.language = cs
cs.ud = cs
cs.treebanks = cs_cac-2.17-part cs_cltt-2.17
cs.text = cs
text.cs.model = cs
text.cs.words = 500000
cs.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Czech CAC 2.17 (CC BY-SA 4.0), annotated by Hladká and Zeman; UD Czech CLTT 2.17 (CC BY-SA 4.0), annotated by Hladká, Zeman and Popel. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'UD Czech CAC: The official training set was not used, but nine tenths of the official dev set. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += cy
cy.language = cy
cy.ud = cy
cy.treebanks = cy_ccg-2.16
cy.text = cy
text.cy.model = cy
text.cy.words = 500000
cy.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Welsh CCG 2.16 (CC BY-SA 4.0), annotated by Heinecke and Tyers. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += da
da.language = da
da.ud = da
da.treebanks = da_ddt-2.7
da.entities = da_ddt
da.text = da
text.da.model = da
text.da.words = 500000
da.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Danish DDT 2.7 (CC BY-SA 4.0), annotated by Johannsen, Martínez Alonso and Plank. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The training set was read back from a public spaCy copy, and has the official one'\''s sentence and word counts. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += de
de.language = de
de.ud = de
de.treebanks = de_gsd-2.16-part
de.text = de de-everyday
text.de.model = de
text.de.words = 700000
text.de-everyday.model = de
text.de-everyday.words = 150000
de.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD German GSD 2.16 (CC BY-SA 4.0), annotated by Petrov, Seeker, McDonald, Nivre, Zeman, Boyd and Blaschke. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The official training set was not used, but nine tenths of the official dev set. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += el
el.language = el
el.ud = el
el.treebanks = el_gud-2.17
el.text = el
text.el.model = el
text.el.words = 500000
el.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Greek GUD 2.17 (CC BY-SA 4.0), annotated by Markantonatou, Stamou and Vak. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'A tenth of the official training set served as the dev set. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += es
es.language = es
es.ud = es
es.treebanks = es_gsd-2.16-part
es.text = es es-everyday
text.es.model = es
text.es.words = 600000
text.es-everyday.model = es
text.es-everyday.words = 150000
es.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Spanish GSD 2.16 (CC BY-SA 4.0), annotated by Ballesteros, Martínez Alonso, McDonald, Pascual, Silveira, Zeman and Nivre. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The official training set was not used, but nine tenths of the official dev set. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += fa
fa.language = fa
fa.ud = fa
fa.treebanks = fa_perdt-2.16-part
fa.text = fa
text.fa.model = fa
text.fa.words = 500000
fa.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Persian PerDT 2.16 (CC BY-SA 4.0), annotated by Rasooli, Safari, Moloodi and Nourian. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The official training set was not used, but nine tenths of the official dev set. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += fi
fi.language = fi
fi.ud = fi
fi.treebanks = fi_tdt-2.16-part
fi.text = fi
text.fi.model = fi
text.fi.words = 500000
fi.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Finnish TDT 2.16 (CC BY-SA 4.0), annotated by Ginter, Kanerva, Laippala, Miekka, Missilä, Ojala and Pyysalo. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The official training set was not used, but nine tenths of the official dev set. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += fr
fr.language = fr
fr.ud = fr
fr.treebanks = fr_gsd-2.16-part fr_rhapsodie-2.16 fr_parisstories-2.16
fr.text = fr fr-everyday
text.fr.model = fr
text.fr.words = 600000
text.fr-everyday.model = fr
text.fr-everyday.words = 150000
fr.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD French GSD 2.16 (CC BY-SA 4.0), annotated by de Marneffe, Guillaume, McDonald, Suhr, Nivre, Grioni, Dickerson and Perrier; UD French Rhapsodie 2.16 (CC BY-SA 4.0), annotated by Gerdes, Kahane, Nakhlé, Yan, Etienne and Courtin; UD French ParisStories 2.16 (CC BY-SA 4.0), annotated by Gerdes, Kahane and Mahamdi. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'UD French GSD: The official training set was not used, but nine tenths of the official dev set. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += ga
ga.language = ga
ga.ud = ga
ga.treebanks = ga_idt-2.6
ga.text = ga
text.ga.model = ga
text.ga.words = 500000
ga.card = --licence 'CC BY-SA 3.0' --credit 'Trained on UD Irish IDT 2.6 (CC BY-SA 3.0), annotated by Lynn, Foster, McGuinness, Walsh and Phelan. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += gd
gd.language = gd
gd.ud = gd
gd.treebanks = gd_arcosg-2.14
gd.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Scottish Gaelic ARCOSG 2.14 (CC BY-SA 4.0), annotated by Batchelor.' --note ''

MODELS += gl
gl.language = gl
gl.ud = gl
gl.treebanks = gl_pud-2.18
gl.text = gl
text.gl.model = gl
text.gl.words = 500000
gl.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Galician PUD 2.18 (CC BY-SA 4.0), annotated by Sarymsakova, Sánchez-Rodríguez and Garcia. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The treebank has only a test set, which was split 80/10/10 by document. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += he
he.language = he
he.ud = he
he.treebanks = he_iahltwiki-2.17-part
he.text = he
text.he.model = he
text.he.words = 500000
he.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Hebrew IAHLTwiki 2.17 (CC BY-SA 4.0), annotated by Zeldes, Algom, Ordan, Ben Moshe, Wigderson, Howell, Strass, Landau, Dahan, Minerbi, Merhav, Kowner, Wintner, Goldin, Rabinovich and Gurevich. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The official training set was not used, but nine tenths of the official dev set. The training set of UD Hebrew IAHLTknesset (CC BY 4.0) was added to it. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += hi
hi.language = hi
hi.ud = hi
hi.treebanks = hi_pud-2.17
hi.text = hi
text.hi.model = hi
text.hi.words = 500000
hi.card = --licence 'CC BY-SA 3.0' --credit 'Trained on UD Hindi PUD 2.17 (CC BY-SA 3.0), annotated by Uszkoreit, Macketanz, Burchardt, Harris, Marheinecke, Petrov, Kayadelen, Attia, Elkahky, Yu, Pitler, Lertpradit, Banerjee, Nainwani, Popel and Zeman. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The treebank has only a test set, which was split 80/10/10 by document. Its lemmas are automatic. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += hr
hr.language = hr
hr.ud = hr
hr.treebanks = hr_set-2.18-part
hr.text = hr
text.hr.model = hr
text.hr.words = 500000
hr.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Croatian SET 2.18 (CC BY-SA 4.0), annotated by Samardžić, Miletić, Ljubešić, Agić and Zeman. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The official training set was not used, but nine tenths of the official dev set. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += hy
hy.language = hy
hy.ud = hy
hy.treebanks = hy_armtdp-2.18-part hy_bsut-2.16
hy.text = hy
text.hy.model = hy
text.hy.words = 500000
hy.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Armenian ArmTDP 2.18 (CC BY-SA 4.0), annotated by Yavrumyan; UD Armenian BSUT 2.16 (CC BY-SA 4.0), annotated by Yavrumyan. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'UD Armenian ArmTDP: The official training set was not used, but nine tenths of the official dev set. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += id
id.language = id
id.ud = id
id.treebanks = id_gsd-2.17-part id_csui-2.18
id.text = id
text.id.model = id
text.id.words = 500000
id.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Indonesian GSD 2.17 (CC BY-SA 4.0), annotated by McDonald, Nivre, Zeman, Larasati and Alfina; UD Indonesian CSUI 2.18 (CC BY-SA 4.0), annotated by Alfina, Arwidarasti, Hanifmuti, Dinakaramani, Manurung, Rashel and Luthfi. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'UD Indonesian GSD: The official training set was not used, but nine tenths of the official dev set. UD Indonesian CSUI: A tenth of the official training set served as the dev set. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += is
is.language = is
is.ud = is
is.treebanks = is_modern-2.11pre
is.text = is
text.is.model = is
text.is.words = 500000
is.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Icelandic Modern 2.11 (CC BY-SA 4.0), annotated by Rúnarsson, Arnardóttir, Hafsteinsson, Barkarson, Jónsdóttir, Steingrímsson and Sigurðsson. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The data is the official split, from a commit just before release 2.11. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += it
it.language = it
it.ud = it
it.treebanks = it_parlamint-2.17 it_markit-2.17 it_twittiro-2.17
it.text = it it-everyday it-news
text.it.model = it
text.it.words = 450000
text.it-everyday.model = it
text.it-everyday.words = 150000
text.it-news.model = it
text.it-news.words = 150000
it.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Italian ParlaMint 2.17 (CC BY-SA 4.0), annotated by Alzetta, Sartor, Montemagni and Venturi; UD Italian MarkIT 2.17 (CC BY 4.0), annotated by Paccosi, Palmero Aprosio and Tonelli; UD Italian TWITTIRO 2.17 (CC BY-SA 4.0), annotated by Cignarella, Bosco and Sanguinetti. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'UD Italian ParlaMint: A tenth of the official training set served as the dev set. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += ja
ja.language = ja
ja.ud = ja
ja.treebanks = ja_gsd-2.9
ja.text = ja
text.ja.model = ja
text.ja.words = 500000
ja.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Japanese GSD 2.9 (CC BY-SA 4.0), annotated by Omura, Miyao, Kanayama, Matsuda, Wakasa, Yamashita, Asahara, Tanaka, Murawaki, Matsumoto, Mori, Uematsu, McDonald, Nivre and Zeman. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The training set was read back from a public spaCy copy, and has the official one'\''s sentence and word counts. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += ka
ka.language = ka
ka.ud = ka
ka.treebanks = ka_gnc-2.17
ka.text = ka
text.ka.model = ka
text.ka.words = 500000
ka.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Georgian GNC 2.17 (CC BY-SA 4.0), annotated by Meurer. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += ko
ko.language = ko
ko.ud = ko
ko.treebanks = ko_gsd-2.10 ko_ksl-2.15
ko.text = ko
text.ko.model = ko
text.ko.words = 500000
ko.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Korean GSD 2.10 (CC BY-SA 4.0), annotated by McDonald, Nivre, Zeman, Choi, Han, Hwang and Chun; UD Korean KSL 2.15 (CC BY-SA 4.0), annotated by Sung and Shin. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'UD Korean GSD: 12% of the test set is also in the training set. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += lt
lt.language = lt
lt.ud = lt
lt.treebanks = lt_alksnis-2.17-part
lt.text = lt
text.lt.model = lt
text.lt.words = 500000
lt.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Lithuanian ALKSNIS 2.17 (CC BY-SA 4.0), annotated by Utka, Rimkutė, Bielinskienė, Kovalevskaitė, Boizou, Aleksandravičiūtė, Brokaitė, Zeman, Perkova and Griciūtė. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The official training set was not used, but nine tenths of the official dev set. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += lv
lv.language = lv
lv.ud = lv
lv.treebanks = lv_lvtb-2.5
lv.text = lv
text.lv.model = lv
text.lv.words = 500000
lv.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Latvian LVTB 2.5 (CC BY-SA 4.0), annotated by Pretkalniņa, Rituma, Saulīte, Nešpore-Bērzkalne and Grūzītis. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The training set is not the official one, but its makers'\'' files less the dev and test sets. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += nb
nb.language = nb
nb.ud = no
nb.treebanks = nb_bokmaal-2.3
nb.text = nb
text.nb.model = nb
text.nb.words = 500000
nb.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Norwegian Bokmaal 2.3 (CC BY-SA 4.0), annotated by Øvrelid, Jørgensen and Hohle. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The training set is a shuffled 90% of the official one. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += nl
nl.language = nl
nl.ud = nl
nl.treebanks = nl_alpino-2.16 nl_lassysmall-2.16-part
nl.text = nl
text.nl.model = nl
text.nl.words = 500000
nl.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Dutch Alpino 2.16 (CC BY-SA 4.0), annotated by Zeman, Žabokrtský, Bouma and van Noord; UD Dutch LassySmall 2.16 (CC BY-SA 4.0), annotated by Bouma and van Noord. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'UD Dutch Alpino: The training set is only the cdb part of the official one, made with its makers'\'' converter. UD Dutch LassySmall: The official training set was not used, but nine tenths of the official dev set. Its licence, its README and UD'\''s list say CC BY-SA 4.0, but two links in the licence point to BY-NC-SA. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += nn
nn.language = nn
nn.ud = no
nn.treebanks = nn_nynorsk-2.7
nn.text = nn
text.nn.model = nn
text.nn.words = 500000
nn.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Norwegian Nynorsk 2.7 (CC BY-SA 4.0), annotated by Øvrelid, Jørgensen and Hohle. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The training set was read back from a public spaCy copy, and has the official one'\''s sentence and word counts. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += pl
pl.language = pl
pl.ud = pl
pl.treebanks = pl_pud-2.17
pl.text = pl
text.pl.model = pl
text.pl.words = 500000
pl.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Polish PUD 2.17 (CC BY-SA 4.0), annotated by Wróblewska. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The treebank has only a test set, which was split 80/10/10 by document. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += pt
pt.language = pt
pt.ud = pt
pt.treebanks = pt_bosque-2.16 pt_porttinari-2.18-part
pt.entities = pt_bosque
pt.text = pt
text.pt.model = pt
text.pt.words = 700000
pt.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Portuguese Bosque 2.16 (CC BY-SA 4.0), annotated by Rademaker, Freitas, de Souza, Silveira, Cavalcanti, Evelyn, Rocha, Soares-Bastos, Bick, Chalub, Paulino-Passos, Real, de Paiva, Zeman, Popel, Mareček, Silveira and Martins; UD Portuguese Porttinari 2.18 (CC BY 4.0), annotated by Duran, Lopes, Nunes and Pardo. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'UD Portuguese Porttinari: The official training set was not used, but nine tenths of the official dev set. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += ro
ro.language = ro
ro.ud = ro
ro.treebanks = ro_rrt-2.16
ro.text = ro
text.ro.model = ro
text.ro.words = 500000
ro.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Romanian RRT 2.16 (CC BY-SA 4.0), annotated by Barbu Mititelu, Irimia, Perez, Ion, Simionescu and Popel. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The training set was read back from a public spaCy copy, and has the official one'\''s sentence and word counts. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += ru
ru.language = ru
ru.ud = ru
ru.treebanks = ru_gsd-2.16-part ru_taiga-2.7
ru.text = ru ru-everyday
text.ru.model = ru
text.ru.words = 600000
text.ru-everyday.model = ru
text.ru-everyday.words = 150000
ru.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Russian GSD 2.16 (CC BY-SA 4.0), annotated by McDonald, Nikolaev and Lyashevskaya; UD Russian Taiga 2.7 (CC BY-SA 4.0), annotated by Lyashevskaya, Rudina and Zhuravleva. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'UD Russian GSD: The official training set was not used, but nine tenths of the official dev set. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += sk
sk.language = sk
sk.ud = sk
sk.treebanks = sk_snk-2.18-part
sk.text = sk
text.sk.model = sk
text.sk.words = 500000
sk.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Slovak SNK 2.18 (CC BY-SA 4.0), annotated by Gajdošová, Šimková and Zeman. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The official training set was not used, but nine tenths of the official dev set. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += sl
sl.language = sl
sl.ud = sl
sl.treebanks = sl_ssj-2.18-part sl_sst-2.18-part
sl.text = sl
text.sl.model = sl
text.sl.words = 500000
sl.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Slovenian SSJ 2.18 (CC BY-SA 4.0), annotated by Dobrovoljc, Erjavec and Krek; UD Slovenian SST 2.18 (CC BY-SA 4.0), annotated by Dobrovoljc and Nivre. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'UD Slovenian SSJ: The official training set was not used, but nine tenths of the official dev set. UD Slovenian SST: The official training set was not used, but nine tenths of the official dev set. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += sr
sr.language = sr
sr.ud = sr
sr.treebanks = sr_set-2.8
sr.entities = sr_set
sr.text = sr
text.sr.model = sr
text.sr.words = 500000
sr.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Serbian SET 2.8 (CC BY-SA 4.0), annotated by Samardžić and Ljubešić. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The training set was read back from a public spaCy copy, and has the official one'\''s sentence and word counts. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += sv
sv.language = sv
sv.ud = sv
sv.treebanks = sv_talbanken-2.6
sv.entities = sv_talbanken
sv.text = sv
text.sv.model = sv
text.sv.words = 600000
sv.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Swedish Talbanken 2.6 (CC BY-SA 4.0), annotated by Nivre and Smith. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The training set was read back from a public spaCy copy, and has the official one'\''s sentence and word counts. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += th
th.language = th
th.ud = th
th.treebanks = th_tud-2.17
th.text = th
text.th.model = th
text.th.words = 500000
th.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Thai TUD 2.17 (CC BY-SA 4.0), annotated by Sriwirote, Leong, Polpanumas, Thanyawong, Tjhi, Aroonmanakun, Rutherford, Jiamsundutsadee and Maitreenukul. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The treebank has no lemmas. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += tr
tr.language = tr
tr.ud = tr
tr.treebanks = tr_boun-2.10
tr.text = tr
text.tr.model = tr
text.tr.words = 500000
tr.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Turkish BOUN 2.10 (CC BY-SA 4.0), annotated by Türk, Atmaca, Özateş, Berk, Bedir, Köksal, Öztürk Başaran, Güngör and Özgür. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The training set was read back from a public spaCy copy, and has the official one'\''s sentence and word counts. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += uk
uk.language = uk
uk.ud = uk
uk.treebanks = uk_parlamint-2.15
uk.text = uk
text.uk.model = uk
text.uk.words = 500000
uk.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Ukrainian ParlaMint 2.15 (CC BY-SA 4.0), annotated by Shvedova and Lukashevskyi. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The treebank has only parliamentary speech, and 17% of its test set is also in its training set. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += vi
vi.language = vi
vi.ud = vi
vi.treebanks = vi_vtb-2.17
vi.text = vi
text.vi.model = vi
text.vi.words = 500000
vi.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Vietnamese VTB 2.17 (CC BY-SA 4.0), annotated by Nguyễn Thị, Hà Mỹ, Lê Hồng and Nguyễn Thị Minh. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += zh
zh.language = zh
zh.ud = zh
zh.treebanks = zh_gsdsimp-2.6
zh.entities = zh_gsdsimp
zh.text = zh
text.zh.model = zh
text.zh.words = 500000
zh.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Chinese GSDSimp 2.6 (CC BY-SA 4.0), annotated by Qi, Yasuoka, Shen, McDonald and Zeman. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The training set is Chinese GSD converted with OpenCC, which matches 99.2% of the official forms. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'

MODELS += zh-hant
zh-hant.language = zh-hant
zh-hant.ud = zh
zh-hant.treebanks = zh_gsd-2.6
zh-hant.text = zh-hant
text.zh-hant.model = zh-hant
text.zh-hant.words = 500000
zh-hant.card = --licence 'CC BY-SA 4.0' --credit 'Trained on UD Chinese GSD 2.6 (CC BY-SA 4.0), annotated by Shen, McDonald, Zeman and Qi. The text that a model labelled, and that model'\''s own data, are credited in models/LICENSE.' --note 'The training set was read back from a public spaCy copy, and has the official one'\''s sentence and word counts. It also learned from text that was labelled by a model, a transformer tuned on treebanks and on Universal NER.'
