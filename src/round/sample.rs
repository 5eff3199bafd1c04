//! Draws deals that fit a view, each with exactly the same chance.
//!
//! A *bound* place is one of which something is known: the hand of a build's owner, or a pile with a tally. These
//! are filled first, one after another. To them, the unseen cards fall into a few *kinds* (the eights, the other
//! spades, the rest), so only the number taken of each kind matters. Each such *mix* is weighed by the number of ways
//! to pick it and then to fill the later bound places, so no draw is ever rejected, however little room there is.
//! What is left is shuffled into the *free* places.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::{Position, Rng, Setup, Tally, View};
use crate::cards::{Card, CardSet, Stock, ValueSet};
use crate::rules::{MAX_PLAYERS, Rules, Seat};

/// Where hidden cards lie, and what is known of them.
#[derive(Clone, Copy)]
pub enum Place {
    // `holds` says whether it has any of some cards.
    Hand { seat: Seat, size: u8, owned: ValueSet, holds: Option<(CardSet, bool)>, rules: Rules },
    Pile { seat: Seat, tally: Tally },
}

type Places = ArrayVec<Place, { 2 * MAX_PLAYERS }>;

impl Place {
    fn size(self) -> u8 {
        match self {
            Place::Hand { size, .. } => size,
            Place::Pile { tally, .. } => tally.hidden,
        }
    }

    fn is_bound(self) -> bool {
        match self {
            Place::Hand { owned, holds, .. } => !owned.is_empty() || holds.is_some(),
            Place::Pile { tally, .. } => tally.is_detailed(),
        }
    }

    fn accepts(self, cards: CardSet) -> bool {
        match self {
            Place::Hand { owned, holds, rules, .. } => {
                rules.covers(cards, owned) && holds.is_none_or(|(some, holds)| cards.intersects(some) == holds)
            }
            Place::Pile { tally, .. } => tally.is_met_by(cards),
        }
    }

    /// The sets whose cards [`Place::accepts`] counts.
    fn counted_sets(self) -> Vec<CardSet> {
        match self {
            Place::Hand { owned, holds, rules, .. } => {
                owned.iter().map(|value| rules.takers(ValueSet::of(value))).chain(holds.map(|(some, _)| some)).collect()
            }
            Place::Pile { tally, .. } => {
                tally.spades.map(|_| CardSet::SPADES).into_iter().chain(tally.aces.map(|_| CardSet::ACES)).collect()
            }
        }
    }

    #[inline]
    fn fill(self, setup: &mut Setup, cards: CardSet) {
        match self {
            Place::Hand { seat, .. } => setup.hands[seat] |= cards,
            Place::Pile { seat, .. } => setup.piles[seat] |= cards,
        }
    }
}

/// A bound place, and the kinds of unseen card that it or a later one tells apart.
struct Step {
    place: Place,
    kinds: Vec<CardSet>,
}

/// One way to go on from a step.
struct Mix {
    /// Any cards with the right number of each kind.
    example: CardSet,
    /// The ways to fill this and the later bound places, with this mix or an earlier one of its list.
    ways_so_far: u128,
    /// Which list of mixes the next step then has.
    next: usize,
}

/// Prepared once for a view, it draws any number of deals.
pub struct Sampler {
    named: Setup,
    unseen: CardSet,
    steps: Vec<Step>,
    /// A list for each step and each count of the kinds that can be left at it.
    mixes: Vec<Vec<Mix>>,
    first_mixes: usize,
    free: Places,
    stock_size: usize,
}

impl Sampler {
    /// `view` is valid.
    pub fn new(view: &View) -> Sampler {
        Sampler::try_new(view).expect("a deal fits every valid view")
    }

    /// `None` if no deal fits. The view hides no more cards than are unseen.
    pub fn try_new(view: &View) -> Option<Sampler> {
        let hands = view.other_seats().map(|seat| Place::Hand {
            seat,
            size: view.hand_sizes[seat],
            owned: view.owned_by(seat),
            holds: None,
            rules: view.rules,
        });
        let piles = Seat::all(view.players).map(|seat| Place::Pile { seat, tally: view.tallies[seat] });
        Sampler::of_places(view.named_cards(), view.unseen(), None, hands.chain(piles), view.stock_size.into())
    }

