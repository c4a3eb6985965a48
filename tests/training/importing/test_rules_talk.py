"""Rules go and leave a sentence; whatever only looks like a rule stays."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from training.corpus import Corpus
from training.importing.rules_talk import without_rules_talk
from training.importing.rules_talk.jargon import RULE

MENDED = """
Deja la lengua verde durante 1D4 horas. > Deja la lengua verde durante unas horas.
Da hipo por 2d6 + 3 días. > Da hipo por unos días.
Brillas las próximas 1d4 horas. > Brillas las próximas horas.
Te deja mudo d20 minutos. > Te deja mudo unos minutos.
Flotas durante 1d6 x 10 asaltos. > Flotas durante unos instantes.
Del vaso saltan 1d6 ranas. > Del vaso saltan un par de ranas.
Se sirve en cuencos (+2 a Carisma). > Se sirve en cuencos.
Se sirve frío. (Cura 2d4+2 PG.) > Se sirve frío.
Arde [CD 12] al bajar (y al subir). > Arde al bajar (y al subir).
Arde —1d4 de daño— al bajar. > Arde al bajar.
Se sirve frío. +2 a Carisma durante 1 hora. > Se sirve frío.
Se sirve frío, +1 FUE, -1 INT. > Se sirve frío.
Se sirve frío. Efecto: Fuerza +2. > Se sirve frío.
Quien lo beba debe superar una tirada de salvación de Constitución CD 13 o quedar envenenado.
    > Quien lo beba puede quedar envenenado.
Tienes que hacer una salvación de Sabiduría (CD 15) para no dormirte. > Puedes dormirte.
Los comensales deben pasar una prueba de Fuerza o caerse de la silla.
    > Los comensales pueden caerse de la silla.
Quien lo beba debe superar una tirada de salvación o se queda dormido.
    > Quien lo beba a veces se queda dormido.
Haz una tirada de salvación de Constitución o quedas dormido. > Con mala suerte, quedas dormido.
Salvación de CON CD 12 o vomitar. > Uno puede vomitar.
Arde. Haz una prueba de Constitución CD 10. Si fallas, te crece la barba.
    > Arde. Con mala suerte, te crece la barba.
Si fallas una tirada de salvación CD 12, cantas toda la noche.
    > Con mala suerte, cantas toda la noche.
Te duermes a menos que superes una salvación de Constitución. > Te duermes.
Otorga +2 a Carisma y deja la lengua verde. > Deja la lengua verde.
Huele a pan y otorga +1 a Fuerza y Destreza. > Huele a pan.
Huele a pan, cura 1d4 puntos de golpe y sabe a miel. > Huele a pan y sabe a miel.
Quien lo bebe gana +2 a Fuerza y huele a cabra. > Quien lo bebe huele a cabra.
Da +2 a Fuerza y -1 a Inteligencia, pero sabe a barro. > Sabe a barro.
Otorga ventaja en las tiradas de Carisma y un aliento terrible. > Otorga un aliento terrible.
Cerveza negra que restaura 5 PV. > Cerveza negra.
Cerveza negra que restaura 5 PV y huele a pan. > Cerveza negra que huele a pan.
Es tan fuerte que causa 1d4 de daño de fuego. > Es muy fuerte.
Calienta el pecho, lo que da resistencia al daño por frío. > Calienta el pecho.
Calienta el pecho, otorgando 5 puntos de golpe temporales. > Calienta el pecho.
Sabe a higo; quien lo bebe recupera 2d4 puntos de vida. > Sabe a higo.
Sabe a higo. Si lo bebes de un trago, ganas un nivel de agotamiento. > Sabe a higo.
Sabe a higo. Quien lo bebe y lo aguanta gana +1 a la CA. > Sabe a higo.
Sabe a higo. Dicen que cura 1d8 PG. > Sabe a higo.
Sabe a higo. Cualquiera que lo beba sufre 3 de daño. > Sabe a higo.
Sabe a higo. Una criatura que beba esto recupera 1d4 PG. > Sabe a higo.
Sabe a higo. Con una prueba de Percepción CD 15, se nota el veneno. > Sabe a higo.
Sabe a higo. Durante 1 hora, tu Fuerza aumenta en 2. > Sabe a higo.
Quien lo bebe canta y gana 10 PX. > Quien lo bebe canta.
Sabe a higo. Tira 1d6: con un 1, explota; con un 6, canta. > Sabe a higo.
Se sirve en cuencos de barro +2 a Carisma. > Se sirve en cuencos de barro.
Quien falle una tirada de salvación CD 13 queda dormido. > Quien tenga mala suerte queda dormido.
Sabe a mar; tirada de salvación CD 13 o quedar mudo. > Sabe a mar; uno puede quedar mudo.
Tiñe el pelo de azul hasta el próximo descanso largo. > Tiñe el pelo de azul.
Your hair glows for 1d20 minutes. > Your hair glows for a few minutes.
The drinker must succeed on a DC 13 Constitution saving throw or be poisoned.
    > The drinker may be poisoned.
DC 12 Con save or fall asleep for 1d4 hours. > You may fall asleep for a few hours.
It burns. Make a Wisdom save. On a failed save, you sing. > It burns. With bad luck, you sing.
A dark ale that heals 2d4 hit points and smells of bread. > A dark ale that smells of bread.
It tastes of figs and grants advantage on Charisma checks. > It tastes of figs.
You gain +1 to Strength but smell like a goat. > You smell like a goat.
"""
CASES = MENDED.replace("\n    >", " >").strip().splitlines()
UNTOUCHED = """
Reposa 20 años en 3 barriles y cuesta 5 monedas de oro.
Se sirve a -5 grados o a +40 °C, entre 2-3 comensales, desde 1492.
Es la salvación de los marineros y da fuerza, destreza y carisma.
Los marineros tiran los dados: es una prueba de fuerza y de sabiduría.
Hace daño al hígado (y al bolsillo), pero da ventaja en la subasta.
De una tirada se beben 12 jarras; si fallas, pagas la ronda.
It will save your life, and has been aged 12 years.
"""


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[:40])
def test_rules_go(case):
    written, mended = case.split(" > ")
    assert without_rules_talk(written) == mended


def test_other_numbers_and_everyday_words_stay():
    texts = UNTOUCHED.strip().splitlines()
    assert [without_rules_talk(text) for text in texts] == texts


def test_the_written_corpus_is_not_taken_for_rules():
    corpus = Corpus.read()
    texts = [text.text for text in corpus.texts[::5]] + [idea.closing for idea in corpus.ideas[::3]]
    assert [text for text in texts if RULE.search(text)] == []


@given(st.lists(st.sampled_from(MENDED.split()), max_size=30))
def test_no_rule_survives_any_jumble(parts):
    assert not RULE.search(without_rules_talk(" ".join(parts)))
