import shutil

from turnfold.games import kuhn_poker

shutil.copy(kuhn_poker.__file__, "kuhn_poker.py")
