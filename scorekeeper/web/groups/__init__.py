"""Groups: their people, evenings and standings."""

from flask import Blueprint
from flask.blueprints import BlueprintSetupState

from . import erasing, founding, front, moving, people, printing, seating, settings, standings

_online = Blueprint("online", __name__)


@_online.record_once
def _register_if_reachable(state: BlueprintSetupState) -> None:
    """The wall and the codes are for other devices, and need libraries that a lone phone goes without."""
    if state.app.extensions["scorekeeper"].abilities.network:
        from . import inviting, wall

        for blueprint in (*inviting.blueprints, *wall.blueprints):
            state.app.register_blueprint(blueprint)


_jobs = (founding, front, seating, printing, people, settings, standings, moving, erasing)
blueprints: list[Blueprint] = [*(blueprint for job in _jobs for blueprint in job.blueprints), _online]
