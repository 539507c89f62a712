/** All three rush the flag, shell foes on the way, and dodge. */
public class Blitz implements IAgent {
    @Override
    public void reset() {}

    @Override
    public void update(Model m) {
        for (int sprite = 0; sprite < m.getSpriteCountSelf(); sprite++) {
            TiltyardTactics.advance(m, sprite);
            int foe = TiltyardTactics.nearestFoe(m, sprite);
            if (foe >= 0) {
                TiltyardTactics.shellFoe(m, sprite, foe);
            }
            TiltyardTactics.shellFlag(m, sprite);
            TiltyardTactics.dodge(m, sprite);
        }
    }
}
