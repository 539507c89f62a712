import greenfoot.*;

/** A boss that hits and runs: it darts in over the rocket, fires, and gets out of the line of fire. */
public class MyBoss extends Boss {
    private static final int SPEED = 2; // the most that a boss may move in an act
    private static final int AIM = 10; // it fires when the rocket's x is within this of its own
    private static final int RETREAT = 30; // the acts for which it then runs

    /** Called once in each act. The fields fireDelay and direction come from Boss, and start at 0. */
    @Override
    public void behavior() {
        Actor rocket = getWorld().getObjects(Rocket.class).get(0);
        int gap = rocket.getX() - getX();

        if (fireDelay > 0) {
            fireDelay--; // still running
        } else if (Math.abs(gap) > AIM) {
            direction = gap > 0 ? 1 : -1;
        } else {
            fire();
            fireDelay = RETREAT;
            direction = gap > 0 ? -1 : 1;
        }
        setLocation(getX() + direction * SPEED, getY());
    }
}

// Ideas to try next:
// - The rocket's bullets rise from where it was about 46 acts ago. Remember that, and be elsewhere.
// - The tank holds five shots. Spread them out, so that a dodge runs into one.
// - Use Greenfoot.getRandomNumber to be harder to predict.
