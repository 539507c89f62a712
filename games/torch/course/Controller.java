import java.awt.event.MouseEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.stream.IntStream;
import tiltyard.TorchState;

/** Plays a model on, with an agent for each side. None of it reaches beyond this process. */
public class Controller {
    public static final long MAX_ITERS = 18000;

    private static final int BLUE = 0, RED = 1;
    private static int exceptionsToShow = 3;

    private final Model model;
    private final IAgent blue, red;
    private long blueBalance = TorchState.bankNanos(), redBalance = TorchState.bankNanos();
    private long iter;
    /** The side in whose frame a step leaves the model. */
    private int owner;
    private int selectedSprite = -1;

    Controller(TorchState state, int owner, IAgent mine, IAgent theirs) {
        this.model = new Model(this, state, owner);
        this.owner = owner;
        this.blue = owner == BLUE ? mine : theirs;
        this.red = owner == BLUE ? theirs : mine;
    }

    /** Returns a copy of the game as it stands, played by these two, who are not reset. */
    public Controller fork(IAgent mine, IAgent theirs) {
        // As in the course, a fork whose shadow forks is from then on left in that shadow's frame.
        owner = model.side;
        Controller fork = new Controller(new TorchState(model.state), owner, mine, theirs);
        fork.iter = iter;
        fork.blueBalance = blueBalance;
        fork.redBalance = redBalance;
        return fork;
    }

    public Model getModel() {
        return model;
    }

    /** Returns how many steps have gone before. */
    public long getIter() {
        return iter;
    }

    /** Plays one step, and returns whether the game goes on. */
    public boolean update() {
        long start = System.nanoTime();
        if (!consult(BLUE, blue)) {
            return false;
        }
        long between = System.nanoTime();
        if (!consult(RED, red)) {
            return false;
        }
        blueBalance = settled(blueBalance, between - start);
        redBalance = settled(redBalance, System.nanoTime() - between);
        if (++iter > MAX_ITERS) {
            return false;
        }
        model.update();
        model.side = owner;
        return model.getFlagEnergySelf() >= 0 && model.getFlagEnergyOpponent() >= 0;
    }

    /** Returns null: a bot has no window to click in. */
    public MouseEvent nextMouseEvent() {
        return null;
    }

    public int getSelectedSprite() {
        return selectedSprite;
    }

    public void setSelectedSprite(int sprite) {
        selectedSprite = sprite;
    }

    /** Plays a game on this match's terrain. There is no window. */
    public static void doBattle(IAgent blue, IAgent red) throws Exception {
        doBattleNoGui(blue, red);
    }

    /** Plays a game on this match's terrain, and returns 1 if blue wins, -1 if red does, and otherwise 0. */
    public static int doBattleNoGui(IAgent blue, IAgent red) throws Exception {
        TorchState state = new TorchState();
        Controller game = new Controller(state, BLUE, blue, red);
        blue.reset();
        red.reset();
        while (game.update()) {
            continue;
        }
        return Boolean.compare(state.flag(RED) < 0, state.flag(BLUE) < 0);
    }

    /** Plays each agent against each other on both sides, adds to their wins, and returns their numbers, best first. */
    public static int[] rankAgents(ArrayList<IAgent> agents, int[] wins, boolean verbose) throws Exception {
        for (int blue = 0; blue < agents.size(); blue++) {
            for (int red = 0; red < agents.size(); red++) {
                if (blue == red) {
                    continue;
                }
                int result = doBattleNoGui(agents.get(blue), agents.get(red));
                wins[blue] += Math.max(result, 0);
                wins[red] += Math.max(-result, 0);
                if (verbose) {
                    String verb = result > 0 ? " beats " : result < 0 ? " loses to " : " ties with ";
                    System.out.println(name(agents.get(blue)) + verb + name(agents.get(red)));
                }
            }
        }
        Comparator<Integer> byWins = Comparator.comparing(agent -> -wins[agent]);
        return IntStream.range(0, agents.size()).boxed().sorted(byWins).mapToInt(agent -> agent).toArray();
    }

    /** Ranks the agents, and prints the games and the ranking. */
    public static void doTournament(ArrayList<IAgent> agents) throws Exception {
        int[] wins = new int[agents.size()];
        int place = 0;
        for (int agent : rankAgents(agents, wins, true)) {
            System.out.println(++place + ". " + name(agents.get(agent)) + ", wins: " + wins[agent]);
        }
    }

    long balance(int side) {
        return side == BLUE ? blueBalance : redBalance;
    }

    /** Brings the live game's count and clock up to date. The rival's clock is not known. */
    void follow(int side, long steps, long balance) {
        model.side = owner = side;
        iter = steps;
        blueBalance = side == BLUE ? balance : TorchState.bankNanos();
        redBalance = side == RED ? balance : TorchState.bankNanos();
    }

    /** Returns false if the agent throws, which loses it this game. The live game has no agents here. */
    private boolean consult(int side, IAgent agent) {
        model.side = side;
        try {
            if (agent != null && balance(side) >= 0) {
                agent.update(model);
            }
            return true;
        } catch (Exception error) {
            if (exceptionsToShow > 0) {
                exceptionsToShow--;
                System.err.println("A shadow agent lost its fork by an exception:");
                TorchState.log(error);
            }
            model.state.setFlag(side, -100);
            return false;
        }
    }

    private static long settled(long balance, long used) {
        return Math.min(balance + TorchState.turnNanos() - used, TorchState.bankNanos());
    }

    private static String name(IAgent agent) {
        return agent.getClass().getSimpleName();
    }
}
