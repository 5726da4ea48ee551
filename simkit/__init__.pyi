from .api.playing import (
    balance as balance,
    ban as ban,
    calibrate as calibrate,
    challenge as challenge,
    compare as compare,
    run as run,
    sweep as sweep,
    tune as tune,
    whatif as whatif,
)
from .api.store import Run as Run, Store as Store
from .engine.chance import Chance as Chance
from .engine.features import Appraiser as Appraiser, Features as Features, Readings as Readings
from .engine.game import (
    CardFacts as CardFacts,
    Game as Game,
    Lever as Lever,
    Model as Model,
    Move as Move,
    NamedRow as NamedRow,
    Party as Party,
    Row as Row,
    RuleSet as RuleSet,
)
from .engine.ints import Ints as Ints
from .engine.log import (
    DISCARDED as DISCARDED,
    DRAWN as DRAWN,
    EVENTS as EVENTS,
    HELD as HELD,
    NOBODY as NOBODY,
    SCORED as SCORED,
    TAKEN as TAKEN,
    UNLOGGED as UNLOGGED,
    Log as Log,
)
from .engine.picture import Picture as Picture
from .engine.state import State as State
from .engine.view import Bot as Bot, View as View
from .errors import BadInput as BadInput, Fault as Fault, SimkitError as SimkitError
