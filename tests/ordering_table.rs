//! Frames: their order, and what the borrow checker refuses.

use psx_particles::{OrderingTable, PrimitiveArena, RectFlat, gpu::RawPacket};

fn numbered(number: i16) -> RectFlat {
    RectFlat::new(number, 0, 1, 1, 0, 0, 0)
}

#[test]
fn a_rect_is_the_hardwares_four_words() {
    let (mut table, mut rect) =
        (OrderingTable::<1>::new(), RectFlat::new(-2, 3, 4, 5, 0x11, 0x22, 0x33));
    let mut frame = table.frame();
    frame.add(0, &mut rect);
    assert_eq!(frame.nodes().next().unwrap().words(), [0x6033_2211, 0x0003_FFFE, 0x0005_0004]);
    assert_eq!((size_of::<RectFlat>(), align_of::<RectFlat>()), (16, 4));
}

#[test]
fn high_slots_draw_first_and_z_is_clamped() {
    let (mut table, mut storage) = (OrderingTable::<20>::new(), [RectFlat::EMPTY; 6]);
    let (mut frame, mut arena) = (table.frame(), PrimitiveArena::new(&mut storage));
    for (number, z) in (0..).zip([0, 19, 9, 9, 20, usize::MAX]) {
        frame.add(z, arena.push(numbered(number)).unwrap());
    }
    let order: Vec<_> =
        frame.nodes().map(|node| (node.slot(), node.rect().unwrap().position().0)).collect();
    assert_eq!(order, [(19, 5), (19, 4), (19, 1), (9, 3), (9, 2), (0, 0)]);
    assert_eq!(table.frame().nodes().count(), 0);
}

#[test]
fn packets_may_lie_anywhere_in_a_hosts_memory() {
    let (mut on_stack, mut on_heap) = (RawPacket::new([7; 14]), vec![numbered(1); 100_000]);
    let mut table = Box::new(OrderingTable::<40_000>::new());
    let mut frame = table.frame();
    frame.add(39_999, &mut on_stack);
    on_heap.iter_mut().enumerate().for_each(|(index, rect)| frame.add(index % 30_000, rect));
    assert_eq!(frame.nodes().next().unwrap().words(), [7; 14]);
    assert_eq!((frame.nodes().count(), frame.unlinked()), (100_001, 0));
}

#[test]
fn packets_past_the_hosts_address_space_are_counted_and_the_chain_stays_whole() {
    let mut scattered = vec![numbered(0); 300 * 4096];
    let mut table = OrderingTable::<1>::new();
    let mut frame = table.frame();
    scattered.iter_mut().step_by(4096).for_each(|rect| frame.add(0, rect));
    assert!(frame.unlinked() >= 45);
    assert_eq!(frame.nodes().count() + frame.unlinked(), 300);
}

#[test]
fn safe_code_cannot_touch_what_dma_may_read() {
    trybuild::TestCases::new().compile_fail("tests/compile_fail/*.rs");
}
