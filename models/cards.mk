# What each built-in model learns from, and what its card says.

DECODED = The training set was read back from a public spaCy copy, and has the official one's sentence and word counts.
PART = The official training set was not used, but nine tenths of the official dev set.
# Fewer word vectors, to keep the models at 2 MB on average.
MANY_FORMS = --set min_count=5
XLMR = It also learned from text that was labelled by a model, XLM-RoBERTa fine-tuned on treebanks of German, Spanish, French, Italian and Russian.
TEXT_CREDIT = The text that a model labelled is credited in models/LICENSE.

en.treebanks = en_ewt-2.16
en.credit = Trained on UD English EWT 2.16, annotated by Silveira, Dozat, Manning, Schuster, Chi, Bauer, Connor, de Marneffe, Schneider, Bowman, Zhu and Galbraith, with GloVe vectors (PDDL 1.0) by Pennington, Socher and Manning. $(TEXT_CREDIT)
en.note = It also learned from encyclopedic, news, fiction, academic, informal and government text that was labelled by a model, RoBERTa fine-tuned on the treebank.

af.treebanks = af_afribooms-2.18
af.credit = Trained on UD Afrikaans AfriBooms 2.18, annotated by Dirix, Augustinus and van Niekerk.

da.treebanks = da_ddt-2.7
da.credit = Trained on UD Danish DDT 2.7, annotated by Johannsen, Martínez Alonso and Plank.
da.note = $(DECODED)

de.treebanks = de_gsd-2.16-part
de.credit = Trained on UD German GSD 2.16, annotated by Petrov, Seeker, McDonald, Nivre, Zeman, Boyd and Blaschke. $(TEXT_CREDIT)
de.note = $(PART) $(XLMR)
de.flags = $(MANY_FORMS)

es.treebanks = es_gsd-2.16-part
es.credit = Trained on UD Spanish GSD 2.16, annotated by Ballesteros, Martínez Alonso, McDonald, Pascual, Silveira, Zeman and Nivre. $(TEXT_CREDIT)
es.note = $(PART) $(XLMR)

fr.treebanks = fr_gsd-2.16-part
fr.credit = Trained on UD French GSD 2.16, annotated by de Marneffe, Guillaume, McDonald, Suhr, Nivre, Grioni, Dickerson and Perrier. $(TEXT_CREDIT)
fr.note = $(PART) $(XLMR)

ga.treebanks = ga_idt-2.6
ga.credit = Trained on UD Irish IDT 2.6, annotated by Lynn, Foster, McGuinness, Walsh and Phelan.
ga.licence = CC BY-SA 3.0

gd.treebanks = gd_arcosg-2.14
gd.credit = Trained on UD Scottish Gaelic ARCOSG 2.14, annotated by Batchelor.

he.treebanks = he_iahltwiki-2.17-part
he.credit = Trained on UD Hebrew IAHLTwiki and IAHLTknesset (CC BY 4.0) 2.17, annotated by Zeldes, Algom, Ordan, Ben Moshe, Wigderson, Howell, Strass, Landau, Dahan, Minerbi, Merhav, Kowner, Wintner, Goldin, Rabinovich and Gurevich.
he.note = The official training set was not used: it learned from nine tenths of the official dev set, and from IAHLTknesset.

is.treebanks = is_modern-2.11pre
is.credit = Trained on UD Icelandic Modern, annotated by Rúnarsson, Arnardóttir, Hafsteinsson, Barkarson, Jónsdóttir, Steingrímsson and Sigurðsson.
is.note = The data is from a commit just before release 2.11.

it.treebanks = it_markit-2.17 it_parlamint-2.17 it_twittiro-2.17
it.credit = Trained on UD Italian MarkIT 2.17 (CC BY 4.0), annotated by Paccosi, Palmero Aprosio and Tonelli; UD Italian ParlaMint 2.17, annotated by Alzetta, Sartor, Montemagni and Venturi; UD Italian TWITTIRO 2.17, annotated by Cignarella, Bosco and Sanguinetti. $(TEXT_CREDIT)
it.note = A tenth of ParlaMint's training set served as its dev set. $(XLMR)
# Its treebanks do not share one set of XPOS.
it.flags = --tags upos,feats --set 'predicts=["lemma","feats"]'

ja.treebanks = ja_gsd-2.9
ja.credit = Trained on UD Japanese GSD 2.9, annotated by Omura, Miyao, Kanayama, Matsuda, Wakasa, Yamashita, Asahara, Tanaka, Murawaki, Matsumoto, Mori, Uematsu, McDonald, Nivre and Zeman.
ja.note = $(DECODED)

