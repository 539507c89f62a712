import tiltyard.TorchState;
import tiltyard.Turn;

/** The kit's bot. It keeps a copy of the match, and passes on what the student's agent does to that. */
final class TiltyardAgent implements tiltyard.Bot {
    private IAgent agent;
    private Controller live;

    @Override
    public void onStart(Turn turn) throws Exception {
        TorchState.open(turn);
        live = new Controller(new TorchState(), turn.seat, null, null);
        agent = (IAgent) tiltyard.Students.make("BOT_CLASS");
        agent.reset();
    }

    @Override
    public Object act(Turn turn) {
        Model model = live.getModel();
        model.state.follow(turn);
        live.follow(turn.seat, turn.view.get("step").asLong(), turn.clockMs * 1_000_000L);
        model.orders = new TiltyardOrders();
        agent.update(model);
        return model.orders.action(model);
    }
}
