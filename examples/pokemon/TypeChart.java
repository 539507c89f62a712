import tiltyard.Bot;
import tiltyard.Json;
import tiltyard.Turn;

/** Flees from the type that it is weak to, and otherwise uses its strongest attack. */
public class TypeChart implements Bot {
    @Override
    public Object act(Turn turn) {
        if (turn.view.get("round").asInt() == 0) {
            return turn.rng.choice(turn.legal);
        }
        int mine = turn.view.get("you").get("active").asInt();
        int theirs = turn.view.get("rival").get("active").asInt();
        Json species = turn.setup.get("pokemon");
        Json damage = turn.setup.get("damage").get(mine).get(theirs);
        boolean threatened = species.get(mine).get("weak_to").equals(species.get(theirs).get("type"));

        String best = null;
        for (Json choice : turn.legal) {
            String action = choice.asString();
            if (threatened && action.startsWith("change") && !action.equals("change-" + theirs)) {
                return action;
            }
            if (damage.has(action) && (best == null || damage.get(action).asInt() > damage.get(best).asInt())) {
                best = action;
            }
        }
        return best;
    }
}
