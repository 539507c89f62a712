/** A Torch the Flag agent. All three sprites march on the rival's flag, and throw at foes on the way. */
public class MyAgent implements IAgent {
    private static final float STAND_OFF = 170; // how far from the rival's flag the sprites stand
    private static final float SPREAD = 0.4f; // the angle between them round that flag, in radians
    private static final float RESERVE = 0.7f; // a sprite throws at foes only while it has more energy

    /** Called before each game. This agent remembers nothing, so it has nothing to forget. */
    @Override
    public void reset() {}

    /** Called at each step. Whichever side you are, the model shows you starting on the left. */
    @Override
    public void update(Model m) {
        for (int sprite = 0; sprite < m.getSpriteCountSelf(); sprite++) {
            // Each has a post on an arc round the flag.
            double angle = Math.PI - (sprite - 1) * SPREAD;
            float x = Model.XFLAG_OPPONENT + STAND_OFF * (float) Math.cos(angle);
            float y = Model.YFLAG_OPPONENT + STAND_OFF * (float) Math.sin(angle);
            m.setDestination(sprite, x, y);

            // A sprite whose energy falls below 0 is broken, and has to crawl home.
            if (m.getEnergySelf(sprite) > Model.BOMB_COST) {
                throwIfInRange(m, sprite, Model.XFLAG_OPPONENT, Model.YFLAG_OPPONENT);
            }
            for (int foe = 0; foe < m.getSpriteCountOpponent(); foe++) {
                if (m.getEnergySelf(sprite) > RESERVE && m.getEnergyOpponent(foe) >= 0) {
                    throwIfInRange(m, sprite, m.getXOpponent(foe), m.getYOpponent(foe));
                }
            }
        }
    }

    /** Throws if the bomb would get there, and its blast would spare the thrower. */
    private void throwIfInRange(Model m, int sprite, float x, float y) {
        double distance = Math.hypot(x - m.getX(sprite), y - m.getY(sprite));
        if (Model.BLAST_RADIUS < distance && distance < Model.MAX_THROW_RADIUS) {
            m.throwBomb(sprite, x, y); // ignored if its last throw was too recent
        }
    }
}

// Ideas to try next:
// - Dodge: m.getBombTargetX and m.getBombTargetY say where each bomb in the air will land.
// - Go round the swamps: m.getTravelSpeed(x, y) gives the speed of the ground.
// - Leave one sprite to guard your flag.
