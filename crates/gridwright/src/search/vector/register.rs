//! Machine registers as rows, alone or in pairs.

use super::{Cost, LANES, Row, Square, unrolled};

/// Twice the lanes of `R`: the low ones, and the high ones.
#[derive(Clone, Copy)]
pub(super) struct Pair<R>(R, R);

macro_rules! half_by_half {
    (loading { $($load:ident($item:ty))* } binary { $($binary:ident)* }) => {
        $(
            #[inline(always)]
            fn $load(items: &[$item]) -> Self {
                Self(R::$load(items), R::$load(&items[R::LEN..]))
            }
        )*
        $(
            #[inline(always)]
            fn $binary(self, other: Self) -> Self {
                Self(self.0.$binary(other.0), self.1.$binary(other.1))
            }
        )*
    };
}

impl<R: Row> Row for Pair<R> {
    type Cost = R::Cost;

    half_by_half! {
        loading { load(R::Cost) load_bytes(u8) load_words(u16) }
        binary { min max add sub mul and or xor equal }
    }

    #[inline(always)]
    fn splat(cost: R::Cost) -> Self {
        Self(R::splat(cost), R::splat(cost))
    }

    #[inline(always)]
    fn store(self, costs: &mut [R::Cost]) {
        self.0.store(costs);
        self.1.store(&mut costs[R::LEN..]);
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0.or(self.1).is_zero()
    }

    #[inline(always)]
    fn least(self) -> R::Cost {
        self.0.min(self.1).least()
    }

    #[inline(always)]
    fn slide_up(self, below: Self) -> Self {
        Self(self.0.slide_up(below.1), self.1.slide_up(self.0))
    }

    #[inline(always)]
    fn slide_down(self, above: Self) -> Self {
        Self(self.0.slide_down(self.1), self.1.slide_down(above.0))
    }

    #[inline(always)]
    fn lower_to_transpose(into: &mut Square<R::Cost>, from: &Square<R::Cost>, by: R::Cost) -> bool {
        R::lower_to_transpose(into, from, by)
    }
}

/// What a transpose needs of a single register.
pub(super) trait Register: Row {
    /// Reads its 128-bit parts from places 256 bytes apart.
    fn load_parts(costs: &[Self::Cost]) -> Self;
    /// Within each 128 bits, interleaves the low halves and the high halves.
    fn zip(self, other: Self) -> [Self; 2];
}

/// Loads put the 128-bit parts in their places, so that shuffles need only transpose within
/// them: one perfect shuffle for each bit of a lane's index.
#[inline(always)]
pub(super) fn lower_to_transpose<R: Register>(
    into: &mut Square<R::Cost>,
    from: &Square<R::Cost>,
    price: R::Cost,
) -> bool {
    let (per_part, across) = (16 / size_of::<R::Cost>(), LANES / R::LEN);
    let (price, mut changes) = (R::splat(price), R::splat(Cost::ZERO));
    for block in 0..LANES / per_part * across {
        let (first_line, first_lane) = (block / across * per_part, block % across * R::LEN);
        let mut band = [price; 8];
        unrolled!(for i in [0, 1, 2, 3, 4, 5, 6, 7] {
            if i < per_part {
                band[i] = R::load_parts(&from[first_lane + i..].as_flattened()[first_line..]);
            }
        });
        unrolled!(for bit in [1, 2, 4] {
            let unshuffled = band;
            unrolled!(for i in [0, 1, 2, 3] {
                if bit < per_part && i < per_part / 2 {
                    [band[2 * i], band[2 * i + 1]] =
                        unshuffled[i].zip(unshuffled[i + per_part / 2]);
                }
            });
        });
        unrolled!(for i in [0, 1, 2, 3, 4, 5, 6, 7] {
            if i < per_part {
                let costs = &mut into[first_line + i][first_lane..];
                let before = R::load(costs);
                let after = before.min(band[i].add(price));
                after.store(costs);
                changes = changes.or(before.xor(after));
            }
        });
    }
    !changes.is_zero()
}

/// Implements [`Row`] and [`Register`] from one expression for each method.
macro_rules! register {
    (
        $name:ident($raw:ty): $cost:ty, |$a:ident, $b:ident|
        splat: $splat:expr, is_zero: $is_zero:expr, least: $least:expr,
        load_parts: $load_parts:expr, zip: $zip:expr,
        widening { $($load:ident($item:ty): $widen:expr,)* }
        binary { $($binary:ident: $one:expr,)* }
    ) => {
        #[derive(Clone, Copy)]
        pub(super) struct $name($raw);

        impl Row for $name {
            type Cost = $cost;

            #[inline(always)]
            fn splat($a: $cost) -> Self {
                // SAFETY: only a `Width` that has these instructions hands out this type.
                Self(unsafe { $splat })
            }

            #[inline(always)]
            fn load(costs: &[$cost]) -> Self {
                assert!(size_of_val(costs) >= size_of::<$raw>());
                // SAFETY: the slice is long enough, and any bits are a valid vector.
                Self(unsafe { costs.as_ptr().cast::<$raw>().read_unaligned() })
            }

            #[inline(always)]
            fn store(self, costs: &mut [$cost]) {
                assert!(size_of_val(costs) >= size_of::<$raw>());
                // SAFETY: the slice is long enough, and any bits are valid costs.
                unsafe { costs.as_mut_ptr().cast::<$raw>().write_unaligned(self.0) }
            }

            $(
                #[inline(always)]
                fn $load(items: &[$item]) -> Self {
                    assert!(items.len() >= Self::LEN);
                    let $a = items.as_ptr();
                    // SAFETY: as for `splat`, and it reads one item per lane, which the slice has.
                    Self(unsafe { $widen })
                }
            )*

            #[inline(always)]
            fn is_zero(self) -> bool {
                let $a = self.0;
                // SAFETY: as for `splat`.
                unsafe { $is_zero }
            }

            #[inline(always)]
            fn least(self) -> $cost {
                let $a = self.0;
                // SAFETY: as for `splat`.
                unsafe { $least }
            }

            $(
                #[inline(always)]
                fn $binary(self, other: Self) -> Self {
                    let ($a, $b) = (self.0, other.0);
                    // SAFETY: as for `splat`.
                    Self(unsafe { $one })
                }
            )*

            #[inline(always)]
            fn lower_to_transpose(into: &mut Square<$cost>, from: &Square<$cost>, by: $cost) -> bool {
                super::register::lower_to_transpose::<Self>(into, from, by)
            }
        }

        impl Register for $name {
            #[inline(always)]
            fn load_parts(costs: &[$cost]) -> Self {
                assert!(size_of_val(costs) >= (size_of::<$raw>() / 16 - 1) * 256 + 16);
                let $a = costs.as_ptr();
                // SAFETY: as for `splat`, and the slice reaches to the end of the last part.
                Self(unsafe { $load_parts })
            }

            #[inline(always)]
            fn zip(self, other: Self) -> [Self; 2] {
                let ($a, $b) = (self.0, other.0);
                // SAFETY: as for `splat`.
                let [low, high] = unsafe { $zip };
                [Self(low), Self(high)]
            }
        }
    };
}
pub(super) use register;
