"""The command that lists what there is to choose from."""

from typing import Annotated

from typer import Argument

from simkit.cli.flags import Json
from simkit.cli.registry import Question, command


@command(Question.LISTING)
def list_(
    kind: Annotated[
        str, Argument(metavar="games|bots|advice|features|rules|effects", help="What to list.")
    ],
    game: Annotated[str | None, Argument(metavar="[GAME]", help="Left out: every game.")] = None,
    as_json: Json = False,
) -> None:
    """List the games, or their bots, advice, features, rule values or card effects.

    Example: simkit list rules fungi
    """
    from simkit.api import projects
    from simkit.cli.json_output import print_rows

    print_rows(projects.list(kind, game), as_json)
