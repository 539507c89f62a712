def act(turn):
    return turn.rng.choice(turn.legal)
