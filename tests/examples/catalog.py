"""The small games. Each has a feature that the shipped games lack."""

from tests.examples.auction import Auction
from tests.examples.hideout import Hideout
from tests.examples.higher_lower import HigherLower
from tests.examples.knockout import Knockout
from tests.examples.ladder import Ladder
from tests.examples.pig import Pig
from tests.examples.tic_tac_toe import TicTacToe

EXAMPLES = (Auction, Hideout, HigherLower, Knockout, Ladder, Pig, TicTacToe)
