"""Small games to read and to play, each in one file. `turnfold examples` lists them.

A file is named for its game. Its docstring says what it is an example of, and then gives the rules.
"""
