"""Exported files."""

CSV_HEADER = ("nombre", "descripción", "tipo", "precio", "tabla", "editado")
YES = "sí"
