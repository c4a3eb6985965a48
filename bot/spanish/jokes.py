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
# Words that only the first sentence of a joke or a riddle would have.
OPENERS = frozenset({
    "cual", "cuantas", "cuantos", "entra", "entran", "entro", "era", "erase", "esta", "estaba",
    "estan", "esto", "habia", "iba", "iban", "llega", "llegan", "quien", "sale", "va", "van",
})  # fmt: skip
# The model would go on from one as if it were a set-up, and make nonsense of it.
RIDDLE = r"\W*(?:(?:en|por) )?(?:que(?! hace| pasa)|cual|cuant[ao]s|quien|como se)\b"
