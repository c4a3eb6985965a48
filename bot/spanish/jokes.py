"""/chiste. Typed words are in lower case and without accents."""

NOTE = "Chiste · del repertorio de la casa"

# What is asked of any joke, and so is no theme.
FILLER = (
    "buen", "bueno", "buenos", "comico", "corto", "cortos", "cuenta", "cuentame", "cuentanos",
    "divertido", "divertidos", "gracioso", "graciosos", "malo", "malos",
)  # fmt: skip
# Words that only a joke's first sentence would have.
OPENERS = frozenset({
    "entra", "entran", "entro", "era", "erase", "esta", "estaba", "estan", "esto", "habia", "iba",
    "iban", "llega", "llegan", "sale", "va", "van",
})  # fmt: skip
