/** Plays as whichever example agent does best on a fork, and thinks again now and then. */
class Picky implements IAgent {
    private IAgent manner;
    private int steps;

    @Override
    public void reset() {
        steps = 0;
    }

    @Override
    public void update(Model m) {
        if (steps++ % 250 == 0) {
            float best = Float.NEGATIVE_INFINITY;
            for (IAgent one : new IAgent[] {new Blitz(), new Mixed(), new AggressivePack()}) {
                float lead = foresee(m, one, new Blitz()) + foresee(m, one, new Mixed());
                if (lead > best) {
                    best = lead;
                    manner = one;
                }
            }
        }
        manner.update(m);
    }

    private static float foresee(Model m, IAgent own, IAgent rival) {
        Controller fork = m.getController().fork(own, rival);
        int ahead = 0;
        while (ahead < 2000 && fork.update()) {
            ahead++;
        }
        return fork.getModel().getFlagEnergySelf() - fork.getModel().getFlagEnergyOpponent();
    }
}
