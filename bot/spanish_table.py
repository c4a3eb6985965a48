"""What players read of menus, collections and exports."""

CSV_HEADER = ("nombre", "descripción", "tipo", "precio", "tabla", "editado")
YES = "sí"
