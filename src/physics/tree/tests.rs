use fastrand::Rng;

use super::{edit::Reach, leaf_order::LeafOrder, *};

/// With no guess, nothing kept from earlier, and a repair all the way up.
fn attach_plainly(tree: &mut Tree, leaf: u32) {
    let bounds = tree.at(leaf).bounds;
    let mut sibling = tree.root;
    while !tree.at(sibling).is_leaf() {
        let node = tree.at(sibling);
        let joined = node.bounds.union(bounds).half_perimeter();
        let growth = 2.0 * (joined - node.bounds.half_perimeter());
        let [first_cost, second_cost] = node.children.map(|child| {
            let child = tree.at(child);
            let mut cost = child.bounds.union(bounds).half_perimeter();
            if !child.is_leaf() {
                cost -= child.bounds.half_perimeter();
            }
            cost + growth
        });
        if 2.0 * joined < first_cost && 2.0 * joined < second_cost {
            break;
        }
        sibling = node.children[usize::from(first_cost >= second_cost)];
    }
    tree.hang_beside(sibling, leaf);
    tree.repair_above(leaf, Reach::Root);
}

fn unit_box(min: Vec2) -> Aabb {
    Aabb {
        min,
        max: min + 1.0,
    }
}

/// On a grid, so that costs tie. Now and then one is far off, and so lands high up and makes a branch
/// lean.
fn any_box(rng: &mut Rng, near: Vec2) -> Aabb {
    let step = if rng.u8(..10) == 0 {
        10_f64.powi(rng.i32(2..9))
    } else {
        0.5
    };
    unit_box(near + Vec2::new(rng.i8(-2..=2).into(), rng.i8(-2..=2).into()) * step)
}

#[test]
fn guessing_the_way_down_and_stopping_a_repair_early_change_no_node() {
    let mut moves_under_leaning = 0;
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let mut fast = Tree::default();
        let mut leaves = Vec::new();
        for slot in 0..100 {
            let place = Vec2::new(rng.u8(..30).into(), rng.u8(..30).into());
            let leaf = fast.insert(FixtureId::from_slot(slot), &unit_box(place), 0.0);
            leaves.push((leaf, place));
        }
        let mut plain = fast.clone();
        for _ in 0..30 {
            let (leaf, place) = leaves[rng.usize(..leaves.len())];
            let core = any_box(&mut rng, place);
            assert!(fast.relocate(leaf, &core, 0.0, Vec2::ZERO));
            let bounds = fast.at(leaf.0).bounds;
            plain.detach(leaf.0);
            plain.at_mut(leaf.0).bounds = bounds;
            let landing = plain.cheapest_landing(bounds, Turns::default());
            moves_under_leaning += usize::from(landing.is_under_leaning);
            attach_plainly(&mut plain, leaf.0);
            assert_eq!((fast.root, &fast.nodes), (plain.root, &plain.nodes));
        }
    }
    assert!(moves_under_leaning > 10, "{moves_under_leaning}");
}

#[test]
fn a_mended_order_of_leaves_is_that_of_a_fresh_sort() {
    let mut rng = Rng::with_seed(1);
    let mut tree = Tree::default();
    let mut leaves = Vec::new();
    let mut kept = LeafOrder::default();
    for round in 0..300 {
        // By turns one is added, one takes another's place, and the leaves stay the same.
        if round % 4 == 1 {
            tree.remove(leaves.swap_remove(rng.usize(..leaves.len())));
        }
        if round % 4 < 2 {
            leaves.push(tree.insert(FixtureId::from_slot(round), &unit_box(Vec2::ZERO), 0.0));
        }
        let reach = if round % 7 == 0 { 100.0 } else { 1.0 };
        for &leaf in &leaves {
            let place = tree.node(leaf).aabb.min + Vec2::X * reach * (rng.f64() - 0.5);
            tree.relocate(leaf, &unit_box(place), 0.0, Vec2::ZERO);
        }
        kept.update(&tree);

        let left = |leaf: &TreeNodeId| (tree.node(*leaf).aabb.min.x as f32, *leaf);
        leaves.sort_by(|a, b| left(a).partial_cmp(&left(b)).unwrap());
        assert_eq!(
            Vec::from_iter((0..kept.len()).map(|place| kept.leaf_at(place))),
            leaves
        );
    }
}
