//! What the machine, or its container, gives this process. Each figure is read once, on demand.

#[cfg(not(target_family = "wasm"))]
mod memory;

use std::sync::OnceLock;

/// For a system that does not tell, such as a web page. Phones refuse much more than this.
const ASSUMED_MEMORY: u64 = 1 << 30;

pub(crate) fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}

/// Three quarters of the memory within reach, which leaves room for buffers and other programs.
pub(crate) fn default_memory() -> u64 {
    static MEMORY: OnceLock<u64> = OnceLock::new();
    *MEMORY.get_or_init(|| physical_memory().min(address_space()) / 4 * 3)
}

#[cfg(not(target_family = "wasm"))]
fn physical_memory() -> u64 {
    let machine = sysinfo::System::new().ok().map(|mut system| {
        system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
        memory::Pool { total: system.total_memory(), free: system.available_memory() }
    });
    // Without /proc, every figure reads as zero.
    let unknown = memory::Pool { total: ASSUMED_MEMORY, free: ASSUMED_MEMORY };
    memory::usable(machine.filter(|pool| pool.total > 0).unwrap_or(unknown), "/".as_ref())
}

#[cfg(target_family = "wasm")]
fn physical_memory() -> u64 {
    ASSUMED_MEMORY
}

/// What `ulimit -v` leaves after the program, its stacks and the allocator's reserved arenas.
#[cfg(unix)]
fn address_space() -> u64 {
    use rustix::process::{Resource, getrlimit};
    let reserved = (80 << 20) * (cores() as u64 + 2);
    getrlimit(Resource::As)
        .current
        .map_or(u64::MAX, |cap| cap.saturating_sub(reserved).max(cap / 4))
}

#[cfg(not(unix))]
fn address_space() -> u64 {
    u64::MAX
}
