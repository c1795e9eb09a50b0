//! Memory, as a kernel sees it.

use super::vector::Vector;
use crate::{
    kernel::data::Words,
    machine::{
        Machine, Word,
        ops::{Table, Width},
    },
};
use core::{any::TypeId, marker::PhantomData, ptr};

/// Where a `T` is. Fields are picked by a closure, so that their names and types are checked.
pub struct Ref<'m, T> {
    m: &'m Machine,
    base: Word,
    offset: i32,
    /// The type that it is part of. Memory of two different types never overlaps.
    whole: TypeId,
    target: PhantomData<T>,
}

impl<T> Clone for Ref<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Ref<'_, T> {}

impl Machine {
    /// The `T` at `address`.
    #[inline(always)]
    pub fn at<T: Words>(&self, address: Word) -> Ref<'_, T> {
        Ref { m: self, base: address, offset: 0, whole: TypeId::of::<T>(), target: PhantomData }
    }

    /// The first entry of a table.
    #[inline(always)]
    pub fn table(&self, table: Table) -> Ref<'_, u32> {
        Ref { whole: TypeId::of::<Table>(), ..self.at(self.table_address(table)) }
    }
}

impl<'m, T: Words> Ref<'m, T> {
    /// One of its fields or elements.
    #[inline(always)]
    pub fn part<U>(self, pick: impl FnOnce(&T) -> &U) -> Ref<'m, U> {
        let sample = T::SAMPLE;
        let offset = ptr::from_ref(pick(sample)).addr() - ptr::from_ref(sample).addr();
        let Self { m, base, whole, .. } = self;
        Ref { m, base, offset: self.offset + offset as i32, whole, target: PhantomData }
    }

    /// A field that may not have been written yet.
    #[inline(always)]
    pub fn assumed<U>(self, pick: impl FnOnce(&T) -> &core::mem::MaybeUninit<U>) -> Ref<'m, U> {
        let Ref { m, base, offset, whole, .. } = self.part(pick);
        Ref { m, base, offset, whole, target: PhantomData }
    }

    /// The one that is so many `bytes` further on.
    #[inline(always)]
    pub fn plus(self, bytes: Word) -> Self {
        Self { base: self.base + bytes, ..self }
    }

    /// [`plus`](Self::plus) for a constant, which costs nothing.
    #[inline(always)]
    pub fn offset(self, bytes: i32) -> Self {
        Self { offset: self.offset + bytes, ..self }
    }

    #[inline(always)]
    pub fn address(self) -> Word {
        self.base + self.offset
    }

    /// The word that it starts with.
    #[inline(always)]
    pub fn load(self) -> Word {
        self.m.load(self.base, self.offset, self.whole, Width::Word)
    }

    /// The signed half word that it starts with.
    #[inline(always)]
    pub fn load_half(self) -> Word {
        self.m.load(self.base, self.offset, self.whole, Width::Half)
    }

    #[inline(always)]
    pub fn store(self, value: impl Into<Word>) {
        self.m.store(self.base, self.offset, self.whole, value.into());
    }

    /// Loads a field of one word.
    #[inline(always)]
    pub fn get<U: Words>(self, pick: impl FnOnce(&T) -> &U) -> Word {
        const { assert!(size_of::<U>() == 4) };
        self.part(pick).load()
    }

    /// Stores a field of one word.
    #[inline(always)]
    pub fn set<U: Words>(self, pick: impl FnOnce(&T) -> &U, value: impl Into<Word>) {
        const { assert!(size_of::<U>() == 4) };
        self.part(pick).store(value);
    }

    /// Loads the first `D` words of a field.
    #[inline(always)]
    pub fn vector<const D: usize, const N: usize>(
        self,
        pick: impl FnOnce(&T) -> &[i32; N],
    ) -> Vector<D> {
        let field = self.part(pick);
        Vector::from_fn(|axis| field.get(|parts| &parts[axis]))
    }

    /// Stores them.
    #[inline(always)]
    pub fn set_vector<const D: usize, const N: usize>(
        self,
        pick: impl FnOnce(&T) -> &[i32; N],
        value: Vector<D>,
    ) {
        let field = self.part(pick);
        (0..D).for_each(|axis| field.set(|parts| &parts[axis], value.get(axis)));
    }
}
