"""/chiste. Typed words are in lower case and without accents."""

NOTE = "Chiste · del repertorio de la casa"
NO_RIDDLES = (
    "No sé contestar adivinanzas. Mis chistes empiezan con alguien que llega a una taberna:"
    " prueba con «Entra un orco», o dame solo un tema."
)

# What is asked of any joke, and so is no theme.
FILLER = (
    "algun", "alguno", "buen", "bueno", "buenos", "comico", "conoces", "corto", "cortos", "cuenta",
    "cuentame", "cuentanos", "divertido", "divertidos", "gracioso", "graciosos", "malo", "malos",
    "sabes", "te",
)  # fmt: skip
# Words that only a joke's first sentence would have.
OPENERS = frozenset({
    "entra", "entran", "entro", "era", "erase", "esta", "estaba", "estan", "esto", "habia", "iba",
    "iban", "llega", "llegan", "sale", "va", "van",
})  # fmt: skip
QUESTION_WORDS = frozenset({"cual", "cuantas", "cuantos", "quien"})
# The model would go on from one as if it were a set-up, and make nonsense of it.
RIDDLE = r"\W*(?:(?:en|por) )?(?:que(?! hace| pasa)|cual|cuant[ao]s|quien|como se)\b"
