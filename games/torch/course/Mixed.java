/** A raider that avoids foes, a fighter that attacks weaker ones, and a guard. */
public class Mixed implements IAgent {
    @Override
    public void reset() {}

    @Override
    public void update(Model m) {
        raid(m, 0);
        fight(m, 1);
        guard(m, 2);
    }

    private static void raid(Model m, int sprite) {
        TiltyardTactics.advance(m, sprite);
        int foe = TiltyardTactics.nearestFoe(m, sprite);
        if (foe >= 0) {
            TiltyardTactics.flee(m, sprite, foe);
        }
        TiltyardTactics.shellFlag(m, sprite);
        TiltyardTactics.dodge(m, sprite);
    }

    private static void fight(Model m, int sprite) {
        int foe = TiltyardTactics.nearestFoe(m, sprite);
        if (foe < 0) {
            TiltyardTactics.advance(m, sprite);
            TiltyardTactics.shellFlag(m, sprite);
        } else if (m.getEnergySelf(sprite) >= m.getEnergyOpponent(foe)) {
            TiltyardTactics.attack(m, sprite, foe);
        } else if (!TiltyardTactics.flee(m, sprite, foe)) {
            TiltyardTactics.rest(m, sprite);
        }
        TiltyardTactics.dodge(m, sprite);
    }

    private static void guard(Model m, int sprite) {
        int foe = TiltyardTactics.nearestFoe(m, Model.XFLAG, Model.YFLAG);
        if (foe < 0) {
            m.setDestination(sprite, 300, Model.YFLAG);
        } else {
            float x = 0.5f * (Model.XFLAG + m.getXOpponent(foe)), y = 0.5f * (Model.YFLAG + m.getYOpponent(foe));
            m.setDestination(sprite, x, y);
            TiltyardTactics.shellFoe(m, sprite, foe);
        }
        if (m.getEnergySelf(sprite) < Model.BOMB_COST) {
            TiltyardTactics.rest(m, sprite);
        }
        TiltyardTactics.dodge(m, sprite);
    }
}
