import greenfoot.*;

/** A ghost that heads for PacMan. It looks only one tile ahead, so walls can fool it. */
public class MyGhost extends Ghost {
    // Each of these is indexed by NORTH, SOUTH, EAST or WEST.
    private static final int[] DX = {0, 0, 1, -1};
    private static final int[] DY = {-1, 1, 0, 0};
    private static final int[] OPPOSITE = {SOUTH, NORTH, WEST, EAST};

    /** Called once in each act. However far it moves the ghost, that is a step of one tile. */
    @Override
    public void ghostBehavior() {
        Actor pacMan = getWorld().getObjects(PacMan.class).get(0);
        int x = getX(), y = getY();

        int best = OPPOSITE[direction]; // it turns back only at a dead end
        double bestDistance = Double.POSITIVE_INFINITY;
        for (int way : new int[] {NORTH, SOUTH, EAST, WEST}) {
            // Try the step, and see whether it runs into a wall.
            setLocation(x + DX[way] * movement, y + DY[way] * movement);
            if (way == OPPOSITE[direction] || isTouching(Boundary.class)) continue;
            double distance = Math.hypot(pacMan.getX() - getX(), pacMan.getY() - getY());
            if (distance < bestDistance) {
                best = way;
                bestDistance = distance;
            }
        }

        setDirection(best);
        setLocation(x + DX[best] * movement, y + DY[best] * movement);
    }
}

// Ideas to try next:
// - Ghosts that all think alike end up in a queue. Use Greenfoot.getRandomNumber to split them up.
// - Aim for a tile ahead of PacMan, to cut him off.
// - Map the maze from getWorld().getObjects(Boundary.class), and find a shortest path. A tile is 32 pixels.
