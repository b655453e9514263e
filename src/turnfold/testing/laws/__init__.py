"""The laws, one concern a module. `turnfold.testing.walk` puts each step of a match to them."""
