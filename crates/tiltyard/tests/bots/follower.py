"""Plays a recorded match, and crashes unless a fork kept from its first turn agrees with the referee."""

import json

given = [0, 0]
kept = None


def on_start(turn):
    global script, score
    record = json.load(open(f"{turn.game}.json"))
    script, score = record["actions"], record["scores"][turn.seat]
    given[1 - turn.seat] = record["gone_before"][turn.seat]


def catch_up(me, agrees):
    """Step to my next turn. Chance aside: of many copies, each with its own, one must go as the match did."""
    global kept, given
    for _ in range(64):
        fork, counts = kept.clone(), list(given)
        while counts == given or not (fork.over or fork.seat == me):
            counts[fork.seat] += 1
            fork.step(script[fork.seat][counts[fork.seat] - 1])
        if agrees(fork):
            kept, given = fork, counts
            return
    raise AssertionError("the fork disagrees")


def act(turn):
    global kept
    if kept is None:
        kept = turn.fork()
    else:
        catch_up(turn.seat, lambda fork: fork.view == turn.view)
    fresh = turn.fork()
    for fork in (kept, fresh):
        assert (fork.seat, fork.legal, fork.view) == (turn.seat, turn.legal, turn.view)
    try:
        fresh.step("nonsense")
        raise AssertionError("an illegal action was taken")
    except ValueError as error:
        assert "nonsense" in str(error) and fresh.view == turn.view
    if turn.number % 400 == 0:
        fresh.play_out()
        assert fresh.over and fresh.legal == [] and turn.fork().view == turn.view
    if turn.number + 1 == len(script[turn.seat]):
        catch_up(turn.seat, lambda fork: fork.over and fork.scores[turn.seat] == score)
    return script[turn.seat][turn.number]
