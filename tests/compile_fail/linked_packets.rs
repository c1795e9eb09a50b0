use psx_particles::{OrderingTable, OtFrame, PrimitiveArena, RectFlat};

fn send(_: &OtFrame<'_, 4>) {}

fn free(table: &mut OrderingTable<4>) {
    let mut frame = table.frame();
    {
        let mut rect = RectFlat::EMPTY;
        frame.add(0, &mut rect);
    }
    send(&frame);
}

fn relocate(table: &mut OrderingTable<4>, mut rect: Box<RectFlat>) {
    let mut frame = table.frame();
    frame.add(0, &mut *rect);
    let _moved = rect;
    send(&frame);
}

fn change(table: &mut OrderingTable<4>, storage: &mut [RectFlat]) {
    let mut frame = table.frame();
    frame.add(0, PrimitiveArena::new(storage).push(RectFlat::EMPTY).unwrap());
    storage[0] = RectFlat::EMPTY;
    send(&frame);
}

fn link_twice(table: &mut OrderingTable<4>, rect: &mut RectFlat) {
    let mut frame = table.frame();
    frame.add(0, rect);
    frame.add(1, rect);
}

fn clear_the_table(table: &mut OrderingTable<4>) {
    let frame = table.frame();
    table.frame();
    send(&frame);
}

fn main() {}
