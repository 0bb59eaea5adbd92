"""The rules of the games. Nothing here imports a widget, web or chart library."""
