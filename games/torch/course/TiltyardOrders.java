import java.util.ArrayList;
import java.util.List;
import tiltyard.TorchState;

/** The commands of one turn in the live game, on their way to the referee. */
final class TiltyardOrders {
    /** The referee takes 100 commands a turn, where the course takes any number. */
    private static final int MOST_MOVES = 90, MOST_OTHERS = 6;

    private final List<List<Object>> moves = new ArrayList<>();
    /** Throws, and commands whose numbers are not finite, which the referee reports as faults. */
    private final List<List<Object>> throwsGiven = new ArrayList<>(), faulty = new ArrayList<>();
    /** The sprites in the order in which they were last sent somewhere. */
    private final List<Integer> sent = new ArrayList<>(List.of(0, 1, 2));
    private List<Object> lastMove;

    void add(boolean isThrow, int sprite, float x, float y, boolean tookEffect) {
        boolean isFinite = Float.isFinite(x) && Float.isFinite(y);
        if (isFinite && !tookEffect) {
            return;
        }
        List<Object> command = List.of(isThrow ? "throw" : "move", sprite, x, y);
        if (!isFinite || isThrow) {
            keep(command, isFinite ? throwsGiven : faulty, MOST_OTHERS / 2);
        } else {
            keep(command, moves, MOST_MOVES + 1);
            lastMove = command;
            sent.remove((Integer) sprite);
            sent.add(sprite);
        }
    }

    /** Moves and throws do not affect each other, so each kind only has to keep its own order. */
    List<List<Object>> action(Model model) {
        List<List<Object>> action = new ArrayList<>(moves.size() > MOST_MOVES ? shortcut(model) : moves);
        action.addAll(throwsGiven);
        action.addAll(faulty);
        return action;
    }

    /** A few moves with the effect of many. Two sprites first step aside, so that they shift nobody. */
    private List<List<Object>> shortcut(Model model) {
        List<List<Object>> few = new ArrayList<>();
        few.add(List.of("move", sent.get(1), -1e9f, -1e9f));
        few.add(List.of("move", sent.get(2), 1e9f, -1e9f));
        for (int sprite : sent.subList(0, 2)) {
            float x = model.state.sprite(model.side, sprite, TorchState.DESTINATION_X);
            float y = model.state.sprite(model.side, sprite, TorchState.DESTINATION_Y);
            few.add(List.of("move", sprite, x, y));
        }
        few.add(lastMove);
        return few;
    }

    private static void keep(List<Object> command, List<List<Object>> list, int most) {
        if (list.size() < most) {
            list.add(command);
        }
    }
}
