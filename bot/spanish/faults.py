"""What any request may be told when it is not served."""

UNKNOWN_COMMAND = "No conozco ese comando. Escribe /ayuda para ver la carta."
GUESS = "¿Querías decir {guess}?"
MISTYPED_COMMAND = "No conozco ese comando. ¿Querías decir /{guess}?"
UNKNOWN_BUTTON = "Ese botón ya no sirve aquí. Haz un pedido nuevo."
BUSY = "La barra está a rebosar. Vuelve a pedir dentro de un momento."
TOO_SLOW = "Tu pedido estaba tardando demasiado y lo he cancelado. Prueba otra vez."
WORKER_FAILED = "Se me ha caído la bandeja con tu pedido. Prueba otra vez en unos segundos."
STORE_FAILED = "No he podido apuntarlo en el libro de la taberna. Prueba otra vez en un momento."
UNEXPECTED = "Algo ha salido mal en la trastienda. Prueba otra vez."
UNDELIVERABLE = "No he podido publicar la respuesta. Prueba otra vez."
CLOSING = "La taberna está cerrando. Vuelve dentro de un momento."
PLAYER_QUOTA = "Vas muy deprisa. Dale un respiro al tabernero y vuelve a pedir en un minuto."
CHAT_QUOTA = "Esta mesa ha pedido mucho en poco tiempo. Volved a pedir en un minuto."
TOO_OFTEN = "Ya lo has pedido varias veces seguidas. Espera unos minutos."

# Private replies

SENT_PRIVATELY = "Te he respondido por privado."
OPEN_PRIVATE_CHAT = (
    "Esto es solo para ti, y no puedo escribirte por privado. Abre un chat conmigo, pulsa "
    "«Iniciar» y vuelve a pedírmelo aquí."
)
ANONYMOUS = (
    "Esto es solo para ti, y mientras escribes como grupo o canal no sé quién eres. Pídemelo con "
    "tu propio nombre."
)
