import tiltyard.*;

/** A Pokemon bot. It gets out of a bad match-up, and otherwise hits as hard as it needs to. */
public class MyBot implements Bot {
    /** Called in each round. Returns one of the actions in turn.legal, such as "move-2". */
    @Override
    public Object act(Turn turn) {
        View view = new View(turn.view, turn.setup);
        if (view.round == 0) {
            return View.pick(view.you.named(turn.params.get("first").asString())); // set in bot.toml
        }

        View.Pokemon mine = view.you.active, theirs = view.rival.active;
        // A Pokemon that leaves is still hit in this round, so only a healthy one tries.
        if (mine.weakTo.equals(theirs.type) && mine.hp >= turn.params.get("retreat_hp").asInt()) {
            for (View.Pokemon other : view.you.pokemon) {
                if (other.type.equals(theirs.weakTo) && View.isLegal(turn.legal, View.change(other))) {
                    turn.note(other.name + " will do better"); // shown beside this turn in the viewer
                    return View.change(other);
                }
            }
        }

        String best = null;
        int bestWorth = Integer.MIN_VALUE;
        for (Json legal : turn.legal) {
            String action = legal.asString();
            // Damage beyond the rival's last HP is wasted.
            int worth = Math.min(view.damage(mine, theirs, action), theirs.hp);
            // Each Pokemon can use move-3 only once, so it is kept for when it makes a difference.
            if (action.equals("move-3")) worth -= turn.params.get("thrift").asInt();
            if (worth > bestWorth) {
                best = action;
                bestWorth = worth;
            }
        }
        return best;
    }
}

// Ideas to try next:
// - Defend, with "move-4", when the rival is likely to use its one move-3.
// - Compare speeds: a Pokemon that faints first never attacks.
// - Play random battles after each action in turn.fork(), and choose the action that wins most.