ko.treebanks = ko_gsd-2.10
ko.credit = Trained on UD Korean GSD 2.10, annotated by McDonald, Nivre, Zeman, Choi, Han, Hwang and Chun.
ko.note = 12% of the test set is also in the training set.

lv.treebanks = lv_lvtb-2.5
lv.credit = Trained on UD Latvian LVTB 2.5, annotated by Pretkalniņa, Rituma, Saulīte, Nešpore-Bērzkalne and Grūzītis.
lv.note = The training set is not the official one, but its makers' files less the dev and test sets.

nb.treebanks = nb_bokmaal-2.3
nb.credit = Trained on UD Norwegian Bokmaal 2.3, annotated by Øvrelid, Jørgensen and Hohle.
nb.note = It learned from a shuffled 90% of the official training set.

nl.treebanks = nl_alpino-2.16
nl.credit = Trained on UD Dutch Alpino 2.16, annotated by Zeman, Žabokrtský, Bouma and van Noord.
nl.note = It learned from the cdb part of the training set alone, made with its makers' converter.

nn.treebanks = nn_nynorsk-2.7
nn.credit = Trained on UD Norwegian Nynorsk 2.7, annotated by Øvrelid, Jørgensen and Hohle.
nn.note = $(DECODED)

pt.treebanks = pt_bosque-2.16
pt.credit = Trained on UD Portuguese Bosque 2.16, annotated by Rademaker, Freitas, de Souza, Silveira, Cavalcanti, Evelyn, Rocha, Soares-Bastos, Bick, Chalub, Paulino-Passos, Real, de Paiva, Zeman, Popel, Mareček, Silveira and Martins.

ro.treebanks = ro_rrt-2.16
ro.credit = Trained on UD Romanian RRT 2.16, annotated by Barbu Mititelu, Irimia, Perez, Ion, Simionescu and Popel.
ro.note = $(DECODED)

ru.treebanks = ru_gsd-2.16-part ru_taiga-2.7
ru.credit = Trained on UD Russian GSD 2.16, annotated by McDonald, Nikolaev and Lyashevskaya; UD Russian Taiga 2.7, annotated by Lyashevskaya, Rudina and Zhuravleva. $(TEXT_CREDIT)
ru.note = Of GSD, only nine tenths of the official dev set were trained on. $(XLMR)
# Its treebanks do not share one set of XPOS.
ru.flags = --tags upos,feats --set 'predicts=["lemma","feats"]' $(MANY_FORMS)

sr.treebanks = sr_set-2.8
sr.credit = Trained on UD Serbian SET 2.8, annotated by Samardžić and Ljubešić.
sr.note = $(DECODED) It knows only the Latin script.

sv.treebanks = sv_talbanken-2.6
sv.credit = Trained on UD Swedish Talbanken 2.6, annotated by Nivre and Smith.
sv.note = $(DECODED)

th.treebanks = th_tud-2.17
th.credit = Trained on UD Thai TUD 2.17, annotated by Sriwirote, Leong, Polpanumas, Thanyawong, Tjhi, Aroonmanakun, Rutherford, Jiamsundutsadee and Maitreenukul.
th.note = The treebank has no lemmas.

tr.treebanks = tr_boun-2.10
tr.credit = Trained on UD Turkish BOUN 2.10, annotated by Türk, Atmaca, Özateş, Berk, Bedir, Köksal, Öztürk Başaran, Güngör and Özgür.
tr.note = $(DECODED)

uk.treebanks = uk_parlamint-2.15
uk.credit = Trained on UD Ukrainian ParlaMint 2.15, annotated by Shvedova and Lukashevskyi.
uk.note = The treebank has only parliamentary speech, and 17% of its test set is also in its training set.

vi.treebanks = vi_vtb-2.17
vi.credit = Trained on UD Vietnamese VTB 2.17, annotated by Nguyễn Thị, Hà Mỹ, Lê Hồng and Nguyễn Thị Minh.

zh.treebanks = zh_gsdsimp-2.6
zh.credit = Trained on UD Chinese GSDSimp 2.6, annotated by Qi, Yasuoka, Shen, McDonald and Zeman.
zh.note = The training set is Chinese GSD converted with OpenCC, which matches 99.2% of the official forms.

zh-hant.treebanks = zh_gsd-2.6
zh-hant.credit = Trained on UD Chinese GSD 2.6, annotated by Shen, McDonald, Zeman and Qi.
zh-hant.note = $(DECODED)
