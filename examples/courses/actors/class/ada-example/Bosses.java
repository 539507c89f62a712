import greenfoot.*;
import java.util.List;

/** The chapter's four bosses, in one file. */
class DeterministicBoss extends Boss {
    DeterministicBoss() {
        setImage("boss.png");
        direction = 1;
    }

    @Override
    public void behavior() {
        if (fireDelay == 20) {
            fire();
            fireDelay = 0;
        }
        fireDelay++;
        if (getX() == 5) {
            direction = 1;
        } else if (getX() == getWorld().getWidth() - 5) {
            direction = -1;
        }
        setLocation(getX() + direction, getY());
    }
}

class GreedyBoss extends Boss {
    @Override
    public void behavior() {
        fire();
        List<Rocket> rockets = getWorld().getObjects(Rocket.class);
        setLocation(rockets.get(0).getX(), getY());
    }
}

class RandomBoss extends Boss {
    @Override
    public void behavior() {
        setLocation(getX() + (Greenfoot.getRandomNumber(2) == 0 ? -2 : 2), getY());
        if (Greenfoot.getRandomNumber(2) == 0) {
            Bullet bullet = new Bullet(new Vector(0, 0), 90);
            getWorld().addObject(bullet, getX(), getY() + 40);
            bullet.move();
        }
    }
}

class ConstrainedBoss extends Boss {
    private int timer;
    private int direction;

    @Override
    public void behavior() {
        int draw = Greenfoot.getRandomNumber(20);
        if (draw == 9) {
            fire();
        }
        timer++;
        setLocation(getX() + direction, getY());
        int turn = getX() > 350 ? -1 : getX() < 50 ? 1 : draw <= 4 ? -1 : draw >= 15 ? 1 : 0;
        if (timer > 20 && turn != 0) {
            direction = turn;
            timer = 0;
        }
    }
}
