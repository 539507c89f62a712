/** Waits, walks into range of the flag and shells it. It never dodges. */
public class SittingDuck implements IAgent {
    private int turn;

    @Override
    public void reset() {
        turn = 0;
    }

    @Override
    public void update(Model m) {
        if (turn++ <= 500) {
            return;
        }
        for (int sprite = 0; sprite < m.getSpriteCountSelf(); sprite++) {
            TiltyardTactics.advance(m, sprite);
            TiltyardTactics.shellFlag(m, sprite);
        }
    }
}
