/** What the example agents have in common. The order of each formula decides games, so it stays as it is. */
final class TiltyardTactics {
    private static final float RANGE = Model.MAX_THROW_RADIUS;

    private TiltyardTactics() {}

    static float squaredDistance(Model m, int sprite, float x, float y) {
        return squared(m.getX(sprite) - x, m.getY(sprite) - y);
    }

    /** Returns the unbroken foe that is nearest to the point, or -1. */
    static int nearestFoe(Model m, float x, float y) {
        int nearest = -1;
        float least = Float.POSITIVE_INFINITY;
        for (int foe = 0; foe < m.getSpriteCountOpponent(); foe++) {
            float distance = squared(m.getXOpponent(foe) - x, m.getYOpponent(foe) - y);
            if (m.getEnergyOpponent(foe) >= 0 && distance < least) {
                nearest = foe;
                least = distance;
            }
        }
        return nearest;
    }

    static int nearestFoe(Model m, int sprite) {
        return nearestFoe(m, m.getX(sprite), m.getY(sprite));
    }

    /** Heads for a place just within range of the flag. */
    static void advance(Model m, int sprite) {
        m.setDestination(sprite, Model.XFLAG_OPPONENT - RANGE + 1, Model.YFLAG_OPPONENT);
    }

    static void rest(Model m, int sprite) {
        m.setDestination(sprite, m.getX(sprite), m.getY(sprite));
    }

    static void shellFlag(Model m, int sprite) {
        shell(m, sprite, Model.XFLAG_OPPONENT, Model.YFLAG_OPPONENT);
    }

    static void shellFoe(Model m, int sprite, int foe) {
        shell(m, sprite, m.getXOpponent(foe), m.getYOpponent(foe));
    }

    /** Closes in until the foe is just in range, and shells it. */
    static void attack(Model m, int sprite, int foe) {
        float x = m.getXOpponent(foe), y = m.getYOpponent(foe);
        float dx = m.getX(sprite) - x, dy = m.getY(sprite) - y;
        float scale = 1 / Math.max(Model.EPSILON, (float) Math.sqrt(squared(dx, dy)));
        float reach = RANGE - Model.EPSILON;
        m.setDestination(sprite, x + dx * scale * reach, y + dy * scale * reach);
        shell(m, sprite, x, y);
    }

    /** Runs from a foe whose blasts could reach, and returns whether it did. */
    static boolean flee(Model m, int sprite, int foe) {
        float dx = m.getX(sprite) - m.getXOpponent(foe), dy = m.getY(sprite) - m.getYOpponent(foe);
        boolean isThreatened = squared(dx, dy) <= squared(RANGE + Model.BLAST_RADIUS, 0);
        if (isThreatened) {
            run(m, sprite, dx, dy);
        }
        return isThreatened;
    }

    /** Runs from the nearest place where a bomb will land, if that is close. */
    static void dodge(Model m, int sprite) {
        float least = Float.POSITIVE_INFINITY, awayX = 0, awayY = 0;
        for (int bomb = 0; bomb < m.getBombCount(); bomb++) {
            float dx = m.getX(sprite) - m.getBombTargetX(bomb), dy = m.getY(sprite) - m.getBombTargetY(bomb);
            if (squared(dx, dy) < least) {
                least = squared(dx, dy);
                awayX = dx;
                awayY = dy;
            }
        }
        if (least <= squared(Model.BLAST_RADIUS, Model.BLAST_RADIUS)) {
            run(m, sprite, awayX == 0 && awayY == 0 ? 1 : awayX, awayY);
        }
    }

    private static void run(Model m, int sprite, float dx, float dy) {
        m.setDestination(sprite, m.getX(sprite) + dx * 10, m.getY(sprite) + dy * 10);
    }

    private static void shell(Model m, int sprite, float x, float y) {
        if (squaredDistance(m, sprite, x, y) <= RANGE * RANGE) {
            m.throwBomb(sprite, x, y);
        }
    }

    private static float squared(float dx, float dy) {
        return dx * dx + dy * dy;
    }
}
