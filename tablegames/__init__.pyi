# All that `from tablegames import ...` offers. Each name is loaded when it is first asked for.

from . import crawl as crawl
from . import dubious as dubious
from . import leader as leader
from . import surgeon as surgeon
from . import towers as towers
from . import ward as ward
from .auction_trial import overpowered as overpowered
from .classroom import read_roster as read_roster
from .engine import AUDIENCE as AUDIENCE
from .engine import CHANCE as CHANCE
from .engine import FACILITATOR as FACILITATOR
from .engine import Match as Match
from .engine import Refusal as Refusal
from .engine import seat_ids as seat_ids
from .engine.cards import Card as Card
from .engine.cards import CardKind as CardKind
from .games import GAMES as GAMES
from .matches import bot_tournament as bot_tournament
from .matches import new_match as new_match
from .mechanics import auction as auction
from .playtesting import compare as compare
from .playtesting import sweep as sweep
from .sheets import Column as Column
from .sheets import read_sheet as read_sheet
from .sheets import read_table as read_table
from .storage.house_sets import load_house_set as load_house_set
