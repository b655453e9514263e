"""What a seat is offered: listed actions, and forms whose blanks it fills in."""