    /// Fills the places and the stock of `named` out of `unseen`, which is enough for them. `None` if no deal fits.
    pub fn of_places(
        named: Setup,
        unseen: CardSet,
        first: Option<Place>,
        others: impl Iterator<Item = Place>,
        stock_size: usize,
    ) -> Option<Sampler> {
        let (bound, mut free): (Places, Places) = others.partition(|place| place.is_bound());
        let bound: Places = first.into_iter().chain(bound).collect();
        free.retain(|place| place.size() > 0);
        let step = |at: usize| Step { place: bound[at], kinds: kinds(unseen, &bound[at..]) };
        let steps = (0..bound.len()).map(step).collect();
        let mut sampler = Sampler { named, unseen, steps, mixes: Vec::new(), first_mixes: 0, free, stock_size };
        let ways;
        (ways, sampler.first_mixes) = sampler.weigh(0, unseen, &mut FxHashMap::default());
        (ways > 0).then_some(sampler)
    }

    /// The number of ways to fill the bound places from step `at` on out of `pool`, and the index of that step's mixes.
    /// At worst the unseen cards are shared among three hands, four piles and the rest, in fewer than 2¹²⁵ ways.
    fn weigh(&mut self, at: usize, pool: CardSet, known: &mut FxHashMap<(usize, CardSet), usize>) -> (u128, usize) {
        let Some(step) = self.steps.get(at) else { return (1, 0) };
        // Pools with the same count of each kind are alike, so one stands for them all.
        let pool: CardSet = step.kinds.iter().map(|&kind| kind.lowest((pool & kind).len())).collect();
        if let Some(&index) = known.get(&(at, pool)) {
            return (total_ways(&self.mixes[index]), index);
        }
        let mut mixes = Vec::new();
        for (example, picks) in step.accepted_mixes(pool) {
            let (later, next) = self.weigh(at + 1, pool - example, known);
            if later > 0 {
                mixes.push(Mix { example, ways_so_far: total_ways(&mixes) + u128::from(picks) * later, next });
            }
        }
        let found = (total_ways(&mixes), self.mixes.len());
        known.insert((at, pool), found.1);
        self.mixes.push(mixes);
        found
    }

    /// Whether exactly one deal fits, the order of the stock included.
    pub fn is_certain(&self) -> bool {
        let bound_size: usize = self.steps.iter().map(|step| usize::from(step.place.size())).sum();
        let left = self.unseen.len() as usize - bound_size;
        let left_has_one_way = match self.free[..] {
            [] => self.stock_size == 0 || left == 1,
            [only] => usize::from(only.size()) == left,
            _ => false,
        };
        left_has_one_way && self.mixes.get(self.first_mixes).is_none_or(|mixes| total_ways(mixes) == 1)
    }

    /// Whether the place that was given as `first` has the same cards in every deal.
    pub fn is_first_place_certain(&self) -> bool {
        let is_whole = |mix: &Mix, kind: CardSet| !mix.example.intersects(kind) || mix.example.contains_all(kind);
        matches!(&self.mixes[self.first_mixes][..], [only] if self.steps[0].kinds.iter().all(|&kind| is_whole(only, kind)))
    }

    pub fn sample(&self, rng: &mut Rng) -> Position {
        let mut setup = self.named.clone();
        let mut pool = self.unseen;
        let mut index = self.first_mixes;
        for step in &self.steps {
            let mixes = &self.mixes[index];
            let way = below(rng, total_ways(mixes));
            let mix = &mixes[mixes.partition_point(|mix| mix.ways_so_far <= way)];
            for &kind in step.kinds.iter().filter(|kind| kind.intersects(mix.example)) {
                let cards =
                    Pack::new(pool & kind).draw((mix.example & kind).len() as usize, rng).iter().copied().collect();
                step.place.fill(&mut setup, cards);
                pool -= cards;
            }
            index = mix.next;
        }
        let mut pack = Pack::new(pool);
        for place in &self.free {
            place.fill(&mut setup, pack.draw(place.size().into(), rng).iter().copied().collect());
        }
        setup.stock = Stock::new(pack.draw(self.stock_size, rng));
        Position(setup)
    }
}

