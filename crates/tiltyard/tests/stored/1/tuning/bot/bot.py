def act(turn):
    return turn.legal[turn.params["place"] % len(turn.legal)]
