"""A player's collection: keeping with ⭐, /coleccion and /exportar. All of it is private."""
