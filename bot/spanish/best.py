"""/mejores."""

COMMAND = "mejores"
SUMMARY = "Lo más votado de esta comunidad"
KIND = "tipo"
KIND_SUMMARY = "Solo los textos de este tipo"

INTRO = "🏆 Lo mejor de esta casa"
TITLE = "{title} · 👍 {likes} 👎 {dislikes}"
NONE_YET = "Todavía no hay favoritos aquí. Votad con 👍 lo que os guste."
OUT_OF_DATE = "Esta lista ha cambiado. Pide la nueva con /mejores."
