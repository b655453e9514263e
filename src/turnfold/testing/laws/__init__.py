"""The laws, one concern a module. The runner tests each step of a match against them."""
