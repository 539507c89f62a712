import tiltyard.TorchState;

/** A game as one side sees it: that side starts on the left, and its flag is at (XFLAG, YFLAG). */
public class Model {
    public static final float EPSILON = 0.0001f;
    public static final float XMAX = 1200 - EPSILON;
    public static final float YMAX = 600 - EPSILON;
    public static final float XFLAG = 100;
    public static final float YFLAG = 450;
    public static final float XFLAG_OPPONENT = XMAX - XFLAG;
    public static final float YFLAG_OPPONENT = YMAX - YFLAG;
    public static final float ENERGY_RECHARGE_RATE = 0.0005f;
    public static final float REST_RECHARGE_BONUS = 0.002f;
    public static final float BROKEN_CRAWL_RATE = 0.3f;
    public static final float BLAST_RADIUS = 48;
    public static final float MAX_THROW_RADIUS = 200;
    public static final float BOMB_COST = 0.1f;
    public static final float BOMB_DAMAGE_TO_FLAG = 0.05f;
    public static final float BOMB_DAMAGE_TO_SPRITE = 0.3f;
    public static final int BOMB_COOL_DOWN = 40;

    private final Controller controller;
    final TorchState state;
    /** Whose frame it reads in, and whose commands it takes. */
    int side;
    /** Where the live game's commands go on to; null in a fork. */
    TiltyardOrders orders;

    Model(Controller controller, TorchState state, int side) {
        this.controller = controller;
        this.state = state;
        this.side = side;
    }

    public Controller getController() {
        return controller;
    }

    /** Returns your time in the bank, in nanoseconds. */
    public long getTimeBalance() {
        return controller.balance(side);
    }

    public int getSpriteCountSelf() {
        return 3;
    }

    public float getX(int sprite) {
        return state.sprite(side, sprite, TorchState.X);
    }

    public float getY(int sprite) {
        return state.sprite(side, sprite, TorchState.Y);
    }

    /** Returns a sprite's energy, which is below 0 while it is broken. */
    public float getEnergySelf(int sprite) {
        return state.sprite(side, sprite, TorchState.ENERGY);
    }

    public double getDistanceToDestination(int sprite) {
        float dx = getX(sprite) - state.sprite(side, sprite, TorchState.DESTINATION_X);
        float dy = getY(sprite) - state.sprite(side, sprite, TorchState.DESTINATION_Y);
        return Math.sqrt(dx * dx + dy * dy);
    }

    public float getFlagEnergySelf() {
        return state.flag(side);
    }

    public int getSpriteCountOpponent() {
        return 3;
    }

    public float getXOpponent(int sprite) {
        return XMAX - state.sprite(1 - side, sprite, TorchState.X);
    }

    public float getYOpponent(int sprite) {
        return YMAX - state.sprite(1 - side, sprite, TorchState.Y);
    }

    public float getEnergyOpponent(int sprite) {
        return state.sprite(1 - side, sprite, TorchState.ENERGY);
    }

    public float getFlagEnergyOpponent() {
        return state.flag(1 - side);
    }

    /** Returns how many bombs are in the air, whoever threw them. */
    public int getBombCount() {
        return state.bombs();
    }

    public float getBombTargetX(int bomb) {
        return side == 0 ? state.target(bomb, 0) : XMAX - state.target(bomb, 0);
    }

    public float getBombTargetY(int bomb) {
        return side == 0 ? state.target(bomb, 1) : YMAX - state.target(bomb, 1);
    }

    /** Returns how far a sprite here walks in a tick. As in the course, a point off the field is not checked. */
    public float getTravelSpeed(float x, float y) {
        int column = (int) (x * 0.1f);
        int row = (int) (y * 0.1f);
        return TorchState.speed(column < 60 ? 60 * row + column : 60 * (59 - row) + 119 - column);
    }

    public void setDestination(int sprite, float x, float y) {
        command(false, sprite, x, y);
    }

    public void throwBomb(int sprite, float x, float y) {
        command(true, sprite, x, y);
    }

    /** Runs a tick without asking any agent. */
    public void update() {
        state.tick();
    }

    private void command(boolean isThrow, int sprite, float x, float y) {
        boolean tookEffect = state.command(isThrow, side, sprite, x, y);
        if (orders != null) {
            orders.add(isThrow, sprite, x, y, tookEffect);
        }
    }
}
