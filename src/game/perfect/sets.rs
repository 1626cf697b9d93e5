//! Union-find, over a list in which each item names its parent.

/// The item that stands for the whole of this one's set.
#[inline(always)]
pub fn root(parents: &mut [u32], mut item: u32) -> u32 {
    while parents[item as usize] != item {
        parents[item as usize] = parents[parents[item as usize] as usize];
        item = parents[item as usize];
    }
    item
}
