import tiltyard.TorchState;

/** Every 20 steps, tries four random moves for each sprite on forks, and takes the one that ends nearest the flag. */
public class PrescientMoron implements IAgent {
    private int turn;

    @Override
    public void reset() {
        turn = 0;
    }

    @Override
    public void update(Model m) {
        if (turn++ % 20 != 0) {
            return;
        }
        for (int sprite = 0; sprite < m.getSpriteCountSelf(); sprite++) {
            float least = remoteness(m, sprite), bestX = m.getX(sprite), bestY = m.getY(sprite);
            for (int trial = 0; trial < 4; trial++) {
                float x = TorchState.random().nextFloat() * Model.XMAX;
                float y = TorchState.random().nextFloat() * Model.YMAX;
                Controller fork = m.getController().fork(new Walker(x, y, 3), new Walker(x, y, 0));
                for (int step = 0; step < 10; step++) {
                    fork.update();
                }
                if (remoteness(fork.getModel(), sprite) < least) {
                    least = remoteness(fork.getModel(), sprite);
                    bestX = x;
                    bestY = y;
                }
            }
            m.setDestination(sprite, bestX, bestY);
            TiltyardTactics.shellFlag(m, sprite);
        }
    }

    private static float remoteness(Model m, int sprite) {
        return TiltyardTactics.squaredDistance(m, sprite, Model.XFLAG_OPPONENT, Model.YFLAG_OPPONENT);
    }

    /** Sends so many of its sprites to one place. */
    private static final class Walker implements IAgent {
        private final float x, y;
        private final int sprites;

        Walker(float x, float y, int sprites) {
            this.x = x;
            this.y = y;
            this.sprites = sprites;
        }

        @Override
        public void reset() {}

        @Override
        public void update(Model m) {
            for (int sprite = 0; sprite < sprites; sprite++) {
                m.setDestination(sprite, x, y);
            }
        }
    }
}
