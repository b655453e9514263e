"""The shipped games. Each uses only the public names, as a third party's would."""
