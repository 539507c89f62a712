import greenfoot.*;

/** Goes straight on until a wall, and then turns as its subclass says. */
abstract class Walker extends Ghost {
    abstract int turn();

    @Override
    public void ghostBehavior() {
        int x = getX(), y = getY();
        int dx = direction == EAST ? movement : direction == WEST ? -movement : 0;
        int dy = direction == SOUTH ? movement : direction == NORTH ? -movement : 0;
        setLocation(x + dx, y + dy);
        Actor wall = getOneIntersectingObject(Boundary.class);
        if (wall != null) {
            setLocation(x, y);
            setDirection(turn());
        }
    }
}

class Orange extends Walker {
    @Override
    int turn() {
        return direction == WEST ? SOUTH : direction == SOUTH ? EAST : direction == EAST ? NORTH : WEST;
    }
}

class Red extends Walker {
    @Override
    int turn() {
        return new int[] {NORTH, SOUTH, EAST, WEST}[Greenfoot.getRandomNumber(4)];
    }
}

/** Tries each axis in turn, and takes back what runs into a wall. */
class Blue extends Ghost {
    @Override
    public void ghostBehavior() {
        PacMan target = getWorld().getObjects(PacMan.class).get(0);
        nudge(Integer.signum(target.getX() - getX()) * movement, 0);
        nudge(0, Integer.signum(target.getY() - getY()) * movement);
    }

    private void nudge(int dx, int dy) {
        setLocation(getX() + dx, getY() + dy);
        if (getOneIntersectingObject(Boundary.class) != null) {
            setLocation(getX() - dx, getY() - dy);
        }
    }
}
