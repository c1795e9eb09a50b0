pub fn draw<const D: usize>(
    _: &super::System<'_, D>,
    _: &mut super::Values<'_>,
    _: &mut crate::Hash,
) {
}
