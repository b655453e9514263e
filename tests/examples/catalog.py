"""The small games. Each has a feature that the shipped games lack."""

from turnfold.examples.auction import Auction
from turnfold.examples.hideout import Hideout
from turnfold.examples.higher_lower import HigherLower
from turnfold.examples.knockout import Knockout
from turnfold.examples.ladder import Ladder
from turnfold.examples.pig import Pig
from turnfold.examples.tic_tac_toe import TicTacToe

EXAMPLES = (Auction, Hideout, HigherLower, Knockout, Ladder, Pig, TicTacToe)
