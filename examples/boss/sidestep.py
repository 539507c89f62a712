"""Plays both roles: chases its rival, but steps aside from any bullet that is coming its way."""

from tiltyard import Turn


def act(turn: Turn) -> object:
    role = turn.setup["role"]
    other = "boss" if role == "rocket" else "rocket"
    ship, rival, build = turn.view[role], turn.view[other], turn.setup[role]
    gap = rival["x"] - ship["x"]
    dx = gap
    for bullet in rival["bullets"]:
        acts_left = (build["y"] - bullet["y"]) / turn.setup[other]["bullet_dy"]
        if -4 < acts_left < 25 and abs(bullet["x"] - ship["x"]) <= build["hit_x"] + build["max_step"]:
            near_wall = min(bullet["x"], turn.setup["width"] - bullet["x"]) < 2 * build["hit_x"]
            away = turn.setup["width"] // 2 - bullet["x"] if near_wall else ship["x"] - bullet["x"]
            dx = build["max_step"] if away >= 0 else -build["max_step"]
            break
    return {"dx": dx, "fire": abs(gap) < 60}
