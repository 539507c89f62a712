/** Gathers, hunts the foe nearest its strongest sprite, and shells the flag while all foes are broken. */
public class AggressivePack implements IAgent {
    private static final int GATHERING = 170;

    private int turn;

    @Override
    public void reset() {
        turn = 0;
    }

    @Override
    public void update(Model m) {
        int leader = 0;
        for (int sprite = 1; sprite < m.getSpriteCountSelf(); sprite++) {
            leader = m.getEnergySelf(sprite) > m.getEnergySelf(leader) ? sprite : leader;
        }
        int prey = TiltyardTactics.nearestFoe(m, leader);
        for (int sprite = 0; sprite < m.getSpriteCountSelf(); sprite++) {
            if (turn < GATHERING) {
                m.setDestination(sprite, 300, 300);
            } else if (prey >= 0) {
                TiltyardTactics.attack(m, sprite, prey);
            } else {
                TiltyardTactics.advance(m, sprite);
                if (turn % 5 == 0) {
                    TiltyardTactics.shellFlag(m, sprite);
                }
            }
        }
        for (int sprite = 0; turn >= GATHERING && sprite < m.getSpriteCountSelf(); sprite++) {
            TiltyardTactics.dodge(m, sprite);
        }
        turn++;
    }
}
