import java.util.List;
import java.util.Map;
import tiltyard.Bot;
import tiltyard.Turn;

/** Sits still dressed as a tiger, and knows what the stock species will do about that. */
public class Impostor implements Bot {
    @Override
    public Object act(Turn turn) {
        switch (turn.view.get("call").asString()) {
            case "look":
                return Map.of("do", "show", "char", "T", "color", List.of(255, 165, 0));
            case "fight":
                int species = turn.view.get("opponent").get("species").asInt();
                return turn.setup.get("species").get(species).asString().equals("Mouse") ? "roar" : "pounce";
            default:
                return "center";
        }
    }
}
