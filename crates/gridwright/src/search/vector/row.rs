//! What a kernel can do with a row of costs.

use super::{Cost, LANES};

/// Sixteen rows in memory.
pub(crate) type Square<C> = [[C; LANES]; LANES];

/// Costs side by side. Kernels get sixteen, made of narrower rows where registers are short.
/// Arithmetic is unsigned, and its operands are at most [`Cost::INFINITE`].
pub(crate) trait Row: Copy {
    type Cost: Cost;
    const LEN: usize = size_of::<Self>() / size_of::<Self::Cost>();

    fn splat(cost: Self::Cost) -> Self;
    /// Loads and stores take one item for each lane, from the front.
    fn load(costs: &[Self::Cost]) -> Self;
    fn load_bytes(bytes: &[u8]) -> Self;
    fn load_words(words: &[u16]) -> Self;
    fn store(self, costs: &mut [Self::Cost]);
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// The sum; where that is infinite or more, some value that is infinite or more.
    fn add(self, other: Self) -> Self;
    /// The difference, or 0 where that is negative.
    fn sub(self, other: Self) -> Self;
    /// `other` is below 2¹⁶.
    fn mul(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// Where the lanes are equal, at least the bits of infinity, and 0 elsewhere.
    fn equal(self, other: Self) -> Self;
    fn is_zero(self) -> bool;
    fn least(self) -> Self::Cost;
    /// Moves the lanes up by one, and fills the first from the last of `below`.
    fn slide_up(self, below: Self) -> Self;
    /// Moves the lanes down by one, and fills the last from the first of `above`.
    fn slide_down(self, above: Self) -> Self;
    /// Lowers `into` to the transpose of `from` plus `price`, and says whether that changed it.
    fn lower_to_transpose(
        into: &mut Square<Self::Cost>,
        from: &Square<Self::Cost>,
        price: Self::Cost,
    ) -> bool;

    /// Infinite, but not known to the compiler. Given the constant, it calls `memset` to fill a
    /// tile, and moves the test for a wall into the chain of dependent instructions.
    #[inline(always)]
    fn opaque_infinite() -> Self {
        Self::splat(std::hint::black_box(Self::Cost::INFINITE))
    }

    /// Lowers `costs` to these, and returns the bits that changed.
    #[inline(always)]
    fn lower(self, costs: &mut [Self::Cost]) -> Self {
        let before = Self::load(costs);
        let after = before.min(self);
        after.store(costs);
        before.xor(after)
    }

    /// Lowers `rows` to `costs`, or to their transpose.
    #[inline(always)]
    fn lower_rows(rows: &mut Square<Self::Cost>, costs: &Square<Self::Cost>, transposed: bool) {
        if transposed {
            Self::lower_to_transpose(rows, costs, Cost::ZERO);
            return;
        }
        for (row, costs) in rows.iter_mut().zip(costs) {
            Self::load(costs).lower(row);
        }
    }

    /// And 0 elsewhere.
    #[inline(always)]
    fn infinite_where_equal(self, other: Self) -> Self {
        self.equal(other).and(Self::splat(Cost::INFINITE))
    }

    /// Lane `i` takes the value of lane `i - 1`, and the first is 0.
    #[inline(always)]
    fn shift_up(self) -> Self {
        self.slide_up(Self::splat(Cost::ZERO))
    }

    /// Lane `i` takes the value of lane `i + 1`, and the last is 0.
    #[inline(always)]
    fn shift_down(self) -> Self {
        self.slide_down(Self::splat(Cost::ZERO))
    }
}
