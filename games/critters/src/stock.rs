//! The stock species.

use tiltyard_core::{Bot, Rng, Stock, Turn};

use crate::Attack::{Pounce, Roar, Scratch};
use crate::Direction::{Center, East, North, South, West};
use crate::champion::Champion;
use crate::look::{BLACK, Color, Glyph};
use crate::view::{Call, Neighbors, Opponent};
use crate::{Action, Attack, Critters, Direction, Setup, Verb, View};

pub const GRAY: Color = [128; 3];
pub const ORANGE: Color = [255, 165, 0];
pub const GREEN: Color = [0, 255, 0];

pub const COMPASS: [Direction; 4] = [North, South, East, West];

pub const STOCK: &[Stock<Critters>] = &[
    Stock::new("random", "moves and attacks at random", |_, _| {
        Box::new(|turn: Turn<'_, Critters>| *turn.rng.pick(turn.legal))
    }),
    Stock::new("stone", "stays still, and roars", |_, setup| Herd::<Stone>::seated(setup)),
    Stock::new("mouse", "zigzags south-east, and scratches", |_, setup| Herd::<Mouse>::seated(setup)),
    Stock::new("tiger", "goes three cells in a random direction, and roars", |_, setup| {
        Herd::<Tiger>::seated(setup)
    }),
    Stock::new("elephant", "walks in squares; roars at a T, and pounces on the rest", |_, setup| {
        Herd::<Elephant>::seated(setup)
    }),
    Stock::new("chameleon", "counters the commonest attack; hunts, or flees while losing", |_, setup| {
        Herd::<Chameleon<false>>::seated(setup)
    }),
    Stock::new("chameleon-2013", "the course's own chameleon, which nearly always scratches", |_, setup| {
        Herd::<Chameleon<true>>::seated(setup)
    }),
    Stock::new(
        "champion",
        "learns each rival's attack, disguises itself, and hunts what it can beat",
        |_, setup| Box::new(Champion::new(setup)),
    ),
];

/// The name under which others know a bot: a stock species goes by its class name in the course.
pub fn species_name(bot: &str) -> &str {
    match bot {
        "random" => "Random",
        "stone" => Stone::NAME,
        "mouse" => Mouse::NAME,
        "tiger" => Tiger::NAME,
        "elephant" => Elephant::NAME,
        "chameleon" | "chameleon-2013" => Chameleon::<false>::NAME,
        "champion" => "Champion",
        _ => bot,
    }
}

/// One critter's mind. Its character is its name's initial.
trait Species: Send + Sized + 'static {
    const NAME: &str;

    fn new(rng: &mut Rng) -> Self;

    fn color(&self, _moves: u32) -> Color {
        GRAY
    }

    /// Its move, after it has made `moves` of them.
    fn step(&mut self, moves: u32, turn: &mut Turn<'_, Critters>, record: &Record) -> Direction;

    fn attack(&self, _opponent: &Opponent, _record: &Record) -> Attack {
        Roar
    }

    fn remember(&mut self, _opponent: &Opponent) {}
}

/// The fights of a whole species.
#[derive(Clone, Copy, Default)]
pub struct Record {
    /// How often it has faced each attack.
    pub faced: [u32; 3],
    /// Wins less losses.
    pub lead: i32,
}

impl Record {
    pub fn add(&mut self, faced: Attack, won: bool) {
        self.faced[faced as usize] += 1;
        self.lead += if won { 1 } else { -1 };
    }
}

/// A bot that keeps a mind for each of its critters.
struct Herd<S> {
    /// By number, from each one's first call.
    members: Vec<Option<Member<S>>>,
    record: Record,
}

struct Member<S> {
    mind: S,
    moves: u32,
    /// The last colour sent. A look is sent only when it changes, which keeps replays small.
    shown: Option<Color>,
}

impl<S: Species> Herd<S> {
    fn seated(setup: &Setup) -> Box<dyn Bot<Critters>> {
        Box::new(Self { members: (0..setup.population).map(|_| None).collect(), record: Record::default() })
    }
}

impl<S: Species> Bot<Critters> for Herd<S> {
    fn act(&mut self, mut turn: Turn<'_, Critters>) -> Action {
        let view = turn.view;
        let member = self.members[view.critter as usize].get_or_insert_with(|| Member {
            mind: S::new(turn.rng),
            moves: 0,
            shown: None,
        });
        let color = member.mind.color(member.moves);
        let shown = member.shown.replace(color);
        let verb = match (view.call, &view.opponent) {
            (Call::Move, _) => {
                member.moves += 1;
                Verb::Move(member.mind.step(member.moves - 1, &mut turn, &self.record))
            }
            (_, Some(opponent)) => Verb::Fight(member.mind.attack(opponent, &self.record)),
            (_, None) => Verb::Show,
        };
        let char = shown.is_none().then(|| Glyph::initial(S::NAME));
        Action::new(verb, char, (shown != Some(color)).then_some(color))
    }

    fn hear(&mut self, view: &View) {
        let Some(opponent @ Opponent { attack: Some(attack), .. }) = &view.opponent else { return };
        self.record.add(*attack, view.won == Some(true));
        if let Some(member) = &mut self.members[view.critter as usize] {
            member.mind.remember(opponent);
        }
    }
}

struct Stone;

impl Species for Stone {
    const NAME: &str = "Stone";

    fn new(_: &mut Rng) -> Self {
        Self
    }

    fn step(&mut self, _: u32, _: &mut Turn<'_, Critters>, _: &Record) -> Direction {
        Center
    }
}

struct Mouse(Color);

impl Species for Mouse {
    const NAME: &str = "Mouse";

    fn new(rng: &mut Rng) -> Self {
        Self(std::array::from_fn(|_| rng.below(256) as u8))
    }

    fn color(&self, _: u32) -> Color {
        self.0
    }

    fn step(&mut self, moves: u32, _: &mut Turn<'_, Critters>, _: &Record) -> Direction {
        [East, South][moves as usize % 2]
    }

    fn attack(&self, _: &Opponent, _: &Record) -> Attack {
        Scratch
    }
}

struct Tiger {
    heading: Direction,
}

impl Species for Tiger {
    const NAME: &str = "Tiger";

    fn new(_: &mut Rng) -> Self {
        Self { heading: Center }
    }

    fn color(&self, moves: u32) -> Color {
        [ORANGE, BLACK][moves as usize % 2]
    }

    fn step(&mut self, moves: u32, turn: &mut Turn<'_, Critters>, _: &Record) -> Direction {
        if moves.is_multiple_of(3) {
            self.heading = *turn.rng.pick(&COMPASS);
        }
        self.heading
    }
}

struct Elephant {
    /// The side of its square.
    steps: u32,
}

impl Species for Elephant {
    const NAME: &str = "Elephant";

    fn new(rng: &mut Rng) -> Self {
        Self { steps: 1 + rng.below(15) as u32 }
    }

    fn step(&mut self, moves: u32, _: &mut Turn<'_, Critters>, _: &Record) -> Direction {
        [South, West, North, East][(moves / self.steps % 4) as usize]
    }

    fn attack(&self, opponent: &Opponent, _: &Record) -> Attack {
        if opponent.seen.char == Glyph::initial(Tiger::NAME) { Roar } else { Pounce }
    }
}

/// With `ORIGINAL`, it plays as the course's engine of 2013 did.
struct Chameleon<const ORIGINAL: bool>(Color);

impl<const ORIGINAL: bool> Species for Chameleon<ORIGINAL> {
    const NAME: &str = "Chameleon";

    fn new(_: &mut Rng) -> Self {
        Self(GREEN)
    }

    fn color(&self, _: u32) -> Color {
        self.0
    }

    fn step(&mut self, _: u32, turn: &mut Turn<'_, Critters>, record: &Record) -> Direction {
        let neighbors = &turn.view.place.neighbors;
        let species = |direction| neighbors.0[clockwise(direction)].map(|other| usize::from(other.species));
        let is_empty = |direction| species(direction).is_none();
        match (ORIGINAL, record.lead < 0) {
            (true, true) => COMPASS.into_iter().find(|&to| is_empty(to)).unwrap_or(Center),
            (true, false) => COMPASS.into_iter().find(|&to| !is_empty(to)).unwrap_or(West),
            (false, true) => any_cheapest(turn.rng, |to| danger(neighbors, to)),
            (false, false) => any_cheapest(turn.rng, |to| match to {
                Center => 2,
                _ if is_empty(to) => 1,
                _ if species(to) == Some(turn.seat) => 3,
                _ => 0,
            }),
        }
    }

    fn attack(&self, _: &Opponent, record: &Record) -> Attack {
        let faced = |attack: &Attack| record.faced[*attack as usize];
        let commonest = Attack::ALL.into_iter().rev().max_by_key(faced).unwrap_or(Roar);
        // The original mistook the largest tally for an attack's constant: SCRATCH was 55, and ROAR 28.
        match faced(&commonest) {
            _ if !ORIGINAL => commonest.counter(),
            55 => Roar,
            28 => Pounce,
            _ => Scratch,
        }
    }

    fn remember(&mut self, opponent: &Opponent) {
        self.0 = opponent.color;
    }
}

/// The place in [`Neighbors`] of a direction other than the centre.
pub fn clockwise(direction: Direction) -> usize {
    [0, 4, 2, 6][direction as usize]
}

/// 3 for a critter on the cell that the move leads to, and 1 for each one beside that cell.
fn danger(neighbors: &Neighbors, to: Direction) -> u32 {
    let at = |place: usize| u32::from(neighbors.0[place % 8].is_some());
    match to {
        Center => COMPASS.into_iter().map(|side| at(clockwise(side))).sum(),
        _ => 3 * at(clockwise(to)) + at(clockwise(to) + 1) + at(clockwise(to) + 7),
    }
}

/// A uniform pick among the moves of least cost.
fn any_cheapest(rng: &mut Rng, cost: impl Fn(Direction) -> u32) -> Direction {
    let mut cheapest = [Center; 5];
    let (mut least, mut count) = (u32::MAX, 0);
    for to in [North, South, East, West, Center] {
        let cost = cost(to);
        if cost < least {
            (least, count) = (cost, 0);
        }
        if cost == least {
            cheapest[count] = to;
            count += 1;
        }
    }
    *rng.pick(&cheapest[..count])
}
