import java.awt.event.MouseEvent;
import java.awt.image.BufferedImage;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;

/** Uses every member of the API and every habit of real agents, and throws if anything is not as described. */
class Everything implements IAgent {
    static int resets;
    static BufferedImage terrain;

    private final Mixed player = new Mixed();
    private Model stored;
    private Controller foretold;
    private long turns;

    Everything() throws Exception {
        terrain = ImageIO.read(new File("terrain.png"));
        ArrayList<IAgent> agents = new ArrayList<>(List.of(new Human(), new SittingDuck(), new Human()));
        int[] wins = {0, 0, 1};
        int[] ranking = Controller.rankAgents(agents, wins, false);
        check(ranking[0] == 1 && ranking[1] == 2 && wins[1] == 4, "rankAgents");
        check(Controller.doBattleNoGui(new Human(), new Blitz()) == -1, "doBattleNoGui");
        Controller.doBattle(new PrescientMoron(), new AggressivePack());
        Controller.doTournament(new ArrayList<>(List.of(new Blitz(), new Human())));
    }

    public static void main(String[] args) throws Exception {
        new View(new Controller(new Object(), new Everything(), new Winner2016a())).setVisible(true);
    }

    @Override
    public void reset() {
        resets++;
    }

    @Override
    public void update(Model m) {
        check(resets == 1 && (stored == null || stored == m), "one reset and one model");
        stored = m;
        Controller c = m.getController();
        check(c.getModel() == m && c.getIter() == turns++, "getIter");
        if (c.getIter() == 0) {
            checkStart(m, c);
            checkTerrain(m);
            checkForks(m, c);
        } else {
            checkSame(foretold.getModel(), m);
        }
        player.update(m);
        // The rival is idle, so a fork that is kept until the next turn must have got that right.
        foretold = c.fork(new Human(), new Human());
        foretold.update();
    }

    private void checkStart(Model m, Controller c) {
        check(Float.floatToIntBits(m.XMAX) == 0x4495FFFF && Float.floatToIntBits(m.YMAX) == 0x4415FFFE, "edges");
        check(Float.floatToIntBits(Model.XFLAG_OPPONENT) == 0x44897FFF && m.XFLAG == 100, "flags across");
        check(Float.floatToIntBits(Model.YFLAG_OPPONENT) == 0x4315FFF8 && m.YFLAG == 450, "flags down");
        check(m.EPSILON == 0.0001f && m.ENERGY_RECHARGE_RATE == 0.0005f && m.REST_RECHARGE_BONUS == 0.002f, "rates");
        check(m.BROKEN_CRAWL_RATE == 0.3f && m.BLAST_RADIUS == 48 && m.MAX_THROW_RADIUS == 200, "reach");
        check(m.BOMB_DAMAGE_TO_FLAG == 0.05f && m.BOMB_DAMAGE_TO_SPRITE == 0.3f && m.BOMB_COOL_DOWN == 40, "bombs");
        check(Controller.MAX_ITERS == 18000 && m.getTimeBalance() == 1_000_000_000L, "time");
        check(m.getSpriteCountSelf() == 3 && m.getSpriteCountOpponent() == 3, "counts");
        check(m.getX(1) == 100 && m.getY(1) == 300 && m.getYOpponent(0) == m.YMAX - 100, "places");

        MouseEvent click = c.nextMouseEvent();
        check(click == null && c.getSelectedSprite() == -1, "no window");
        c.setSelectedSprite(2);
        check(c.getSelectedSprite() == 2, "selection");

        m.throwBomb(0, 250, 100);
        m.throwBomb(0, 250, 100);
        check(m.getEnergySelf(0) == 1 - m.BOMB_COST && m.getBombCount() == 0, "a throw is read back");
        m.setDestination(0, 103, 304);
        check(m.getDistanceToDestination(0) == Math.sqrt(18 * 18 + 214 * 214), "a move is shifted and read back");
        for (Runnable misuse : List.<Runnable>of(() -> m.getX(3), () -> m.getBombTargetX(0), () -> m.throwBomb(-1, 0, 0))) {
            check(throwsOutOfBounds(misuse), "a bad number");
        }
        System.gc();
        System.out.println("started");
    }

    private void checkTerrain(Model m) {
        for (int y = 0; y < 60; y++) {
            for (int x = 0; x < 60; x++) {
                java.awt.Color color = new java.awt.Color(terrain.getRGB(x, y));
                float speed = Math.max(0.2f, Math.min(3.5f, -0.01f * color.getBlue() + 0.02f * color.getRed()));
                check(m.getTravelSpeed(10 * x + 5, 10 * y + 5) == speed, "the left half");
                check(m.getTravelSpeed(1195 - 10 * x, 595 - 10 * y) == speed, "the right half");
            }
        }
        check(m.getTravelSpeed(-10, 15) == m.getTravelSpeed(595, 5), "off the field it wraps");
        check(throwsOutOfBounds(() -> m.getTravelSpeed(5, 600)), "or throws");
    }

    private void checkForks(Model m, Controller c) {
        Controller fork = c.fork(new Shadow(() -> {}), new Blitz());
        check(fork.getModel() != m && fork.getModel().getController() == fork, "a fork's model");
        fork.getModel().update();
        check(fork.getIter() == 0 && fork.getModel().getBombTargetX(0) == 250, "a tick alone, with the pending bomb");
        for (int step = 0; step < 20; step++) {
            check(fork.update(), "a fork goes on");
        }
        check(fork.getModel().getXOpponent(1) < m.getXOpponent(1) && m.getBombCount() == 0, "a private copy");
        check(fork.fork(new Human(), new Human()).getIter() == 20, "a fork of a fork");

        Controller lost = c.fork(new Shadow(() -> m.getX(7)), new Human());
        check(!lost.update() && lost.getModel().getFlagEnergySelf() == -100, "a shadow's exception");
        check(m.getFlagEnergySelf() == 1, "loses only the fork");
    }

    private static void checkSame(Model a, Model b) {
        for (int i = 0; i < 3; i++) {
            check(a.getX(i) == b.getX(i) && a.getY(i) == b.getY(i), "own places");
            check(a.getXOpponent(i) == b.getXOpponent(i) && a.getYOpponent(i) == b.getYOpponent(i), "their places");
            check(a.getEnergySelf(i) == b.getEnergySelf(i), "own energy");
            check(a.getEnergyOpponent(i) == b.getEnergyOpponent(i), "their energy");
            check(a.getDistanceToDestination(i) == b.getDistanceToDestination(i), "destinations");
        }
        check(a.getBombCount() == b.getBombCount() && a.getFlagEnergyOpponent() == b.getFlagEnergyOpponent(), "bombs");
        for (int i = 0; i < a.getBombCount(); i++) {
            check(a.getBombTargetX(i) == b.getBombTargetX(i) && a.getBombTargetY(i) == b.getBombTargetY(i), "targets");
        }
    }

    private static boolean throwsOutOfBounds(Runnable call) {
        try {
            call.run();
            return false;
        } catch (IndexOutOfBoundsException expected) {
            return true;
        }
    }

    private static void check(boolean holds, String what) {
        if (!holds) {
            throw new AssertionError(what);
        }
    }
}

class Shadow implements IAgent {
    private final Runnable deed;

    Shadow(Runnable deed) {
        this.deed = deed;
    }

    @Override
    public void reset() {
        throw new AssertionError("a shadow is not reset");
    }

    @Override
    public void update(Model m) {
        deed.run();
    }
}
