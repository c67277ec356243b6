"""Model-written lines, with | where a sentence ends."""

import pytest

from summarizer.language.sentences import split_line

CASES = {
    "abbreviations": """
en The U.S. Geological Survey felt it.| So did the U.K. Met Office.
en She moved to the U.S.| Her firm is Acme Inc. and sells tea.| It opens at 9 a.m. Monday.
en Gov. Lee met Dr. He on Main St.| They drove to St. Louis, Mo., on Jan. 3.
en See Fig. 3, Eq. (2) and No. 5.| Li et al. (2004) agree, e.g. The Times.| He said no.| Dogs bark.
en Pens, ink, etc. are sold.| We sell pens, ink, etc.| Prices vary.| He lost his pen.| Tom had it.
en Martin King Jr. spoke.| So did King Jr.| The crowd sang.| It is Roe v. Wade.
de Wir lehren u.a. Latein, z. B. Ovid.| Das war 9 n. Chr. in Rom.| Es kostet ca. 5 Mio. Euro.
de Das gilt v.a. Kindern bzw. Eltern.| Prof. Dr. Weber kam, d. h. Anna.| Sie lachte.
fr M. Dupont et Mme Roy lisent, p. ex. Zola.| Il y en a.| Paul le sait.
es La Sra. Ruiz vive en EE. UU. desde 2001.| El Dr. Paz no.| Ana tampoco.
it Il dott. Rossi sa chi è.| Maria no.
pt O Sr. Silva sabe o que é.| Maria não.
nl Dhr. Jansen leest o.a. Mulisch.| Hij is blij.
ru А. С. Пушкин жил в г. Москве, т. е. дома.| Там был и я.| Мама купила хлеб и т. д.| Мы ели.
pl Prof. Nowak mieszka przy ul. Długiej.| Lubi m.in. Chopina.
sv Jag vet det.| Anna följer med.| Vi läser t.ex. Strindberg.
no Jeg vet det.| Vi leser bl.a. Ibsen.
fi Tiedän sen.| Luemme esim. Kiveä.
vi Tôi sống ở TP. Huế.| Trời đẹp.
hi डॉ. शर्मा घर पर है.| राम बाहर है.
""",
    "letters_and_numbers": """
en J. R. R. Tolkien met John F. Kennedy.| Limes hold vitamin C.| Sailors ate them.
en It boils at 100 °C.| Steam rises.| So do I.| We chose option B.| Prices fell.
en 1. Mix the flour.| 2. Add 3.5 eggs.| It was 1999.| 2000 came next.
en It broke at 5 p.m.| Police came at 6 p.m. Eastern time.| (a) Rules: 1. The end.
en Chapter 1. The Flood
de Es stieg auf 45.| Viele staunten.| Am 3. Mai kam er zum 100. Geburtstag.
de Im frühen 19. Jahrhundert war es so.| Das war 1990.| Kinder spielten.
tr Dedem 2. Dünya Savaşı'nı gördü.| II. Mehmed 1453'te geldi.
cs Přijel 3. 5. 2020 v noci.| Bylo to v roce 1990.| Praha spala.
ko 회의는 2023. 11. 2. 오전에 열렸다.| 모두 왔다.
""",
    "marks_after_a_stop": """
en It began here.[1]| It grew.[2][3]| It fell.[citation needed]| It rose.[4]: 12| It ended.[a]
en It began here.[1]|It grew.¹²| It fell.[2] [3]| It ended. [4]
en It opened.\u200b| People came.\u200b|They left.\ufeff| Good! 👍| Next.
en He won (again!) and left.| (It was late.)| She wrote [...] Then Now (?) Here.
fr « Il pleut. »| Elle rit.| « Vraiment ? » dit-il.| Quoi ?| Rien !
de „Es regnet.“| Sie lacht.| »Wirklich?«, fragte er.| »Ja.«| Gut.
ja 町が生まれた。[1]|市場が移った。[注 2][要出典]|のちに栄えた。\u200b|終わり。
zh 这是城市。[1]|他说："你好。"|她笑了！|价格是3.5元，见example.com。|“走吧。”|好.|再见
""",
    "quotations": """
en "Who is it?" Mary asked.| "Me!" Mr. Brown said softly.| "Why?"| She turned away.
en He said: "It rained.| We ran."| Nobody laughed.
en The song "Stop! Look. Listen" sold well.| Yahoo! Mail did too.
en In the '80s it grew.| The girls' school closed.
en He said so. "| It was late. '
ru «Кто там?» — спросил он.| — Я! — сказала она.| Всё.
ko 그는 "간다. 안녕." 하고 말했다.| 끝났다.
es ¿Vienes?| ¡Claro!| Bueno…| ¿Y tú?
ja 「ただいま」|「おかえりなさい」|母は笑った。
ja 「はい」「いいえ」で答える。|「東京」「大阪」間を走る。|「泣ける」映画だ。
ja 「雨だ。」|「そうか。」と答えた。
ja 何だろう？|とにかく行こう。|いいの？と聞いた。|本当？|ときどき思う。|まじ？とか言う。
""",
    "careless_typing": """
en we went out.| it was cold!| did you go?| i did, e.g. on monday.
en We went out.| it was cold.| iPhones froze.| Wait... it works.| Well...| Maybe.
en It shut at noon.|Nobody came.| See Amazon.com, ASP.NET or notes.txt for more.
ko 비가 왔다.|우리는 집에 있었다.
""",
    "other_scripts": """
ja 例を示す。|Ken is ten.| He was born in 2010.| Mr. Sato met him in the U.S. Army.| 以上だ。
ja Apple Inc. は大きい。|Mr. Childrenが好きだ。|Windows 3.1が出た。|Vol. 2を買う。
hy Ժամը 10:30 է:| Մենք գնում ենք։| Լավ:
el Πού είσαι;| Είμαι εδώ.| Ο κ. Νίκος ήρθε.
ka წვიმს.| 5 კაცი მოვიდა.| კარგია.
th สวัสดีครับ| วันนี้ ดร. สมชายมาค่ะ| ขอบคุณ
my မိုးရွာသည်၊ အေးသည်။| အိမ်ပြန်သည်။
am ዝናብ ነው።| ቤት ነኝ።
ur بارش ہے۔| ہم گھر ہیں۔
""",
}


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, id=f"{kind}-{number}")
        for kind, cases in CASES.items()
        for number, case in enumerate(cases.strip().split("\n"))
    ],
)
def test_sentences_end_where_they_are_marked(case):
    language, marked = case.split(" ", 1)
    expected = [sentence.strip() for sentence in marked.split("|")]
    assert list(split_line(marked.replace("|", ""), language)) == expected