impl Step {
    /// An example of each mix from `pool` that the place accepts, and the number of ways to pick that mix.
    fn accepted_mixes(&self, pool: CardSet) -> Vec<(CardSet, u64)> {
        let size = u32::from(self.place.size());
        let mut mixes = vec![(CardSet::EMPTY, 1)];
        let mut later = pool;
        for &kind in &self.kinds {
            let cards = pool & kind;
            later -= kind;
            let extend = |(example, picks): (CardSet, u64)| {
                let room = size - example.len();
                (room.saturating_sub(later.len())..=room.min(cards.len()))
                    .map(move |count| (example | cards.lowest(count), picks * binomial(cards.len(), count)))
            };
            mixes = mixes.into_iter().flat_map(extend).collect();
        }
        mixes.retain(|&(example, _)| self.place.accepts(example));
        mixes
    }
}

/// Cuts `unseen` into the fewest kinds such that none of `places` tells two cards of one kind apart.
fn kinds(unseen: CardSet, places: &[Place]) -> Vec<CardSet> {
    places.iter().flat_map(|place| place.counted_sets()).fold(vec![unseen], |kinds, set| {
        kinds.into_iter().flat_map(|kind| [kind & set, kind - set]).filter(|kind| !kind.is_empty()).collect()
    })
}

fn total_ways(mixes: &[Mix]) -> u128 {
    mixes.last().map_or(0, |mix| mix.ways_so_far)
}

fn binomial(n: u32, k: u32) -> u64 {
    (0..u64::from(k)).fold(1, |ways, i| ways * (u64::from(n) - i) / (i + 1))
}

/// A uniform number below `bound`, which is not 0.
fn below(rng: &mut Rng, bound: u128) -> u128 {
    if let Ok(bound) = u64::try_from(bound) {
        return rng.below(bound).into();
    }
    loop {
        let number = (u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64())) >> bound.leading_zeros();
        if number < bound {
            return number;
        }
    }
}

/// Cards that are shuffled only as far as they are drawn.
struct Pack {
    cards: ArrayVec<Card, { Card::COUNT }>,
    drawn: usize,
}

impl Pack {
    #[inline]
    fn new(cards: CardSet) -> Pack {
        Pack { cards: cards.into_iter().collect(), drawn: 0 }
    }

    #[inline]
    fn draw(&mut self, count: usize, rng: &mut Rng) -> &[Card] {
        let left = &mut self.cards[self.drawn..];
        for i in 0..count {
            left.swap(i, i + rng.below((left.len() - i) as u64) as usize);
        }
        self.drawn += count;
        &left[..count]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sampler(view: &str) -> Sampler {
        Sampler::new(&view.parse().unwrap())
    }

    #[test]
    fn a_view_is_certain_only_when_one_deal_fits() {
        let mut position = Position::deal(2, Seat::new(1), Default::default(), &mut Rng::new(1));
        while !position.is_over() {
            let sampler = Sampler::new(&position.view(position.turn));
            assert_eq!(sampler.is_certain(), position.stock.is_empty(), "{position}");
            assert_eq!(sampler.sample(&mut Rng::new(0)) == position, sampler.is_certain());
            position.play(position.mover().iter_moves().next().unwrap());
        }
    }

    #[test]
    fn builds_and_tallies_can_make_a_view_certain() {
        let one_eight_left = "hands: 8C / 1 hidden; table: 8D 8H [3H 5S =8 @1]";
        assert!(sampler(one_eight_left).is_certain());
        assert!(sampler(&format!("{one_eight_left}; piles: - / rest")).is_certain());
        assert!(sampler(&format!("{one_eight_left}; piles: - / 4 hidden (4 aces)")).is_certain());
        assert!(!sampler(&format!("{one_eight_left}; piles: - / 3 hidden (3 aces)")).is_certain());
        assert!(!sampler(&format!("{one_eight_left}; stock: 8 hidden")).is_certain());
        assert!(!sampler("hands: 8C / 1 hidden; table: 8D [3H 5S =8 @1]").is_certain());
    }

    #[test]
    fn numbers_below_a_wide_bound_are_spread_evenly() {
        let (mut rng, third) = (Rng::new(1), 1 << 100);
        let mut counts = [0; 3];
        (0..30_000).for_each(|_| counts[(below(&mut rng, 3 * third) / third) as usize] += 1);
        assert!(counts.iter().all(|count| (9_600..10_400).contains(count)), "{counts:?}");
    }
}
