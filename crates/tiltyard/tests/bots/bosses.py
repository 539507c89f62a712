"""The four bosses of the handout; the parameter `kind` chooses."""

counter, heading, timer = 0, 0, 0


def deterministic(turn, x):
    global counter, heading
    fire = counter == 20
    counter = 1 if fire else counter + 1
    heading = 1 if x <= 5 else -1 if x >= 395 else heading or 1
    return heading, fire


def greedy(turn, x):
    return turn.view["rocket"]["x"] - x, True


def random(turn, x):
    return turn.rng.choice([-2, 2]), turn.rng.random() < 0.5


def constrained(turn, x):
    global heading, timer
    draw, step = turn.rng.randrange(20), heading
    timer += 1
    x += step
    turn_to = -1 if x > 350 else 1 if x < 50 else -1 if draw <= 4 else 1 if draw >= 15 else 0
    if timer > 20 and turn_to:
        heading, timer = turn_to, 0
    return step, draw == 9


def act(turn):
    dx, fire = globals()[turn.params["kind"]](turn, turn.view["boss"]["x"])
    return {"dx": dx, "fire": fire}
